// The browser's lasting storage for scenes. It is IndexedDB, since ten scenes can reach 50 MB.
// Summaries are stored apart from the scenes, so that listing them reads little.

/** @import { State } from "../types.js" */
/** @typedef {{ id: string, names: string[], count: number, savedAt: number, writer: string }} Summary */
/** @typedef {{ state: State, step: number }} StoredScene */
/** @typedef {(stored: Summary[]) => { summary: Summary, scene: StoredScene, drop: string[] }} Plan */

const STORES = ["summaries", "scenes"];

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Every method rejects if the browser blocks storage, or has no room. */
export class SceneDatabase {
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @returns {Promise<Summary[]>} */
  summaries() {
    return this.#transact("readonly", (summaries) => resultOf(summaries.getAll()));
  }

  /**
   * @param {string} id
   * @returns {Promise<StoredScene | undefined>}
   */
  get(id) {
    return this.#transact("readonly", (_, scenes) => resultOf(scenes.get(id)));
  }

  /**
   * Reads and writes in one transaction, which no other tab can interrupt.
   * @param {Plan} plan
   */
  update(plan) {
    return this.#transact("readwrite", async (summaries, scenes) => {
      const { summary, scene, drop } = plan(await resultOf(summaries.getAll()));
      for (const id of drop) for (const store of [summaries, scenes]) store.delete(id);
      summaries.put(summary, summary.id);
      scenes.put(scene, summary.id);
      return summary;
    });
  }

  clear() {
    return this.#transact("readwrite", (...stores) => stores.forEach((store) => store.clear()));
  }

  /**
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(...stores: IDBObjectStore[]) => Result | Promise<Result>} work
   */
  async #transact(mode, work) {
    const transaction = (await (this.#database ??= open(this.#name))).transaction(STORES, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const stores = STORES.map((name) => transaction.objectStore(name));
    const [result] = await Promise.all([work(...stores), committed]);
    return result;
  }
}

/** @param {string} name */
function open(name) {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return resultOf(request);
}
