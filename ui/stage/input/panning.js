// The gestures that move the plane: the wheel, two fingers, and a drag with a modifier key.

/** @import { Plane } from "../drawing/plane.js" */
/** @import { Spot } from "../types.js" */
/** @import { Zoom } from "./zoom.js" */
import { clamp } from "../numbers.js";

const WHEEL_PIXELS = 500; // to magnify e times
const PINCH_PIXELS = 100; // a trackpad's pinch comes as a finer wheel, with Ctrl held
const LARGEST_NOTCH = 0.4; // of those, for a real wheel that is turned with Ctrl held

/** @param {PointerEvent} event */
export const asksToPan = ({ button, altKey, ctrlKey, metaKey }) =>
  button === 1 || altKey || ctrlKey || metaKey;

export class Panning {
  /** It lasts until the last finger lifts, so that none of them counts as a tap. */
  active = false;
  /** @type {Map<number, Spot>} The pointers that are down. */
  #pointers = new Map();
  #plane;
  #zoom;

  /** @param {{ plane: Plane, zoom: Zoom }} needs */
  constructor({ plane, zoom }) {
    this.#plane = plane;
    this.#zoom = zoom;
  }

  /** @param {PointerEvent} event */
  press(event) {
    this.#pointers.set(event.pointerId, this.#plane.spotOf(event));
    this.active = this.#pointers.size > 1 || asksToPan(event);
  }

  /** @param {PointerEvent} event */
  move(event) {
    if (!this.#pointers.has(event.pointerId)) return;
    const before = this.#grip();
    this.#pointers.set(event.pointerId, this.#plane.spotOf(event));
    const { middle, spread } = this.#grip();
    if (this.active) this.#zoom.move(before.middle, middle, spread / before.spread);
  }

  /** @param {PointerEvent} event */
  release({ pointerId }) {
    this.#pointers.delete(pointerId);
    if (!this.active || this.#pointers.size) return;
    this.active = false;
    this.#zoom.release();
  }

  /** A sideways scroll pans, and any other zooms about the pointer. @param {WheelEvent} event */
  wheel(event) {
    const { deltaX, deltaY, ctrlKey } = event;
    if (Math.abs(deltaX) > Math.abs(deltaY)) return this.#zoom.nudge([deltaX, 0], [0, 0]);
    const amount = ctrlKey
      ? clamp(deltaY / PINCH_PIXELS, -LARGEST_NOTCH, LARGEST_NOTCH)
      : deltaY / WHEEL_PIXELS;
    this.#zoom.magnify(Math.exp(-amount), this.#plane.spotOf(event));
  }

  #grip() {
    const [one, other = one] = this.#pointers.values();
    return {
      middle: one.map((part, axis) => (part + other[axis]) / 2),
      spread: Math.max(Math.hypot(one[0] - other[0], one[1] - other[1]), 1),
    };
  }
}
