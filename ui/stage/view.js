// The second view: a figure, a table or typeset lines, as Python sends them.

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

const LEAST_REST_MS = 60;
const REST_FACTOR = 3;
const RADIANS_A_PIXEL = 0.01;

export class SecondView {
  #stage;
  #figure;
  #drawn = null;

  constructor(stage) {
    this.#stage = stage;
    this.#figure = new Figure(stage.refs.viewPlot);
    stage.refs.viewFrame.onclick = (event) => {
      const pick = this.#drawn?.pickable && this.#figure.locate(event);
      if (pick) stage.editor.ask({ pick });
    };
    stage.refs.viewFrame.onpointerdown = (event) => this.#drawn?.orbit && this.#turnFrom(event);
  }

  /** Python draws a 3-D view from the angles that the hand asks for. */
  #turnFrom(press) {
    const { viewFrame } = this.#stage.refs;
    const [turn, tilt] = this.#drawn.orbit;
    viewFrame.setPointerCapture(press.pointerId);
    viewFrame.onlostpointercapture = () => (viewFrame.onpointermove = null);
    viewFrame.onpointermove = ({ clientX, clientY }) => {
      this.#stage.conversation.orbit = [
        turn - (clientX - press.clientX) * RADIANS_A_PIXEL,
        tilt + (clientY - press.clientY) * RADIANS_A_PIXEL,
      ];
      this.#stage.update();
    };
  }

  draw(view) {
    if (view === this.#drawn) return;
    const { refs, root, conversation } = this.#stage;
    const began = performance.now();
    this.#drawn = view;
    setHidden(refs.view, !view);
    root.classList.toggle("viewing", Boolean(view));
    if (!view) return;
    const { name, caption, figure, table, lines = [], source, pickable, orbit } = view;
    const hand = pickable ? "pick" : orbit ? "turn" : "";
    setAttributes(refs.view, { "data-name": name, "data-hand": hand });
    setText(refs.viewCaption, caption);
    setHidden(refs.viewFrame, !figure);
    setHidden(refs.sheet, !table && !lines.length);
    setHidden(refs.table, !table);
    setHidden(refs.showSource, !source);
    setText(refs.source, source ?? "");
    if (figure) this.#figure.show(figure);
    if (table) drawTable(refs.table, table);
    fill(
      refs.lines,
      lines,
      () => element("div", {}, element("span"), element("div")),
      ({ children }, line) => {
        setText(children[0], line.caption);
        // MathML that Python set from its own formulas; a person's text never reaches it.
        whenChanged(children[1], line.math, () => (children[1].innerHTML = line.math));
      },
    );
    // Much of the cost comes after this call returns, so only the next paint tells it.
    conversation.viewRestsUntil = began + LEAST_REST_MS;
    afterPaint(() => (conversation.viewRestsUntil += REST_FACTOR * (performance.now() - began)));
  }
}

function drawTable(table, { head, rows }) {
  const drawRows = (section, tag, lines) =>
    fill(
      section,
      lines,
      () => element("tr"),
      (row, cells) => fill(row, cells, () => element(tag), setText),
    );
  drawRows(table.tHead ?? table.createTHead(), "th", [head]);
  drawRows(table.tBodies[0] ?? table.createTBody(), "td", rows);
}
