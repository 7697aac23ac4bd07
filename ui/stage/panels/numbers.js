// A control that is a row of typed numbers: a probe's coordinates, or the axes' ranges.

/** @import { NumbersControl } from "../messages.js" */
/** @import { Settings } from "../types.js" */
import { element, focus, setAttributes, setText, syncChildren } from "../dom.js";

/**
 * The numbers mean something only together, so they are sent on Enter or on leaving the row.
 * @param {{ set: (change: Settings) => void }} needs
 */
export function numbers({ set }) {
  /** @type {NumbersControl} */
  let control;
  let typing = false;
  const name = element("span", { className: "name" });
  const row = element("span", { className: "boxes" });
  const clear = element("button", { type: "button", className: "quiet clear" }, "×");
  const node = element("div", { className: "numbers", role: "group" }, name, row, clear);
  const boxes = () => [...row.querySelectorAll("input")];
  const blanks = () => boxes().filter(({ value }) => !value.trim());

  /** @param {string[]} texts */
  function send(texts) {
    typing = false;
    update(control); // Python's answer brings the new values, or says what is wrong with them
    set({ [control.key]: texts });
  }
  function enter() {
    if (!typing) return;
    if (blanks().length === boxes().length) send([]);
    else if (!blanks().length) send(boxes().map(({ value }) => value.trim()));
  }
  row.oninput = () => (typing = true);
  row.onkeydown = ({ key }) => {
    if (key !== "Enter") return;
    enter();
    if (typing) focus(blanks()[0]);
  };
  node.addEventListener("focusout", ({ relatedTarget }) => {
    if (!node.contains(/** @type {Node | null} */ (relatedTarget))) enter();
  });
  clear.onclick = () => send([]);

  /** @param {NumbersControl} latest */
  function update(latest) {
    // Half-typed numbers stay until they are outdated, as by a zoom or by other points.
    const moved = String(latest.value) !== String(control?.value);
    const renamed = String(latest.boxes) !== String(control?.boxes);
    if (renamed || (moved && !node.contains(document.activeElement))) typing = false;
    control = latest;
    setText(name, control.label);
    setAttributes(node, { "aria-label": control.label });
    setAttributes(clear, { "aria-label": `Clear “${control.label}”` });
    clear.disabled = !control.value.length;
    syncChildren(
      row,
      [...control.boxes.entries()],
      () => element("input", { type: "text", enterKeyHint: "done", autocomplete: "off" }),
      (box, [index, label]) => {
        const placeholder = control.placeholders[index];
        setAttributes(box, {
          "aria-label": `${control.label}: ${label}`,
          title: label,
          placeholder,
        });
        if (!typing) box.value = String(control.value[index] ?? "");
      },
    );
  }
  return { node, update };
}
