// Draws whichever controls Python declares: a range, a choice, a switch or a button.

import { element, setAttributes, setText, whenChanged } from "./dom.js";

export class Controls {
  #node;
  #actions;
  #made = new Map();

  /** `actions` has set(change) and setGesture(moving). */
  constructor(node, actions) {
    this.#node = node;
    this.#actions = actions;
  }

  /** A control lives on while its key does, so a redraw never takes it from under the hand. */
  draw(declared, pending) {
    const nameOf = ({ key, kind }) => `${kind} ${key}`;
    whenChanged(this.#node, declared.map(nameOf), () => {
      const made = (control) =>
        this.#made.get(nameOf(control)) ?? MAKERS[control.kind](this.#actions);
      this.#made = new Map(declared.map((control) => [nameOf(control), made(control)]));
      const nodes = [...this.#made.values()].map(({ node }) => node);
      for (const child of [...this.#node.children]) if (!nodes.includes(child)) child.remove();
      nodes.forEach(
        (node, index) =>
          this.#node.children[index] === node ||
          this.#node.insertBefore(node, this.#node.children[index] ?? null),
      );
    });
    for (const declaration of declared) {
      const control = { ...declaration, value: pending[declaration.key] ?? declaration.value };
      const { node, update } = this.#made.get(nameOf(control));
      whenChanged(node, control, () => {
        setAttributes(node, { "data-key": control.key, title: control.help ?? "" });
        update(control);
      });
    }
  }
}

const MAKERS = { range, choice, switch: toggle, button };

function range({ set, setGesture }) {
  let control;
  const name = element("span", { className: "name" });
  const slider = element("input", { type: "range" });
  const typed = element("input", { type: "text", inputMode: "decimal", className: "value" });
  const special = element("input", { type: "checkbox" });
  const specialName = element("span");
  const specialLabel = element("label", { className: "special" }, special, specialName);
  let lastNumber = null;

  // A logarithmic slider's position is the index of a notch.
  const valueAt = (position) => control.notches?.[position] ?? position;
  function positionOf(value) {
    const distances = control.notches?.map((notch) => Math.abs(notch - value));
    return distances?.indexOf(Math.min(...distances)) ?? value;
  }

  slider.oninput = () => set({ [control.key]: valueAt(slider.valueAsNumber) });
  slider.onpointerdown = () => {
    setGesture(true);
    const released = new AbortController();
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => (released.abort(), setGesture(false)), {
        signal: released.signal,
      });
    }
  };
  typed.onchange = () => {
    const text = typed.value.trim().replace("−", "-");
    typed.value = shown(); // Python's answer brings the new value, or says what is wrong with it
    set({ [control.key]: text });
  };
  special.onchange = () =>
    set({ [control.key]: special.checked ? control.special.word : valueAt(slider.valueAsNumber) });
  const shown = () => String(control.value);

  function update(latest) {
    control = latest;
    const isSpecial = control.value === control.special?.word;
    if (!isSpecial && Number.isFinite(Number(control.value))) lastNumber = Number(control.value);
    lastNumber ??= Number(control.default) || Math.sqrt(control.low * control.high);
    setText(name, control.label);
    Object.assign(
      slider,
      control.notches
        ? { min: 0, max: control.notches.length - 1, step: 1 }
        : { min: control.low, max: control.high, step: control.step },
    );
    if (valueAt(slider.valueAsNumber) !== lastNumber) slider.value = positionOf(lastNumber);
    slider.classList.toggle("idle", isSpecial);
    setAttributes(slider, { "aria-label": control.label, "aria-valuetext": shown() });
    setAttributes(typed, { "aria-label": `${control.label}, typed` });
    typed.value = shown();
    specialLabel.hidden = !control.special;
    special.checked = isSpecial;
    setText(specialName, control.special?.label ?? "");
  }
  return {
    node: element("div", { className: "range" }, name, slider, typed, specialLabel),
    update,
  };
}

function choice({ set }) {
  const name = element("span", { className: "name" });
  const select = element("select");
  function update({ key, label, options, value }) {
    setText(name, label);
    whenChanged(select, options, () =>
      select.replaceChildren(...options.map(([word, text]) => new Option(text, word))),
    );
    setAttributes(select, { "aria-label": label });
    select.value = value;
    select.onchange = () => set({ [key]: select.value });
  }
  return { node: element("label", { className: "choice" }, name, select), update };
}

function toggle({ set }) {
  const name = element("span");
  const box = element("input", { type: "checkbox" });
  function update({ key, label, value }) {
    setText(name, label);
    box.checked = value;
    box.onchange = () => set({ [key]: box.checked });
  }
  return { node: element("label", { className: "switch" }, box, name), update };
}

function button({ set }) {
  const node = element("button", { type: "button" });
  function update({ label, change }) {
    setText(node, label);
    node.onclick = () => set(change);
  }
  return { node, update };
}
