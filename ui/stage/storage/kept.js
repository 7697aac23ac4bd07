// The last ten scenes that no address can hold, each under a random id. Only the tab that stored a
// scene may overwrite it: another tab's edits are stored as a copy, under a new id.

/** @import { State } from "../types.js" */
/** @import { Plan, SceneDatabase, Summary } from "./database.js" */

const MOST_KEPT = 10;

export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(6))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export class KeptScenes {
  onChange = () => {};
  #database;
  #writers;
  /** @type {Map<string, { id: string, state: State, step?: number }>} By the points' own id. */
  #known = new Map();

  /**
   * `writers` names each load of the page in this tab, the present one last.
   * @param {SceneDatabase} database @param {string[]} writers
   */
  constructor(database, writers) {
    this.#database = database;
    this.#writers = writers;
  }

  /**
   * The id under which this tab's version of a scene is stored.
   * @param {string} id
   */
  idFor(id) {
    return this.#known.get(id)?.id ?? id;
  }

  /**
   * Notes a scene as stored, so that it is not written again until it changes.
   * @param {string} id @param {State} state
   */
  opened(id, state) {
    this.#known.set(id, { id, state });
  }

  /** @param {string} id */
  get(id) {
    return this.#database.get(id).catch(() => undefined);
  }

  /** Newest first. */
  async list() {
    return newestFirst(await this.#database.summaries().catch(() => []));
  }

  /** Resolves with false if that fails. The scene on screen is stored again once it is edited. */
  forget() {
    for (const known of this.#known.values()) known.step = undefined;
    return succeeds(this.#database.clear());
  }

  /**
   * Resolves with false if the browser refuses.
   * @param {string} id @param {State} state @param {number} step
   */
  async keep(id, state, step) {
    const known = this.#known.get(id);
    const stepMoved = known?.step !== undefined && known.step !== step;
    if (known && sameScene(known.state, state) && !stepMoved) return true;
    /** @type {Plan} */
    const plan = (stored) => {
      const owner = stored.find((summary) => summary.id === this.idFor(id))?.writer;
      const ours = !owner || this.#writers.includes(owner);
      const summary = { ...describe(state), id: ours ? this.idFor(id) : newId() };
      const others = newestFirst(stored).filter((other) => other.id !== summary.id);
      return {
        summary: { ...summary, writer: this.#writers[this.#writers.length - 1] },
        scene: { state, step },
        drop: others.slice(MOST_KEPT - 1).map((other) => other.id),
      };
    };
    /** @param {Summary} summary */
    const note = (summary) => {
      this.#known.set(id, { id: summary.id, state, step });
      this.onChange();
    };
    return succeeds(this.#database.update(plan).then(note));
  }
}

/** @param {Promise<unknown>} promise */
const succeeds = (promise) => promise.then(() => true).catch(() => false);

/** @param {Summary[]} summaries */
const newestFirst = (summaries) => summaries.toSorted((a, b) => b.savedAt - a.savedAt);

/** @param {State} state */
const describe = ({ points }) => ({
  names: points.axes,
  count: points.y.length,
  savedAt: Date.now(),
});

/**
 * An edit replaces the columns, so they can be compared by identity.
 * @param {State} a @param {State} b
 */
const sameScene = (a, b) =>
  a.points.x === b.points.x &&
  a.points.weights === b.points.weights &&
  a.points.classes === b.points.classes &&
  JSON.stringify([a.settings, a.navigation]) === JSON.stringify([b.settings, b.navigation]);
