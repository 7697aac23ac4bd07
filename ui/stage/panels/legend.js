// The legend, which lists what the present frame draws, and the help's account of every mark.

/** @import { Refs } from "../markup.js" */
/** @import { LegendEntry, Marks } from "../messages.js" */
import { element, whenChanged } from "../dom.js";
import { swatch } from "../drawing/swatch.js";

export class Legend {
  #refs;
  /** @type {LegendEntry[]} Those whose layers are switched on. */
  #listed = [];
  #nextPlace = 0;

  /** @param {Refs} refs */
  constructor(refs) {
    this.#refs = refs;
  }

  /** @param {LegendEntry[]} entries */
  drawRun(entries) {
    const { legend, marks } = this.#refs;
    this.#listed = entries.filter(({ layers }) => !layers || layers.length);
    whenChanged(legend, entries, () => {
      legend.replaceChildren(...this.#listed.map(item));
      marks.replaceChildren(
        ...entries.flatMap((entry) => [
          element("dt", {}, entry.scale ? ramp(entry.scale) : swatch(entry.style), entry.label),
          element("dd", {}, entry.help),
        ]),
      );
    });
  }

  /**
   * An entry with nothing drawn is invisible but still takes room, so the plane keeps its size.
   * Entries join at the end, and gaps close only at rest, so playback moves none of them.
   * @param {Marks[]} marks @param {boolean} playing
   */
  drawFrame(marks, playing) {
    const { legend } = this.#refs;
    legend.classList.toggle("playing", playing);
    this.#listed.forEach(({ layers }, index) => {
      const drawn = layers?.some((layer) => marks[layer]?.x.length) ?? true;
      const { classList, style } = /** @type {HTMLElement} */ (legend.children[index]);
      classList.toggle("absent", !drawn);
      if (drawn) style.order ||= String(this.#nextPlace++);
      else if (!playing) style.order = "";
    });
  }
}

/** @param {LegendEntry} entry */
function item({ label, style, help, scale }) {
  const parts = scale ? ["0", ramp(scale), `1\u2002${label}`] : [swatch(style), label];
  return element("span", { title: help }, ...parts);
}

/** @param {string[]} colours of equal intervals, from 0 to 1 */
function ramp(colours) {
  const node = element("span", { className: "ramp" });
  for (const colour of colours) node.appendChild(element("span")).style.background = colour;
  return node;
}
