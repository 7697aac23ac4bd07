// What a host hands to `mount` as its `storage`: this tab's sessionStorage, and the kept scenes.

/** @import { Stored } from "../state/workspaces.js" */
/** @import { Action, State } from "../types.js" */
import { SceneDatabase } from "./database.js";
import { KeptScenes, newId } from "./kept.js";

/** @typedef {{ state: State, step: number, actions?: Action[], unanswered?: boolean }} Entry */

export class BrowserStorage {
  #name;

  /** @param {string} name Stages with different names share nothing. */
  constructor(name = "boundary-lab") {
    this.#name = name;
    // Each load of the page has an id, so that a tab can recognise the scenes that it stored.
    /** @type {string[]} */
    const loads = [...(read(`${name}-loads`) ?? []), newId()];
    this.#write(`${name}-loads`, loads);
    this.kept = new KeptScenes(new SceneDatabase(name), loads);
  }

  /** @param {string} search an address's query @returns {Entry | null} */
  entry(search) {
    return read(`${this.#name}:${search}`);
  }

  /** @returns {Entry | null} */
  latestEntry() {
    return read(read(`${this.#name}-latest`));
  }

  /** @param {string} search @param {Entry} entry */
  saveEntry(search, entry) {
    this.#write(`${this.#name}:${search}`, entry);
    this.#write(`${this.#name}-latest`, `${this.#name}:${search}`);
  }

  /** @param {string} search */
  removeEntry(search) {
    attempt(() => sessionStorage.removeItem(`${this.#name}:${search}`));
  }

  /** @returns {Stored} */
  workspaces() {
    return read(`${this.#name}-workspaces`) ?? {};
  }

  /** @param {Stored} workspaces */
  saveWorkspaces(workspaces) {
    this.#write(`${this.#name}-workspaces`, workspaces);
  }

  /** @param {string} key @param {unknown} value */
  #write(key, value) {
    const write = () => (sessionStorage.setItem(key, JSON.stringify(value)), true);
    if (attempt(write)) return;
    // Storage is full. The scene on screen matters more than those in the tab's history.
    for (const old of attempt(() => Object.keys(sessionStorage)) ?? [])
      if (old.startsWith(`${this.#name}:`) || old === key) sessionStorage.removeItem(old);
    attempt(write);
  }
}

/** @param {string} key */
const read = (key) => attempt(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));

/**
 * Browsers may refuse storage and history calls; the app then works without them.
 * @template Result @param {() => Result} call
 */
export function attempt(call) {
  try {
    return call();
  } catch {
    return null;
  }
}
