// Each model's equation, with this step's numbers.

import { element, setText, syncChildren } from "../dom.js";

const BEFORE_A_TERM = / (?=[+−] )|(?<=:) /; // a colon ends the name of a class or a pair
// What leads up to a term's coefficient, the coefficient, and the rest.
const TERM = /^([+−] |.*?= (?:σ\()?)(−?\d[^\s)]*)(.*)$/s;
const DIGITS = 3; // as Python rounds them
const WIDEST_KEPT_CH = 5.5;

/**
 * In playback a coefficient's box only widens, so the symbols beside it hold still.
 * @param {HTMLElement} node @param {string[]} equations @param {boolean} playing
 */
export function drawEquations(node, equations, playing) {
  syncChildren(
    node,
    equations,
    () => element("p"),
    (line, equation) =>
      syncChildren(
        line,
        equation.split(BEFORE_A_TERM),
        () => element("span", {}, element("span"), element("b"), element("span")),
        (part, term) => drawTerm(part, term, playing),
      ),
  );
}

/** @param {HTMLElement} node @param {string} term @param {boolean} playing */
function drawTerm({ children }, term, playing) {
  const [lead, coefficient, rest] = TERM.exec(term)?.slice(1) ?? [term, "", ""];
  const padded = withTrailingZeros(coefficient);
  [lead, padded, `${rest} `].forEach((text, index) => setText(children[index], text));
  const { style } = /** @type {HTMLElement} */ (children[1]);
  // The decimal point is about half as wide as a digit.
  const width = Math.min(padded.length - 0.5, WIDEST_KEPT_CH);
  style.minWidth = playing ? `${Math.max(width, parseFloat(style.minWidth) || 0)}ch` : "";
}

/**
 * 1.4 becomes 1.40, so that it is as long as the 1.41 that follows it. An exact 0 stays 0.
 * @param {string} text
 */
function withTrailingZeros(text) {
  const small = /^(−?)(\d\d?(?:\.\d+)?)$/.exec(text);
  return small && text !== "0" ? small[1] + Number(small[2]).toPrecision(DIGITS) : text;
}
