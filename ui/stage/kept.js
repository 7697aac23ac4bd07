// The last ten scenes that no address can hold, each under a random id. Only the tab that stored a
// scene may overwrite it: another tab's edits are stored as a copy, under a new id.

const MOST_KEPT = 10;

export const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(6))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export class KeptScenes {
  #database;
  #writer = newId(); // names this load of the page
  #known = new Map(); // by the id that the points carry: { id, visit, step, writers }, as stored

  constructor(database) {
    this.#database = database;
  }

  /** The id under which this tab's version of a scene is stored. */
  idFor(id) {
    return this.#known.get(id)?.id ?? id;
  }

  /** What a reload must hand to `opened`, for the tab to go on overwriting its own scene. */
  writersOf(id) {
    return [this.#writer, ...(this.#known.get(id)?.writers ?? [])];
  }

  opened(id, visit, writers = []) {
    this.#known.set(id, { id, visit, writers });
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
  async keep(id, visit, step) {
    const known = this.#known.get(id) ?? { id, writers: [] };
    const stepMoved = known.step !== undefined && known.step !== step;
    if (known.visit && sameScene(known.visit, visit) && !stepMoved) return true;
    const plan = (stored) => {
      const owner = stored.find((summary) => summary.id === this.idFor(id))?.writer;
      const ours = [undefined, this.#writer, ...known.writers].includes(owner);
      const summary = { ...describe(visit), id: ours ? this.idFor(id) : newId() };
      const others = newestFirst(stored).filter((other) => other.id !== summary.id);
      return {
        summary: { ...summary, writer: this.#writer },
        scene: { visit, step },
        drop: others.slice(MOST_KEPT - 1).map((other) => other.id),
      };
    };
    const note = (summary) => this.#known.set(id, { id: summary.id, visit, step, writers: [] });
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
  JSON.stringify([a.settings, a.tour]) === JSON.stringify([b.settings, b.tour]);
