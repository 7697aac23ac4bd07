// Small helpers that touch the page only where it has changed.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Attributes} attributes */
export function svg(tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  return made;
}

/** @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent === text) return;
  // Changing a text node in place spares the browser from rebuilding its boxes.
  if (text && node.firstChild) node.firstChild.nodeValue = text;
  else node.textContent = text;
}

/** @param {Element} node @param {Attributes} attributes */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
}

/** @param {Element} node @param {boolean} hidden */
export function setHidden(node, hidden) {
  node.toggleAttribute("hidden", hidden);
}

/** @param {HTMLElement} node @param {number[]} spot */
export function moveTo(node, [left, top]) {
  node.style.transform = `translate(${left}px, ${top}px)`;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Calls `draw` only if `data` differs from what this node was last drawn from.
 * @param {Element} node @param {unknown} data @param {() => void} draw
 */
export function whenChanged(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  draw();
}

/**
 * Gives a node as many children as there are items, and updates each from its item.
 * @template Item
 * @template {Element} Child
 * @param {Element} node @param {Item[]} items
 * @param {() => Child} make @param {(child: Child, item: Item) => void} update
 */
export function syncChildren(node, items, make, update) {
  while (node.children.length > items.length) node.lastChild?.remove();
  items.forEach((item, index) =>
    update(/** @type {Child} */ (node.children[index] ?? node.appendChild(make())), item),
  );
}

/** @param {() => void} call */
export const afterPaint = (call) => requestAnimationFrame(() => setTimeout(call));

/**
 * Watches the nodes' sizes until `signal` aborts.
 * @param {Iterable<Element>} nodes @param {AbortSignal} signal
 * @param {ResizeObserverCallback} callback
 */
export function onResize(nodes, signal, callback) {
  const observer = new ResizeObserver(callback);
  for (const node of nodes) observer.observe(node);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** @param {Event} event */
export const targetOf = (event) => /** @type {Element} */ (event.target);

/** @param {HTMLElement} node */
export const focus = (node) => node.focus({ preventScroll: true });

/** @type {Record<string, number[]>} Each arrow key's direction on the screen. */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * Calls `draw`. If that removes, hides or disables the focused control, `root` takes the focus.
 * @param {HTMLElement} root @param {() => void} draw
 */
export function keepingFocus(root, draw) {
  const focused = root.contains(document.activeElement) && document.activeElement;
  draw();
  if (!focused || ![focused, document.body].some((node) => node === document.activeElement)) return;
  if (!focused.isConnected || focused.matches(":disabled") || focused.closest("[hidden]"))
    focus(root);
}
