// The scenes that are not on screen: one's own during a lesson, and each beat as it was left.

/** @import { Place, State } from "../types.js" */
import { NO_LESSON } from "../messages.js";
import { nameOf } from "./course.js";
import { History } from "./history.js";

/** @typedef {{ left?: { state: State, step?: number }[], uploadedAt?: Place | null }} Stored */

export class Workspaces {
  revision = 0;
  /** @type {Map<string, { state: State, step?: number, history: History }>} */
  #byPlace = new Map();
  /** @type {Place | null} */
  #uploadedAt = null; // the beat that was last given the person's own data

  /**
   * From what `toJSON` gave. Undo history is not kept.
   * @param {Stored} stored
   */
  constructor({ left = [], uploadedAt = null } = {}) {
    for (const { state, step } of left) this.put(state, step);
    this.#uploadedAt = uploadedAt;
  }

  toJSON() {
    const left = [...this.#byPlace.values()].map(({ state, step }) => ({ state, step }));
    return { left, uploadedAt: this.#uploadedAt };
  }

  /** @param {Partial<Place>} place */
  get(place) {
    return this.#byPlace.get(nameOf(place));
  }

  /**
   * Only free play keeps its step: a beat starts at its own.
   * @param {State} state @param {number} [step]
   */
  put(state, step, history = new History()) {
    const free = state.navigation.lesson === NO_LESSON;
    this.#byPlace.set(nameOf(state.navigation), { state, step: free ? step : undefined, history });
    this.revision += 1;
  }

  /** @param {Place} place */
  take(place) {
    const workspace = this.get(place);
    if (this.#byPlace.delete(nameOf(place))) this.revision += 1;
    return workspace;
  }

  /**
   * The page has opened with a scene for this place, which replaces whatever was left there.
   * @param {Place} place
   */
  startAt(place) {
    this.take(place);
    if (place.lesson === NO_LESSON) this.noteUpload(null);
  }

  /** @param {Place | null} place */
  noteUpload(place) {
    this.#uploadedAt = place;
    this.revision += 1;
  }

  /** The points uploaded during a lesson, as last edited, unless the upload was undone. */
  takeUpload() {
    const points = this.#uploadedAt && this.get(this.#uploadedAt)?.state.points;
    this.noteUpload(null);
    return points?.private ? points : null;
  }
}
