// Undo and redo for one scene. A snapshot is { points, settings }, with just the settings that the
// edit moved.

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

  /** Records the visit as it is before an edit to its points and to these settings. */
  record(visit, keys) {
    const room = Math.floor(Math.min(MOST_STEPS, MOST_POINTS / (visit.points.y.length + 1)));
    this.#past = [...this.#past, snapshot(visit, keys)].slice(-room);
    this.#future = [];
  }

  /** Returns the snapshot to restore, if there is one. So does `redo`. */
  undo(visit) {
    return travel(visit, this.#past, this.#future);
  }

  redo(visit) {
    return travel(visit, this.#future, this.#past);
  }
}

function snapshot({ points, settings }, keys) {
  return { points, settings: Object.fromEntries(keys.map((key) => [key, settings[key]])) };
}

function travel(visit, from, to) {
  const restored = from.pop();
  if (restored) to.push(snapshot(visit, Object.keys(restored.settings)));
  return restored;
}
