// Asks Python for whatever the picture lacks. One request is in flight at a time, and a newer edit
// replaces it, so fast input never builds a queue. Transports only carry what they are given.

/** @import { GalleryCard, Reply, Request, View } from "../messages.js" */
/** @import { Editor } from "../state/editor.js" */
/** @import { Playhead } from "../state/playhead.js" */
/** @import { Action, Answer, Frame, Show, Target, Transport } from "../types.js" */

/**
 * @typedef {object} Needs
 * @property {Editor} editor
 * @property {Playhead} playhead
 * @property {Transport} transport
 * @property {() => void} update Redraws, and calls `sync`.
 * @property {(reply: Reply, request: Request) => void} onReply
 * @property {() => number} now In milliseconds.
 */

/**
 * @typedef {object} Export A file, a link or the gallery: something asked for once, beside the picture.
 * @property {Pick<Request, "export" | "gallery">} fields
 * @property {(reply: Reply) => void} resolve
 */

/**
 * @typedef {object} InFlight
 * @property {Request} request
 * @property {number} revision The editor's, when it was sent.
 * @property {Action[]} actions
 * @property {Export | undefined} exporting
 * @property {number} sentAt
 * @property {AbortController} controller
 */

const REPLACE_AFTER_MS = 400; // a slower answer is abandoned for a newer edit
const MOST_FRAMES = 700;
const LOW_BUFFER_SECONDS = 0.6;
const FULL_BUFFER_SECONDS = 1.5;

export class Client {
  /** @type {Show | null} What holds for the whole run. */
  show = null;
  /** @type {Frame | null} The nearest to the playhead that we have. */
  frame = null;
  /** @type {View | null} */
  view = null;
  tip = "";
  /** @type {Target} */
  hover = null;
  /** @type {number[] | null} The angles to which a 3-D view has been turned. */
  orbit = null;
  dark = false;
  gesture = false; // a drag is under way
  nextViewAt = 0; // while things move, the view panel is not requested before this time
  #rise = 1;
  /** @type {string | null} The `focus` that the frames show in place of the scene's. */
  #preview = null;
  /** @type {Map<number, Frame>} By position. */
  #frames = new Map();
  #received = { revision: -1, view: "", tip: "", run: true, rise: 1 }; // what the above were made for
  #refusedRevision = -1;
  /** @type {Export[]} */
  #exportQueue = [];
  /** @type {InFlight | null} */
  #inFlight = null;
  #lastId = 0;
  #needs;

  /** @param {Needs} needs */
  constructor(needs) {
    this.#needs = needs;
  }

  /** The picture is older than the last edit. */
  get busy() {
    return this.#received.revision !== this.#needs.editor.revision;
  }

  /** The picture is the exact optimum's, and the optimiser's run has yet to catch up with it. */
  get awaitsRun() {
    return !this.#received.run;
  }

  /** The lifted view's points are on their way up. */
  get rising() {
    return Boolean(this.view?.rises) && this.#received.rise < 1;
  }

  /** The age of the request in flight, in milliseconds. */
  get waited() {
    return this.#inFlight ? this.#needs.now() - this.#inFlight.sentAt : 0;
  }

  /** @param {string} kind @returns {Promise<Reply>} */
  export(kind) {
    return this.#ask({ export: kind });
  }

  /** @returns {Promise<GalleryCard[]>} the lessons in the present theme, or none if Python fails */
  async gallery() {
    return (await this.#ask({ gallery: true })).gallery ?? [];
  }

  /** @param {Export["fields"]} fields @returns {Promise<Reply>} */
  #ask(fields) {
    return new Promise((resolve) => {
      this.#exportQueue.push({ fields, resolve });
      this.sync();
    });
  }

  /** @param {Target} target */
  pointAt(target) {
    if (target === this.hover) return;
    [this.hover, this.tip, this.#received.tip] = [target, "", ""];
    this.#needs.update();
  }

  /** @param {string | null} focus a class or a pair to show while it is pointed at */
  preview(focus) {
    if (focus === this.#preview) return;
    this.#preview = focus;
    this.#frames.clear();
    this.#needs.update();
  }

  /** @param {number[]} orbit */
  turnTo(orbit) {
    this.orbit = orbit;
    this.#needs.update();
  }

  /** @param {number} rise how far the lifted view's points have risen, from 0 to 1 */
  riseTo(rise) {
    this.#rise = rise;
    if (this.view?.rises) this.#needs.update();
  }

  /** @param {boolean} moving */
  setGesture(moving) {
    if (moving === this.gesture) return;
    this.gesture = moving;
    if (!moving) this.#needs.editor.invalidate(); // the address and the axes follow only at rest
  }

  /** Abandons the request in flight. */
  cancel() {
    this.#inFlight?.controller.abort();
    this.#inFlight = null;
  }

  /** Takes the playhead's frame from the cache, and sends a request if one is needed. */
  sync() {
    const { editor, playhead, transport, now } = this.#needs;
    this.frame = this.#frames.get(playhead.position) ?? this.frame;
    if (this.#inFlight && !this.#shouldReplace(this.#inFlight)) return;
    const missing = this.#missing();
    if (!missing) return;
    this.cancel();
    const exporting = this.#exportQueue.at(0);
    const request = {
      id: ++this.#lastId,
      ...editor.outgoing(),
      ...missing,
      ...exporting?.fields,
      rise: this.#rise,
      orbit: this.orbit,
      dark: this.dark,
    };
    const sent = (this.#inFlight = {
      request,
      revision: editor.revision,
      actions: editor.due,
      exporting,
      sentAt: now(),
      controller: new AbortController(),
    });
    transport.send(request, sent.controller.signal).then(
      (reply) => this.#receive(reply, sent),
      (cause) => this.#receive({ error: `Python could not be reached. ${cause}` }, sent),
    );
  }

  /**
   * An edit waits only for an export or an older fit, and not for long.
   * @param {InFlight} sent
   */
  #shouldReplace({ request, revision, exporting }) {
    const isNewFit = request.show && revision !== this.#received.revision;
    const worthWaiting = (isNewFit || exporting) && this.waited <= REPLACE_AFTER_MS;
    return revision !== this.#needs.editor.revision && !worthWaiting;
  }

  /** @returns {Request | null} the fields that ask for what the picture lacks */
  #missing() {
    const { editor, playhead, now } = this.#needs;
    const exporting = this.#exportQueue.length > 0;
    if (!editor.revision) return null; // the scene is still being read from storage
    if (this.#refusedRevision === editor.revision && !exporting) return null;
    const { busy, gesture, hover } = this;
    const moving = playhead.playing || gesture;
    /** @param {number} seconds */
    const uncached = (seconds) => playhead.upcoming(seconds).filter((it) => !this.#frames.has(it));
    const here = this.#frames.get(playhead.position);
    const moment = `${editor.revision} ${playhead.step}`;
    const runningLow = playhead.playing && !busy && uncached(LOW_BUFFER_SECONDS).length > 0;
    const viewIsDue = !moving || now() > this.nextViewAt;
    const viewIsStale = !!this.show?.viewing && this.#received.view !== `${moment} ${this.orbit}`;
    const viewHasMore = !gesture && (this.view?.progress ?? 1) < 1;
    const hasRisen = !!this.view?.rises && this.#received.rise !== this.#rise;
    const needsTip = hover !== null && this.#received.tip !== `${moment} ${hover}`;
    const fields = {
      show: busy || (this.awaitsRun && !(gesture && here)),
      solver_only: busy && this.show !== null,
      ahead: runningLow ? uncached(FULL_BUFFER_SECONDS) : [],
      view: hasRisen || (viewIsDue && (busy || viewIsStale || viewHasMore)),
      ...(needsTip && (Array.isArray(hover) ? { spot: hover } : { hover })),
    };
    const needsFrame = !here || (here.rough && !moving);
    const needed = needsFrame || fields.show || runningLow || fields.view || needsTip || exporting;
    const glides = playhead.position !== playhead.step && !busy && !exporting;
    const step = glides ? playhead.position : playhead.wanted;
    // A preview changes frames only, so it waits for a request that asks for nothing lasting.
    const preview = fields.show || fields.view || exporting ? null : this.#preview;
    return needed ? { ...fields, step, moving, gesture, preview } : null;
  }

  /** @param {Reply} reply @param {InFlight} sent */
  #receive(reply, sent) {
    if (sent !== this.#inFlight) return;
    const { editor, onReply, update } = this.#needs;
    editor.acknowledge(sent.actions);
    if (sent.exporting) this.#exportQueue.shift()?.resolve(reply);
    if (reply.error) this.#refused(sent);
    else this.#accept(/** @type {Answer} */ (reply), sent);
    this.#inFlight = null;
    onReply(reply, sent.request);
    update();
  }

  /**
   * A refused action is dropped, and the state is sent again without it. If there was none, the
   * state itself is at fault, and nothing is sent until the next edit.
   * @param {InFlight} sent
   */
  #refused({ actions, revision }) {
    if (actions.length) return;
    this.#received.revision = this.#refusedRevision = revision;
    this.#received.run = true;
  }

  /** @param {Answer} reply @param {InFlight} sent */
  #accept(reply, { request, revision, actions }) {
    const { editor, playhead } = this.#needs;
    const current = revision === editor.revision;
    if (current || actions.length) editor.adopt(reply, actions, playhead.wanted);
    if (reply.points) this.pointAt(null);
    const run = reply.show && (reply.show.run ?? this.show?.run);
    if (reply.show && run) {
      this.show = { ...reply.show, run };
      this.#received.run = reply.show.run !== null;
      this.#received.revision = revision;
      this.#frames.clear();
      if (current) editor.setViewport(reply.show.viewport);
      if (!reply.show.viewing) this.view = null;
    }
    // A solver-only frame has no step. It goes last on the timeline that we still have.
    const frames = reply.frames.map((frame) => ({
      ...frame,
      step: frame.step ?? playhead.last,
      position: frame.position ?? playhead.last,
    }));
    const [first] = frames;
    if (this.#frames.size > MOST_FRAMES) this.#frames.clear();
    const wanted = request.preview === this.#preview;
    if (wanted) for (const frame of frames.toReversed()) this.#frames.set(frame.position, frame);
    if (run || (wanted && !playhead.playing)) this.frame = first;
    else if (wanted) {
      // Playback has moved on meanwhile, and takes the newest frame that it has passed.
      const passed = frames.findLast(({ position }) => position <= playhead.position);
      if (passed && passed.position >= (this.frame?.position ?? 0)) this.frame = passed;
    }
    const moment = `${revision} ${first.step}`;
    if (request.view) {
      this.view = reply.view ?? null;
      this.#received.rise = request.rise ?? 1;
      this.#received.view = `${moment} ${request.orbit}`;
    }
    if (this.hover !== null && this.hover === (request.hover ?? request.spot)) {
      this.tip = reply.tip ?? "";
      this.#received.tip = `${moment} ${this.hover}`;
    }
    if (run) playhead.load(run);
  }
}
