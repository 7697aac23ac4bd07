// What a press, a move and a release do to the points. The pointer and the keyboard both drive it.

import { isCrowd } from "./plane.js";

const SLIP = 4; // pixels that a click may wander and still be a click
const FINGER_SLIP = 10;
const FINGER_RADIUS = 14;
const SAME_SPOT = 1.5;
const BRUSH_RADIUS = 0.06; // of the plane's side
const BRUSH_EVERY_MS = 45;

const BY_FINGER = matchMedia("(pointer: coarse)").matches;
const PRESS = BY_FINGER ? "Tap" : "Click";

export const HINTS = {
  place: BY_FINGER
    ? "Tap to add a point. Tap one to read it, or drag it."
    : "Click to add a point, Shift-click for the other class. Drag to move one.",
  brush: "Hold and sweep to spray points. Shift sprays the other class.",
  erase: `${PRESS} or sweep over points to erase them.`,
  measure: `${PRESS} a point to measure its distance to the line.`,
  line: "Drag the line to shift it, or a grip to turn it.",
};

export class Tools {
  tool = "place";
  label = 1;
  heldId = null;
  #newestId = null;
  #stage;

  constructor(stage) {
    this.#stage = stage;
  }

  get ready() {
    const { editor, plane } = this.#stage;
    return editor.state !== null && plane.fits(editor.points);
  }

  choose(choice) {
    // Choosing a class means that the person wants to add points.
    const adding = "label" in choice && this.tool !== "brush" ? { tool: "place" } : {};
    Object.assign(this, adding, choice);
    this.#stage.update();
  }

  pointNear(spot, reach) {
    return this.#stage.plane.near(this.#stage.editor.points, spot, reach)[0] ?? null;
  }

  /**
   * Starts a stroke, and returns its { holds, move(spot), release({ cancelled }) }. One that `holds`
   * nothing may turn out to be a scroll. `repeat` is true for the second press of a double click.
   */
  press(spot, { other = false, reach, tool = this.tool, touch = false, repeat = false }) {
    const label = other ? 1 - this.label : this.label;
    const strokes = {
      place: () => this.#steer(spot, reach) ?? this.#place(spot, { label, reach, touch, repeat }),
      brush: () => this.#brush(spot, label),
      erase: () => this.#erase(spot, reach),
      measure: () => this.#steer(spot, reach) ?? this.#measure(spot, reach),
    };
    const { move, click, end } = strokes[tool]();
    let moved = false;
    return {
      holds: Boolean(move),
      move: (to) => {
        moved ||= Math.hypot(to[0] - spot[0], to[1] - spot[1]) > (touch ? FINGER_SLIP : SLIP);
        if (!moved || !move) return;
        this.#stage.setGesture(true);
        move(to);
      },
      release: ({ cancelled = false } = {}) => {
        if (!moved && !cancelled) click?.();
        end?.();
        this.drop();
      },
    };
  }

  drop() {
    this.heldId = null;
    this.#stage.setGesture(false);
  }

  /** Picks a point up without the jump that centring it under the pointer would make. */
  carry(id, spot) {
    const { editor, plane } = this.#stage;
    const centre = plane.spotOfPoint(editor.points, editor.points.ids.indexOf(id));
    return (to) => {
      this.heldId = id;
      editor.move(id, plane.toData([0, 1].map((axis) => to[axis] + centre[axis] - spot[axis])));
    };
  }

  #add(spots, label) {
    const { editor, plane, conversation } = this.#stage;
    const { limit } = conversation.show;
    if (editor.points.y.length + spots.length <= limit)
      return editor.add(
        spots.map((spot) => plane.toData(spot)),
        label,
      );
    this.#stage.notify(`The plane is full: the limit is ${limit.toLocaleString("en")} points.`);
    return null;
  }

  #place(spot, { label, reach, touch, repeat }) {
    const { editor, conversation } = this.#stage;
    const near = this.pointNear(spot, reach);
    const add = () => {
      editor.checkpoint();
      return (this.#newestId = this.#add([spot], label));
    };
    if (near === null && !touch && !repeat) {
      const id = add();
      return id === null ? {} : { move: this.carry(id, spot) };
    }
    // This press may be the start of a drag or a scroll, so only its release can add.
    const onPoint = touch ? this.pointNear(spot, FINGER_RADIUS) !== null : this.#hits(spot, near);
    const click = () => (onPoint || repeat ? conversation.pointAt(near) : add());
    return { ...this.#grab(near, spot), click };
  }

  /** Is a click here meant for the nearest point? In a crowd, no click could miss them all. */
  #hits(spot, nearest) {
    const { editor, plane } = this.#stage;
    if (isCrowd(editor.points)) return false;
    // Clicks may lay a close trail, each beside the one before.
    const radius = nearest === this.#newestId ? SAME_SPOT : plane.pointRadius + 1;
    return this.pointNear(spot, radius) !== null;
  }

  #grab(id, spot) {
    if (id === null) return null;
    const carry = this.carry(id, spot);
    const move = (to) => {
      if (this.heldId === null) this.#stage.editor.checkpoint();
      carry(to);
    };
    return { move };
  }

  #brush(start, label) {
    const { editor, plane } = this.#stage;
    let centre = start;
    const spray = () => {
      const spots = [0, 1].map(() => {
        const radius = BRUSH_RADIUS * plane.side * Math.sqrt(Math.random());
        const angle = 2 * Math.PI * Math.random();
        return [centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle)];
      });
      const inside = spots.filter((spot) =>
        spot.every((pixels) => pixels >= 0 && pixels <= plane.side),
      );
      if (inside.length) this.#add(inside, label);
    };
    editor.checkpoint();
    this.#stage.setGesture(true);
    spray();
    const timer = setInterval(spray, BRUSH_EVERY_MS);
    return { move: (to) => (centre = to), end: () => clearInterval(timer) };
  }

  /** A click takes the nearest point; a sweep takes all that it passes over. */
  #erase(spot, reach) {
    const { editor, plane } = this.#stage;
    let begun = false;
    let from = spot;
    const erase = (ids) => {
      if (!ids.length) return;
      if (!begun) editor.checkpoint();
      begun = true;
      editor.erase(ids);
    };
    erase(plane.near(editor.points, spot, reach).slice(0, 1));
    const move = (to) => {
      const hops = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / reach);
      const path = Array.from({ length: hops }, (_, hop) =>
        to.map((end, axis) => end + ((from[axis] - end) * hop) / hops),
      );
      erase(path.flatMap((passed) => plane.near(editor.points, passed, reach)));
      from = to;
    };
    return { move };
  }

  #measure(spot, reach) {
    const id = this.pointNear(spot, 2 * reach);
    const choose = () => this.#stage.editor.set({ chosen: id ?? -1 });
    if (id === null) return { click: choose };
    choose();
    return this.#grab(id, spot);
  }

  /** Which grips of a hand-placed line a press here would move: one turns it, both shift it. */
  gripsAt(spot, reach) {
    const { conversation, editor, plane } = this.#stage;
    const grips = conversation.show.grips;
    if (!grips) return null;
    const ends = [plane.toSpot(grips[0], grips[1]), plane.toSpot(grips[2], grips[3])];
    const turning = ends.findIndex(([x, y]) => Math.hypot(x - spot[0], y - spot[1]) <= 1.6 * reach);
    if (turning >= 0 && editor.points.x.length === 2) return { ends, moving: [turning] };
    const [[ax, ay], [bx, by]] = ends;
    const distance =
      Math.abs((bx - ax) * (spot[1] - ay) - (by - ay) * (spot[0] - ax)) /
      Math.hypot(bx - ax, by - ay);
    return distance <= reach && this.pointNear(spot, reach / 2) === null
      ? { ends, moving: [0, 1] }
      : null;
  }

  #steer(spot, reach) {
    const grabbed = this.gripsAt(spot, reach);
    if (!grabbed) return null;
    const { editor, plane } = this.#stage;
    const { ends, moving } = grabbed;
    let begun = false;
    const move = (to) => {
      if (!begun) editor.checkpoint(["hand"]);
      begun = true;
      // The grips stay on the plane, and a shift that reaches its edge does not turn the line.
      const shift = [0, 1].map((axis) => {
        const along = moving.map((grip) => ends[grip][axis]);
        return Math.min(
          Math.max(to[axis] - spot[axis], -Math.min(...along)),
          plane.side - Math.max(...along),
        );
      });
      const moved = ends.map((end, grip) =>
        moving.includes(grip) ? end.map((pixels, axis) => pixels + shift[axis]) : end,
      );
      editor.set({ hand: moved.flatMap((end) => plane.toData(end)) });
    };
    return { move };
  }
}
