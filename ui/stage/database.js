// The browser's lasting storage for scenes. It is IndexedDB, since ten scenes can reach 50 MB.
// Summaries are stored apart from the scenes, so that listing them reads little.

const STORES = ["summaries", "scenes"];

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Every method rejects if the browser blocks storage, or has no room. */
export class SceneDatabase {
  #database = null;

  summaries() {
    return this.#transact("readonly", (summaries) => resultOf(summaries.getAll()));
  }

  get(id) {
    return this.#transact("readonly", (_, scenes) => resultOf(scenes.get(id)));
  }

  /** `plan` takes the stored summaries and gives { summary, scene, drop }. No tab can interrupt. */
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

  async #transact(mode, work) {
    const transaction = (await (this.#database ??= open())).transaction(STORES, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const stores = STORES.map((name) => transaction.objectStore(name));
    const [result] = await Promise.all([work(...stores), committed]);
    return result;
  }
}

function open() {
  const request = indexedDB.open("boundary-lab", 1);
  request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
  return resultOf(request);
}
