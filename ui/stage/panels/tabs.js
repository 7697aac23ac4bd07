// The tabs that choose the open view, and the button that swaps it with the plane.

/** @import { Refs } from "../markup.js" */
/** @import { Tab } from "../messages.js" */
/** @import { Settings } from "../types.js" */
import {
  element,
  focus,
  setAttributes,
  setHidden,
  setText,
  syncChildren,
  whenChanged,
} from "../dom.js";

export class Tabs {
  #refs;
  #set;
  /** @type {Map<string, string>} The view last open under each tab. */
  #lastViews = new Map();

  /** @param {{ refs: Refs, set: (change: Settings) => void }} needs */
  constructor({ refs, set }) {
    this.#refs = refs;
    this.#set = set;
    refs.tabs.onkeydown = (event) => this.#takeKey(event);
    refs.swap.onclick = () => this.#swap(!refs.root.matches(".swapped"));
  }

  /** @param {Tab[]} tabs @param {string | null} view @param {boolean} presenting */
  draw(tabs, view, presenting) {
    const refs = this.#refs;
    whenChanged(refs.tabs, [tabs, view, presenting], () => {
      const open = tabs.find(({ views }) => views.some(([key]) => key === view));
      if (open && view) this.#lastViews.set(open.label, view);
      setHidden(refs.tabBar, !open);
      setHidden(refs.slot, !view);
      setHidden(refs.swap, !view || !presenting);
      if (!view || !presenting) this.#swap(false);
      Object.assign(refs.panel, { role: open ? "tabpanel" : null, ariaLabel: open?.label ?? null });
      this.#drawTabs(tabs, open);
      this.#drawViews(open && open.views.length > 1 ? open.views : [], view);
    });
  }

  /** @param {Tab[]} tabs @param {Tab | undefined} open */
  #drawTabs(tabs, open) {
    const ariaControlsElements = [this.#refs.panel];
    syncChildren(
      this.#refs.tabs,
      tabs,
      () => element("button", { type: "button", role: "tab", ariaControlsElements }),
      (button, tab) => {
        setText(button, tab.label);
        setAttributes(button, { "aria-selected": tab === open, tabindex: tab === open ? 0 : -1 });
        const [[first]] = tab.views;
        button.onclick = () => this.#set({ view: this.#lastViews.get(tab.label) ?? first });
      },
    );
  }

  /** @param {Tab["views"]} views @param {string | null} open */
  #drawViews(views, open) {
    setHidden(this.#refs.views, !views.length);
    syncChildren(
      this.#refs.views,
      views,
      () => element("button", { type: "button" }),
      (button, [view, label]) => {
        setText(button, label);
        setAttributes(button, { "aria-pressed": view === open });
        button.onclick = () => this.#set({ view });
      },
    );
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const tabs = [...this.#refs.tabs.querySelectorAll("button")];
    const here = tabs.findIndex((tab) => tab === event.target);
    const next = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    const tab = tabs[(next + tabs.length) % tabs.length];
    focus(tab);
    tab.click();
  }

  /** @param {boolean} swapped whether the view takes the plane's place */
  #swap(swapped) {
    const { root, swap, centre, slot, picture, panel } = this.#refs;
    if (swapped === root.matches(".swapped")) return;
    root.classList.toggle("swapped", swapped);
    setAttributes(swap, { "aria-pressed": swapped });
    centre.append(swapped ? panel : picture);
    slot.append(swapped ? picture : panel);
  }
}
