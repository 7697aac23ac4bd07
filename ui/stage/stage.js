// The stage: wires the parts together, and redraws whatever has changed. It holds no model maths.

import { playbackBar, toolBar } from "./bars.js";
import { Controls } from "./controls.js";
import { Conversation } from "./conversation.js";
import { SceneDatabase } from "./database.js";
import { afterPaint, keepingFocus, setAttributes, setHidden, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { fitToWindow } from "./fit.js";
import { KeptScenes } from "./kept.js";
import { listenToKeys } from "./keyboard.js";
import { LessonCard } from "./lesson.js";
import { MARKUP } from "./markup.js";
import { Memory, registerLoad } from "./memory.js";
import { Notice } from "./notice.js";
import { Panels } from "./panels.js";
import { Plane } from "./plane.js";
import { END, Playhead } from "./playhead.js";
import { listenToPointer } from "./pointer.js";
import { shareMenu } from "./share.js";
import { Tools } from "./tools.js";
import { SecondView } from "./view.js";

const PROGRESS_AFTER_MS = 500;
const PLACES = ["setup", "more", "stage", "view"];

export class Stage {
  dark = false;
  waitingFor = "Training…"; // what the progress mark says
  #host;
  #parts;
  #drawn = { show: null, frame: null, fit: null, fits: 0, said: "" };
  #queued = false;
  #notice;
  #absence = ""; // why Python cannot answer, while it cannot
  #started = false;
  #keepAddress = false;

  /**
   * `host` has send(text), which carries a request to Python; the reply comes to `receive`. A host
   * with set-up controls of its own also has onSettled(controls).
   */
  constructor(root, host) {
    root.className = "lab";
    root.innerHTML = MARKUP;
    setAttributes(root, { "data-testid": "stage", "data-busy": true, "data-fit": 0, tabindex: -1 });
    root.classList.toggle("standalone", !host.onSettled);
    this.#host = host;
    this.root = root;
    this.refs = Object.fromEntries(
      [...root.querySelectorAll("[data-ref]")].map((node) => [node.dataset.ref, node]),
    );
    this.editor = new Editor(() => this.#edited());
    this.playhead = new Playhead(() => this.update());
    this.conversation = new Conversation(this, host.send);
    this.plane = new Plane(this.refs, () => this.update());
    this.tools = new Tools(this);
    this.lesson = new LessonCard(this);
    const kept = new KeptScenes(new SceneDatabase(), registerLoad());
    this.memory = new Memory(this, kept);
    const actions = {
      set: (change) => this.editor.set(change),
      setGesture: (moving) => this.setGesture(moving),
    };
    this.#notice = new Notice(root, this.refs, actions.set);
    this.#parts = {
      tools: toolBar(this),
      playback: playbackBar(this),
      share: shareMenu(this, kept),
      fit: fitToWindow(this),
      panels: new Panels(this),
      view: new SecondView(this),
      controls: PLACES.map((place) => [
        place,
        new Controls(this.refs[`${place}Controls`], actions),
      ]),
    };
    listenToPointer(this);
    listenToKeys(this);
    this.#wireMenu();
    setInterval(() => this.#watchTheWait(), 100);
  }

  start(dark) {
    this.dark = dark;
    this.root.classList.toggle("dark", dark);
    if (this.editor.revision) this.editor.touch();
    else if (!this.#started) this.memory.recall();
    this.#started = true;
  }

  receive(reply) {
    const request = this.conversation.receive(reply);
    if (!request) return;
    this.#notice.afterReply(reply);
    if (reply.error ?? reply.notice) this.#notice.show(reply.error ?? reply.notice, reply.offer);
    if (reply.error && !this.conversation.show && request.link !== "") {
      // The address stays as it came, so that it can be mended, until there is new work to hold.
      this.#keepAddress = true;
      this.editor.state = null;
      this.editor.ask({ link: "" });
    } else if ("address" in reply) {
      if (!this.#keepAddress) this.memory.writeAddress(reply.address);
      this.#keepAddress = false;
    }
    this.update();
  }

  /** Python's say on where playback stands after a new model, data set, link or beat. */
  cue({ step, playing }) {
    if (!playing) this.playhead.seek(step);
    else if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.playhead.seek(END);
    else this.playhead.play(step);
  }

  setGesture(moving) {
    if (moving === this.conversation.gesture) return;
    this.conversation.gesture = moving;
    if (!moving) this.editor.touch(); // the address and the axes waited for the hand to stop
  }

  notify(text) {
    this.#notice.show(text);
  }

  /** While Python cannot answer, the reason stands in for the status. "" means that it is back. */
  setAbsence(reason) {
    if (reason === this.#absence) return;
    this.#absence = reason;
    this.#drawn.frame = null;
    if (reason) this.announce((this.#drawn.said = reason));
    if (this.conversation.show) this.update();
  }

  announce(text) {
    setText(this.refs.announcer, text);
  }

  /** Asks first, so that Python works while we draw. */
  update() {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      this.conversation.pump();
      if (this.conversation.show) keepingFocus(this.root, () => this.#draw());
    });
  }

  #edited() {
    this.#notice.afterEdit();
    this.memory.saveSoon();
    this.update();
  }

  #draw() {
    const { conversation, editor, plane, playhead } = this;
    const { show, frame } = conversation;
    const drawn = this.#drawn;
    const status = this.#absence
      ? { text: this.#absence, tone: "warning", offers: [] }
      : frame.status;
    if (show !== drawn.show) this.#drawRun(show);
    const editing = conversation.busy || conversation.gesture;
    const hurry = editing || show !== drawn.show; // the boundary has the next paint to itself
    plane.drawPoints(show.backdrop, editor.points, this.tools.heldId, hurry);
    const catchingUp = plane.behind && !editing;
    if (catchingUp) afterPaint(() => this.update());
    if (show !== drawn.show || frame !== drawn.frame) {
      plane.drawLayers(show.layers, frame.marks);
      this.#parts.panels.drawFrame({ ...frame, status }, show.readouts);
    }
    if (show !== drawn.show || editor.asks.length) this.#drawControls(show);
    this.#parts.tools(show);
    this.#parts.playback(frame, show.run);
    this.#parts.view.draw(conversation.view);
    const hovered = editor.points.ids.indexOf(conversation.hover);
    plane.drawTip(
      hovered >= 0 && conversation.tip,
      hovered >= 0 && plane.spotOfPoint(editor.points, hovered),
    );

    Object.assign(drawn, {
      show,
      frame,
      fit: show.fit,
      fits: drawn.fits + (show.fit !== drawn.fit),
    });
    const runIsDue = conversation.awaitsRun && !conversation.gesture;
    const seeking = !playhead.playing && frame.step !== playhead.step;
    setAttributes(this.root, {
      "data-points": editor.points.y.length,
      "data-step": frame.step,
      "data-steps": playhead.last,
      "data-exact": frame.exact,
      "data-lesson": show.lesson?.name ?? "",
      "data-busy": conversation.busy || runIsDue || catchingUp || seeking,
      "data-fit": drawn.fits,
    });
    if (editing || runIsDue) return;
    const { lesson, controls, readouts } = show;
    const keys = controls.map(({ key }) => key);
    this.#parts.fit([lesson, keys, readouts, conversation.view?.name, frame.readouts.head]);
    // Read out once the picture rests; sixty sentences a second would help nobody.
    if (!playhead.playing && drawn.said !== status.text) this.announce((drawn.said = status.text));
    if (!editor.state.navigation.present) this.#host.onSettled?.(show.controls);
  }

  #drawRun(show) {
    const { present } = this.editor.state.navigation;
    this.root.classList.toggle("present", present);
    document.body.classList.toggle("lab-presenting", present); // the host hides its own frame
    setText(this.refs.present, present ? "Stop presenting" : "Present");
    this.lesson.draw(show.lesson);
    this.#parts.panels.drawRun(show);
    this.#parts.share(show);
  }

  #drawControls({ controls }) {
    const hostSetsUp = this.#host.onSettled && !this.editor.state.navigation.present;
    for (const [place, part] of this.#parts.controls) {
      const ours = !hostSetsUp || place === "stage" || place === "view";
      part.draw(
        controls.filter((control) => ours && control.place === place),
        this.editor.pending,
      );
    }
  }

  #wireMenu() {
    const { refs, root, editor } = this;
    const toggleSetup = ({ detail: clicks } = {}) => {
      const open = root.classList.toggle("setting-up");
      refs.setupToggle.ariaExpanded = open;
      // After a click, Space must play. After a key, the focus follows the drawer.
      (clicks ? root : open ? refs.closeSetup : refs.setupToggle).focus({ preventScroll: true });
    };
    refs.setupToggle.onclick = refs.closeSetup.onclick = toggleSetup;
    root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && root.matches(".present.setting-up")) toggleSetup();
    });
    refs.present.onclick = () => {
      const present = !editor.state?.navigation.present;
      editor.set({ present });
      // Full screen is a courtesy: a frame or a phone may refuse it.
      if (present) document.documentElement.requestFullscreen?.().catch(() => {});
      else if (document.fullscreenElement) document.exitFullscreen();
    };
  }

  #watchTheWait() {
    const slow = this.conversation.waited > PROGRESS_AFTER_MS;
    setText(this.refs.progress, slow ? (this.#absence ? "Not up to date" : this.waitingFor) : "");
    setHidden(this.refs.progress, !slow);
    if (slow) this.conversation.pump(); // a newer edit may be waiting to replace that request
  }
}
