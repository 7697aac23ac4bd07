// The card that carries a lesson's words, and moves between its beats.

import { FREE_PLAY, turned } from "./course.js";
import { setHidden, setText, whenChanged } from "./dom.js";

export class LessonCard {
  #stage;
  #card = null;
  #ownTools = null; // those in hand when the lesson began

  constructor(stage) {
    const { refs, editor } = (this.#stage = stage);
    refs.previousBeat.onclick = () => this.turn(-1);
    refs.nextBeat.onclick = refs.nextLesson.onclick = () => this.turn(1);
    refs.leave.onclick = () => this.#goTo(FREE_PLAY);
    refs.reset.onclick = () => editor.resetBeat();
    // Once one of these has turned the page, Enter turns it again and Space plays the new beat.
    for (const button of [refs.previousBeat, refs.nextBeat, refs.nextLesson]) {
      button.addEventListener("click", () => button.classList.add("yields-space"));
      button.addEventListener("blur", () => button.classList.remove("yields-space"));
    }
  }

  /** Goes on into the next or the previous lesson, so that a clicker never stops. */
  turn(by) {
    const place = this.#card && turned(this.#card.course, this.#stage.editor.destination, by);
    if (place) this.#goTo(place);
  }

  toggleAnswer() {
    this.#stage.refs.reveal.open = !this.#stage.refs.reveal.open;
  }

  #goTo(place) {
    const { root, editor } = this.#stage;
    // Leaving a value box enters its text, which belongs to the beat that it was typed in.
    if (document.activeElement.matches("input")) root.focus({ preventScroll: true });
    editor.set(place);
  }

  draw(card) {
    const { refs, root } = this.#stage;
    this.#card = card;
    setHidden(refs.reset, !card?.edited);
    whenChanged(refs.lesson, card && [card.name, card.beat], () => {
      setHidden(refs.lesson, !card);
      root.classList.toggle("teaching", Boolean(card));
      this.#handOverTools(card?.tools);
      if (!card) return;
      setText(refs.course, `${card.title} · ${card.beat} of ${card.beats}`);
      // HTML that Python made from the lesson's own file.
      for (const [part, html] of Object.entries(card.words)) refs[part].innerHTML = html;
      refs.reveal.open = false;
      this.#drawButtons(card);
      this.#stage.announce(`${refs.title.textContent}. Beat ${card.beat} of ${card.beats}.`);
    });
  }

  #handOverTools(wanted) {
    const { tools } = this.#stage;
    const own = this.#ownTools ?? { tool: tools.tool, label: tools.label };
    this.#ownTools = wanted ? own : null;
    tools.choose(wanted ?? own);
  }

  #drawButtons({ name, beat, beats, course }) {
    const { previousBeat, nextBeat, nextLesson } = this.#stage.refs;
    const goingOn = [nextBeat, nextLesson].includes(document.activeElement);
    const place = { lesson: name, beat };
    previousBeat.disabled = !turned(course, place, -1);
    nextBeat.disabled = beat === beats;
    setHidden(nextLesson, beat < beats || !turned(course, place, 1));
    if (!goingOn) return;
    const onward = nextBeat.disabled ? nextLesson : nextBeat;
    onward.focus({ preventScroll: true });
    onward.classList.toggle("yields-space", onward === document.activeElement);
  }
}
