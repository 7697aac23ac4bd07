// One Plotly plot, redrawn by the cheapest call that will do.

/** @import { Figure as WholeFigure, Marks } from "../messages.js" */
/** @import { Layout, Plotly, Style } from "../types.js" */
import { onResize } from "../dom.js";
import { between } from "../numbers.js";
import { moveTraces, STATIC, traceOf } from "./traces.js";

/** @type {(a: unknown[], b: unknown[]) => boolean} */
const sameValues = (a, b) =>
  a === b || (a.length === b.length && a.every((value, i) => value === b[i]));
/** @type {(a: Marks, b: Marks) => boolean} */
export const sameMarks = (a, b) =>
  a === b ||
  (sameValues(a.x, b.x) &&
    sameValues(a.y, b.y) &&
    JSON.stringify(a.marker) === JSON.stringify(b.marker));

export class Figure {
  #node;
  #plotly;
  /** @type {{ width: number, height: number } | null} */
  #size = null;
  /** @type {[Style[], Marks[], Layout] | null} */
  #wanted = null;
  /** @type {{ shape: string, marks: Marks[] }} */
  #drawn = { shape: "", marks: [] };

  /** @param {HTMLElement} node @param {{ plotly: Plotly, signal: AbortSignal }} needs */
  constructor(node, { plotly, signal }) {
    this.#node = node;
    this.#plotly = plotly;
    onResize([node], signal, ([{ contentRect }]) => {
      const { width, height } = contentRect;
      this.#size = width > 20 && height > 20 ? { width, height } : null;
      if (this.#wanted) this.draw(...this.#wanted);
    });
    signal.addEventListener("abort", () => {
      this.#size = null; // which makes a late draw do nothing
      plotly.purge(node);
    });
  }

  get #layout() {
    return this.#wanted?.[2] ?? {};
  }

  /**
   * A whole figure as Python wrote it.
   * @param {WholeFigure} figure
   */
  show({ data, layout }) {
    const styles = data.map((trace) => ({ ...trace, x: undefined, y: undefined }));
    this.draw(
      styles,
      data.map(({ x, y }) => ({ x, y })),
      layout,
    );
  }

  /**
   * Trace i is styles[i] with marks[i]. If only marks have moved, only they are drawn again.
   * @param {Style[]} styles @param {Marks[]} marks @param {Layout} layout
   */
  draw(styles, marks, layout) {
    this.#wanted = [styles, marks, layout];
    if (!this.#size) return;
    // Only a full redraw takes away an empty trace's old marks, drops their sizes, or fades them.
    const looks = marks.map(({ x, marker, opacity }) => [x.length > 0, Boolean(marker), opacity]);
    const shape = JSON.stringify([styles, layout, this.#size, looks]);
    const moved = marks.flatMap((mark, i) =>
      shape === this.#drawn.shape && sameMarks(mark, this.#drawn.marks[i]) ? [] : i,
    );
    if (shape !== this.#drawn.shape) {
      const data = structuredClone(styles).map((style, i) => traceOf(style, marks[i]));
      this.#plotly.react(this.#node, data, { ...structuredClone(layout), ...this.#size }, STATIC);
    } else if (moved.length) {
      moveTraces(
        this.#plotly,
        this.#node,
        moved,
        moved.map((i) => marks[i]),
      );
    }
    this.#drawn = { shape, marks };
  }

  /**
   * A pointer event's place within the axes, as shares from the top left, or null outside them.
   * @param {MouseEvent} event
   */
  sharesOf({ clientX, clientY }) {
    const { margin } = this.#layout;
    const box = this.#node.getBoundingClientRect();
    const shares = [
      (clientX - box.left - margin.l) / (box.width - margin.l - margin.r),
      (clientY - box.top - margin.t) / (box.height - margin.t - margin.b),
    ];
    return shares.every((share) => share >= 0 && share <= 1) ? shares : null;
  }

  /** @param {number[]} shares */
  dataAt([across, down]) {
    const { xaxis, yaxis } = this.#layout;
    return [between(xaxis.range, across), between(yaxis.range, 1 - down)];
  }

  /**
   * In pixels from the figure's top left.
   * @param {number[]} shares
   */
  spotAt([across, down]) {
    const { l, r, t, b } = this.#layout.margin;
    const { width, height } = this.#node.getBoundingClientRect();
    return [between([l, width - r], across), between([t, height - b], down)];
  }
}
