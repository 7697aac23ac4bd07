// Asks Python for whatever the picture lacks. One request is in flight at a time, and the newest
// state always wins, so a fast hand never builds a queue.

const REPLACE_AFTER_MS = 400; // a slower answer is abandoned for a newer edit
const MOST_FRAMES = 700;

export class Conversation {
  show = null; // what holds for the whole run
  frame = null; // the nearest to the playhead that we have
  view = null;
  tip = "";
  hover = null; // the id of the point under the pointer
  orbit = null; // the angles to which the hand has turned a 3-D view
  gesture = false;
  viewRestsUntil = 0; // a costly second view must not slow the plane
  #frames = new Map();
  #has = { revision: -1, view: "", tip: "", failed: -1, run: true };
  #wishes = []; // exports, each { kind, resolve }
  #flight = null;
  #lastId = 0;
  #stage;
  #send;

  constructor(stage, send) {
    this.#stage = stage;
    this.#send = send;
  }

  get busy() {
    return this.#has.revision !== this.#stage.editor.revision;
  }

  /** The picture is the exact optimum's, and the optimiser's run has yet to catch up with it. */
  get awaitsRun() {
    return !this.#has.run;
  }

  /** How long the request in flight has been away, in milliseconds. */
  get waited() {
    return this.#flight ? performance.now() - this.#flight.sentAt : 0;
  }

  /** Resolves with Python's reply. */
  export(kind) {
    return new Promise((resolve) => {
      this.#wishes.push({ kind, resolve });
      this.pump();
    });
  }

  /** The carrier has changed, and may have lost the request in flight. */
  retry() {
    this.#flight = null;
    this.pump();
  }

  pump() {
    const { editor, playhead } = this.#stage;
    this.frame = this.#frames.get(playhead.step) ?? this.frame;
    if (this.#flight && !this.#isOvertaken(this.#flight)) return;
    const wants = this.#wants();
    if (!wants) return;
    const [wish] = this.#wishes;
    const request = {
      id: ++this.#lastId,
      ...editor.outgoing(),
      ...wants,
      export: wish?.kind,
      orbit: this.orbit,
      dark: this.#stage.dark,
    };
    this.#flight = {
      ...request,
      revision: editor.revision,
      asks: editor.due,
      wish,
      sentAt: performance.now(),
    };
    this.#send(JSON.stringify(request));
  }

  /** An edit waits only for an export or an older fit, and not for long. */
  #isOvertaken({ revision, show, wish }) {
    const isNewFit = show && revision !== this.#has.revision;
    const worthWaiting = (isNewFit || wish) && this.waited <= REPLACE_AFTER_MS;
    return revision !== this.#stage.editor.revision && !worthWaiting;
  }

  #wants() {
    const { editor, playhead } = this.#stage;
    if (!editor.revision) return null; // the scene is still being read from storage
    if (this.#has.failed === editor.revision && !this.#wishes.length) return null;
    const moving = playhead.playing || this.gesture;
    const missing = (step) => !this.#frames.has(step);
    const here = this.#frames.get(playhead.step);
    const now = `${editor.revision} ${playhead.step}`;
    const runningLow = playhead.playing && !this.busy && playhead.upcoming(0.6).some(missing);
    const viewIsDue = !moving || performance.now() > this.viewRestsUntil;
    const wants = {
      show: this.busy || (this.awaitsRun && !(this.gesture && here)),
      solver_only: this.busy && this.show !== null,
      ahead: runningLow ? playhead.upcoming(1.5).filter(missing) : [],
      view:
        viewIsDue &&
        (this.busy || (this.show.viewing && this.#has.view !== `${now} ${this.orbit}`)),
      hover: this.hover !== null && this.#has.tip !== `${now} ${this.hover}` ? this.hover : null,
    };
    const needsFrame = !here || (here.rough && !moving);
    const needed =
      needsFrame ||
      wants.show ||
      runningLow ||
      wants.view ||
      wants.hover !== null ||
      this.#wishes.length;
    return needed ? { ...wants, step: playhead.wanted, moving, gesture: this.gesture } : null;
  }

  /** Returns the request that this reply answers, or null if a newer one has replaced it. */
  receive(reply) {
    const flight = this.#flight;
    if (flight?.id !== reply.id) return null;
    const { editor } = this.#stage;
    editor.forget(flight.asks);
    if (flight.wish) this.#wishes.shift().resolve(reply);
    if (reply.error) this.#refused(flight);
    else this.#take(reply, flight);
    this.#flight = null;
    return flight;
  }

  /** Without its asks the state is as it was. With none to blame, wait for the next edit. */
  #refused(flight) {
    if (flight.asks.length) return;
    this.#has.revision = this.#has.failed = flight.revision;
    this.#has.run = true;
  }

  #take(reply, flight) {
    const { editor, playhead } = this.#stage;
    const current = flight.revision === editor.revision;
    if (current || flight.asks.length) editor.adopt(reply, flight.asks, playhead.wanted);
    if (reply.points) this.pointAt(null);
    if (reply.show) {
      this.#has.run = reply.show.run !== null;
      this.show = { ...reply.show, run: reply.show.run ?? this.show.run };
      this.#has.revision = flight.revision;
      this.#frames.clear();
      if (current) editor.setViewport(reply.show.viewport);
      if (!reply.show.viewing) this.view = null;
    }
    const [first] = reply.frames;
    first.step ??= playhead.last; // the exact optimum, on the timeline that we still have
    if (this.#frames.size > MOST_FRAMES) this.#frames.clear();
    for (const frame of reply.frames.toReversed()) this.#frames.set(frame.step, frame);
    if (reply.show || !playhead.playing || first.step >= this.frame.step) this.frame = first;
    const then = `${flight.revision} ${first.step}`;
    if (flight.view) [this.view, this.#has.view] = [reply.view, `${then} ${flight.orbit}`];
    if (flight.hover !== null && flight.hover === this.hover)
      [this.tip, this.#has.tip] = [reply.tip, `${then} ${flight.hover}`];
    if (reply.show) playhead.load(this.show.run);
    if (reply.playhead) this.#stage.cue(reply.playhead);
  }

  pointAt(id) {
    if (id === this.hover) return;
    [this.hover, this.tip, this.#has.tip] = [id, "", ""];
    this.#stage.update();
  }
}
