// What survives a reload: the address bar, and this tab's own storage. Storage also covers what an
// address cannot: uploaded or large scenes, and edits that Python has not yet seen.

import { NO_LESSON } from "./editor.js";

const KEY = "boundary-lab";
const KEPT = "kept";
const SAVE_AFTER_MS = 400;
const NOT_HERE =
  "This address points to a scene kept in another tab. To share that scene, use Copy link or a scene file there.";

// Streamlit Community Cloud shows the app in a frame at /~/+/, under a page that owns the address.
export const page = location.pathname.endsWith("/~/+/") ? window.parent : window;

export class Memory {
  #stage;
  #timer = 0;

  constructor(stage) {
    this.#stage = stage;
    addEventListener("pagehide", () => this.#save());
  }

  /** Opens what the address names, from storage if this tab was showing that very address. */
  recall() {
    const { editor, playhead } = this.#stage;
    const { search } = page.location;
    const saved = attempt(() => JSON.parse(sessionStorage.getItem(KEY)));
    if (saved?.search === search) {
      Object.assign(editor, { visit: saved.visit, asks: saved.asks, own: saved.own });
      playhead.wanted = saved.step;
      return editor.touch();
    }
    const query = new URLSearchParams(search);
    if (query.has(KEPT)) this.#stage.notify(NOT_HERE);
    if (saved && query.has("lesson"))
      editor.own = saved.visit.tour.lesson === NO_LESSON ? saved.visit : saved.own;
    editor.ask({ link: search });
  }

  /** Replaces the address in place, so that Back still leaves the app. */
  writeAddress(address) {
    const streamlits = [...new URLSearchParams(page.location.search)].filter(([key]) =>
      key.startsWith("embed"),
    );
    const search = `?${[address ?? `${KEPT}=1`, ...streamlits.map((pair) => new URLSearchParams([pair]))].join("&")}`;
    if (search !== page.location.search)
      attempt(() => page.history.replaceState(page.history.state, "", search));
    this.saveSoon();
  }

  saveSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), SAVE_AFTER_MS);
  }

  #save() {
    const {
      editor: { visit, asks, own },
      playhead,
    } = this.#stage;
    if (!visit) return;
    const saved = JSON.stringify({
      search: page.location.search,
      visit,
      asks,
      own,
      step: playhead.wanted,
    });
    const stored = attempt(() => (sessionStorage.setItem(KEY, saved), true));
    if (!stored && page.location.search.includes(KEPT)) {
      this.#stage.notify(
        "This browser has no room to keep the scene through a reload. Save a scene file.",
      );
    }
  }
}

/** Browsers may refuse storage and history calls; the app then works without them. */
function attempt(call) {
  try {
    return call();
  } catch {
    return null;
  }
}
