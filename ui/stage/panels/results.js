// What stands beside the plane: the equation, the status, the objective curve and the read-outs.

/** @import { Refs } from "../markup.js" */
/** @import { Curve, Frame } from "../messages.js" */
/** @import { Plotly, Settings, Show } from "../types.js" */
import { afterPaint, element, setAttributes, setHidden, setText, syncChildren } from "../dom.js";
import { Figure } from "../drawing/figure.js";
import { drawEquations } from "./equation.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {(change: Settings) => void} set
 * @property {(step: number) => void} seek
 * @property {Plotly} plotly
 * @property {AbortSignal} signal
 */

const CURVE_DELAY_MS = 400; // between redraws of the curve during a drag
const LONGEST_HALF_ROW = 22; // characters of a read-out's label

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
  drawRun({ run, view, grips, credit, backdrop }, dragging) {
    const { refs } = this.#needs;
    setText(refs.credit, credit);
    refs.equations.classList.toggle("many-classes", backdrop.classes > 2);
    setHidden(refs.curve, view !== "curve");
    refs.curve.classList.toggle("blank", !run.curve);
    if (!run.curve) {
      this.#drawnCurve = null;
      setText(
        refs.curveCaption,
        grips ? "A line that you place by hand has no training curve." : "",
      );
    }
    this.#latestCurve = run.curve;
    // After the next paint, so that the curve never delays the boundary.
    const draw = () => afterPaint(() => this.#drawCurve());
    this.#curveTimer ||= setTimeout(draw, dragging ? CURVE_DELAY_MS : 0);
  }

  /** @param {Frame} frame @param {Show} show @param {boolean} playing */
  drawFrame({ status, equations, readouts, along, footnote }, show, playing) {
    const { refs, set, seek } = this.#needs;
    setText(refs.status, status.text);
    setAttributes(refs.statusBox, { "data-tone": status.tone, "data-models": equations.length });
    setHidden(refs.equations, show.lesson !== null && !show.equation);
    drawEquations(refs.equations, show.equation ? equations : [], playing);
    syncChildren(
      refs.offers,
      status.offers,
      () => element("button", { type: "button", className: "link" }),
      (button, offer) => {
        setText(button, offer.label);
        button.onclick = () => (offer.change ? set(offer.change) : seek(offer.step ?? 0));
      },
    );
    setText(refs.footnote, footnote);
    refs.needle.style.transform = `translateX(${100 * along}%)`;

    refs.readouts.classList.toggle("with-ghost", readouts.head.length > equations.length);
    // A beat names its own read-outs, and a line placed by hand has no curve to put any with.
    const withCurve = show.readouts || show.grips ? [] : show.trainingReadouts;
    const rows =
      show.readouts?.flatMap((shown) => readouts.rows.filter(([key]) => key === shown)) ??
      readouts.rows;
    drawReadouts(
      refs.readouts,
      readouts.head,
      rows.filter(([key]) => !withCurve.includes(key)),
    );
    drawReadouts(
      refs.trainingReadouts,
      readouts.head,
      rows.filter(([key]) => withCurve.includes(key)),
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
}

/** @param {HTMLElement} node @param {string[]} head @param {string[][]} rows */
function drawReadouts(node, head, rows) {
  setAttributes(node, { "data-columns": head.length || 1 });
  syncChildren(
    node,
    head.length && rows.length ? [["head", "", ...head], ...rows] : rows,
    () => element("div"),
    (row, [key, ...cells]) => {
      setAttributes(row, { "data-key": key });
      row.classList.toggle("long", cells[0].length > LONGEST_HALF_ROW);
      syncChildren(row, cells, () => element("span"), setText);
    },
  );
}
