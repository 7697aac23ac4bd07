// How the stage and the exported player call Plotly.

/** @import { Marks } from "../messages.js" */
/** @import { Plotly, Style } from "../types.js" */

export const STATIC = { staticPlot: true };

const AT_ONCE = {
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
  mode: "immediate",
};

/** @param {Style} style @param {Marks} marks */
export function traceOf(style, marks) {
  const marker = style.marker && { marker: { ...style.marker, ...marks.marker } };
  return { ...style, ...marks, ...marker };
}

/**
 * Gives the traces at these indices new marks, without a full redraw.
 * @param {Plotly} plotly @param {HTMLElement} node @param {number[]} traces @param {object[]} data
 */
export function moveTraces(plotly, node, traces, data) {
  // Plotly rejects the promise of a frame that a newer one overtakes.
  plotly.animate(node, { data, traces }, AT_ONCE).catch(() => {});
}
