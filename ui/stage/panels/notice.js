// The message beside the plane: a refusal, or a calm remark with an offer that one click takes up.

/** @import { Refs } from "../markup.js" */
/** @import { Offer, Reply } from "../messages.js" */
/** @import { Settings } from "../types.js" */
import { keepingFocus, setAttributes, setHidden, setText } from "../dom.js";

const LEAST_MS = 4000; // after this long, the next edit takes a refusal away

export class Notice {
  #refs;
  /** @type {Offer | null} */
  #offer = null;
  #since = 0;

  /** @param {Refs} refs @param {(change: Settings) => void} set */
  constructor(refs, set) {
    this.#refs = refs;
    refs.dismiss.onclick = () => this.show("");
    refs.offer.onclick = () => set(this.#offer?.change ?? {});
  }

  /** @param {string} text @param {Offer | null} offer */
  show(text, offer = null) {
    const { notice, noticeText, offer: button } = this.#refs;
    [this.#offer, this.#since] = [offer, performance.now()];
    setAttributes(notice, { role: offer ? "status" : "alert" });
    setText(noticeText, text);
    setText(button, offer?.label ?? "");
    keepingFocus(this.#refs.root, () => {
      setHidden(button, !offer);
      setHidden(notice, !text);
    });
  }

  afterEdit() {
    if (!this.#offer && performance.now() - this.#since > LEAST_MS) this.show("");
  }

  /**
   * An offer stands until its change is made, or until the points are replaced.
   * @param {Reply} reply
   */
  afterReply({ points, settings }) {
    if (!this.#offer || !settings) return;
    const made = Object.entries(this.#offer.change ?? {}).every(
      ([key, to]) => settings[key] === to,
    );
    if (made || points) this.show("");
  }
}
