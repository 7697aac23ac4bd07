// Small helpers that touch the page only where it has changed.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function svg(tag, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  return made;
}

export function setText(node, text) {
  if (node.textContent === text) return;
  // Changing a text node in place spares the browser from rebuilding its boxes.
  if (text && node.firstChild) node.firstChild.data = text;
  else node.textContent = text;
}

export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
}

export function setHidden(node, hidden) {
  node.toggleAttribute("hidden", Boolean(hidden));
}

const drawnFrom = new WeakMap();

/** Calls `draw` only if `data` differs from what this node was last drawn from. */
export function whenChanged(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  draw();
}

/** Gives a node as many children as there are items, and fills each one in. */
export function fill(node, items, make, update) {
  while (node.children.length > items.length) node.lastChild.remove();
  items.forEach((item, index) => update(node.children[index] ?? node.appendChild(make()), item));
}

export const afterPaint = (call) => requestAnimationFrame(() => setTimeout(call));

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** Each arrow key's direction on the screen. */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Calls `draw`. If that removes, hides or disables the focused control, `root` takes the focus. */
export function keepingFocus(root, draw) {
  const focused = root.contains(document.activeElement) && document.activeElement;
  draw();
  if (!focused || ![focused, document.body].includes(document.activeElement)) return;
  if (!focused.isConnected || focused.disabled || focused.closest("[hidden]"))
    root.focus({ preventScroll: true });
}
