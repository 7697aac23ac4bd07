// The card that carries a lesson's words, and moves between its beats.

import { setHidden, setText, whenChanged } from "./dom.js";
import { NO_LESSON } from "./editor.js";

export class LessonCard {
  #stage;
  #card = null;

  constructor(stage) {
    const { refs, editor } = (this.#stage = stage);
    refs.previousBeat.onclick = () => this.turn(-1);
    refs.nextBeat.onclick = () => this.turn(1);
    refs.nextLesson.onclick = () => editor.set({ lesson: this.#card.following });
    refs.leave.onclick = () => editor.set({ lesson: NO_LESSON });
  }

  turn(by) {
    const { editor } = this.#stage;
    const beat = (editor.pending.beat ?? this.#card?.beat) + by;
    if (beat >= 1 && beat <= this.#card.beats) editor.set({ beat });
  }

  toggleAnswer() {
    this.#stage.refs.reveal.open = !this.#stage.refs.reveal.open;
  }

  draw(card) {
    const { refs, root } = this.#stage;
    this.#card = card;
    whenChanged(refs.lesson, card, () => {
      setHidden(refs.lesson, !card);
      root.classList.toggle("teaching", Boolean(card));
      if (!card) return;
      setText(refs.course, `${card.title} · ${card.beat} of ${card.beats}`);
      // HTML that Python made from the lesson's own file.
      for (const [part, html] of Object.entries(card.words)) refs[part].innerHTML = html;
      refs.reveal.open = false;
      this.#stage.tools.choose({ tool: "place" });
      refs.previousBeat.disabled = card.beat === 1;
      refs.nextBeat.disabled = card.beat === card.beats;
      setHidden(refs.nextLesson, card.beat < card.beats || !card.following);
      this.#stage.announce(`${refs.title.textContent}. Beat ${card.beat} of ${card.beats}.`);
    });
  }
}
