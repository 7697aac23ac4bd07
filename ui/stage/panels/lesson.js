// The card that carries a lesson's words, and moves between its beats.

/** @import { Refs } from "../markup.js" */
/** @import { Editor } from "../state/editor.js" */
/** @import { Tools } from "../input/tools.js" */
/** @import { BeatTools, LessonCard as Card } from "../messages.js" */
/** @import { Place } from "../types.js" */
import { focus, setHidden, setText, whenChanged } from "../dom.js";
import { FREE_PLAY, placeAfter } from "../state/course.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {Editor} editor
 * @property {Tools} tools
 * @property {(text: string) => void} announce
 */

export class LessonCard {
  #needs;
  /** @type {Card | null} */
  #card = null;
  /** @type {BeatTools | null} */
  #ownTools = null; // those chosen when the lesson began

  /** @param {Needs} needs */
  constructor(needs) {
    const { refs, editor } = (this.#needs = needs);
    refs.previousBeat.onclick = () => this.turn(-1);
    refs.nextBeat.onclick = refs.nextLesson.onclick = () => this.turn(1);
    refs.leave.onclick = () => this.goTo(FREE_PLAY);
    refs.reset.onclick = () => editor.resetBeat();
    // Once one of these has turned the page, Enter turns it again and Space plays the new beat.
    for (const button of [refs.previousBeat, refs.nextBeat, refs.nextLesson]) {
      button.addEventListener("click", () => button.classList.add("yields-space"));
      button.addEventListener("blur", () => button.classList.remove("yields-space"));
    }
  }

  /**
   * Goes on into the next or the previous lesson, so that PageDown alone runs the whole course.
   * @param {number} by
   */
  turn(by) {
    const place = this.#card && placeAfter(this.#card.course, this.#needs.editor.destination, by);
    if (place) this.goTo(place);
  }

  get isOpen() {
    return this.#card !== null;
  }

  toggleAnswer() {
    this.#needs.refs.reveal.open = !this.#needs.refs.reveal.open;
  }

  /** @param {Place} place */
  goTo(place) {
    const { refs, editor } = this.#needs;
    // Leaving a value box enters its text, which belongs to the beat that it was typed in.
    if (document.activeElement?.matches("input")) focus(refs.root);
    editor.set(place);
  }

  /** @param {Card | null} card */
  draw(card) {
    const { refs } = this.#needs;
    this.#card = card;
    setHidden(refs.reset, !card?.edited);
    whenChanged(refs.lesson, card && [card.name, card.beat], () => {
      setHidden(refs.lesson, !card);
      refs.root.classList.toggle("teaching", Boolean(card));
      this.#handOverTools(card?.tools);
      if (!card) return;
      setText(refs.course, `${card.title} · ${card.beat} of ${card.beats}`);
      // HTML that Python made from the lesson's own file.
      for (const part of /** @type {const} */ (["title", "text", "task", "answer"]))
        refs[part].innerHTML = card.words[part];
      refs.reveal.open = false;
      this.#drawButtons(card);
      this.#needs.announce(`${refs.title.textContent}. Beat ${card.beat} of ${card.beats}.`);
    });
  }

  /** @param {BeatTools} [wanted] */
  #handOverTools(wanted) {
    const { tools } = this.#needs;
    const own = this.#ownTools ?? { tool: tools.tool, label: tools.label };
    this.#ownTools = wanted ? own : null;
    tools.choose(wanted ?? own);
  }

  /** @param {Card} card */
  #drawButtons({ name, beat, beats, course }) {
    const { previousBeat, nextBeat, nextLesson } = this.#needs.refs;
    const goingOn = [nextBeat, nextLesson].some((button) => button === document.activeElement);
    const place = { lesson: name, beat };
    previousBeat.disabled = !placeAfter(course, place, -1);
    nextBeat.disabled = beat === beats;
    setHidden(nextLesson, beat < beats || !placeAfter(course, place, 1));
    if (!goingOn) return;
    const onward = nextBeat.disabled ? nextLesson : nextBeat;
    focus(onward);
    onward.classList.toggle("yields-space", onward === document.activeElement);
  }
}
