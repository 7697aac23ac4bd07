// The points' traces, for the plane and for exported figures. Python supplies only their styles.

/** @import { Figure } from "../messages.js" */
/** @import { Columns, Placement } from "../types.js" */

/** @typedef {{ x: number[], y: number[] }} PointMarks */
/** @typedef {Figure & { points: Columns & Placement & { traces: number[] } }} Slide */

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
 * The coordinates for each of `count` styles.
 * @param {Placement} placement @param {Columns} points @param {number} count
 * @param {number | null} omitted a point's id
 */
export function pointMarks(placement, points, count, omitted = null) {
  const styleOf = styleFinder(placement, points);
  /** @type {PointMarks[]} */
  const marks = Array.from({ length: count }, () => ({ x: [], y: [] }));
  points.ids.forEach((id, index) => {
    if (id === omitted) return;
    const { x, y } = marks[styleOf(index)];
    x.push(points.x[0][index]);
    y.push(heightOf(placement, points, index));
  });
  return marks;
}

/**
 * Completes a figure from exports/picture.py.
 * @param {Slide} slide @returns {Figure}
 */
export function withPoints({ data, layout, points }) {
  const marks = pointMarks(points, points, points.traces.length);
  const filled = data.map((trace, index) => ({ ...trace, ...marks[points.traces.indexOf(index)] }));
  return { data: filled, layout };
}
