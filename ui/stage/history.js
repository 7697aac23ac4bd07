// Undo and redo for one scene. A snapshot is { points, viewport, settings }, with just the
// settings that the edit moved.

const MOST_STEPS = 200;
const MOST_POINTS = 2_000_000;

export class History {
  #past = [];
  #future = [];

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Records the state as it is before an edit to its points and to these settings. */
  record(state, keys) {
    const room = Math.floor(Math.min(MOST_STEPS, MOST_POINTS / (state.points.y.length + 1)));
    this.#past = [...this.#past, snapshot(state, keys)].slice(-room);
    this.#future = [];
  }

  /** Returns the snapshot to restore, if there is one. So does `redo`. */
  undo(state) {
    return travel(state, this.#past, this.#future);
  }

  redo(state) {
    return travel(state, this.#future, this.#past);
  }
}

function snapshot({ points, viewport, settings }, keys) {
  return {
    points,
    viewport,
    settings: Object.fromEntries(keys.map((key) => [key, settings[key]])),
  };
}

function travel(state, from, to) {
  const restored = from.pop();
  if (restored) to.push(snapshot(state, Object.keys(restored.settings)));
  return restored;
}
