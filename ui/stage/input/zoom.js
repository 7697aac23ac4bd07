// Pans and zooms the plane by setting `zoom`. The pointer and the keyboard both drive it.

/** @import { Plane } from "../drawing/plane.js" */
/** @import { Editor } from "../state/editor.js" */
/** @import { Client } from "../transport/client.js" */
/** @import { Spot } from "../types.js" */
import { between, clamp, rounded } from "../numbers.js";

/**
 * @typedef {object} Needs
 * @property {Pick<Editor, "pendingChange" | "set">} editor
 * @property {Pick<Plane, "ranges" | "side">} plane
 * @property {Pick<Client, "show" | "setGesture" | "pointAt">} client
 * @property {AbortSignal} signal
 */

const MOST_IN = 1000; // times the size at which the plane opens
const MOST_OUT = 100;
const DIGITS = 5; // of a range's length: finer than a pixel, and short in a link
const REST_MS = 200; // a wheel or a key has no release, so its gesture ends after this long

export class Zoom {
  #needs;
  #timer = 0;

  /** @param {Needs} needs */
  constructor(needs) {
    this.#needs = needs;
    needs.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /**
   * Takes what is at `from` to `to`, magnified by `factor`. The gesture lasts until `release`.
   * @param {Spot} from @param {Spot} to @param {number} factor
   */
  move(from, to, factor = 1) {
    const { editor, plane, client } = this.#needs;
    if (!client.show) return;
    const home = client.show.viewport;
    // Moves build on the last one asked for, which may not be drawn yet.
    const asked = editor.pendingChange.zoom;
    /** @type {number[][]} */
    const ranges = home.map((whole, axis) =>
      !asked ? plane.ranges[axis] : asked.length ? asked.slice(2 * axis, 2 * axis + 2) : whole,
    );
    const magnified = lengthOf(home[0]) / lengthOf(ranges[0]);
    const allowed = clamp(
      factor,
      Math.min(1, 1 / MOST_OUT / magnified),
      Math.max(1, MOST_IN / magnified),
    );
    const zoom = ranges.flatMap((range, axis) => {
      const share = (/** @type {Spot} */ spot) =>
        axis ? 1 - spot[1] / plane.side : spot[0] / plane.side;
      const length = lengthOf(range) / allowed;
      const low = between(range, share(from)) - share(to) * length;
      return [low, low + length].map((end) => rounded(end, length, DIGITS));
    });
    clearTimeout(this.#timer);
    client.pointAt(null);
    client.setGesture(true);
    editor.set({ zoom });
  }

  release() {
    this.#needs.client.setGesture(false);
  }

  /**
   * A move that releases itself, unless another follows soon.
   * @param {Spot} from @param {Spot} to @param {number} factor
   */
  nudge(from, to, factor = 1) {
    this.move(from, to, factor);
    this.#timer = setTimeout(() => this.release(), REST_MS);
  }

  /** @param {number} factor @param {Spot} [spot] by default, the middle */
  magnify(factor, spot = [0, 1].map(() => this.#needs.plane.side / 2)) {
    this.nudge(spot, spot, factor);
  }

  /** @param {number[]} shares how far to look to the right and down, in sides of the plane */
  pan(shares) {
    this.nudge(
      shares.map((share) => share * this.#needs.plane.side),
      [0, 0],
    );
  }

  reset() {
    this.#needs.editor.set({ zoom: [] });
  }
}

/** @param {number[]} range */
const lengthOf = ([low, high]) => high - low;
