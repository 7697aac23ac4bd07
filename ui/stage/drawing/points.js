// The points' traces, for the plane and for exported figures. Python supplies only their styles.

/** @import { Figure } from "../messages.js" */
/** @import { Columns, Placement, Style } from "../types.js" */
import { SMALLEST_POINT } from "../messages.js";
import { traceOf } from "./traces.js";

/** @typedef {{ x: number[], y: number[], marker?: { size: number[], opacity: number } }} PointMarks */
/** @typedef {Figure & { points: Columns & Placement & { traces: number[] } }} Slide */

const POINTS_A_ROUND = 100;
const MOST_ROUNDS = 40;

/** @param {Placement} placement @param {Columns} points @param {number} index */
export function heightOf({ stacked, rails }, { x, y, ids }, index) {
  return x[1]?.[index] ?? stacked[ids[index]] ?? rails?.[y[index]];
}

/**
 * A point's diameter as a multiple of its style's, so that its area follows its weight.
 * @param {Placement} placement @param {Columns} points @param {number} index
 */
export const scaleOf = ({ unitWeight }, { weights }, index) =>
  weights ? Math.max(Math.sqrt(weights[index] / unitWeight), SMALLEST_POINT) : 1;

/**
 * The styles are one for each class, and then one for each class's test points.
 * @param {Placement} placement @param {Columns} points
 * @returns {(index: number) => number} the style of the point at an index, or -1 in the instant
 *   before Python has styled a new class
 */
export function styleFinder({ classes, hollow }, { y, ids }) {
  const tested = new Set(hollow);
  return (index) => (y[index] < classes ? y[index] + (tested.has(ids[index]) ? classes : 0) : -1);
}

/**
 * In a crowd the styles take turns, each with a share of its points, so that no class is painted
 * over another. On a line each class has its own rail.
 * @param {Columns} points
 */
export const roundsFor = ({ x, ids }) =>
  x.length === 1 ? 1 : Math.min(Math.ceil(ids.length / POINTS_A_ROUND) || 1, MOST_ROUNDS);

/**
 * The marks for each of the styles, round after round.
 * @param {Placement} placement @param {Columns} points @param {Style[]} styles
 * @param {number | null} omitted a point's id
 */
export function pointMarks(placement, points, styles, omitted = null) {
  const count = styles.length;
  const [styleOf, rounds] = [styleFinder(placement, points), roundsFor(points)];
  /** @type {PointMarks[]} */
  const marks = Array.from({ length: rounds * count }, () => ({
    x: [],
    y: [],
    // Plotly would fade markers that have sizes of their own.
    ...(points.weights && { marker: { size: [], opacity: 1 } }),
  }));
  const dealt = Array(count).fill(0);
  points.ids.forEach((id, index) => {
    const style = styleOf(index);
    if (style < 0) return;
    const { x, y, marker } = marks[(dealt[style]++ % rounds) * count + style];
    if (id === omitted) return;
    x.push(points.x[0][index]);
    y.push(heightOf(placement, points, index));
    marker?.size.push(styles[style].marker.size * scaleOf(placement, points, index));
  });
  return marks;
}

/**
 * Completes a figure from exports/picture.py. The classes' traces stand together in it.
 * @param {Slide} slide @returns {Figure}
 */
export function withPoints({ data, layout, points }) {
  const { traces } = points;
  const styles = traces.map((index) => data[index]);
  const filled = pointMarks(points, points, styles).map((marks, index) => ({
    ...traceOf(styles[index % styles.length], marks),
    ...(index >= traces.length && { showlegend: false }),
  }));
  return { data: data.toSpliced(traces[0], traces.length, ...filled), layout };
}
