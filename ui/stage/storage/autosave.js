// What survives a reload: the address, and this tab's storage. Storage also covers what an address
// cannot: uploaded or large scenes, and edits that Python has not yet seen. Each address has its own
// entry, so following a link and coming Back loses nothing. Uploaded and large scenes also go to
// `KeptScenes`, which outlasts the tab.

/** @import { Editor } from "../state/editor.js" */
/** @import { Playhead } from "../state/playhead.js" */
/** @import { Client } from "../transport/client.js" */
/** @import { Address } from "../types.js" */
/** @import { BrowserStorage } from "./storage.js" */
import { END } from "../messages.js";
import { Workspaces } from "../state/workspaces.js";
import { newId } from "./kept.js";

/**
 * @typedef {object} Needs
 * @property {Editor} editor
 * @property {Playhead} playhead
 * @property {Pick<Client, "show" | "busy">} client
 * @property {Pick<Address, "read" | "write">} address
 * @property {BrowserStorage} [storage]
 * @property {(text: string) => void} notify
 * @property {AbortSignal} signal
 */

const KEPT = "kept";
const SAVE_AFTER_MS = 400;
const NOT_HERE =
  "This address points to a scene kept in another browser, or since forgotten. To share a scene, use Copy link or a scene file.";
const NOT_KEPT = "This browser will not keep the scene once the tab closes. Save a scene file.";

/** @param {string} id */
export const keptQuery = (id) => `${KEPT}=${id}`;

export class Autosave {
  #needs;
  #timer = 0;
  /** @type {string | null} What the address should be, once there is a scene for it to hold. */
  #query = null;
  /** @type {string | null} The address under which this stage last saved. */
  #savedAt = null;
  #savedWorkspaces = -1; // their revision
  #warned = false;

  /** @param {Needs} needs */
  constructor(needs) {
    const { signal } = (this.#needs = needs);
    addEventListener("pagehide", () => this.#save(), { signal });
    // A phone may discard a hidden tab without a pagehide.
    document.addEventListener("visibilitychange", () => document.hidden && this.#save(), {
      signal,
    });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      this.#save();
    });
  }

  /** Opens what the address names, from storage if this browser has shown that very address. */
  async restore() {
    const { editor, playhead, address, storage, notify } = this.#needs;
    const search = address.read();
    const query = new URLSearchParams(search);
    editor.workspaces = new Workspaces(storage?.workspaces());
    const latest = storage?.latestEntry();
    if (latest) editor.workspaces.put(latest.state, latest.step);

    const id = query.get(KEPT);
    const entry = storage?.entry(search);
    const saved = entry ?? (id && (await storage?.kept.get(id)));
    // A link to a beat opens it afresh, unless an edit was still on its way to Python.
    const toBeat = query.has("lesson") && !query.has("v");
    if (!saved || (toBeat && !entry?.unanswered)) {
      if (id) notify(NOT_HERE);
      return editor.dispatch({ link: search });
    }
    this.#savedAt = search;
    playhead.wanted = saved.step;
    editor.reopen(saved.state, entry?.actions);
    if (!id) return;
    editor.markKept(id);
    storage?.kept.opened(id, editor.state);
  }

  /** @param {string | null} query Python's, or null for a scene that must stay in storage */
  writeAddress(query) {
    if (query !== null) return this.#setQuery(query);
    const { editor, storage } = this.#needs;
    // The id travels with the points through edits, undo and lessons. New points get a new one.
    const { kept } = editor.points;
    const id = kept ?? newId();
    if (!kept) editor.markKept(id);
    this.#setQuery(keptQuery(storage?.kept.idFor(id) ?? id));
    if (!kept) this.#keepScene();
  }

  saveSoon() {
    if (this.#needs.signal.aborted) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      // Again, because browsers drop history calls that come too fast.
      if (this.#query !== null) this.#needs.address.write(this.#query);
      this.#save();
    }, SAVE_AFTER_MS);
  }

  /** @param {string} query */
  #setQuery(query) {
    this.#query = query;
    this.#needs.address.write(query);
    this.saveSoon();
  }

  get #isKept() {
    return new URLSearchParams(this.#query ?? "").has(KEPT);
  }

  #save() {
    const { client, editor, playhead, address, storage } = this.#needs;
    if (!storage || !client.show) return;
    if (this.#savedAt !== null) storage.removeEntry(this.#savedAt);
    // If the address failed to open, the default scene on screen must not be saved under it.
    if (this.#query === null && !editor.canUndo) return;
    const { state, pendingActions: actions, workspaces } = editor;
    if (workspaces.revision !== this.#savedWorkspaces) storage.saveWorkspaces(workspaces.toJSON());
    this.#savedWorkspaces = workspaces.revision;
    this.#savedAt = address.read();
    const entry = { state, actions, step: playhead.wanted, unanswered: client.busy };
    storage.saveEntry(this.#savedAt, entry);
    if (this.#isKept) this.#keepScene();
  }

  async #keepScene() {
    const { editor, playhead, storage, notify, signal } = this.#needs;
    const id = editor.points.kept;
    if (!storage || !id) return;
    const step = playhead.playing ? END : playhead.wanted;
    const stored = await storage.kept.keep(id, editor.state, step);
    if (!stored && !this.#warned) notify(NOT_KEPT);
    this.#warned = !stored;
    if (signal.aborted || !this.#isKept || editor.points.kept !== id) return;
    // If another tab owns the id, the scene has been stored under a new one.
    if (keptQuery(storage.kept.idFor(id)) !== this.#query) this.writeAddress(null);
  }
}
