// The plane: the axes and points, with the moving layers laid over them, so that playback never
// redraws the points. A spot is [pixels from the left, pixels from the top].

import { Crowd } from "./crowd.js";
import { clamp, setHidden, whenChanged } from "./dom.js";
import { between, Figure, sameMarks } from "./figure.js";
import { swatch } from "./swatch.js";
import { drawWashes } from "./washes.js";

const MOST_SVG_POINTS = 500;

export const isCrowd = (points) => points.ids.length > MOST_SVG_POINTS;

export class Plane {
  #refs;
  #pointsFigure;
  #crowd;
  #layersFigure;
  #backdrop = null;
  #layers = null;
  #drawn = {};
  #margin;
  #plotted = []; // the marks that Plotly has
  behind = false;
  side = 1;

  constructor(refs, onResize) {
    this.#refs = refs;
    this.#pointsFigure = new Figure(refs.backdrop);
    this.#crowd = new Crowd(refs.crowd);
    this.#layersFigure = new Figure(refs.layers);
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      if (this.#layers) this.drawLayers(...this.#layers);
      onResize();
    }).observe(refs.plane);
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

  get #ranges() {
    const { xaxis, yaxis } = this.#backdrop.layout;
    return [xaxis.range, yaxis.range];
  }

  get pointRadius() {
    return this.#backdrop.styles[0].marker.size / 2;
  }

  /** False for the instant between an undo and its reply, if the undo changed the dimension. */
  fits(points) {
    return (
      this.#backdrop !== null && points.x.length === (this.#backdrop.baseline === null ? 2 : 1)
    );
  }

  spotOf({ clientX, clientY }) {
    const box = this.#refs.plane.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  /** Data coordinates, with no more decimals than a pixel deserves, which keeps links short. */
  toData([left, top]) {
    return [left / this.side, 1 - top / this.side].map((share, axis) => {
      const [low, high] = this.#ranges[axis];
      const value = between([low, high], clamp(share, 0.002, 0.998));
      return Number(value.toFixed(clamp(Math.ceil(2.9 - Math.log10(high - low)), 0, 100)));
    });
  }

  toSpot = (x, y) => {
    const [[left, right], [bottom, top]] = this.#ranges;
    return [((x - left) / (right - left)) * this.side, ((top - y) / (top - bottom)) * this.side];
  };

  spotOfPoint(points, index) {
    return this.toSpot(points.x[0][index], this.#heightOf(points, index));
  }

  #heightOf({ x, ids }, index) {
    return x[1]?.[index] ?? this.#backdrop.stacked[ids[index]] ?? this.#backdrop.baseline;
  }

  /** The ids of the points within `reach` pixels, nearest first. */
  near(points, [left, top], reach) {
    const found = [];
    points.ids.forEach((id, index) => {
      const [x, y] = this.spotOfPoint(points, index);
      const distance = Math.hypot(x - left, y - top);
      if (distance <= reach) found.push([distance, id]);
    });
    return found.sort((a, b) => a[0] - b[0]).map(([, id]) => id);
  }

  /**
   * The held point is drawn apart, so that dragging it leaves the other points alone. In a `hurry`
   * so are new ones, and `behind` is true until a later call hands them to Plotly.
   */
  drawPoints(backdrop, points, heldId, hurry) {
    this.#backdrop = backdrop;
    if (!this.fits(points)) return;
    const hollow = new Set(backdrop.hollow);
    const styleOf = (index) => points.y[index] + (hollow.has(points.ids[index]) ? 2 : 0);
    const held = points.ids.indexOf(heldId);
    this.#drawHeld(
      held < 0 ? null : backdrop.styles[styleOf(held)],
      held < 0 ? null : this.spotOfPoint(points, held),
    );

    const drawn = { backdrop, x: points.x, heldId, hurry, margin: this.#margin };
    if (Object.keys(drawn).every((key) => drawn[key] === this.#drawn[key])) return;
    this.#drawn = drawn;
    const marks = backdrop.styles.map(() => ({ x: [], y: [] }));
    points.ids.forEach((id, index) => {
      if (id === heldId) return;
      const { x, y } = marks[styleOf(index)];
      x.push(points.x[0][index]);
      y.push(this.#heightOf(points, index));
    });
    const crowded = isCrowd(points);
    if (crowded) this.#plotted = marks.map(() => ({ x: [], y: [] }));
    else if (!hurry || !extend(marks, this.#plotted)) this.#plotted = marks;
    const stamped = marks.map((mark, kind) => sliced(mark, this.#plotted[kind].x.length));
    this.behind = !crowded && stamped.some(({ x }) => x.length);
    const layout = { ...backdrop.layout, margin: this.#margin };
    this.#pointsFigure.draw(backdrop.styles, this.#plotted, layout);
    this.#crowd.draw(backdrop.styles, stamped, this.side, this.toSpot);
  }

  #drawHeld(style, spot) {
    const { held } = this.#refs;
    setHidden(held, !style);
    if (!style) return;
    whenChanged(held, style, () => held.replaceChildren(swatch(style)));
    moveTo(held, spot);
  }

  drawLayers(layers, marks) {
    this.#layers = [layers, marks];
    const [xaxis, yaxis] = this.#ranges.map((range) => ({ range, visible: false }));
    const margin = { l: 0, r: 0, t: 0, b: 0, autoexpand: false };
    const layout = { ...this.#backdrop.layout, xaxis, yaxis, margin, shapes: [] };
    const all = layers.map((layer, index) => ({ ...layer, marks: marks[index] }));
    const [washes, traces] = [all.filter(({ plain }) => plain), all.filter(({ plain }) => !plain)];
    drawWashes(this.#refs.washes, washes, this.toSpot);
    this.#layersFigure.draw(
      traces.map(({ style }) => style),
      traces.map(({ marks }) => marks),
      layout,
    );
  }

  drawTip(text, spot) {
    const { tip } = this.#refs;
    setHidden(tip, !text);
    if (!text) return;
    tip.textContent = text;
    const [left, top] = spot;
    tip.style.left = `${left}px`;
    tip.style.top = `${top}px`;
    tip.style.translate = `${(-100 * left) / this.side}% ${top < 90 ? "18px" : "calc(-100% - 16px)"}`;
  }
}

const sliced = ({ x, y }, from, to) => ({ x: x.slice(from, to), y: y.slice(from, to) });

/** Are the `marks` those from `before`, with at most some more at the end? */
const extend = (marks, before) =>
  marks.length === before.length &&
  before.every((old, kind) => sameMarks(old, sliced(marks[kind], 0, old.x.length)));

export function moveTo(node, [left, top]) {
  node.style.transform = `translate(${left}px, ${top}px)`;
}
