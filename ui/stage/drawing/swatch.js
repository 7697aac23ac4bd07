// A small picture of a trace's style, for the legend, the class buttons and the held point.

/** @import { Style } from "../types.js" */
import { svg } from "../dom.js";

/** @type {Record<string, string>} */
const SYMBOLS = {
  circle: "M6 0a6 6 0 11-12 0 6 6 0 0112 0",
  triangle: "M-6.9 3h13.8L0-6z",
  square: "M-6-6h12v12h-12z",
  diamond: "M0-7.8l7.8 7.8-7.8 7.8-7.8-7.8z",
  cross: "M7.2 2.4H2.4v4.8h-4.8V2.4h-4.8v-4.8h4.8v-4.8h4.8v4.8h4.8z",
};
/** @type {Record<string, string>} */
export const DASHES = { dash: "5 3", dot: "2 3" };

/**
 * The path of one of Plotly's marker symbols, and whether it is left unfilled.
 * @param {string} name
 */
export function symbolOf(name) {
  return { d: SYMBOLS[name.split("-")[0]], outlined: /-(open|thin)$/.test(name) };
}

/** @param {Style} style */
export function swatch({ line, marker, fillcolor, opacity = 1 }) {
  /** @type {Record<string, string | number>} */
  let paint;
  if (fillcolor) {
    paint = { d: "M-8-6h16v12h-16z", fill: fillcolor.replace(/[\d.]+\)$/, "0.3)") };
    if (DASHES[line?.dash])
      paint = { ...paint, stroke: line.color, "stroke-dasharray": DASHES[line.dash] };
  } else if (marker) {
    const { d, outlined } = symbolOf(marker.symbol);
    paint = {
      d,
      fill: outlined ? "none" : marker.color,
      stroke: outlined ? marker.color : "none",
      "stroke-width": 1.6,
    };
  } else {
    const d = "M-10 0h20";
    paint = {
      d,
      fill: "none",
      stroke: line.color,
      "stroke-width": Math.min(line.width, 4),
      "stroke-dasharray": DASHES[line.dash] ?? "none",
    };
  }
  const picture = svg("svg", { viewBox: "-10 -10 20 20", class: "swatch", "aria-hidden": true });
  picture.append(svg("path", { ...paint, opacity }));
  return picture;
}
