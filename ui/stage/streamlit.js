// The stage inside Streamlit. Requests travel by the live socket or, where a host blocks that, by
// the component's state. The sidebar mirrors the stage's set-up, and sends commands back.

import { nameOf } from "./course.js";
import { Stage } from "./stage.js";

const CONNECT_GRACE_MS = 1000;
const LONGEST_RETRY_MS = 8000;
const WATCH_EVERY_MS = 500;
const OVERDUE_MS = 1500;
const AWAY =
  "The server is not answering. Your edits are kept, and the fit will catch up with them.";
const SIDEBAR = "[data-testid=stSidebar]";

let bridge = null;

/** Streamlit calls this again at each change of data or theme. */
export function mount(component, base) {
  bridge ??= new Bridge(base);
  bridge.attach(component);
}

class Bridge {
  #root = document.createElement("div");
  #stage;
  #socket;
  #component;
  #dark = null;
  #connecting = true;
  #state = { revision: 0, request: null, controls: null, done: [], points: null };
  #done = [];
  #resendTimer = 0;
  #droppedAt = null; // when the socket closed, if the server has not been heard from since

  constructor(base) {
    this.#stage = new Stage(this.#root, {
      send: (text) => this.#send(text),
      onSettled: (controls) => this.#mirror(controls),
    });
    addEventListener("click", (event) => this.#takeKeysBack(event), { capture: true });
    this.#connect(new URL("socket", base).href.replace(/^http/, "ws"), 250);
    setTimeout(() => this.#connecting && this.#carrierChanged(), CONNECT_GRACE_MS);
    this.#watchTheServer(new URL("../_stcore/health", base));
  }

  attach(component) {
    const { parentElement, data } = (this.#component = component);
    if (this.#root.parentElement !== parentElement) parentElement.append(this.#root);
    const [red, green, blue] = getComputedStyle(parentElement)
      .color.match(/[\d.]+/g)
      .map(Number);
    const dark = red + green + blue > 384; // light text
    if (dark !== this.#dark) this.#stage.start((this.#dark = dark));

    if (data.heard === this.#state.revision) {
      clearTimeout(this.#resendTimer);
      this.#droppedAt = null;
    } else if (this.#state.revision) this.#resendLater(1000);
    if (data.reply) this.#stage.receive(JSON.parse(data.reply));
    for (const command of JSON.parse(data.commands)) this.#obey(command);
  }

  /** After a click in the sidebar, Space and Ctrl+Z belong to the stage, not to the widget. */
  #takeKeysBack({ target, detail }) {
    if (!detail || !target.closest("[role=option], [role=radio], [role=switch]")) return;
    requestAnimationFrame(() => {
      if (document.activeElement.closest(SIDEBAR)) this.#root.focus({ preventScroll: true });
    });
  }

  /** A late reply may only be a heavy fit, so the server is then asked whether it is there. */
  async #watchTheServer(health) {
    const dropped = this.#droppedAt !== null && performance.now() - this.#droppedAt > OVERDUE_MS;
    const overdue = this.#stage.conversation.waited > OVERDUE_MS;
    this.#stage.setAbsence(dropped || (overdue && !(await answers(health))) ? AWAY : "");
    setTimeout(() => this.#watchTheServer(health), WATCH_EVERY_MS);
  }

  #obey({ id, change, beat, points, typed, lend }) {
    if (this.#done.includes(id)) return;
    this.#done = [...this.#done.slice(-20), id];
    const { editor } = this.#stage;
    // A number typed in the sidebar can arrive after the page has been turned.
    if (change && (!beat || beat === nameOf(editor.destination))) editor.set(change);
    if (points) editor.ask({ points });
    if (typed) editor.retype(typed);
    if (lend) this.#tell({ done: this.#done, points: JSON.stringify(editor.points) });
    else this.#stage.update(); // the sidebar must hear that even an ignored command is done
  }

  /** Only when the set-up has changed, so that editing points never reruns the page. */
  #mirror(controls) {
    const beat = nameOf(this.#stage.editor.state.navigation);
    const mirrored = JSON.stringify(
      controls
        .filter(({ place }) => place === "setup" || place === "more")
        .map((control) => ({ ...control, beat })),
    );
    if (mirrored !== this.#state.controls || this.#done !== this.#state.done) {
      this.#tell({ controls: mirrored, done: this.#done, points: null });
    }
  }

  #send(text) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    else if (!this.#connecting) this.#tell({ request: text });
  }

  /** The whole state each time, and again until Python has heard it: a rerun can drop one. */
  #tell(news, patience = 2000) {
    this.#state = { ...this.#state, ...news, revision: this.#state.revision + 1 };
    this.#component.setStateValue("state", this.#state);
    this.#resendLater(patience);
  }

  #resendLater(patience) {
    clearTimeout(this.#resendTimer);
    this.#resendTimer = setTimeout(
      () => this.#tell({}, Math.min(2 * patience, LONGEST_RETRY_MS)),
      patience,
    );
  }

  #connect(url, retryAfter) {
    let opened = false;
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#stage.receive(JSON.parse(data));
    this.#socket.onopen = () => {
      opened = true;
      this.#droppedAt = null;
      this.#state.request = null;
      // This may be another server, whose session would drop the next click in the sidebar.
      if (this.#state.revision) this.#tell({});
      this.#carrierChanged();
    };
    this.#socket.onclose = () => {
      if (opened) {
        this.#droppedAt = performance.now();
        this.#tell({}); // the server may still answer by the component's state
      }
      if (opened || this.#connecting) this.#carrierChanged();
      const wait = opened ? 250 : retryAfter;
      setTimeout(() => this.#connect(url, Math.min(2 * wait, LONGEST_RETRY_MS)), wait);
    };
  }

  #carrierChanged() {
    this.#connecting = false;
    this.#stage.conversation.retry();
  }
}

function answers(url) {
  return fetch(url, { cache: "no-store", signal: AbortSignal.timeout(2 * OVERDUE_MS) }).then(
    ({ status }) => status < 500, // a proxy answers 502 for a server that is down
    () => false,
  );
}
