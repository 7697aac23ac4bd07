// The layers that are plain fills and strokes, as SVG paths. Plotly would spend longer working out
// each one's defaults than the browser spends painting it.

/** @import { LayerStyle, Marks } from "../messages.js" */
/** @import { Style } from "../types.js" */
/** @import { ToSpot } from "./plane.js" */
import { setAttributes, svg, syncChildren } from "../dom.js";

const CROSS_ARM = 0.7; // of the marker's size, as Plotly draws it

/** @type {(right: number, down: number) => string} */
const pair = (right, down) => `${right.toFixed(2)},${down.toFixed(2)}`;

/** Thin crosses can be drawn as plain strokes too. @param {LayerStyle} layer */
export const isCrosses = ({ style }) => style.marker?.symbol === "cross-thin";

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
    (path, { style: { name, fillcolor = "none", marker, line = marker?.line }, marks }) =>
      setAttributes(path, {
        "data-name": name,
        d: marker ? crosses(marks, marker, toSpot) : outline(marks, toSpot),
        fill: fillcolor,
        stroke: line?.color ?? "none",
        "stroke-width": line?.width ?? 0,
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
    return `${(x[i - 1] ?? null) === null ? "M" : "L"}${pair(left, top)}`;
  });
  return moves.join("");
}

/**
 * As in Plotly, each cross stands `standoff` pixels below its point, and turns about it by `angle`.
 * @param {Marks} marks @param {Style} marker @param {ToSpot} toSpot
 */
function crosses({ x, y }, { size, angle = 0, standoff = 0 }, toSpot) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((angle * Math.PI) / 180));
  const [a, b] = [cos, sin].map((part) => part * CROSS_ARM * size);
  const cross = `m${pair(-a, -b)}l${pair(2 * a, 2 * b)}m${pair(b - a, -a - b)}l${pair(-2 * b, 2 * a)}`;
  const each = x.map((across, i) => {
    const up = y[i];
    if (across === null || up === null) return "";
    const [left, top] = toSpot(across, up);
    return `M${pair(left - standoff * sin, top + standoff * cos)}${cross}`;
  });
  return each.join("");
}
