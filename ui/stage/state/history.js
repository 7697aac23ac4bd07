// Undo and redo for one scene. A snapshot holds just the settings that the edit changed.

/** @import { State } from "../types.js" */
/** @typedef {Omit<State, "navigation">} Snapshot */

const MOST_STEPS = 200;
const MOST_POINTS = 2_000_000;

export class History {
  /** @type {Snapshot[]} */
  #past = [];
  /** @type {Snapshot[]} */
  #future = [];

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Records the state as it is before an edit to its points and to these settings.
   * @param {State} state @param {string[]} keys
   */
  record(state, keys) {
    const room = Math.floor(Math.min(MOST_STEPS, MOST_POINTS / (state.points.y.length + 1)));
    this.#past = [...this.#past, snapshot(state, keys)].slice(-room);
    this.#future = [];
  }

  /**
   * Returns the snapshot to restore, if there is one. So does `redo`.
   * @param {State} state
   */
  undo(state) {
    return travel(state, this.#past, this.#future);
  }

  /** @param {State} state */
  redo(state) {
    return travel(state, this.#future, this.#past);
  }
}

/** @param {State} state @param {string[]} keys */
function snapshot({ points, viewport, settings }, keys) {
  return {
    points,
    viewport,
    settings: Object.fromEntries(keys.map((key) => [key, settings[key]])),
  };
}

/** @param {State} state @param {Snapshot[]} from @param {Snapshot[]} to */
function travel(state, from, to) {
  const restored = from.pop();
  if (restored) to.push(snapshot(state, Object.keys(restored.settings)));
  return restored;
}
