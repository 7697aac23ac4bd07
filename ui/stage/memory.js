// What survives a reload: the address bar, and this tab's own storage. Storage also covers what an
// address cannot: uploaded or large scenes, and edits that Python has not yet seen. Each address
// has its own entry, so following a link and coming Back loses nothing.

import { NO_LESSON } from "./editor.js";

const ENTRY = "boundary-lab:"; // followed by the address's query
const LATEST = "boundary-lab-latest";
const KEPT_COUNT = "boundary-lab-kept";
const KEPT = "kept";
const SAVE_AFTER_MS = 400;
const NOT_HERE =
  "This address points to a scene kept in another tab. To share that scene, use Copy link or a scene file there.";
const NO_ROOM = "This browser has no room to keep the scene through a reload. Save a scene file.";

// Streamlit Community Cloud shows the app in a frame at /~/+/, under a page that owns the address.
export const page = location.pathname.endsWith("/~/+/") ? window.parent : window;

export class Memory {
  #stage;
  #timer = 0;
  #search = null; // what the address should be, once there is a scene for it to hold
  #entry = null; // the key under which this page last saved
  #keptNumber = null;
  #warned = false;

  constructor(stage) {
    this.#stage = stage;
    addEventListener("pagehide", () => this.#save());
    // A phone may discard a hidden tab without a pagehide.
    document.addEventListener("visibilitychange", () => document.hidden && this.#save());
  }

  /** Opens what the address names, from storage if this tab has shown that very address. */
  recall() {
    const { editor, playhead } = this.#stage;
    const { search } = page.location;
    const query = new URLSearchParams(search);
    const saved = load(ENTRY + search);
    if (saved) {
      this.#entry = ENTRY + search;
      this.#keptNumber = query.get(KEPT);
      Object.assign(editor, { visit: saved.visit, asks: saved.asks, own: saved.own });
      playhead.wanted = saved.step;
      return editor.touch();
    }
    if (query.has(KEPT)) this.#stage.notify(NOT_HERE);
    const latest = query.has("lesson") && load(load(LATEST));
    if (latest) editor.own = latest.visit.tour.lesson === NO_LESSON ? latest.visit : latest.own;
    editor.ask({ link: search });
  }

  /** `address` is Python's query for the scene, or null for a scene that must stay in storage. */
  writeAddress(address) {
    const query = address ?? `${KEPT}=${(this.#keptNumber ??= nextKeptNumber())}`;
    const streamlits = page.location.search.match(/(?<=[?&])embed[^&]*/g) ?? [];
    this.#search = `?${[query, ...streamlits].join("&")}`;
    this.#showAddress();
    this.saveSoon();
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
    const { conversation, editor, playhead } = this.#stage;
    if (!conversation.show) return;
    attempt(() => sessionStorage.removeItem(this.#entry));
    // An address that would not open must not come to stand for the scene shown in its place.
    if (!this.#search && !editor.canUndo) return;
    const { visit, asks, own } = editor;
    const saved = { visit, asks, own, step: playhead.wanted };
    this.#entry = ENTRY + page.location.search;
    const stored = store(this.#entry, saved) || (makeRoom(), store(this.#entry, saved));
    store(LATEST, this.#entry);
    const atRisk = !stored && new URLSearchParams(page.location.search).has(KEPT);
    if (atRisk && !this.#warned) this.#stage.notify(NO_ROOM);
    this.#warned = atRisk;
  }
}

function nextKeptNumber() {
  const number = load(KEPT_COUNT) + 1;
  store(KEPT_COUNT, number);
  return number;
}

/** The scene on screen matters more than those further back in the tab's history. */
function makeRoom() {
  for (const key of attempt(() => Object.keys(sessionStorage)) ?? [])
    if (key.startsWith(ENTRY)) sessionStorage.removeItem(key);
}

const load = (key) => attempt(() => JSON.parse(sessionStorage.getItem(key)));
const store = (key, value) =>
  attempt(() => (sessionStorage.setItem(key, JSON.stringify(value)), true));

/** Browsers may refuse storage and history calls; the app then works without them. */
function attempt(call) {
  try {
    return call();
  } catch {
    return null;
  }
}
