// Which step shows. Python's reel names a step for each tick of about five seconds of playback.

import { clamp } from "./dom.js";

export const END = 1_000_000; // past every run's last step, so an edit at the end stays there
const PLAYBACK_MS = 5000;
const LONGEST_HITCH_MS = 100;

export class Playhead {
  wanted = END;
  playing = false;
  speed = 1;
  tick = 0;
  #reel = [0];
  #timer = 0;
  #onMove;

  constructor(onMove) {
    this.#onMove = onMove;
  }

  get last() {
    return this.#reel.at(-1);
  }

  get ticks() {
    return this.#reel.length - 1;
  }

  get step() {
    return Math.min(this.wanted, this.last);
  }

  /** A new run keeps the step, and as much of the time spent on that step as it can. */
  load(reel) {
    this.#reel = reel;
    const first = reel.findIndex((step) => step >= this.step);
    const final = Math.max(first, reel.lastIndexOf(this.step));
    this.tick = this.wanted === END ? this.ticks : clamp(this.tick, first, final + 0.999);
    if (this.playing && this.last === 0) this.seek(END);
  }

  /** The distinct steps that the next `seconds` of playback will show. */
  upcoming(seconds) {
    const from = Math.floor(this.tick);
    const count = Math.ceil((this.ticks * this.speed * seconds * 1000) / PLAYBACK_MS);
    return [...new Set(this.#reel.slice(from, from + count))];
  }

  seek(step) {
    this.#stop();
    this.wanted = step >= this.last && step > 0 ? END : Math.max(step, 0);
    this.tick = 0;
    this.load(this.#reel);
    this.#onMove();
  }

  scrub(tick) {
    this.#stop();
    this.#goTo(tick);
  }

  toggle() {
    if (this.playing) this.seek(this.step);
    else this.play();
  }

  play(from = this.step === this.last ? 0 : this.step) {
    if (from !== this.step || from === 0) this.seek(from);
    if (this.last === 0) return this.seek(END);
    this.playing = true;
    let before = null;
    const advance = (now) => {
      const elapsed = Math.min(now - (before ?? now), LONGEST_HITCH_MS);
      before = now;
      this.#timer = requestAnimationFrame(advance);
      this.#goTo(this.tick + (elapsed * this.speed * this.ticks) / PLAYBACK_MS);
    };
    cancelAnimationFrame(this.#timer);
    this.#timer = requestAnimationFrame(advance);
    this.#onMove();
  }

  #goTo(tick) {
    this.tick = Math.min(tick, this.ticks);
    const step = this.#reel[Math.floor(this.tick)];
    this.wanted = step === this.last ? END : step;
    if (this.tick === this.ticks) this.#stop();
    this.#onMove();
  }

  #stop() {
    cancelAnimationFrame(this.#timer);
    this.playing = false;
  }
}
