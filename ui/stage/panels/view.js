// The open view, unless it is the curve: a figure, a table or typeset lines, as Python sends them.

/** @import { Refs } from "../markup.js" */
/** @import { Client } from "../transport/client.js" */
/** @import { Plotly, Settings } from "../types.js" */
/** @import { View } from "../messages.js" */
/** @import { Editor } from "../state/editor.js" */
import {
  afterPaint,
  ARROWS,
  element,
  focus,
  moveTo,
  onResize,
  setAttributes,
  setHidden,
  setText,
  syncChildren,
  whenChanged,
} from "../dom.js";
import { Figure } from "../drawing/figure.js";
import { Rise } from "../drawing/rise.js";
import { clamp } from "../numbers.js";
import { Choosing } from "./choosing.js";
import { drawTable } from "./table.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {Editor} editor
 * @property {Pick<Client, "orbit" | "turnTo" | "riseTo" | "nextViewAt">} client
 * @property {(start: number[]) => void} pick
 * @property {(text: string) => void} announce
 * @property {(change: Settings) => void} set
 * @property {() => void} update
 * @property {Plotly} plotly
 * @property {AbortSignal} signal
 */

const LEAST_INTERVAL_MS = 60;
const INTERVAL_PER_COST = 3; // while things move, wait this many times as long as a draw took
const LOW_FRAME = 0.75; // of its width
const RADIANS_A_PIXEL = 0.01;
const PIXELS_A_KEY = 15;
/** @type {Record<string, string>} */
const KEY_HELP = {
  pick: "The landscape. Arrows move a cursor, and Enter starts training from there.",
  choose: "Settings to compare. Arrows choose the next one.",
  turn: "The lifted view. Arrows turn it.",
};

export class ViewPanel {
  #needs;
  #figure;
  #rise;
  choosing;
  /** @type {View | null} */
  #drawn = null;
  #cursor = [0.25, 0.25]; // on the landscape, as shares of its axes; the optimum is in the middle

  /** @param {Needs} needs */
  constructor(needs) {
    this.#needs = needs;
    this.#figure = new Figure(needs.refs.viewPlot, needs);
    this.#rise = new Rise(needs);
    this.choosing = new Choosing(needs, this.#figure);
    needs.refs.viewCaption.after(this.#rise.button);
    onResize([needs.refs.viewFrame], needs.signal, () => this.#drawFigure());
    needs.refs.viewFrame.onclick = (event) => {
      const shares = this.#drawn?.pickable && this.#figure.sharesOf(event);
      if (shares) needs.pick(this.#figure.dataAt(shares));
    };
    // As on the plane, only Tab hands the arrows to the view. After a click they still step.
    needs.refs.viewFrame.onmousedown = (event) => {
      event.preventDefault();
      focus(needs.refs.root);
    };
    needs.refs.viewFrame.onfocus = () => this.#drawn?.pickable && this.#moveCursor([0, 0]);
    needs.refs.viewFrame.onkeydown = (event) => this.#takeKey(event) && event.preventDefault();
    needs.refs.viewFrame.onpointerdown = (event) => {
      if (this.#drawn?.orbit) this.#turnFrom(event, this.#drawn.orbit);
      else if (this.#drawn?.options) this.choosing.pickFrom(event);
    };
  }

  /**
   * Returns whether the key meant something here.
   * @param {KeyboardEvent} event
   */
  #takeKey({ key, shiftKey, altKey }) {
    const { pickable, orbit, options } = this.#drawn ?? {};
    const { client, pick } = this.#needs;
    /** @param {number} size */
    const stride = (size) => ARROWS[key].map((part) => (part * size) / (shiftKey ? 5 : 1));
    if (altKey) return false;
    if (pickable && key === "Enter") pick(this.#figure.dataAt(this.#cursor));
    else if (pickable && ARROWS[key]) this.#moveCursor(stride(1 / 20));
    else if (orbit && ARROWS[key]) this.#turn(client.orbit ?? orbit, stride(PIXELS_A_KEY));
    else if (options && ARROWS[key]) this.choosing.step(key);
    else return false;
    return true;
  }

  /** @param {number[]} by */
  #moveCursor(by) {
    this.#cursor = this.#cursor.map((share, axis) => clamp(share + by[axis], 0, 1));
    moveTo(this.#needs.refs.viewCursor, this.#figure.spotAt(this.#cursor));
    const values = this.#figure.dataAt(this.#cursor);
    this.#needs.announce(values.map((value) => Number(value.toPrecision(3))).join(", "));
  }

  /**
   * Python draws a 3-D view from the angles that a drag asks for.
   * @param {number[]} orbit @param {number[]} pixels
   */
  #turn([turn, tilt], [right, down]) {
    this.#needs.client.turnTo([turn - right * RADIANS_A_PIXEL, tilt + down * RADIANS_A_PIXEL]);
  }

  /** @param {PointerEvent} press @param {number[]} orbit */
  #turnFrom(press, orbit) {
    const { viewFrame } = this.#needs.refs;
    viewFrame.setPointerCapture(press.pointerId);
    viewFrame.onlostpointercapture = () => (viewFrame.onpointermove = null);
    viewFrame.onpointermove = ({ clientX, clientY }) =>
      this.#turn(orbit, [clientX - press.clientX, clientY - press.clientY]);
  }

  #drawFigure() {
    const { figure, lowFigure } = this.#drawn ?? {};
    const frame = this.#needs.refs.viewFrame;
    const isLow = lowFigure && frame.clientHeight < LOW_FRAME * frame.clientWidth;
    if (figure) this.#figure.show(isLow ? lowFigure : figure);
  }

  /** @param {View | null} view */
  draw(view) {
    if (view === this.#drawn) return;
    const { refs, client } = this.#needs;
    const began = performance.now();
    this.#drawn = view;
    this.#rise.follow(view);
    this.choosing.draw(view);
    setHidden(refs.view, !view);
    refs.root.classList.toggle("viewing", Boolean(view));
    if (!view) return;
    const { name = "", caption, figure, table, lines = [], source, pickable, orbit } = view;
    const interaction = pickable ? "pick" : orbit ? "turn" : view.options ? "choose" : "";
    setAttributes(refs.view, { "data-name": name, "data-hand": interaction });
    whenChanged(refs.viewFrame, interaction, () => {
      const role = interaction ? "application" : null;
      Object.assign(refs.viewFrame, { role, ariaLabel: KEY_HELP[interaction] ?? null });
      refs.viewFrame.tabIndex = interaction ? 0 : -1;
      setHidden(refs.viewCursor, !pickable);
    });
    setText(refs.viewCaption, caption);
    setHidden(refs.viewFrame, !figure);
    setHidden(refs.working, !table && !lines.length);
    setHidden(refs.sheet, !table);
    setHidden(refs.showSource, !source);
    setText(refs.source, source ?? "");
    this.#drawFigure();
    if (table) drawTable(refs.table, table, this.#needs.editor);
    syncChildren(
      refs.lines,
      lines,
      () => element("div", {}, element("span"), element("div")),
      ({ children }, line) => {
        setText(children[0], line.caption);
        // MathML that Python set from its own formulas; any name in it has been escaped.
        whenChanged(children[1], line.math, () => (children[1].innerHTML = line.math));
      },
    );
    // Much of the cost comes after this call returns, so only the next paint tells it.
    client.nextViewAt = began + LEAST_INTERVAL_MS;
    afterPaint(() => (client.nextViewAt += INTERVAL_PER_COST * (performance.now() - began)));
  }
}
