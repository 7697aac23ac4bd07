// The plane: the axes and points, with the moving layers laid over them, so that playback never
// redraws the points. A spot is [pixels from the left, pixels from the top].

/** @import { Refs } from "../markup.js" */
/** @import { Backdrop, LayerStyle, Marks } from "../messages.js" */
/** @import { Plotly, Points, Spot, Style, Target } from "../types.js" */
/** @import { PointMarks } from "./points.js" */
import { moveTo, onResize, setAttributes, setHidden, whenChanged } from "../dom.js";
import { between, clamp, rounded } from "../numbers.js";
import { PointCanvas } from "./canvas.js";
import { Figure, sameMarks } from "./figure.js";
import { drawFills } from "./fills.js";
import { heightOf, pointMarks, roundsFor, scaleOf, styleFinder } from "./points.js";
import { swatch } from "./swatch.js";

/** @typedef {(x: number, y: number) => Spot} ToSpot */

const MOST_SVG_POINTS = 500;

/** @param {Points} points */
export const isCrowded = (points) => points.ids.length > MOST_SVG_POINTS;

export class Plane {
  #refs;
  #pointsFigure;
  #canvas;
  #layersFigure;
  /** @type {Backdrop | null} */
  #latestBackdrop = null;
  /** @type {[LayerStyle[], Marks[]] | null} */
  #layers = null;
  /** @type {unknown[]} What the points were last drawn from. */
  #drawn = [];
  #margin = {};
  /** @type {PointMarks[]} The points that Plotly has. */
  #plotted = [];
  hasDeferredPoints = false;
  side = 1;

  /** @param {{ refs: Refs, plotly: Plotly, signal: AbortSignal, update: () => void }} needs */
  constructor({ refs, plotly, signal, update }) {
    this.#refs = refs;
    this.#pointsFigure = new Figure(refs.backdrop, { plotly, signal });
    this.#canvas = new PointCanvas(refs.canvas);
    this.#layersFigure = new Figure(refs.layers, { plotly, signal });
    this.#measure();
    onResize([refs.plane], signal, () => {
      this.#measure();
      if (this.#layers) this.drawLayers(...this.#layers);
      update();
    });
  }

  get #backdrop() {
    if (!this.#latestBackdrop) throw new Error("The plane has no axes yet.");
    return this.#latestBackdrop;
  }

  /** The style sheet places the plane; Plotly's margins follow, so the two agree exactly. */
  #measure() {
    const inner = this.#refs.plane.getBoundingClientRect();
    const outer = this.#refs.backdrop.getBoundingClientRect();
    this.side = inner.width || 1;
    this.#margin = {
      l: inner.left - outer.left,
      r: outer.right - inner.right,
      t: inner.top - outer.top,
      b: outer.bottom - inner.bottom,
      autoexpand: false,
    };
  }

  /** @returns {number[][]} what shows of each axis */
  get ranges() {
    const { xaxis, yaxis } = this.#backdrop.layout;
    return [xaxis.range, yaxis.range];
  }

  get pointRadius() {
    return this.#backdrop.styles[0].marker.size / 2;
  }

  /**
   * False for the instant between an undo and its reply, if the undo changed the dimension.
   * @param {Points} points
   */
  fits(points) {
    return (
      this.#latestBackdrop !== null && points.x.length === (this.#backdrop.rails === null ? 2 : 1)
    );
  }

  /** @param {MouseEvent} event */
  spotOf({ clientX, clientY }) {
    const box = this.#refs.plane.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  /** @param {Spot} spot */
  shows(spot) {
    return spot.every((pixels) => pixels >= 0 && pixels <= this.side);
  }

  /**
   * Data coordinates within the axes.
   * @param {Spot} spot
   */
  toData(spot) {
    return this.toDataAnywhere(
      spot.map((part) => clamp(part, 0.002 * this.side, 0.998 * this.side)),
    );
  }

  /**
   * Data coordinates, rounded to about a pixel, which keeps links short.
   * @param {Spot} spot
   */
  toDataAnywhere([left, top]) {
    return [left / this.side, 1 - top / this.side].map((share, axis) => {
      const [low, high] = this.ranges[axis];
      const value = between([low, high], share);
      return rounded(value, high - low, 2.9);
    });
  }

  /** @type {ToSpot} */
  toSpot = (x, y) => {
    const [[left, right], [bottom, top]] = this.ranges;
    return [((x - left) / (right - left)) * this.side, ((top - y) / (top - bottom)) * this.side];
  };

  /** @param {Points} points @param {number} index */
  spotOfPoint(points, index) {
    return this.toSpot(points.x[0][index], heightOf(this.#backdrop, points, index));
  }

  /**
   * The ids of the points that show within `reach` pixels, nearest first. A large point can be
   * reached from as much further as it is larger.
   * @param {Points} points @param {Spot} spot @param {number} reach
   */
  near(points, [left, top], reach) {
    /** @type {number[][]} */
    const found = [];
    const radius = this.pointRadius;
    points.ids.forEach((id, index) => {
      const [x, y] = this.spotOfPoint(points, index);
      const distance = Math.hypot(x - left, y - top);
      const extra = radius * Math.max(scaleOf(this.#backdrop, points, index) - 1, 0);
      if (distance - extra <= reach && this.shows([x, y])) found.push([distance, id]);
    });
    return found.sort((a, b) => a[0] - b[0]).map(([, id]) => id);
  }

  /**
   * The held point is drawn apart, so that dragging it leaves the other points alone. With `defer`,
   * new points go on the canvas, and a later call without it hands them to Plotly.
   * @param {Backdrop} backdrop @param {Points} points
   * @param {number | null} heldId @param {boolean} defer
   */
  drawPoints(backdrop, points, heldId, defer) {
    this.#latestBackdrop = backdrop;
    if (!this.fits(points)) return;
    const held = heldId === null ? -1 : points.ids.indexOf(heldId);
    const style = held >= 0 && backdrop.styles[styleFinder(backdrop, points)(held)];
    setHidden(this.#refs.held, !style);
    if (style)
      this.#drawHeld(style, this.spotOfPoint(points, held), scaleOf(backdrop, points, held));

    const inputs = [backdrop, points.x, points.weights, heldId, defer, this.#margin];
    if (inputs.every((input, i) => input === this.#drawn[i])) return;
    this.#drawn = inputs;
    const marks = pointMarks(backdrop, points, backdrop.styles, heldId);
    const styles = Array(roundsFor(points)).fill(backdrop.styles).flat();
    const crowded = isCrowded(points);
    if (crowded) this.#plotted = [];
    else if (!defer || !startsWith(marks, this.#plotted)) this.#plotted = marks;
    const rest = marks.map((mark, kind) => sliced(mark, this.#plotted[kind]?.x.length ?? 0));
    this.hasDeferredPoints = !crowded && rest.some(({ x }) => x.length);
    const layout = { ...backdrop.layout, margin: this.#margin };
    this.#pointsFigure.draw(crowded ? [] : styles, this.#plotted, layout);
    this.#canvas.draw(backdrop.styles, rest, this.side, this.toSpot);
  }

  /** @param {Style} style @param {Spot} spot @param {number} scale */
  #drawHeld(style, spot, scale) {
    const { held } = this.#refs;
    whenChanged(held, style, () => held.replaceChildren(swatch(style)));
    held.style.setProperty("--scale", String(scale));
    moveTo(held, spot);
  }

  /** @param {number[] | null} ids @param {Points} points */
  drawRings(ids, points) {
    const [ringed, r] = [new Set(ids), this.pointRadius + 7];
    /** @param {number} id @param {number} index */
    const ring = (id, index) =>
      ringed.has(id) ? `M${this.spotOfPoint(points, index)}m${-r},0a${r},${r} 0 1 0 0,-0.01` : "";
    const d = ids && this.fits(points) ? points.ids.map(ring).join("") : "";
    setAttributes(this.#refs.rings, { d });
  }

  /** @param {LayerStyle[]} layers @param {Marks[]} marks */
  drawLayers(layers, marks) {
    this.#layers = [layers, marks];
    const [xaxis, yaxis] = this.ranges.map((range) => ({ range, visible: false }));
    const margin = { l: 0, r: 0, t: 0, b: 0, autoexpand: false };
    const layout = { ...this.#backdrop.layout, xaxis, yaxis, margin, shapes: [] };
    const all = layers.map((layer, index) => ({ ...layer, marks: marks[index] }));
    const [fills, traces] = [all.filter(({ plain }) => plain), all.filter(({ plain }) => !plain)];
    drawFills(this.#refs.fills, fills, this.toSpot);
    this.#layersFigure.draw(
      traces.map(({ style }) => style),
      traces.map(({ marks }) => marks),
      layout,
    );
  }

  /** @param {string} text @param {Points} points @param {Target} target */
  drawTip(text, points, target) {
    const { tip } = this.#refs;
    const spot = text ? this.#spotOfTarget(points, target) : null;
    setHidden(tip, !spot);
    if (!spot) return;
    tip.textContent = text;
    const [left, top] = spot;
    tip.style.left = `${left}px`;
    tip.style.top = `${top}px`;
    tip.style.translate = `${(-100 * left) / this.side}% ${top < 90 ? "18px" : "calc(-100% - 16px)"}`;
  }

  /** @param {Points} points @param {Target} target */
  #spotOfTarget(points, target) {
    if (Array.isArray(target)) return this.toSpot(target[0], target[1]);
    const index = target === null ? -1 : points.ids.indexOf(target);
    return index < 0 ? null : this.spotOfPoint(points, index);
  }
}

/** @type {(marks: PointMarks, from: number, to?: number) => PointMarks} */
const sliced = ({ x, y, marker }, from, to) => ({
  x: x.slice(from, to),
  y: y.slice(from, to),
  marker: marker && { ...marker, size: marker.size.slice(from, to) },
});

/**
 * Are the `marks` those from `before`, with at most some more at the end?
 * @param {PointMarks[]} marks @param {PointMarks[]} before
 */
const startsWith = (marks, before) =>
  marks.length === before.length &&
  before.every((old, kind) => sameMarks(old, sliced(marks[kind], 0, old.x.length)));
