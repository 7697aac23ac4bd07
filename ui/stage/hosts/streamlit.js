// The stage inside Streamlit. Requests travel by the live socket or, where a host blocks that, by
// the component's state. The sidebar mirrors the stage's set-up, and sends commands back.

/** @import { Control } from "../messages.js" */
/** @import { Points, Settings } from "../types.js" */
import { element, targetOf } from "../dom.js";
import { mount } from "../stage.js";
import { nameOf } from "../state/course.js";
import { addressBar } from "../storage/address.js";
import { BrowserStorage } from "../storage/storage.js";
import { SocketTransport } from "../transport/socket.js";

/**
 * @typedef {object} Component What Streamlit passes to a component. ui/page/session.py writes `data`.
 * @property {HTMLElement} parentElement
 * @property {{ heard: number, commands: string, reply: string | null }} data
 * @property {(name: string, value: object) => void} setStateValue
 */

/**
 * @typedef {object} Command From the sidebar or a dialog.
 * @property {string} id
 * @property {Settings} [change]
 * @property {string} [beat] The place for which the change was typed.
 * @property {Points} [points] A new data set.
 * @property {Points} [typed] An edit of the present points.
 * @property {boolean} [lend] Send the present points to Python.
 */

/** @typedef {Record<"request" | "controls" | "points", string | null> & { done: string[] }} Shared */

// All that the stage's scripts assume about Streamlit's page. The styles are in ui/page/page.css.
const SIDEBAR = "[data-testid=stSidebar]";
const SIDEBAR_CHOICE = "[role=option], [role=radio], [role=switch]";
const HEALTH = "../_stcore/health";
const EMBED_OPTION = /^embed/;
const CLOUD_FRAME = "/~/+/"; // Community Cloud's frame, whose parent owns the address

const LONGEST_RESEND_MS = 8000;
const WATCH_EVERY_MS = 500;
const OVERDUE_MS = 1500;
const AWAY =
  "The server is not answering. Your edits are kept, and the fit will catch up with them.";

/** @type {StreamlitHost | null} */
let host = null;

/**
 * Streamlit calls this again at each change of data or theme.
 * @param {Component} component @param {URL} base where our routes are
 */
export function render(component, base) {
  host ??= new StreamlitHost(component, base);
  host.update(component);
}

class StreamlitHost {
  #container = element("div"); // Streamlit may replace the parent element; this moves to the new one
  #stage;
  #transport;
  #component;
  /** @type {Shared & { revision: number }} The component's state, as last sent. */
  #state = { revision: 0, request: null, controls: null, done: [], points: null };
  /** @type {string[]} The ids of the latest commands carried out. */
  #done = [];
  #resendTimer = 0;
  /** @type {number | null} When the socket closed, if the server has been silent since. */
  #droppedAt = null;

  /** @param {Component} component @param {URL} base */
  constructor(component, base) {
    this.#component = component;
    this.#container.style.display = "contents";
    component.parentElement.append(this.#container);
    this.#transport = new SocketTransport(new URL("socket", base).href.replace(/^http/, "ws"), {
      fallback: (request) => this.#publish({ request }),
      onOpen: () => {
        this.#droppedAt = this.#state.request = null;
        // After a restart the server's session is empty, and would drop the next sidebar click.
        if (this.#state.revision) this.#publish({});
      },
      onDrop: () => {
        this.#droppedAt = performance.now();
        this.#publish({}); // the server may still answer by the component's state
      },
    });
    const page = location.pathname.endsWith(CLOUD_FRAME) ? window.parent : window;
    this.#stage = mount(this.#container, {
      transport: this.#transport,
      plotly: Plotly,
      plotlyUrl: new URL("plotly.min.js", base),
      dark: hasLightText(component.parentElement),
      storage: new BrowserStorage(),
      address: addressBar(page, EMBED_OPTION),
      keys: document,
      fullscreen: document.documentElement,
      onPresent: (presenting) => document.body.classList.toggle("lab-presenting", presenting),
      onSettled: (controls) => this.#mirror(controls),
    });
    addEventListener("click", (event) => this.#takeFocusBack(event), { capture: true });
    this.#watchTheServer(new URL(HEALTH, base));
  }

  /** @param {Component} component */
  update(component) {
    const { parentElement, data } = (this.#component = component);
    if (this.#container.parentElement !== parentElement) parentElement.append(this.#container);
    this.#stage.setDark(hasLightText(parentElement));
    if (data.heard === this.#state.revision) {
      clearTimeout(this.#resendTimer);
      this.#droppedAt = null;
    } else if (this.#state.revision) this.#resendLater(1000);
    if (data.reply) this.#transport.receive(data.reply);
    for (const command of JSON.parse(data.commands)) this.#execute(command);
  }

  /**
   * After a click in the sidebar, Space and Ctrl+Z belong to the stage, not to the widget.
   * @param {MouseEvent} event
   */
  #takeFocusBack(event) {
    if (!event.detail || !targetOf(event).closest(SIDEBAR_CHOICE)) return;
    requestAnimationFrame(() => document.activeElement?.closest(SIDEBAR) && this.#stage.focus());
  }

  /**
   * A late reply may only be a heavy fit, so the server is then asked whether it is there.
   * @param {URL} health
   */
  async #watchTheServer(health) {
    const dropped = this.#droppedAt !== null && performance.now() - this.#droppedAt > OVERDUE_MS;
    const overdue = this.#transport.waited > OVERDUE_MS;
    this.#stage.setOutage(dropped || (overdue && !(await answers(health))) ? AWAY : "");
    setTimeout(() => this.#watchTheServer(health), WATCH_EVERY_MS);
  }

  /** @param {Command} command */
  #execute({ id, change, beat, points, typed, lend }) {
    if (this.#done.includes(id)) return;
    this.#done = [...this.#done.slice(-20), id];
    const { editor } = this.#stage;
    // A number typed in the sidebar can arrive after the lesson has moved to another beat.
    if (change && (!beat || beat === nameOf(editor.destination))) editor.set(change);
    if (points) editor.dispatch({ points });
    if (typed) editor.retype(typed);
    if (lend) this.#publish({ done: this.#done, points: JSON.stringify(editor.points) });
    else this.#stage.update(); // the sidebar must hear that even an ignored command is done
  }

  /**
   * Publishes only a changed set-up, because each change of state reruns the page.
   * @param {Control[]} controls
   */
  #mirror(controls) {
    const beat = nameOf(this.#stage.editor.state.navigation);
    const mirrored = JSON.stringify(
      controls
        .filter(({ place }) => place === "setup" || place === "more")
        .map((control) => ({ ...control, beat })),
    );
    if (mirrored !== this.#state.controls || this.#done !== this.#state.done) {
      this.#publish({ controls: mirrored, done: this.#done, points: null });
    }
  }

  /**
   * Sends the whole state, and again until Python confirms it: a rerun can drop an update.
   * @param {Partial<Shared>} changes
   */
  #publish(changes, resendAfter = 2000) {
    this.#state = { ...this.#state, ...changes, revision: this.#state.revision + 1 };
    this.#component.setStateValue("state", this.#state);
    this.#resendLater(resendAfter);
  }

  /** @param {number} delay */
  #resendLater(delay) {
    clearTimeout(this.#resendTimer);
    const next = Math.min(2 * delay, LONGEST_RESEND_MS);
    this.#resendTimer = setTimeout(() => this.#publish({}, next), delay);
  }
}

/** @param {Element} node */
function hasLightText(node) {
  const [red, green, blue] = (getComputedStyle(node).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 384;
}

/** @param {URL} url */
function answers(url) {
  return fetch(url, { cache: "no-store", signal: AbortSignal.timeout(2 * OVERDUE_MS) }).then(
    ({ status }) => status < 500, // a proxy answers 502 for a server that is down
    () => false,
  );
}
