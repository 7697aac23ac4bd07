// The last ten scenes that no address can hold, each under a random id. Only the tab that stored a
// scene may overwrite it: another tab's edits are stored as a copy, under a new id.

const MOST_KEPT = 10;

export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(6))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export class KeptScenes {
  onChange = () => {};
  #database;
  #writers;
  #known = new Map(); // by the id that the points carry: { id, state, step }, as stored

  /** `writers` names each load of the page in this tab, the present one last. */
  constructor(database, writers) {
    this.#database = database;
    this.#writers = writers;
  }

  /** The id under which this tab's version of a scene is stored. */
  idFor(id) {
    return this.#known.get(id)?.id ?? id;
  }

  /** Notes a scene as stored, so that it is not written again until it changes. */
  opened(id, state) {
    this.#known.set(id, { id, state });
  }

  get(id) {
    return this.#database.get(id).catch(() => undefined);
  }

  /** Newest first, each { id, names, count, savedAt }. */
  async list() {
    return newestFirst(await this.#database.summaries().catch(() => []));
  }

  /** Resolves with false if that fails. The scene on screen is stored again once it is edited. */
  forget() {
    for (const known of this.#known.values()) known.step = undefined;
    return succeeds(this.#database.clear());
  }

  /** Resolves with false if the browser refuses. */
  async keep(id, state, step) {
    const known = this.#known.get(id) ?? {};
    const stepMoved = known.step !== undefined && known.step !== step;
    if (known.state && sameScene(known.state, state) && !stepMoved) return true;
    const plan = (stored) => {
      const owner = stored.find((summary) => summary.id === this.idFor(id))?.writer;
      const ours = !owner || this.#writers.includes(owner);
      const summary = { ...describe(state), id: ours ? this.idFor(id) : newId() };
      const others = newestFirst(stored).filter((other) => other.id !== summary.id);
      return {
        summary: { ...summary, writer: this.#writers.at(-1) },
        scene: { state, step },
        drop: others.slice(MOST_KEPT - 1).map((other) => other.id),
      };
    };
    const note = (summary) => {
      this.#known.set(id, { id: summary.id, state, step });
      this.onChange();
    };
    return succeeds(this.#database.update(plan).then(note));
  }
}

const succeeds = (promise) => promise.then(() => true).catch(() => false);

const newestFirst = (summaries) => summaries.toSorted((a, b) => b.savedAt - a.savedAt);

const describe = ({ points }) => ({
  names: points.axes,
  count: points.y.length,
  savedAt: Date.now(),
});

// An edit replaces the columns, so they can be compared by identity.
const sameScene = (a, b) =>
  a.points.x === b.points.x &&
  JSON.stringify([a.settings, a.navigation]) === JSON.stringify([b.settings, b.navigation]);
