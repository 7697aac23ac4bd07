// What the person has made: the points, the settings, undo, and the asks that Python has yet to
// answer. Points are replaced, never changed in place, so an undo step is just an old value.

const MOST_UNDO_STEPS = 200;
const MOST_UNDO_POINTS = 2_000_000;
export const NO_LESSON = "none";

export class Editor {
  visit = null; // { points, settings, tour }, once Python has given us one
  own = null; // the person's own scene, while a lesson borrows the plane
  asks = []; // each { link }, { file }, { points }, { pick } or { change }
  revision = 0;
  #past = [];
  #future = [];
  #ownHistory = [[], []];
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  get points() {
    return this.visit.points;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The changes that are on their way to Python, as one. */
  get pending() {
    return Object.assign({}, ...this.asks.map((ask) => ask.change));
  }

  touch() {
    this.revision += 1;
    this.#onChange();
  }

  ask(ask) {
    this.asks = "link" in ask || "file" in ask ? [ask] : [...this.asks, ask];
    this.touch();
  }

  set(change) {
    if (change.lesson === NO_LESSON && this.own) {
      this.visit = { ...this.own, tour: { ...this.visit.tour, lesson: NO_LESSON, beat: 1 } };
      [this.#past, this.#future] = this.#ownHistory;
      this.own = null;
      this.asks = [];
    }
    this.ask({ change });
  }

  /** Call before a gesture's first edit, naming any settings that it moves: it is one undo. */
  checkpoint(keys = []) {
    const snapshot = this.#snapshot(keys);
    const room = MOST_UNDO_POINTS / (snapshot.points.y.length + 1);
    this.#past = [...this.#past, snapshot].slice(-Math.floor(Math.min(MOST_UNDO_STEPS, room)));
    this.#future = [];
  }

  add(positions, label) {
    const { x, y, ids } = this.points;
    const first = (ids.at(-1) ?? -1) + 1;
    this.#edit({
      x: x.map((column, axis) => column.concat(positions.map((position) => position[axis]))),
      y: y.concat(positions.map(() => label)),
      ids: ids.concat(positions.map((_, index) => first + index)),
    });
    return first;
  }

  move(id, position) {
    const index = this.points.ids.indexOf(id);
    if (index >= 0)
      this.#edit({ x: this.points.x.map((column, axis) => column.with(index, position[axis])) });
  }

  erase(erased) {
    const { x, y, ids } = this.points;
    const gone = new Set(erased);
    const kept = (column) => column.filter((_, index) => !gone.has(ids[index]));
    this.#edit({ x: x.map(kept), y: kept(y), ids: kept(ids) });
  }

  /** An edit like any other: the playhead, the start and a line fitted by hand all stay. */
  retype({ x, y, ids }) {
    this.checkpoint();
    this.#edit({ x, y, ids });
  }

  /** `blank` is Python's empty plane, with the settings that go back to their defaults. */
  clear({ points, settings }) {
    this.checkpoint(Object.keys(settings));
    this.#restore({ points, settings });
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** The visit and every ask, as the fields of one request. */
  outgoing() {
    return Object.assign({ visit: this.visit ?? {} }, ...this.asks, { change: this.pending });
  }

  forget(answered) {
    this.asks = this.asks.filter((ask) => !answered.includes(ask));
  }

  /** Takes what Python made of the asks. Points come back only if it replaced them. */
  adopt({ points, settings, tour }, asks) {
    const before = this.visit;
    if (before && before.tour.lesson === NO_LESSON && tour.lesson !== NO_LESSON) {
      this.own = before;
      this.#ownHistory = [this.#past, this.#future];
    }
    if (
      before &&
      tour.lesson !== NO_LESSON &&
      (tour.lesson !== before.tour.lesson || tour.beat !== before.tour.beat)
    ) {
      [this.#past, this.#future] = [[], []];
    } else if (before && points) {
      const moved = Object.keys(settings).filter(
        (key) => String(settings[key]) !== String(before.settings[key]),
      );
      const asked = Object.assign({}, ...asks.map((ask) => ask.change));
      this.checkpoint(moved.filter((key) => !(key in asked)));
    }
    this.visit = { points: points ?? before.points, settings, tour };
  }

  frame(window) {
    this.visit = { ...this.visit, points: { ...this.points, window } };
  }

  #snapshot(keys) {
    const { points, settings } = this.visit;
    return { points, settings: Object.fromEntries(keys.map((key) => [key, settings[key]])) };
  }

  #travel(from, to) {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push(this.#snapshot(Object.keys(snapshot.settings)));
    this.#restore(snapshot);
  }

  #restore({ points, settings }) {
    this.visit = { ...this.visit, points, settings: { ...this.visit.settings, ...settings } };
    this.touch();
  }

  #edit(columns) {
    this.#restore({ points: { ...this.points, ...columns } });
  }
}
