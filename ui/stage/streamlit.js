// The stage inside Streamlit. Requests travel by the live socket or, where a host blocks that, by
// the component's state. The sidebar mirrors the stage's set-up, and sends commands back.

import { Stage } from "./stage.js";

const CONNECT_GRACE_MS = 1000;
const LONGEST_RETRY_MS = 8000;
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

  constructor(base) {
    this.#stage = new Stage(this.#root, {
      send: (text) => this.#send(text),
      onSettled: (controls) => this.#mirror(controls),
    });
    addEventListener("click", (event) => this.#takeKeysBack(event), { capture: true });
    this.#connect(new URL("socket", base).href.replace(/^http/, "ws"), 250);
    setTimeout(() => this.#connecting && this.#carrierChanged(), CONNECT_GRACE_MS);
  }

  attach(component) {
    const { parentElement, data } = (this.#component = component);
    if (this.#root.parentElement !== parentElement) parentElement.append(this.#root);
    const [red, green, blue] = getComputedStyle(parentElement)
      .color.match(/[\d.]+/g)
      .map(Number);
    const dark = red + green + blue > 384; // light text
    if (dark !== this.#dark) this.#stage.start((this.#dark = dark));

    if (data.heard === this.#state.revision) clearTimeout(this.#resendTimer);
    else if (this.#state.revision) this.#resendLater(1000);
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

  #obey({ id, change, points, typed, lend }) {
    if (this.#done.includes(id)) return;
    this.#done = [...this.#done.slice(-20), id];
    const { editor } = this.#stage;
    if (change) editor.set(change);
    if (points) editor.ask({ points });
    if (typed) editor.retype(typed);
    if (lend) this.#tell({ done: this.#done, points: JSON.stringify(editor.points) });
  }

  /** Only when the set-up has changed, so that editing points never reruns the page. */
  #mirror(controls) {
    const mirrored = JSON.stringify(
      controls.filter(({ place }) => place === "setup" || place === "more"),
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
      this.#state.request = null;
      // This may be another server, whose session would drop the next click in the sidebar.
      if (this.#state.revision) this.#tell({});
      this.#carrierChanged();
    };
    this.#socket.onclose = () => {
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
