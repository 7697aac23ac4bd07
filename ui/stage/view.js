// The second view: a figure, a table or typeset lines, as Python sends them.

import {
  afterPaint,
  ARROWS,
  clamp,
  element,
  fill,
  setAttributes,
  setHidden,
  setText,
  whenChanged,
} from "./dom.js";
import { Figure } from "./figure.js";
import { moveTo } from "./plane.js";

const LEAST_REST_MS = 60;
const REST_FACTOR = 3;
const RADIANS_A_PIXEL = 0.01;
const PIXELS_A_KEY = 15;
const KEY_HELP = {
  pick: "The landscape. Arrows move a cursor, and Enter starts training from there.",
  turn: "The lifted view. Arrows turn it.",
};

export class SecondView {
  #stage;
  #figure;
  #drawn = null;
  #cursor = [0.25, 0.25]; // on the landscape, as shares of its axes; the optimum is in the middle

  constructor(stage) {
    this.#stage = stage;
    this.#figure = new Figure(stage.refs.viewPlot);
    stage.refs.viewFrame.onclick = (event) => {
      const shares = this.#drawn?.pickable && this.#figure.sharesOf(event);
      if (shares) stage.editor.ask({ pick: this.#figure.dataAt(shares) });
    };
    // As on the plane, only Tab hands the arrows to the view. After a click they still step.
    stage.refs.viewFrame.onmousedown = (event) => {
      event.preventDefault();
      stage.root.focus({ preventScroll: true });
    };
    stage.refs.viewFrame.onfocus = () => this.#drawn.pickable && this.#moveCursor([0, 0]);
    stage.refs.viewFrame.onkeydown = (event) => this.#takeKey(event) && event.preventDefault();
    stage.refs.viewFrame.onpointerdown = (event) => this.#drawn?.orbit && this.#turnFrom(event);
  }

  /** Returns whether the key meant something here. */
  #takeKey({ key, shiftKey, altKey }) {
    const { pickable, orbit } = this.#drawn;
    const { conversation, editor } = this.#stage;
    const stride = (size) => ARROWS[key].map((part) => (part * size) / (shiftKey ? 5 : 1));
    if (altKey) return false;
    if (pickable && key === "Enter") editor.ask({ pick: this.#figure.dataAt(this.#cursor) });
    else if (pickable && ARROWS[key]) this.#moveCursor(stride(1 / 20));
    else if (orbit && ARROWS[key]) this.#turn(conversation.orbit ?? orbit, stride(PIXELS_A_KEY));
    else return false;
    return true;
  }

  #moveCursor(by) {
    this.#cursor = this.#cursor.map((share, axis) => clamp(share + by[axis], 0, 1));
    moveTo(this.#stage.refs.viewCursor, this.#figure.spotAt(this.#cursor));
    const values = this.#figure.dataAt(this.#cursor);
    this.#stage.announce(values.map((value) => Number(value.toPrecision(3))).join(", "));
  }

  /** Python draws a 3-D view from the angles that the hand asks for. */
  #turn([turn, tilt], [right, down]) {
    this.#stage.conversation.orbit = [
      turn - right * RADIANS_A_PIXEL,
      tilt + down * RADIANS_A_PIXEL,
    ];
    this.#stage.update();
  }

  #turnFrom(press) {
    const { viewFrame } = this.#stage.refs;
    const { orbit } = this.#drawn;
    viewFrame.setPointerCapture(press.pointerId);
    viewFrame.onlostpointercapture = () => (viewFrame.onpointermove = null);
    viewFrame.onpointermove = ({ clientX, clientY }) =>
      this.#turn(orbit, [clientX - press.clientX, clientY - press.clientY]);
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
    whenChanged(refs.viewFrame, hand, () => {
      const role = hand ? "application" : null;
      Object.assign(refs.viewFrame, { role, ariaLabel: KEY_HELP[hand] ?? null });
      refs.viewFrame.tabIndex = hand ? 0 : -1;
      setHidden(refs.viewCursor, !pickable);
    });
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
