// Which position shows: a real step, or the exact optimum after the last of them. Python's timeline
// names a position for each tick of about five seconds of playback. Only playback shows those that
// lie between two steps.

/** @import { Run } from "../messages.js" */
import { END, EXACT, PLAYBACK_SECONDS, TICKS } from "../messages.js";
import { clamp } from "../numbers.js";

/** @typedef {Pick<Window, "requestAnimationFrame" | "cancelAnimationFrame">} Clock */

const TICKS_A_MS = TICKS / (1000 * PLAYBACK_SECONDS);
const LONGEST_FRAME_MS = 100; // a longer stall delays playback, and skips nothing

export class Playhead {
  /** @type {number} A step, or END or EXACT, which keep their meaning when the run changes. */
  wanted = END;
  playing = false;
  speed = 1;
  tick = 0;
  #timeline = [0];
  #end = 0;
  #timer = 0;
  #onMove;
  #clock;

  /** @param {() => void} onMove @param {Clock} clock */
  constructor(onMove, clock) {
    this.#clock = clock;
    this.#onMove = onMove;
  }

  get last() {
    return this.#timeline[this.ticks];
  }

  get ticks() {
    return this.#timeline.length - 1;
  }

  get step() {
    if (this.wanted === EXACT) return this.last;
    return this.wanted > this.last ? this.#end : this.wanted;
  }

  /** The step, plus how far playback has glided towards the next. */
  get position() {
    const due = this.#timeline[Math.floor(this.tick)];
    return this.playing && Math.floor(due) === this.step ? due : this.step;
  }

  /**
   * A new run keeps the step, and as much of the time spent on that step as it can.
   * @param {Pick<Run, "timeline" | "end">} run
   */
  load({ timeline, end }) {
    [this.#timeline, this.#end] = [timeline, end];
    this.#placeTick();
    if (this.playing && this.last === 0) this.seek(END);
  }

  /**
   * The distinct positions that the next `seconds` of playback will show.
   * @param {number} seconds
   */
  upcoming(seconds) {
    const from = Math.floor(this.tick);
    const count = Math.min(Math.ceil(this.speed * seconds * 1000 * TICKS_A_MS), TICKS);
    return [...new Set(this.#timeline.slice(from, from + count))];
  }

  /** @param {number} step */
  seek(step) {
    this.stop();
    this.wanted = this.#named(step >= END ? step : clamp(step, 0, this.last));
    this.tick = 0;
    this.#placeTick();
    this.#onMove();
  }

  /** @param {number} tick */
  scrub(tick) {
    this.stop();
    this.#goTo(tick);
  }

  toggle() {
    if (this.playing) this.seek(this.step);
    else this.play();
  }

  play(from = this.step >= this.#end ? 0 : this.step) {
    if (from !== this.step || from === 0) this.seek(from);
    if (this.last === 0) return this.seek(END);
    this.playing = true;
    /** @type {number | null} */
    let before = null;
    /** @param {number} now */
    const advance = (now) => {
      const elapsed = Math.min(now - (before ?? now), LONGEST_FRAME_MS);
      before = now;
      const final = this.#timeline.lastIndexOf(this.#end);
      const tick = Math.min(this.tick + elapsed * this.speed * TICKS_A_MS, final);
      if (tick === final) this.stop();
      else this.#timer = this.#clock.requestAnimationFrame(advance);
      this.#goTo(tick);
    };
    this.#clock.cancelAnimationFrame(this.#timer);
    this.#timer = this.#clock.requestAnimationFrame(advance);
    this.#onMove();
  }

  /**
   * END or EXACT, if the position is one of those in this run.
   * @param {number} position
   */
  #named(position) {
    if (position === 0) return 0;
    return position === this.#end ? END : position === this.last ? EXACT : position;
  }

  #placeTick() {
    const first = this.#timeline.findIndex((step) => step >= this.step);
    const final = Math.max(
      first,
      this.#timeline.findLastIndex((it) => it < this.step + 1),
    );
    this.tick = this.wanted >= END ? final : clamp(this.tick, first, final + 0.999);
  }

  /** @param {number} tick */
  #goTo(tick) {
    this.tick = Math.min(tick, this.ticks);
    this.wanted = this.#named(Math.floor(this.#timeline[Math.floor(this.tick)]));
    this.#onMove();
  }

  stop() {
    this.#clock.cancelAnimationFrame(this.#timer);
    this.playing = false;
  }
}
