// Lets the points rise onto the lifted view's bowl, when it opens and again on request.

/** @import { View } from "../messages.js" */
/** @import { Client } from "../transport/client.js" */
import { element, setHidden } from "../dom.js";

const RISE_MS = 1200;

export class Rise {
  button = element("button", { type: "button", className: "replay", hidden: true }, "Lift again");
  #client;
  #open = false;
  #timer = 0;

  /** @param {{ client: Pick<Client, "riseTo">, signal: AbortSignal }} needs */
  constructor({ client, signal }) {
    this.#client = client;
    this.button.onclick = () => this.#play();
    signal.addEventListener("abort", () => cancelAnimationFrame(this.#timer));
    this.#rewind();
  }

  /** @param {View | null} view the one that is being drawn */
  follow(view) {
    const open = Boolean(view?.rises);
    if (open === this.#open) return;
    this.#open = open;
    setHidden(this.button, !open);
    if (open && !prefersStillness()) this.#play();
    else this.#rewind();
  }

  /** So that the next view to rise arrives with its points on the floor. */
  #rewind() {
    cancelAnimationFrame(this.#timer);
    this.#client.riseTo(prefersStillness() ? 1 : 0);
  }

  #play() {
    /** @type {number | undefined} */
    let began;
    /** @param {number} now */
    const advance = (now) => {
      const share = Math.min((now - (began ??= now)) / RISE_MS, 1);
      this.#client.riseTo((1 - Math.cos(Math.PI * share)) / 2);
      if (share < 1) this.#timer = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(this.#timer);
    this.#timer = requestAnimationFrame(advance);
  }
}

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
