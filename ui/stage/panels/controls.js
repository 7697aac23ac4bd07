// Draws whichever controls Python declares: a range, a choice, a switch, a button or numbers.

/** @import { ButtonControl, ChoiceControl, Control, RangeControl, SwitchControl } from "../messages.js" */
/** @import { Settings } from "../types.js" */
import { element, setAttributes, setText, whenChanged } from "../dom.js";
import { numbers } from "./numbers.js";

/**
 * @typedef {object} Needs
 * @property {(change: Settings) => void} set
 * @property {(moving: boolean) => void} setGesture
 * @property {AbortSignal} signal
 */
/** @typedef {{ node: HTMLElement, update(control: Control): void }} Widget */

export class Controls {
  #node;
  #needs;
  /** @type {Map<string, Widget>} */
  #made = new Map();

  /** @param {HTMLElement} node @param {Needs} needs */
  constructor(node, needs) {
    this.#node = node;
    this.#needs = needs;
  }

  /**
   * A widget is kept while its key is declared, so that a redraw never interrupts a drag.
   * @param {Control[]} declared @param {Settings} pending
   */
  draw(declared, pending) {
    /** @param {Control} control */
    const nameOf = ({ key, kind }) => `${kind} ${key}`;
    whenChanged(this.#node, declared.map(nameOf), () => {
      /** @param {Control} control */
      const made = (control) =>
        this.#made.get(nameOf(control)) ?? MAKERS[control.kind](this.#needs);
      this.#made = new Map(declared.map((control) => [nameOf(control), made(control)]));
      const nodes = [...this.#made.values()].map(({ node }) => node);
      for (const child of [...this.#node.children])
        if (!nodes.some((node) => node === child)) child.remove();
      nodes.forEach(
        (node, index) =>
          this.#node.children[index] === node ||
          this.#node.insertBefore(node, this.#node.children[index] ?? null),
      );
    });
    for (const declaration of declared) {
      const control = {
        ...declaration,
        ...(declaration.key in pending && { value: pending[declaration.key] }),
      };
      const { node, update } = /** @type {Widget} */ (this.#made.get(nameOf(control)));
      whenChanged(node, control, () => {
        setAttributes(node, {
          "data-key": control.key,
          title: "help" in control ? control.help : "",
        });
        update(control);
      });
    }
  }
}

/** @type {Record<Control["kind"], (needs: Needs) => Widget>} */
const MAKERS = { range, choice, switch: toggle, button, numbers };

/** @param {Needs} needs */
function range({ set, setGesture, signal }) {
  /** @type {RangeControl} */
  let control;
  const name = element("span", { className: "name" });
  const slider = element("input", { type: "range" });
  const typed = element("input", { type: "text", inputMode: "decimal", className: "value" });
  const special = element("input", { type: "checkbox" });
  const specialName = element("span");
  const specialLabel = element("label", { className: "special" }, special, specialName);
  /** @type {number | undefined} */
  let lastNumber;

  /**
   * A logarithmic slider's position is the index of a notch.
   * @param {number} position
   */
  const valueAt = (position) => control.notches?.[position] ?? position;
  /** @param {number} value */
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
        signal: AbortSignal.any([released.signal, signal]),
      });
    }
  };
  typed.onchange = () => {
    const text = typed.value.trim().replace("−", "-");
    typed.value = shown(); // Python's answer brings the new value, or says what is wrong with it
    set({ [control.key]: text });
  };
  special.onchange = () =>
    set({ [control.key]: special.checked ? control.special?.word : valueAt(slider.valueAsNumber) });
  const shown = () => String(control.value);

  /** @param {RangeControl} latest */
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
    if (valueAt(slider.valueAsNumber) !== lastNumber) slider.valueAsNumber = positionOf(lastNumber);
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

/** @param {Needs} needs */
function choice({ set }) {
  const name = element("span", { className: "name" });
  const select = element("select");
  /** @param {ChoiceControl} control */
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

/** @param {Needs} needs */
function toggle({ set }) {
  const name = element("span");
  const box = element("input", { type: "checkbox" });
  /** @param {SwitchControl} control */
  function update({ key, label, value }) {
    setText(name, label);
    box.checked = value;
    box.onchange = () => set({ [key]: box.checked });
  }
  return { node: element("label", { className: "switch" }, box, name), update };
}

/** @param {Needs} needs */
function button({ set }) {
  const node = element("button", { type: "button" });
  /** @param {ButtonControl} control */
  function update({ label, change }) {
    setText(node, label);
    node.onclick = () => set(change);
  }
  return { node, update };
}
