// What the person has made: the points, the settings, undo, and the asks that Python has yet to
// answer. Points are replaced, never changed in place, so an undo step is just an old value.

import { isTurn, nameOf, NO_LESSON } from "./course.js";
import { History } from "./history.js";
import { Workspaces } from "./workspaces.js";

const changeOf = (asks) => Object.assign({}, ...asks.map((ask) => ask.change));

export class Editor {
  state = null; // { points, settings, viewport, navigation }, once Python has given us one
  workspaces = new Workspaces();
  asks = []; // each { link }, { file }, { points }, { pick } or { change, afresh }
  revision = 0;
  #history = new History();
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  get points() {
    return this.state.points;
  }

  get canUndo() {
    return this.#history.canUndo;
  }

  get canRedo() {
    return this.#history.canRedo;
  }

  /** The changes that are on their way to Python, as one. */
  get pending() {
    return changeOf(this.asks);
  }

  /** The place in the course once every ask has been answered. */
  get destination() {
    const { lesson, beat } = { ...this.state.navigation, ...this.pending };
    return { lesson, beat };
  }

  /** The asks for the next request. A turn goes alone, so that no change lands on the wrong beat. */
  get due() {
    const turn = this.asks.findIndex(isTurn);
    return turn < 0 ? this.asks : this.asks.slice(0, turn || 1);
  }

  touch() {
    this.revision += 1;
    this.#onChange();
  }

  reopen(state, asks = []) {
    [this.state, this.asks] = [state, asks];
    this.workspaces.startAt(state.navigation);
    this.touch();
  }

  ask(ask) {
    this.asks = "link" in ask || "file" in ask ? [ask] : [...this.asks, ask];
    this.touch();
  }

  set(change) {
    if (!isTurn({ change })) return this.ask({ change });
    // Quick turns skip the beats between them.
    const last = this.asks.at(-1) ?? {};
    if (isTurn(last) && !last.afresh) this.asks = this.asks.slice(0, -1);
    this.ask({ change: { beat: 1, ...change } });
  }

  /** Loads the present beat afresh. It is one undo. */
  resetBeat() {
    const { lesson, beat } = this.state.navigation;
    this.ask({ change: { lesson, beat }, afresh: true });
  }

  /** Call before a gesture's first edit, naming any settings that it moves: it is one undo. */
  checkpoint(keys = []) {
    this.#history.record(this.state, keys);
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
  retype({ x, y, ids, classes }) {
    this.checkpoint();
    this.#edit({ x, y, ids, classes });
  }

  /** `blank` is Python's empty plane, with the settings that go back to their defaults. */
  clear({ points, settings }) {
    this.checkpoint(Object.keys(settings));
    this.#restore({ points, settings, viewport: null });
  }

  undo() {
    if (this.canUndo) this.#restore(this.#history.undo(this.state));
  }

  redo() {
    if (this.canRedo) this.#restore(this.#history.redo(this.state));
  }

  /** The state and the asks that are due, as the fields of one request. */
  outgoing() {
    const { due } = this;
    const { state } = this;
    if (due.some(isTurn)) return { state, change: {}, ...this.#turnFields(due[0]) };
    return Object.assign({ state }, ...due, { change: changeOf(due) });
  }

  #turnFields({ change: place, afresh }) {
    if (!afresh && nameOf(place) === nameOf(this.state.navigation)) return {}; // there and back again
    const left = this.workspaces.get(place);
    return left ? { resume: { ...left.state, step: left.step } } : { change: place };
  }

  forget(answered) {
    this.asks = this.asks.filter((ask) => !answered.includes(ask));
    if (answered.length && this.asks.length) this.revision += 1; // the rest need a request too
  }

  /**
   * Takes what Python made of the asks. Points come back only if it replaced them. `step` is where
   * the playhead stood in the state that they were asked of.
   */
  adopt({ points, settings, viewport, navigation }, asks, step) {
    const before = this.state;
    const after = { ...before, ...(points && { points, viewport }), settings, navigation };
    const turning = asks.some(isTurn);
    if (!before) this.workspaces.startAt(navigation);
    else if (nameOf(navigation) !== nameOf(before.navigation))
      return this.#arrive(after, turning, step);
    else if (points) {
      const asked = changeOf(asks);
      this.checkpoint(differences(before, after).filter((key) => !(key in asked)));
    }
    if (navigation.lesson !== NO_LESSON && asks.some((ask) => ask.points))
      this.workspaces.noteUpload(navigation);
    this.state = after;
  }

  /** Puts the present scene aside, and takes up the one at another place with its own history. */
  #arrive(state, turning, step) {
    this.workspaces.put(this.state, step, this.#history);
    const left = this.workspaces.take(state.navigation);
    this.#history = left?.history ?? new History();
    this.state = left && turning ? { ...state, points: left.state.points } : state;
    // A scene file has replaced the scene that was left here.
    if (left && !turning) this.#history.record(left.state, differences(left.state, state));
    // Data uploaded during a lesson comes along when one leaves.
    const upload = state.navigation.lesson === NO_LESSON && this.workspaces.takeUpload();
    if (upload && turning && upload !== this.points) this.ask({ points: upload });
  }

  /** Notes something about the points that is no edit, such as where they are kept. */
  annotate(details) {
    this.state = { ...this.state, points: { ...this.points, ...details } };
  }

  setViewport(viewport) {
    this.state = { ...this.state, viewport };
  }

  #restore({ settings, ...rest }) {
    this.state = { ...this.state, ...rest, settings: { ...this.state.settings, ...settings } };
    this.touch();
  }

  #edit(columns) {
    this.#restore({ points: { ...this.points, ...columns } });
  }
}

/** The keys of the settings in which two states differ. */
const differences = (one, other) =>
  Object.keys(other.settings).filter(
    (key) => String(one.settings[key]) !== String(other.settings[key]),
  );
