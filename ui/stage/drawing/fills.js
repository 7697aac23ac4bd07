// The layers that are plain fills and strokes, as SVG paths. Plotly would spend longer working out
// each one's defaults than the browser spends painting it.

/** @import { Marks } from "../messages.js" */
/** @import { Style } from "../types.js" */
/** @import { ToSpot } from "./plane.js" */
import { setAttributes, svg, syncChildren } from "../dom.js";
import { DASHES } from "./swatch.js";

/**
 * @param {Element} node
 * @param {{ style: Style, marks: Marks }[]} layers
 * @param {ToSpot} toSpot
 */
export function drawFills(node, layers, toSpot) {
  syncChildren(
    node,
    layers,
    () => svg("path"),
    (path, { style: { name, fillcolor = "none", line }, marks }) =>
      setAttributes(path, {
        "data-name": name,
        d: outline(marks, toSpot),
        fill: fillcolor,
        stroke: line?.color ?? "none",
        "stroke-width": line?.width ?? 0,
        "stroke-dasharray": DASHES[line?.dash] ?? "none",
        "stroke-opacity": marks.opacity ?? 1,
      }),
  );
}

/**
 * A null breaks the line.
 * @param {Marks} marks @param {ToSpot} toSpot
 */
function outline({ x, y }, toSpot) {
  const moves = x.map((across, i) => {
    const up = y[i];
    if (across === null || up === null) return "";
    const [left, top] = toSpot(across, up);
    return `${(x[i - 1] ?? null) === null ? "M" : "L"}${left.toFixed(2)},${top.toFixed(2)}`;
  });
  return moves.join("");
}
