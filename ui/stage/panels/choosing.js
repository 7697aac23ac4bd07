// A view in which settings are chosen: picking its options, its progress, its offer and its folds.

/** @import { Refs } from "../markup.js" */
/** @import { Option, View } from "../messages.js" */
/** @import { Settings } from "../types.js" */
/** @import { Figure } from "../drawing/figure.js" */
import { ARROWS, element, setAttributes, setHidden, setText, syncChildren } from "../dom.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {(change: Settings) => void} set
 * @property {(text: string) => void} announce
 * @property {() => void} update
 */

export class Choosing {
  #needs;
  #figure;
  /** @type {View | null} */
  #view = null;
  /** @type {Option | undefined} The last one picked, until Python has answered. */
  #picked;
  /** @type {number | null} The fold under the pointer or the focus. */
  #fold = null;
  #progress = element("progress", { ariaLabel: "Fits done" });
  #offer = element("button", { type: "button" });
  #foldsLabel = element("span");
  #buttons = element("div");
  #folds = element("div", { className: "folds" }, this.#foldsLabel, this.#buttons);
  #bar = element("div", { className: "choosing" }, this.#folds, this.#progress, this.#offer);

  /** @param {Needs} needs @param {Figure} figure */
  constructor(needs, figure) {
    this.#needs = needs;
    this.#figure = figure;
    needs.refs.view.append(this.#bar);
    this.#offer.onclick = () => needs.set(this.#view?.offer?.change ?? {});
  }

  /** The ids of the points that the fold being pointed at holds out. */
  get heldOut() {
    return (this.#fold === null ? null : this.#view?.folds?.[this.#fold]?.ids) ?? null;
  }

  /** A press picks an option, and a drag picks each that it crosses. @param {PointerEvent} press */
  pickFrom(press) {
    if (press.button) return;
    const { viewFrame } = this.#needs.refs;
    /** @type {string | undefined} */
    let last;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const option = this.#optionAt(this.#figure.sharesOf(event));
      if (!option || String(option.box) === last) return;
      last = String(option.box);
      this.#pick(option);
    };
    viewFrame.setPointerCapture(press.pointerId);
    viewFrame.onlostpointercapture = () => (viewFrame.onpointermove = viewFrame.onpointerup = null);
    viewFrame.onpointermove = viewFrame.onpointerup = follow;
    if (press.pointerType !== "touch") follow(press); // a finger may only be starting to scroll
  }

  /** An arrow picks the neighbour of the chosen option. @param {string} key */
  step(key) {
    const options = this.#view?.options ?? [];
    const from = this.#picked ?? options.find(({ chosen }) => chosen);
    const [left, top, width, height] = from?.box ?? [];
    const [across, down] = ARROWS[key];
    const beside = [left + (0.5 + across) * width, top + (0.5 + down) * height];
    const option = from ? this.#optionAt(beside) : options[0];
    if (!option) return;
    this.#pick(option);
    this.#needs.announce(option.label);
  }

  /** @param {number[] | null} shares */
  #optionAt(shares) {
    /** @param {Option} option */
    const holds = ({ box }) => shares?.every((at, k) => at >= box[k] && at <= box[k] + box[k + 2]);
    return this.#view?.options?.find(holds);
  }

  /** @param {Option} option */
  #pick(option) {
    this.#picked = option;
    this.#needs.set(option.change);
  }

  /** @param {number | null} fold */
  #pointAt(fold) {
    this.#fold = fold;
    this.#needs.update();
  }

  /** @param {View | null} view */
  draw(view) {
    const { progress = 1, offer, folds = [], foldsLabel = "", options = [] } = view ?? {};
    const answered = options.some((it) => it.chosen && `${it.box}` === `${this.#picked?.box}`);
    if (answered || document.activeElement !== this.#needs.refs.viewFrame) this.#picked = undefined;
    if (!folds.length) this.#fold = null;
    this.#view = view;
    setAttributes(this.#needs.refs.view, { "data-progress": progress });
    setHidden(this.#bar, !folds.length && progress === 1);
    setHidden(this.#progress, progress === 1);
    this.#progress.value = progress;
    setHidden(this.#offer, !offer);
    setText(this.#offer, offer?.label ?? "");
    setText(this.#foldsLabel, foldsLabel);
    syncChildren(
      this.#buttons,
      folds.map(({ label }, fold) => ({ label, fold })),
      () => element("button", { type: "button" }),
      (button, { label, fold }) => {
        setText(button, label);
        button.ariaLabel = button.title = `Fold ${fold + 1}: ${label} right`;
        button.onpointerenter = button.onfocus = button.onclick = () => this.#pointAt(fold);
        button.onpointerleave = button.onblur = () => this.#pointAt(null);
      },
    );
  }
}
