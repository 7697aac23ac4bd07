// The layers that are plain fills and strokes, as SVG paths. Plotly would spend longer working out
// each one's defaults than the browser spends painting it.

import { fill, setAttributes, svg } from "./dom.js";

/** Each plain is { style, marks }, as for a trace. `toSpot(x, y)` gives pixels. */
export function drawWashes(node, washes, toSpot) {
  fill(
    node,
    washes,
    () => svg("path"),
    (path, { style: { name, fillcolor = "none", line }, marks }) =>
      setAttributes(path, {
        "data-name": name,
        d: outline(marks, toSpot),
        fill: fillcolor,
        stroke: line?.color ?? "none",
        "stroke-width": line?.width ?? 0,
        "stroke-opacity": marks.opacity ?? 1,
      }),
  );
}

/** A null lifts the pen. */
function outline({ x, y }, toSpot) {
  const moves = x.map((across, i) => {
    if (across === null) return "";
    const [left, top] = toSpot(across, y[i]);
    return `${(x[i - 1] ?? null) === null ? "M" : "L"}${left.toFixed(2)},${top.toFixed(2)}`;
  });
  return moves.join("");
}
