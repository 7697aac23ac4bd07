// What stands beside the plane: the legend, the status, the objective curve and the read-outs.

import {
  afterPaint,
  element,
  fill,
  setAttributes,
  setHidden,
  setText,
  whenChanged,
} from "./dom.js";
import { Figure } from "./figure.js";
import { swatch } from "./swatch.js";

const CURVE_REST_MS = 400; // in a gesture, the boundary comes first

export class Panels {
  #stage;
  #curve;
  #drawnCurve = null;
  #curveIsDue = false;

  constructor(stage) {
    this.#stage = stage;
    this.#curve = new Figure(stage.refs.curvePlot);
  }

  drawRun({ legend, run, credit }) {
    const { refs } = this.#stage;
    whenChanged(refs.legend, legend, () => this.#drawLegend(legend));
    setText(refs.credit, credit);
    setHidden(refs.curve, !run.curve);
    const rest = this.#stage.conversation.gesture ? CURVE_REST_MS : 0;
    if (this.#curveIsDue) return;
    this.#curveIsDue = true;
    // Only after the next paint, which the boundary has to itself.
    setTimeout(() => afterPaint(() => this.#drawCurve()), rest);
  }

  drawFrame({ status, readouts, along, footnote }, shownKeys) {
    const { refs, editor, playhead } = this.#stage;
    setText(refs.status, status.text);
    setAttributes(refs.statusBox, { "data-tone": status.tone });
    fill(
      refs.offers,
      status.offers,
      () => element("button", { type: "button" }),
      (button, offer) => {
        setText(button, offer.label);
        button.onclick = () =>
          offer.change ? editor.set(offer.change) : playhead.seek(offer.step);
      },
    );
    setText(refs.footnote, footnote);
    refs.needle.style.transform = `translateX(${100 * along}%)`;

    const rows =
      shownKeys?.flatMap((shown) => readouts.rows.filter(([key]) => key === shown)) ??
      readouts.rows;
    const head = readouts.head.length && rows.length ? [["head", "", ...readouts.head]] : [];
    setAttributes(refs.readouts, { "data-columns": readouts.head.length || 1 });
    fill(
      refs.readouts,
      [...head, ...rows],
      () => element("div"),
      (row, [key, ...cells]) => {
        setAttributes(row, { "data-key": key });
        fill(row, cells, () => element("span"), setText);
      },
    );
  }

  #drawCurve() {
    const { refs, conversation } = this.#stage;
    const { curve } = conversation.show.run;
    this.#curveIsDue = false;
    if (!curve || curve === this.#drawnCurve) return;
    this.#drawnCurve = curve;
    const { l, r, t, b } = curve.layout.margin;
    refs.track.style.inset = `${t}px ${r}px ${b}px ${l}px`;
    setText(refs.curveCaption, curve.caption);
    this.#curve.show(curve);
  }

  #drawLegend(entries) {
    const { refs, editor } = this.#stage;
    const focused = [...refs.legend.children].indexOf(document.activeElement);
    refs.legend.replaceChildren(
      ...entries.map(({ label, style, key, on, help }) => {
        if (!key) return element("span", {}, swatch(style), label);
        const onclick = () => editor.set({ [key]: !on });
        return element(
          "button",
          { type: "button", ariaPressed: on, title: `${help} Click to hide or show.`, onclick },
          swatch(style),
          label,
        );
      }),
    );
    refs.legend.children[focused]?.focus();
  }
}
