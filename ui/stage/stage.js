// The stage: wires the parts together, and redraws whatever has changed. It holds no model maths.

/** @import { PlayheadMove, Reply, Request } from "./messages.js" */
/** @import { Frame, Options, Settings, Show } from "./types.js" */
import { afterPaint, focus, keepingFocus, setAttributes, setHidden, setText } from "./dom.js";
import { Plane } from "./drawing/plane.js";
import { listenToCursor } from "./input/cursor.js";
import { listenToKeys } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { Tools } from "./input/tools.js";
import { Zoom } from "./input/zoom.js";
import { createElements } from "./markup.js";
import { END } from "./messages.js";
import { playbackBar, toolBar } from "./panels/bars.js";
import { Controls } from "./panels/controls.js";
import { fitToWindow } from "./panels/fit.js";
import { wireGallery } from "./panels/gallery.js";
import { Legend } from "./panels/legend.js";
import { LessonCard } from "./panels/lesson.js";
import { wireMenu } from "./panels/menu.js";
import { Notice } from "./panels/notice.js";
import { Results } from "./panels/results.js";
import { shareMenu } from "./panels/share.js";
import { Tabs } from "./panels/tabs.js";
import { ViewPanel } from "./panels/view.js";
import { Editor } from "./state/editor.js";
import { Playhead } from "./state/playhead.js";
import { Autosave } from "./storage/autosave.js";
import { Client } from "./transport/client.js";

const PROGRESS_AFTER_MS = 500;
const PROGRESS_EVERY_MS = 100;
const PLACES = /** @type {const} */ (["setup", "more", "stage", "layers", "plane", "view"]);

/**
 * Adds a stage to `element`, and opens its scene.
 * @param {Element} element @param {Options} options
 */
export const mount = (element, options) => new Stage(element, options);

/** Its public members are what a host may use. */
export class Stage {
  editor = new Editor(() => this.#edited());
  progressText = "Training…";
  #refs = createElements();
  #playhead = new Playhead(() => this.update(), window);
  #mounted = new AbortController();
  #options;
  #client;
  #parts;
  /** @type {{ show: Show | null, frame: Frame | null, fits: number, announced: string }} */
  #drawn = { show: null, frame: null, fits: 0, announced: "" };
  #queued = false;
  #outage = ""; // why Python cannot answer, while it cannot
  #keepAddress = false;

  /** @param {Element} element @param {Options} options */
  constructor(element, options) {
    this.#options = options;
    this.#refs.root.classList.toggle("standalone", !options.onSettled);
    element.append(this.#refs.root);
    this.#client = new Client({
      editor: this.editor,
      playhead: this.#playhead,
      transport: options.transport,
      update: () => this.update(),
      onReply: (reply, request) => this.#onReply(reply, request),
      now: () => performance.now(),
    });
    this.#parts = this.#createParts();
    const timer = setInterval(() => this.#drawProgress(), PROGRESS_EVERY_MS);
    this.#mounted.signal.addEventListener("abort", () => clearInterval(timer));
    this.setDark(options.dark ?? false);
    this.#parts.autosave.restore();
  }

  /** Saves, stops all timers, observers and listeners, and removes the stage's elements. */
  unmount() {
    this.#mounted.abort();
    this.#playhead.stop();
    this.#client.cancel();
    if (this.#refs.root.matches(".present")) this.#options.onPresent?.(false);
    this.#refs.root.remove();
  }

  /** @param {boolean} dark */
  setDark(dark) {
    if (dark === this.#client.dark) return;
    this.#client.dark = dark;
    this.#refs.root.classList.toggle("dark", dark);
    if (this.editor.revision) this.editor.invalidate();
  }

  /**
   * While Python cannot answer, the reason replaces the status. "" means that it is back.
   * @param {string} reason
   */
  setOutage(reason) {
    if (reason === this.#outage) return;
    this.#outage = reason;
    this.#drawn.frame = null;
    if (reason) this.#announce((this.#drawn.announced = reason));
    if (this.#client.show) this.update();
  }

  focus() {
    focus(this.#refs.root);
  }

  /** Sends any request first, so that Python works while we draw. */
  update() {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      if (this.#mounted.signal.aborted) return;
      this.#client.sync();
      const { show, frame } = this.#client;
      if (show && frame) keepingFocus(this.#refs.root, () => this.#draw(show, frame));
    });
  }

  #createParts() {
    const { editor } = this;
    const [refs, playhead, client] = [this.#refs, this.#playhead, this.#client];
    const { plotly, plotlyUrl, storage, address, link = "", keys, fullscreen } = this.#options;
    const { signal } = this.#mounted;
    const update = () => this.update();
    const set = (/** @type {Settings} */ change) => editor.set(change);
    const seek = (/** @type {number} */ step) => playhead.seek(step);
    const pick = (/** @type {number[]} */ start) => editor.dispatch({ pick: start });
    const setGesture = (/** @type {boolean} */ moving) => client.setGesture(moving);
    const announce = (/** @type {string} */ text) => this.#announce(text);
    const notify = (/** @type {string} */ text) => notice.show(text);

    const notice = new Notice(refs, set);
    const plane = new Plane({ refs, plotly, signal, update });
    const tools = new Tools({ editor, plane, client, notify, update, signal });
    const lesson = new LessonCard({ refs, editor, tools, announce });
    const zoom = new Zoom({ editor, plane, client, signal });
    listenToPointer({ refs, plane, tools, zoom, client, signal });
    listenToCursor({ refs, editor, plane, tools, zoom, client, announce });
    wireMenu({ refs, editor, fullscreen });
    wireGallery({ refs, fetchCards: () => client.gallery(), goTo: (place) => lesson.goTo(place) });
    listenToKeys(keys ?? refs.root, { refs, editor, playhead, tools, zoom, lesson, signal });
    const fixedAddress = { read: () => link, write() {} };
    const saving = { address: address ?? fixedAddress, storage, notify, signal };
    const sharing = { plotly, plotlyUrl, address, kept: storage?.kept };
    return {
      notice,
      plane,
      tools,
      lesson,
      autosave: new Autosave({ editor, playhead, client, ...saving }),
      toolBar: toolBar({ refs, tools, editor, client }),
      playbackBar: playbackBar({ refs, playhead }),
      share: shareMenu({ refs, editor, client, notify, ...sharing }),
      fit: fitToWindow(refs, signal),
      legend: new Legend({ refs, set, preview: (focus) => client.preview(focus) }),
      tabs: new Tabs({ refs, set }),
      results: new Results({ refs, set, seek, plotly, signal }),
      view: new ViewPanel({ refs, editor, client, pick, set, update, announce, plotly, signal }),
      controls: PLACES.map((place) => ({
        place,
        part: new Controls(refs[`${place}Controls`], { set, setGesture, signal }),
      })),
    };
  }

  #edited() {
    this.#parts.notice.afterEdit();
    this.#parts.autosave.saveSoon();
    this.update();
  }

  /** @param {Reply} reply @param {Request} request */
  #onReply(reply, request) {
    const { notice, autosave } = this.#parts;
    if (reply.playhead) this.#movePlayhead(reply.playhead);
    notice.afterReply(reply);
    const message = reply.error ?? reply.notice;
    if (message) notice.show(message, reply.offer);
    if (reply.error && !this.#client.show && request.link !== "") {
      // Open the default scene, but leave the bad address to be corrected until the next edit.
      this.#keepAddress = true;
      this.editor.close();
      this.editor.dispatch({ link: "" });
    } else if (reply.address !== undefined) {
      if (!this.#keepAddress) autosave.writeAddress(reply.address);
      this.#keepAddress = false;
    }
  }

  /** @param {PlayheadMove} move where playback starts for a new model, data set, link or beat */
  #movePlayhead({ step, playing }) {
    if (!playing) this.#playhead.seek(step);
    else if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.#playhead.seek(END);
    else this.#playhead.play(step);
  }

  /** @param {string} text for screen readers */
  #announce(text) {
    setText(this.#refs.announcer, text);
  }

  /** @param {Show} show @param {Frame} frame */
  #draw(show, frame) {
    const { editor } = this;
    const [client, playhead, parts, drawn] = [
      this.#client,
      this.#playhead,
      this.#parts,
      this.#drawn,
    ];
    const { plane } = parts;
    const status = this.#outage
      ? { text: this.#outage, tone: "warning", offers: [] }
      : frame.status;
    const isNewShow = show !== drawn.show;
    if (isNewShow) this.#drawRun(show);
    const editing = client.busy || client.gesture;
    // New points reach Plotly only after the paint that shows their boundary.
    plane.drawPoints(show.backdrop, editor.points, parts.tools.heldId, editing || isNewShow);
    const pointsAreDue = plane.hasDeferredPoints && !editing;
    if (pointsAreDue) afterPaint(() => this.update());
    if (isNewShow || frame !== drawn.frame) {
      plane.drawLayers(show.layers, frame.marks);
      parts.legend.drawFrame(frame.marks, playhead.playing);
      parts.results.drawFrame({ ...frame, status }, show, playhead.playing);
    }
    if (isNewShow || editor.pendingActions.length) this.#drawControls(show);
    parts.toolBar(show);
    parts.playbackBar(frame, show.run);
    parts.view.draw(client.view);
    plane.drawRings(parts.view.choosing.heldOut, editor.points);
    plane.drawTip(client.tip, editor.points, client.hover);

    if (show.fit !== drawn.show?.fit) drawn.fits += 1;
    Object.assign(drawn, { show, frame });
    const runIsDue = client.awaitsRun && !client.gesture;
    const seeking = !playhead.playing && frame.position !== playhead.step;
    setAttributes(this.#refs.root, {
      "data-points": editor.points.y.length,
      "data-step": frame.step,
      "data-steps": playhead.last,
      "data-exact": frame.exact,
      "data-lesson": show.lesson?.name ?? "",
      "data-busy": client.busy || runIsDue || pointsAreDue || seeking || client.rising,
      "data-fit": drawn.fits,
    });
    if (editing || runIsDue) return;
    const { lesson, controls, readouts } = show;
    const keys = controls.map(({ key }) => key);
    parts.fit([
      lesson,
      keys,
      readouts,
      show.backdrop.classes,
      client.view?.name,
      client.view?.table?.head,
      frame.readouts.head,
    ]);
    // During playback the status changes too fast to be read out.
    if (!playhead.playing && drawn.announced !== status.text)
      this.#announce((drawn.announced = status.text));
    if (!editor.state.navigation.present) this.#options.onSettled?.(show.controls);
  }

  /** @param {Show} show */
  #drawRun(show) {
    const { root, present: button } = this.#refs;
    const { present } = this.editor.state.navigation;
    if (present !== root.matches(".present")) this.#options.onPresent?.(present);
    root.classList.toggle("present", present);
    setText(button, present ? "Stop presenting" : "Present");
    this.#parts.lesson.draw(show.lesson);
    this.#parts.legend.drawRun(show);
    this.#parts.results.drawRun(show, this.#client.gesture);
    this.#parts.share(show);
  }

  /** @param {Show} show */
  #drawControls({ controls, tabs, view }) {
    const { state, pendingChange } = this.editor;
    const { present } = state.navigation;
    const hostSetsUp = this.#options.onSettled && !present;
    this.#parts.tabs.draw(tabs, view && (pendingChange.view ?? view), present);
    this.#parts.legend.drawFocus(pendingChange.focus ?? state.settings.focus);
    setHidden(this.#refs.resetZoom, !state.settings.zoom?.length);
    for (const { place, part } of this.#parts.controls) {
      const ours = !hostSetsUp || (place !== "setup" && place !== "more");
      const declared = controls.filter((control) => ours && control.place === place);
      part.draw(declared, pendingChange);
    }
  }

  #drawProgress() {
    const { progress } = this.#refs;
    const slow = this.#client.waited > PROGRESS_AFTER_MS;
    setText(progress, slow ? (this.#outage ? "Not up to date" : this.progressText) : "");
    setHidden(progress, !slow);
    if (slow) this.#client.sync(); // a newer edit may be waiting to replace that request
  }
}
