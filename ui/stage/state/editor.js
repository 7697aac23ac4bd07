// What the person has made: the points, the settings, undo, and the actions that Python has yet to
// answer. Points are replaced, never changed in place, so an undo step is just an old value.

/** @import { Blank, PointWeight, Request } from "../messages.js" */
/** @import { Action, Answer, Place, Points, Settings, State } from "../types.js" */
/** @import { Snapshot } from "./history.js" */
import { NO_LESSON } from "../messages.js";
import { nameOf, navigates } from "./course.js";
import { History } from "./history.js";
import { Workspaces } from "./workspaces.js";

/** @type {(actions: Action[]) => Settings} */
const changeOf = (actions) => Object.assign({}, ...actions.map((action) => action.change));

/**
 * Navigation goes alone, so that no change lands on the wrong beat. So does a typed weight, so that
 * its refusal takes nothing else with it.
 * @param {Action} action
 */
const goesAlone = (action) => navigates(action) || "weigh" in action;

export class Editor {
  workspaces = new Workspaces();
  /** @type {Action[]} */
  pendingActions = [];
  revision = 0; // rises with each change that Python must see
  /** @type {State | null} */
  #state = null;
  #history = new History();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** False until Python, or storage, has supplied a state. */
  get isOpen() {
    return this.#state !== null;
  }

  get state() {
    if (!this.#state) throw new Error("No scene is open.");
    return this.#state;
  }

  /** @returns {Points} */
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
  get pendingChange() {
    return changeOf(this.pendingActions);
  }

  /**
   * The place in the course once every action has been answered.
   * @returns {Place}
   */
  get destination() {
    const { lesson, beat } = { ...this.state.navigation, ...this.pendingChange };
    return { lesson, beat };
  }

  /** The actions for the next request. */
  get due() {
    const first = this.pendingActions.findIndex(goesAlone);
    return first < 0 ? this.pendingActions : this.pendingActions.slice(0, first || 1);
  }

  invalidate() {
    this.revision += 1;
    this.#onChange();
  }

  /** @param {State} state @param {Action[]} actions */
  reopen(state, actions = []) {
    [this.#state, this.pendingActions] = [state, actions];
    this.workspaces.startAt(state.navigation);
    this.invalidate();
  }

  close() {
    this.#state = null;
  }

  /**
   * A link or a file replaces the whole state, so earlier actions are dropped.
   * @param {Action} action
   */
  dispatch(action) {
    this.pendingActions =
      "link" in action || "file" in action ? [action] : [...this.pendingActions, action];
    this.invalidate();
  }

  /** @param {Settings} change */
  set(change) {
    if (!navigates({ change })) return this.dispatch({ change });
    // Of several moves in quick succession, only the last is loaded.
    const last = this.pendingActions.at(-1) ?? {};
    if (navigates(last) && !last.afresh) this.pendingActions = this.pendingActions.slice(0, -1);
    this.dispatch({ change: { beat: 1, ...change } });
  }

  /** Loads the present beat afresh. It is one undo. */
  resetBeat() {
    const { lesson, beat } = this.state.navigation;
    this.dispatch({ change: { lesson, beat }, afresh: true });
  }

  /**
   * Call before a gesture's first edit, naming any settings that it moves: it is one undo.
   * @param {string[]} keys
   */
  checkpoint(keys = []) {
    this.#history.record(this.state, keys);
  }

  /** @param {number[][]} positions @param {number} label */
  add(positions, label) {
    const { x, y, ids, weights } = this.points;
    const first = (ids.at(-1) ?? -1) + 1;
    this.#edit({
      x: x.map((column, axis) => column.concat(positions.map((position) => position[axis]))),
      y: y.concat(positions.map(() => label)),
      ids: ids.concat(positions.map((_, index) => first + index)),
      weights: weights?.concat(positions.map(() => 1)),
    });
    return first;
  }

  /** @param {number} id @param {number[]} position */
  move(id, position) {
    const index = this.points.ids.indexOf(id);
    if (index >= 0)
      this.#edit({ x: this.points.x.map((column, axis) => column.with(index, position[axis])) });
  }

  /** @param {number} id */
  weightOf(id) {
    return this.points.weights?.[this.points.ids.indexOf(id)] ?? 1;
  }

  /** @param {number} id @param {number} weight */
  weigh(id, weight) {
    this.#restore({ points: withWeight(this.points, { id, weight }) });
  }

  /** Adds a class with no points yet, as one undo, and returns its label. */
  addClass() {
    const { classes } = this.points;
    let number = classes.length;
    while (classes.includes(`Class ${number}`)) number += 1;
    this.checkpoint();
    this.#edit({ classes: [...classes, `Class ${number}`] });
    return classes.length;
  }

  /** @param {number[]} erased */
  erase(erased) {
    const { x, y, ids, weights } = this.points;
    const gone = new Set(erased);
    /** @param {number[]} column */
    const kept = (column) => column.filter((_, index) => !gone.has(ids[index]));
    this.#edit({ x: x.map(kept), y: kept(y), ids: kept(ids), weights: weights && kept(weights) });
  }

  /**
   * An edit like any other: the playhead, the start and a line fitted by hand all stay.
   * @param {Points} points
   */
  retype({ x, y, ids, classes, weights }) {
    this.checkpoint();
    this.#edit({ x, y, ids, classes, weights });
  }

  /**
   * `blank` is Python's empty plane, with the settings that go back to their defaults.
   * @param {Blank} blank
   */
  clear({ points, settings }) {
    this.checkpoint(Object.keys(settings));
    this.#restore({ points, settings, viewport: null });
  }

  undo() {
    const snapshot = this.canUndo && this.#history.undo(this.state);
    if (snapshot) this.#restore(snapshot);
  }

  redo() {
    const snapshot = this.canRedo && this.#history.redo(this.state);
    if (snapshot) this.#restore(snapshot);
  }

  /**
   * The state and the actions that are due, as the fields of one request.
   * @returns {Request}
   */
  outgoing() {
    const { due } = this;
    const state = this.#state;
    if (due.some(navigates)) return { state, change: {}, ...this.#navigationFields(due[0]) };
    return Object.assign({ state }, ...due, { change: changeOf(due) });
  }

  /** @param {Action} action */
  #navigationFields({ change: place = {}, afresh }) {
    if (!afresh && nameOf(place) === nameOf(this.state.navigation)) return {}; // there and back again
    const left = this.workspaces.get(place);
    return left ? { resume: { ...left.state, step: left.step } } : { change: place };
  }

  /** @param {Action[]} answered */
  acknowledge(answered) {
    this.pendingActions = this.pendingActions.filter((action) => !answered.includes(action));
    if (answered.length && this.pendingActions.length) this.revision += 1; // the rest need a request too
  }

  /**
   * Takes what Python made of the actions. Points come back only if it replaced them. `step` is where
   * the playhead stood before them.
   * @param {Answer} answer @param {Action[]} actions @param {number} step
   */
  adopt({ points, weighed, settings, viewport, navigation }, actions, step) {
    const before = this.#state;
    // The first reply always brings points.
    const after = /** @type {State} */ ({
      ...before,
      ...(points && { points, viewport }),
      settings,
      navigation,
    });
    const navigating = actions.some(navigates);
    if (!before) this.workspaces.startAt(navigation);
    else if (nameOf(navigation) !== nameOf(before.navigation))
      return this.#arrive(after, navigating, step);
    else if (points) {
      const asked = changeOf(actions);
      this.checkpoint(differences(before, after).filter((key) => !(key in asked)));
    } else if (weighed && weighed.weight !== this.weightOf(weighed.id)) {
      this.checkpoint();
      after.points = withWeight(before.points, weighed);
    }
    if (navigation.lesson !== NO_LESSON && actions.some((action) => action.points))
      this.workspaces.noteUpload(navigation);
    this.#state = after;
  }

  /**
   * Puts the present scene aside, and takes up the one at another place with its own history.
   * @param {State} state @param {boolean} navigating @param {number} step
   */
  #arrive(state, navigating, step) {
    this.workspaces.put(this.state, step, this.#history);
    const left = this.workspaces.take(state.navigation);
    this.#history = left?.history ?? new History();
    this.#state = left && navigating ? { ...state, points: left.state.points } : state;
    // A scene file has replaced the scene that was left here.
    if (left && !navigating) this.#history.record(left.state, differences(left.state, state));
    // Data uploaded during a lesson comes along when one leaves.
    const upload = state.navigation.lesson === NO_LESSON && this.workspaces.takeUpload();
    if (upload && navigating && upload !== this.points) this.dispatch({ points: upload });
  }

  /**
   * Notes where the points are stored. It is not an edit.
   * @param {string} kept
   */
  markKept(kept) {
    this.#state = { ...this.state, points: { ...this.points, kept } };
  }

  /** @param {State["viewport"]} viewport */
  setViewport(viewport) {
    this.#state = { ...this.state, viewport };
  }

  /** @param {Partial<Snapshot>} snapshot */
  #restore({ settings, ...rest }) {
    this.#state = { ...this.state, ...rest, settings: { ...this.state.settings, ...settings } };
    this.invalidate();
  }

  /** @param {Partial<Points>} columns */
  #edit(columns) {
    this.#restore({ points: withColumns(this.points, columns) });
  }
}

/**
 * As in Python, weights that are all 1 are left out.
 * @param {Points} points @param {Partial<Points>} columns @returns {Points}
 */
function withColumns(points, columns) {
  const { weights, ...rest } = { ...points, ...columns };
  return weights?.some((weight) => weight !== 1) ? { ...rest, weights } : rest;
}

/** @param {Points} points @param {PointWeight} change */
function withWeight(points, { id, weight }) {
  const weights = points.ids.map((it, index) =>
    it === id ? weight : (points.weights?.[index] ?? 1),
  );
  return withColumns(points, { weights });
}

/**
 * The keys of the settings in which two states differ.
 * @type {(one: State, other: State) => string[]}
 */
const differences = (one, other) =>
  Object.keys(other.settings).filter(
    (key) => String(one.settings[key]) !== String(other.settings[key]),
  );
