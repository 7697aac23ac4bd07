// The points' traces, for the plane and for exported figures. Python supplies only their styles.

/** @import { Figure } from "../messages.js" */
/** @import { Columns, Placement } from "../types.js" */

/** @typedef {{ x: number[], y: number[] }} PointMarks */
/** @typedef {Figure & { points: Columns & Placement & { traces: number[] } }} Slide */

const POINTS_A_ROUND = 100;
const MOST_ROUNDS = 40;

/** @param {Placement} placement @param {Columns} points @param {number} index */
export function heightOf({ stacked, rails }, { x, y, ids }, index) {
  return x[1]?.[index] ?? stacked[ids[index]] ?? rails?.[y[index]];
}

/**
 * The styles are one for each class, and then one for each class's test points.
 * @param {Placement} placement @param {Columns} points
 * @returns {(index: number) => number} the style of the point at an index
 */
export function styleFinder({ hollow }, { y, ids }) {
  const tested = new Set(hollow);
  return (index) => y[index] + (tested.has(ids[index]) ? 2 : 0);
}

/**
 * In a crowd the styles take turns, each with a share of its points, so that no class is painted
 * over the other. On a line each class has its own rail.
 * @param {Columns} points
 */
export const roundsFor = ({ x, ids }) =>
  x.length === 1 ? 1 : Math.min(Math.ceil(ids.length / POINTS_A_ROUND) || 1, MOST_ROUNDS);

/**
 * The coordinates for each of `count` styles, round after round.
 * @param {Placement} placement @param {Columns} points @param {number} count
 * @param {number | null} omitted a point's id
 */
export function pointMarks(placement, points, count, omitted = null) {
  const [styleOf, rounds] = [styleFinder(placement, points), roundsFor(points)];
  /** @type {PointMarks[]} */
  const marks = Array.from({ length: rounds * count }, () => ({ x: [], y: [] }));
  const dealt = Array(count).fill(0);
  points.ids.forEach((id, index) => {
    const style = styleOf(index);
    const { x, y } = marks[(dealt[style]++ % rounds) * count + style];
    if (id === omitted) return;
    x.push(points.x[0][index]);
    y.push(heightOf(placement, points, index));
  });
  return marks;
}

/**
 * Completes a figure from exports/picture.py. The classes' traces stand together in it.
 * @param {Slide} slide @returns {Figure}
 */
export function withPoints({ data, layout, points }) {
  const { traces } = points;
  const filled = pointMarks(points, points, traces.length).map((marks, index) => ({
    ...data[traces[index % traces.length]],
    ...marks,
    ...(index >= traces.length && { showlegend: false }),
  }));
  return { data: data.toSpliced(traces[0], traces.length, ...filled), layout };
}
