// Keeps the stage within the window. The style sheet does nearly all of it; these measurements are
// the ones that it cannot make. They run when a size changes, never for a frame of playback.

/** @import { Refs } from "../markup.js" */
import { onResize, whenChanged } from "../dom.js";

const SMALLEST_TYPE_PX = 12.5;
const SMALLEST_SHEET_TYPE_PX = 11;
const MOST_FOLDS = 4;

/**
 * Returns a function to call with a summary of what the side holds, whenever that may differ.
 * @param {Refs} refs @param {AbortSignal} signal
 * @returns {(contents: unknown) => void}
 */
export function fitToWindow(refs, signal) {
  const {
    root,
    main,
    centre,
    legend,
    reveal,
    side,
    statusBox,
    inputs,
    working,
    sheet,
    lines,
    table,
  } = refs;
  /** @type {(nodes: Iterable<Element>, callback: () => void) => void} */
  const observe = (nodes, callback) =>
    onResize(nodes, signal, () => requestAnimationFrame(callback));

  // A bar or a legend that needs another line takes it from the plane.
  function measureBars() {
    const bars = [...main.children].filter((child) => child !== centre);
    if (centre.contains(legend)) bars.push(legend);
    const height = bars.reduce((sum, bar) => sum + bar.getBoundingClientRect().height, 0);
    main.style.setProperty("--bars", `${Math.ceil(main.offsetTop + height)}px`);
  }
  observe([root, refs.head, legend, inputs, ...main.children], measureBars);

  // Where the plane is held back by the width, the controls fill the room under it.
  function placeInputs() {
    const below = getComputedStyle(main).getPropertyValue("--inputs-below") === "1";
    if (below === main.contains(inputs)) return;
    if (below) main.append(inputs);
    else statusBox.after(inputs);
  }

  function shrink() {
    // Each part gets smaller type before it gets a scroll bar.
    shrinkType(side, SMALLEST_TYPE_PX, () => isTooWide(side) || isTooTall(side));
    shrinkType(lines, SMALLEST_SHEET_TYPE_PX, () => isTooWide(lines) || isTooTall(working));
    shrinkType(side, SMALLEST_TYPE_PX, () => isTooTall(working));
    shrinkType(table, SMALLEST_SHEET_TYPE_PX, () => isTooWide(sheet));
    // A status that has outgrown its box keeps the room, so the column moves once at most.
    const { height, fontSize } = getComputedStyle(statusBox);
    const ems = Math.floor((100 * parseFloat(height)) / parseFloat(fontSize)) / 100;
    statusBox.style.setProperty("--tallest", `${ems}em`);
    // A table that is still too wide folds each row onto further lines.
    const columns = table.rows[0]?.cells.length ?? 0;
    for (let folds = 2; folds <= MOST_FOLDS && isTooWide(sheet); folds++) {
      table.classList.add("folded");
      table.style.setProperty("--folds", String(folds));
      table.style.setProperty("--across", String(Math.ceil((columns - 1) / folds)));
    }
  }
  function refit() {
    placeInputs();
    for (const node of [side, statusBox, lines, table]) node.removeAttribute("style");
    table.classList.remove("folded");
    shrink();
  }
  observe([root], refit);
  observe([...side.children, working, lines, table], shrink);
  // Sizes are reported a frame late, and an opened answer would overflow for that frame.
  const opening = new MutationObserver(shrink);
  opening.observe(reveal, { attributeFilter: ["open"] });
  signal.addEventListener("abort", () => opening.disconnect());
  refs.swap.addEventListener("click", () => requestAnimationFrame(refit));
  return (contents) => whenChanged(side, contents, refit);
}

/** @param {HTMLElement} node @param {number} smallest @param {() => boolean} isCramped */
function shrinkType(node, smallest, isCramped) {
  let size = parseFloat(getComputedStyle(node).fontSize);
  while (size > smallest && isCramped()) {
    size = Math.max(size * 0.96, smallest);
    node.style.fontSize = `${size}px`;
  }
}

/**
 * A formula cannot wrap, and its width depends on the machine's maths font.
 * @param {Element} node
 */
const isTooWide = (node) => node.scrollWidth > node.clientWidth;

/** @param {Element} node */
const isTooTall = (node) => node.scrollHeight > node.clientHeight;
