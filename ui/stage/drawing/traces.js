// How the stage and the exported player call Plotly.

/** @import { Plotly } from "../types.js" */

export const STATIC = { staticPlot: true };

const AT_ONCE = {
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
  mode: "immediate",
};

/**
 * Gives the traces at these indices new marks, without a full redraw.
 * @param {Plotly} plotly @param {HTMLElement} node @param {number[]} traces @param {object[]} data
 */
export function moveTraces(plotly, node, traces, data) {
  // Plotly rejects the promise of a frame that a newer one overtakes.
  plotly.animate(node, { data, traces }, AT_ONCE).catch(() => {});
}
