// What survives a reload: the address bar, and this tab's own storage. Storage also covers what an
// address cannot: uploaded or large scenes, and edits that Python has not yet seen. Each address
// has its own entry, so following a link and coming Back loses nothing. Uploaded and large scenes
// also go to `KeptScenes`, which outlasts the tab.

import { newId } from "./kept.js";
import { END } from "./playhead.js";
import { Workspaces } from "./workspaces.js";

const ENTRY = "boundary-lab:"; // followed by the address's query
const LATEST = "boundary-lab-latest";
const WORKSPACES = "boundary-lab-workspaces";
const LOADS = "boundary-lab-loads";
const KEPT = "kept";
const SAVE_AFTER_MS = 400;
const NOT_HERE =
  "This address points to a scene kept in another browser, or since forgotten. To share a scene, use Copy link or a scene file.";
const NOT_KEPT = "This browser will not keep the scene once the tab closes. Save a scene file.";

// Streamlit Community Cloud shows the app in a frame at /~/+/, under a page that owns the address.
export const page = location.pathname.endsWith("/~/+/") ? window.parent : window;

export class Memory {
  #stage;
  #kept;
  #timer = 0;
  #search = null; // what the address should be, once there is a scene for it to hold
  #entry = null; // the key under which this page last saved
  #savedWorkspaces = null; // their revision
  #warned = false;

  constructor(stage, kept) {
    this.#stage = stage;
    this.#kept = kept;
    addEventListener("pagehide", () => this.#save());
    // A phone may discard a hidden tab without a pagehide.
    document.addEventListener("visibilitychange", () => document.hidden && this.#save());
  }

  /** Opens what the address names, from storage if this browser has shown that very address. */
  async recall() {
    const { editor, playhead } = this.#stage;
    const { search } = page.location;
    const query = new URLSearchParams(search);
    editor.workspaces = new Workspaces(load(WORKSPACES) ?? {});
    const latest = load(load(LATEST));
    if (latest) editor.workspaces.put(latest.state, latest.step);

    const id = query.get(KEPT);
    const saved = load(ENTRY + search) ?? (id && (await this.#kept.get(id)));
    // A link to a beat opens it afresh, unless an edit was still on its way to Python.
    const toBeat = query.has("lesson") && !query.has("v");
    if (!saved || (toBeat && !saved.unanswered)) {
      if (id) this.#stage.notify(NOT_HERE);
      return editor.ask({ link: search });
    }
    this.#entry = ENTRY + search;
    playhead.wanted = saved.step;
    editor.reopen(saved.state, saved.asks);
    if (!id) return;
    editor.annotate({ kept: id });
    this.#kept.opened(id, editor.state);
  }

  /** `address` is Python's query for the scene, or null for a scene that must stay in storage. */
  writeAddress(address) {
    const { editor } = this.#stage;
    // The id travels with the points through edits, undo and lessons. New points get a new one.
    const isNew = address === null && !editor.points.kept;
    if (isNew) editor.annotate({ kept: newId() });
    this.#search = searchFor(address ?? `${KEPT}=${this.#kept.idFor(editor.points.kept)}`);
    this.#showAddress();
    this.saveSoon();
    if (isNew) this.#saveInBrowser();
  }

  saveSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#showAddress(); // browsers drop history calls that come too fast
      this.#save();
    }, SAVE_AFTER_MS);
  }

  /** Replaces the address in place, so that Back still leaves the app. */
  #showAddress() {
    if (this.#search && this.#search !== page.location.search)
      attempt(() => page.history.replaceState(page.history.state, "", this.#search));
  }

  #save() {
    const { conversation, editor } = this.#stage;
    if (!conversation.show) return;
    attempt(() => sessionStorage.removeItem(this.#entry));
    // An address that would not open must not come to stand for the scene shown in its place.
    if (!this.#search && !editor.canUndo) return;
    this.#saveInTab();
    if (editor.points.kept && this.#isKept()) this.#saveInBrowser();
  }

  #isKept() {
    return new URLSearchParams(this.#search).has(KEPT);
  }

  #saveInTab() {
    const { conversation, editor, playhead } = this.#stage;
    const { state, asks, workspaces } = editor;
    if (workspaces.revision !== this.#savedWorkspaces) store(WORKSPACES, workspaces);
    this.#savedWorkspaces = workspaces.revision;
    this.#entry = ENTRY + page.location.search;
    store(this.#entry, {
      state,
      asks,
      step: playhead.wanted,
      unanswered: conversation.busy,
    });
    store(LATEST, this.#entry);
  }

  async #saveInBrowser() {
    const { editor, playhead } = this.#stage;
    const { state } = editor;
    const step = playhead.playing ? END : playhead.wanted;
    const stored = await this.#kept.keep(state.points.kept, state, step);
    if (!stored && !this.#warned) this.#stage.notify(NOT_KEPT);
    this.#warned = !stored;
    if (!this.#isKept() || editor.points.kept !== state.points.kept) return;
    // If another tab owns the id, the scene has been stored under a new one.
    const search = searchFor(`${KEPT}=${this.#kept.idFor(state.points.kept)}`);
    if (search !== this.#search) this.writeAddress(null);
  }
}

/** Gives this load of the page an id, and returns it after those of the tab's earlier loads. */
export function registerLoad() {
  const loads = [...(load(LOADS) ?? []), newId()];
  store(LOADS, loads);
  return loads;
}

/** A query as the address bar should have it, with the options that Streamlit reads there. */
function searchFor(query) {
  const streamlits = page.location.search.match(/(?<=[?&])embed[^&]*/g) ?? [];
  return `?${[query, ...streamlits].join("&")}`;
}

export const keptAddress = (id) => page.location.pathname + searchFor(`${KEPT}=${id}`);

const load = (key) => attempt(() => JSON.parse(sessionStorage.getItem(key)));

function store(key, value) {
  const write = () => (sessionStorage.setItem(key, JSON.stringify(value)), true);
  if (attempt(write)) return;
  // The scene on screen matters more than those further back in the tab's history.
  for (const old of attempt(() => Object.keys(sessionStorage)) ?? [])
    if (old.startsWith(ENTRY) || old === key) sessionStorage.removeItem(old);
  attempt(write);
}

/** Browsers may refuse storage and history calls; the app then works without them. */
function attempt(call) {
  try {
    return call();
  } catch {
    return null;
  }
}
