// Each model's equation, with this step's numbers.

import { element, setText, syncChildren, whenChanged } from "../dom.js";

const BEFORE_A_TERM = / (?=[+−] )/;
// What leads up to a term's coefficient, the coefficient, and the rest.
const TERM = /^([+−] |.*?= (?:σ\()?)(−?\d[^\s)]*)(.*)$/s;
const USUAL_LENGTH = 5; // of a coefficient, such as 0.123

/**
 * A coefficient's box only ever widens during a run, so the symbols beside it hold still.
 * @param {HTMLElement} node @param {string[]} equations @param {string} fit names the run
 */
export function drawEquations(node, equations, fit) {
  whenChanged(node, fit, () => node.querySelectorAll("b").forEach((box) => (box.style.width = "")));
  syncChildren(
    node,
    equations,
    () => element("p"),
    (line, equation) =>
      syncChildren(
        line,
        equation.split(BEFORE_A_TERM),
        () => element("span", {}, element("span"), element("b"), element("span")),
        drawTerm,
      ),
  );
}

/** @param {HTMLElement} node @param {string} term */
function drawTerm({ children }, term) {
  const [lead, coefficient, rest] = TERM.exec(term)?.slice(1) ?? [term, "", ""];
  [lead, coefficient, `${rest} `].forEach((text, index) => setText(children[index], text));
  const { style } = /** @type {HTMLElement} */ (children[1]);
  // The decimal point is about half as wide as a digit.
  const width = Math.max(coefficient.length, USUAL_LENGTH) - 0.4;
  if (width > (parseFloat(style.width) || 0)) style.width = `${width}ch`;
}
