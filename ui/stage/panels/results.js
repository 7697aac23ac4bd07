// What stands beside the plane: the legend, the status, the objective curve and the read-outs.

/** @import { Refs } from "../markup.js" */
/** @import { Curve, Frame, LegendEntry } from "../messages.js" */
/** @import { Plotly, Settings, Show } from "../types.js" */
import {
  afterPaint,
  element,
  setAttributes,
  setHidden,
  setText,
  syncChildren,
  whenChanged,
} from "../dom.js";
import { Figure } from "../drawing/figure.js";
import { swatch } from "../drawing/swatch.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {(change: Settings) => void} set
 * @property {(step: number) => void} seek
 * @property {Plotly} plotly
 * @property {AbortSignal} signal
 */

const CURVE_DELAY_MS = 400; // between redraws of the curve during a drag

export class Results {
  #needs;
  #curve;
  /** @type {Curve | null} */
  #latestCurve = null;
  /** @type {Curve | null} */
  #drawnCurve = null;
  #curveTimer = 0;

  /** @param {Needs} needs */
  constructor(needs) {
    this.#needs = needs;
    this.#curve = new Figure(needs.refs.curvePlot, needs);
    needs.signal.addEventListener("abort", () => clearTimeout(this.#curveTimer));
  }

  /** @param {Show} show @param {boolean} dragging */
  drawRun({ legend, run, credit }, dragging) {
    const { refs } = this.#needs;
    whenChanged(refs.legend, legend, () => this.#drawLegend(legend));
    setText(refs.credit, credit);
    setHidden(refs.curve, !run.curve);
    this.#latestCurve = run.curve;
    // After the next paint, so that the curve never delays the boundary.
    const draw = () => afterPaint(() => this.#drawCurve());
    this.#curveTimer ||= setTimeout(draw, dragging ? CURVE_DELAY_MS : 0);
  }

  /** @param {Frame} frame @param {string[] | null} shownKeys */
  drawFrame({ status, readouts, along, footnote }, shownKeys) {
    const { refs, set, seek } = this.#needs;
    setText(refs.status, status.text);
    setAttributes(refs.statusBox, { "data-tone": status.tone });
    syncChildren(
      refs.offers,
      status.offers,
      () => element("button", { type: "button" }),
      (button, offer) => {
        setText(button, offer.label);
        button.onclick = () => (offer.change ? set(offer.change) : seek(offer.step ?? 0));
      },
    );
    setText(refs.footnote, footnote);
    refs.needle.style.transform = `translateX(${100 * along}%)`;

    const rows =
      shownKeys?.flatMap((shown) => readouts.rows.filter(([key]) => key === shown)) ??
      readouts.rows;
    const head = readouts.head.length && rows.length ? [["head", "", ...readouts.head]] : [];
    setAttributes(refs.readouts, { "data-columns": readouts.head.length || 1 });
    syncChildren(
      refs.readouts,
      [...head, ...rows],
      () => element("div"),
      (row, [key, ...cells]) => {
        setAttributes(row, { "data-key": key });
        syncChildren(row, cells, () => element("span"), setText);
      },
    );
  }

  #drawCurve() {
    const { refs } = this.#needs;
    const curve = this.#latestCurve;
    this.#curveTimer = 0;
    if (!curve || curve === this.#drawnCurve) return;
    this.#drawnCurve = curve;
    const { l, r, t, b } = curve.layout.margin;
    refs.track.style.inset = `${t}px ${r}px ${b}px ${l}px`;
    setText(refs.curveCaption, curve.caption);
    this.#curve.show(curve);
  }

  /** @param {LegendEntry[]} entries */
  #drawLegend(entries) {
    const { refs, set } = this.#needs;
    const focused = [...refs.legend.children].findIndex((node) => node === document.activeElement);
    refs.legend.replaceChildren(
      ...entries.map(({ label, style, key, on, help }) => {
        if (!key) return element("span", {}, swatch(style), label);
        const onclick = () => set({ [key]: !on });
        return element(
          "button",
          {
            type: "button",
            ariaPressed: String(on),
            title: `${help} Click to hide or show.`,
            onclick,
          },
          swatch(style),
          label,
        );
      }),
    );
    const successor = refs.legend.children[focused];
    if (successor instanceof HTMLElement) successor.focus();
  }
}
