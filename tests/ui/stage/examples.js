// Small values of the protocol's types, and stand-ins for the browser.

export const FREE = { lesson: "none", beat: 1, present: false };

export const state = (more = {}) => ({
  points: {
    x: [
      [1, 2],
      [3, 4],
    ],
    y: [0, 1],
    ids: [0, 1],
  },
  settings: { C: 1, model: "svm" },
  viewport: null,
  navigation: FREE,
  ...more,
});

/** A run of `steps` steps, one a tick, and then the exact optimum. */
export const run = (steps) => ({
  timeline: Array.from({ length: steps + 2 }, (_, step) => step),
  steps,
  end: steps + 1,
  curve: null,
});

/** Screen frames that come only when `advance` is called. */
export class Clock {
  now = 0;
  #callback = null;

  requestAnimationFrame(callback) {
    this.#callback = callback;
    return 1;
  }

  cancelAnimationFrame() {
    this.#callback = null;
  }

  advance(frames, milliseconds = 20) {
    for (let frame = 0; frame < frames; frame++) {
      const callback = this.#callback;
      this.#callback = null;
      this.now += milliseconds;
      callback?.(this.now);
    }
  }
}
