// Keeps the stage within the window. The style sheet does nearly all of it; these two measurements
// are the ones that it cannot make.

/** @import { Refs } from "../markup.js" */
import { onResize, whenChanged } from "../dom.js";

const SMALLEST_TYPE_PX = 12.5;

/**
 * Returns a function to call with a summary of what the side holds, whenever that may differ.
 * @param {Refs} refs @param {AbortSignal} signal
 * @returns {(contents: unknown) => void}
 */
export function fitToWindow({ root, legend, reveal, side }, signal) {
  /** @type {(nodes: Iterable<Element>, callback: () => void) => void} */
  const observe = (nodes, callback) =>
    onResize(nodes, signal, () => requestAnimationFrame(callback));

  // A legend that needs another line takes it from the plane.
  observe([legend], () => root.style.setProperty("--legend", `${legend.offsetHeight}px`));

  // A crowded side column gets smaller type before it gets a scroll bar.
  function shrink() {
    let size = parseFloat(getComputedStyle(side).fontSize);
    while (overflows(side) && size > SMALLEST_TYPE_PX) {
      size = Math.max(size * 0.96, SMALLEST_TYPE_PX);
      side.style.fontSize = `${size}px`;
    }
  }
  function refit() {
    side.style.fontSize = "";
    shrink();
  }
  observe([root], refit);
  observe(side.children, shrink);
  // Sizes are reported a frame late, and an opened answer would overflow for that frame.
  const opening = new MutationObserver(shrink);
  opening.observe(reveal, { attributeFilter: ["open"] });
  signal.addEventListener("abort", () => opening.disconnect());
  return (contents) => whenChanged(side, contents, refit);
}

/**
 * Width counts too: a formula cannot wrap, and its width depends on the machine's maths font.
 * @param {Element} node
 */
function overflows({ scrollWidth, clientWidth, scrollHeight, clientHeight }) {
  return scrollWidth > clientWidth || scrollHeight > clientHeight;
}
