// The legend, which lists what the present frame draws, and the help's account of every mark.

/** @import { Refs } from "../markup.js" */
/** @import { LegendEntry, Marks, Show } from "../messages.js" */
/** @import { Settings } from "../types.js" */
import { element, setAttributes, whenChanged } from "../dom.js";
import { swatch } from "../drawing/swatch.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {(focus: string | null) => void} preview
 * @property {(change: Settings) => void} set
 */

const ALL = "all"; // the `focus` that singles nothing out

export class Legend {
  #needs;
  #focus = ALL;
  /** @type {{ node: HTMLElement, layers?: number[] }[]} Those whose layers are switched on. */
  #listed = [];
  #nextPlace = 0;

  /** @param {Needs} needs */
  constructor(needs) {
    this.#needs = needs;
  }

  /** @param {Show} show */
  drawRun({ legend: entries, pairs, backdrop }) {
    const { legend, marks } = this.#needs.refs;
    whenChanged(legend, [entries, pairs], () => {
      this.#needs.preview(null); // a chip that is removed never hears the pointer leave
      this.#listed = entries
        .filter(({ layers }) => !layers || layers.length)
        .map((entry) => ({ node: this.#item(entry), layers: entry.layers }));
      const chips = pairs.map(({ focus, label, classes }) =>
        this.#chip(
          focus,
          `Single out ${label}`,
          classes.map((y) => swatch(entries[y].style)),
        ),
      );
      if (entries.some(({ focus }) => focus)) {
        const all = this.#chip(ALL, "Show all classes", ["all"]);
        const node = element("span", { className: "pairs" }, ...chips, all);
        this.#listed.splice(backdrop.classes, 0, { node });
      }
      legend.replaceChildren(...this.#listed.map(({ node }) => node));
      marks.replaceChildren(
        ...entries.flatMap((entry) => [
          element("dt", {}, entry.scale ? ramp(entry.scale) : swatch(entry.style), entry.label),
          element("dd", {}, entry.help),
        ]),
      );
    });
  }

  /** @param {string} focus the class or pair that is singled out */
  drawFocus(focus) {
    this.#focus = focus;
    for (const chip of this.#needs.refs.legend.querySelectorAll("button"))
      setAttributes(chip, { "aria-pressed": chip.value === focus });
  }

  /** @param {LegendEntry} entry */
  #item({ label, style, help, scale, focus }) {
    const parts = scale ? ["0", ramp(scale), `1\u2002${label}`] : [swatch(style), label];
    return focus
      ? this.#chip(focus, `Single out ${label}`, parts)
      : element("span", { title: help }, ...parts);
  }

  /**
   * Pointing at it previews a class or a pair. A click keeps that, and another lets it go.
   * @param {string} focus @param {string} title @param {(Node | string)[]} parts
   */
  #chip(focus, title, parts) {
    const { preview, set } = this.#needs;
    const chip = element(
      "button",
      { type: "button", value: focus, title, ariaLabel: title },
      ...parts,
    );
    chip.onpointerenter = ({ pointerType }) => pointerType !== "touch" && preview(focus);
    chip.onfocus = () => chip.matches(":focus-visible") && preview(focus);
    chip.onpointerleave = chip.onblur = () => preview(null);
    chip.onclick = () => {
      set({ focus: focus === this.#focus ? ALL : focus });
      preview(null);
    };
    return chip;
  }

  /**
   * An entry with nothing drawn is invisible but still takes room, so the plane keeps its size.
   * Entries join at the end, and gaps close only at rest, so playback moves none of them.
   * @param {Marks[]} marks @param {boolean} playing
   */
  drawFrame(marks, playing) {
    const { legend } = this.#needs.refs;
    legend.classList.toggle("playing", playing);
    this.#listed.forEach(({ layers, node: { classList, style } }) => {
      const drawn = layers?.some((layer) => marks[layer]?.x.length) ?? true;
      classList.toggle("absent", !drawn);
      if (drawn) style.order ||= String(this.#nextPlace++);
      else if (!playing) style.order = "";
    });
  }
}

/** @param {string[]} colours of equal intervals, from 0 to 1 */
function ramp(colours) {
  const node = element("span", { className: "ramp" });
  for (const colour of colours) node.appendChild(element("span")).style.background = colour;
  return node;
}
