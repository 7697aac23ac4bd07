// What a press, a move and a release do to the points. The pointer and the keyboard both drive it.

/** @import { Editor } from "../state/editor.js" */
/** @import { Client } from "../transport/client.js" */
/** @import { Plane } from "../drawing/plane.js" */
/** @import { Spot } from "../types.js" */
import { isCrowded } from "../drawing/plane.js";
import { weighing } from "./weighing.js";

/**
 * @typedef {object} Needs
 * @property {Editor} editor
 * @property {Plane} plane
 * @property {Pick<Client, "show" | "setGesture" | "pointAt">} client
 * @property {(text: string) => void} notify
 * @property {() => void} update
 * @property {AbortSignal} signal
 */

/** @typedef {{ move?: (to: Spot) => void, click?: () => void, end?: () => void }} Handlers */

/**
 * @typedef {object} Stroke From a press to its release.
 * @property {boolean} holds False if it has nothing to drag, and so may turn out to be a scroll.
 * @property {() => boolean} hasMoved It has gone too far to be a click.
 * @property {(to: Spot) => void} move
 * @property {(how?: { cancelled?: boolean }) => void} release
 */

/**
 * @typedef {object} Press
 * @property {number} reach How near a point must be, in pixels.
 * @property {boolean} [other] Use the class after the chosen one, or make a point lighter.
 * @property {string} [tool]
 * @property {boolean} [touch]
 * @property {boolean} [repeat] It is the second press of a double click.
 */

const CLICK_TOLERANCE = 4; // pixels that a click may wander and still be a click
const TAP_TOLERANCE = 10;
const FINGER_RADIUS = 14;
const SAME_SPOT = 1.5;
const BRUSH_RADIUS = 0.06; // of the plane's side
const BRUSH_EVERY_MS = 45;
const SECOND_FINGER_MS = 150; // the fingers of a pinch land within this time of each other

const BY_FINGER = matchMedia("(pointer: coarse)").matches;
const PRESS = BY_FINGER ? "Tap" : "Click";

/** @type {Record<string, string>} */
const HINTS = {
  place: BY_FINGER
    ? "Tap to add a point. Tap one to read it, or drag it."
    : "Click to add a point, Shift-click for the next class. Drag to move one.",
  brush: "Hold and sweep to spray points. Shift sprays the next class.",
  erase: `${PRESS} or sweep over points to erase them.`,
  measure: `${PRESS} a point to measure its distance to the line.`,
  weigh: BY_FINGER
    ? "Tap a point to double its weight, or drag it up or down."
    : "Click a point to double its weight, Shift-click to halve it, or drag up or down.",
  rails: `${PRESS} to add a point to the chosen class's rail. Drag one along it.`,
  bumps: `${PRESS} to add a point. ${PRESS} a ringed point to see its kernel bump.`,
  line: "Drag the line to shift it, or a grip to turn it.",
};

export class Tools {
  tool = "place";
  #label = 1;
  /** @type {number | null} */
  heldId = null;
  /** @type {number | null} */
  #newestId = null;
  #sprayTimer = 0;
  #needs;

  /** @param {Needs} needs */
  constructor(needs) {
    this.#needs = needs;
    needs.signal.addEventListener("abort", () => clearInterval(this.#sprayTimer));
  }

  get ready() {
    const { editor, plane } = this.#needs;
    return editor.isOpen && plane.fits(editor.points);
  }

  /** The class to add. An undo or other data may have taken the chosen one away. */
  get label() {
    return Math.min(this.#label, this.#classCount - 1);
  }

  get #classCount() {
    return this.#needs.editor.points.classes.length;
  }

  /** What a press would do now. */
  get hint() {
    const { show } = this.#needs.client;
    if (this.tool !== "place" || !show) return HINTS[this.tool];
    if (show.grips) return HINTS.line;
    if (show.bumps && !isCrowded(this.#needs.editor.points)) return HINTS.bumps;
    return show.backdrop.rails ? HINTS.rails : HINTS.place;
  }

  /** @param {{ tool?: string, label?: number }} choice */
  choose({ tool, label }) {
    // Choosing a class means that the person wants to add points.
    this.tool = tool ?? (this.tool === "brush" ? "brush" : "place");
    this.#label = label ?? this.#label;
    this.#needs.update();
  }

  addClass() {
    const { editor, client, notify } = this.#needs;
    if (!client.show) return;
    const most = client.show.mostClasses;
    if (this.#classCount < most) this.choose({ label: editor.addClass() });
    else notify(`A scene can have at most ${most} classes, and this one has them all.`);
  }

  /**
   * @param {Spot} spot @param {number} reach
   * @returns {number | null}
   */
  pointNear(spot, reach) {
    return this.#needs.plane.near(this.#needs.editor.points, spot, reach)[0] ?? null;
  }

  /** @param {Spot} spot @param {Press} press @returns {Stroke} */
  press(spot, { other = false, reach, tool = this.tool, touch = false, repeat = false }) {
    const label = other ? (this.label + 1) % this.#classCount : this.label;
    /** @type {Record<string, () => Handlers>} */
    const strokes = {
      place: () =>
        this.#dragLine(spot, reach) ?? this.#place(spot, label, { reach, touch, repeat }),
      brush: () => this.#brush(spot, label),
      erase: () => this.#erase(spot, reach),
      weigh: () => weighing(this.#needs, this.pointNear(spot, reach), spot, other),
      measure: () => this.#dragLine(spot, reach) ?? this.#measure(spot, reach),
    };
    const editsAtOnce = tool === "brush" || tool === "erase";
    const { move, click, end } =
      touch && editsAtOnce ? unlessPinched(strokes[tool]) : strokes[tool]();
    let moved = false;
    return {
      holds: Boolean(move),
      hasMoved: () => moved,
      move: (to) => {
        moved ||=
          Math.hypot(to[0] - spot[0], to[1] - spot[1]) > (touch ? TAP_TOLERANCE : CLICK_TOLERANCE);
        if (!moved || !move) return;
        this.#needs.client.setGesture(true);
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
    this.#needs.client.setGesture(false);
  }

  /**
   * Picks a point up without the jump that centring it under the pointer would make.
   * @param {number} id @param {Spot} spot
   * @returns {(to: Spot) => void}
   */
  carry(id, spot) {
    const { editor, plane } = this.#needs;
    const centre = plane.spotOfPoint(editor.points, editor.points.ids.indexOf(id));
    return (to) => {
      this.heldId = id;
      editor.move(id, plane.toData([0, 1].map((axis) => to[axis] + centre[axis] - spot[axis])));
    };
  }

  /** @param {Spot[]} spots @param {number} label */
  #add(spots, label) {
    const { editor, plane, client } = this.#needs;
    const limit = client.show?.limit ?? 0;
    if (editor.points.y.length + spots.length <= limit)
      return editor.add(
        spots.map((spot) => plane.toData(spot)),
        label,
      );
    this.#needs.notify(`The plane is full: the limit is ${limit.toLocaleString("en")} points.`);
    return null;
  }

  /**
   * @param {Spot} spot @param {number} label @param {Press} press
   * @returns {Handlers}
   */
  #place(spot, label, { reach, touch, repeat }) {
    const { editor, client } = this.#needs;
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
    const click = () => {
      if (!onPoint && !repeat) return add();
      client.pointAt(near);
      // The second half of a double click lands on the point that the first half added.
      if (onPoint && !(repeat && near === this.#newestId)) this.#toggleBump(near);
    };
    return { ...this.#grab(near, spot), click };
  }

  /** @param {number | null} id */
  #toggleBump(id) {
    const { editor, client } = this.#needs;
    const { bump } = { ...editor.state.settings, ...editor.pendingChange };
    if (!client.show?.bumps) return;
    editor.set({ bump: id === bump ? -1 : id });
    if (id !== bump) client.pointAt(null); // the tip would cover the bump
  }

  /**
   * Is a click here meant for the nearest point? Among many, every click would be near one.
   * @param {Spot} spot @param {number | null} nearest
   */
  #hits(spot, nearest) {
    const { editor, plane } = this.#needs;
    if (isCrowded(editor.points)) return false;
    // A click right beside the newest point adds another, so that one can draw a row of them.
    const radius = nearest === this.#newestId ? SAME_SPOT : plane.pointRadius + 1;
    return this.pointNear(spot, radius) !== null;
  }

  /** @param {number | null} id @param {Spot} spot */
  #grab(id, spot) {
    if (id === null) return {};
    const carry = this.carry(id, spot);
    /** @param {Spot} to */
    const move = (to) => {
      if (this.heldId === null) this.#needs.editor.checkpoint();
      carry(to);
    };
    return { move };
  }

  /**
   * @param {Spot} start @param {number} label
   * @returns {Handlers}
   */
  #brush(start, label) {
    const { editor, plane } = this.#needs;
    let centre = start;
    const spray = () => {
      const spots = [0, 1].map(() => {
        const radius = BRUSH_RADIUS * plane.side * Math.sqrt(Math.random());
        const angle = 2 * Math.PI * Math.random();
        return [centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle)];
      });
      const inside = spots.filter((spot) => plane.shows(spot));
      if (inside.length) this.#add(inside, label);
    };
    editor.checkpoint();
    this.#needs.client.setGesture(true);
    spray();
    this.#sprayTimer = setInterval(spray, BRUSH_EVERY_MS);
    return { move: (to) => (centre = to), end: () => clearInterval(this.#sprayTimer) };
  }

  /**
   * A click takes the nearest point; a sweep takes all that it passes over.
   * @param {Spot} spot @param {number} reach
   */
  #erase(spot, reach) {
    const { editor, plane } = this.#needs;
    let begun = false;
    let from = spot;
    /** @param {number[]} ids */
    const erase = (ids) => {
      if (!ids.length) return;
      if (!begun) editor.checkpoint();
      begun = true;
      editor.erase(ids);
    };
    erase(plane.near(editor.points, spot, reach).slice(0, 1));
    /** @param {Spot} to */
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

  /** @param {Spot} spot @param {number} reach */
  #measure(spot, reach) {
    const id = this.pointNear(spot, 2 * reach);
    const choose = () => this.#needs.editor.set({ chosen: id ?? -1 });
    if (id === null) return { click: choose };
    choose();
    return this.#grab(id, spot);
  }

  /**
   * Which grips of a hand-placed line a press here would move: one turns it, both shift it.
   * @param {Spot} spot @param {number} reach
   */
  gripsAt(spot, reach) {
    const { client, editor, plane } = this.#needs;
    const grips = client.show?.grips;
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

  /** @param {Spot} spot @param {number} reach */
  #dragLine(spot, reach) {
    const grabbed = this.gripsAt(spot, reach);
    if (!grabbed) return null;
    const { editor, plane } = this.#needs;
    const { ends, moving } = grabbed;
    let begun = false;
    /** @param {Spot} to */
    const move = (to) => {
      if (!begun) editor.checkpoint(["hand"]);
      begun = true;
      // No grip leaves the plane, and a shift that reaches its edge does not turn the line.
      const shift = [0, 1].map((axis) => {
        const along = moving
          .filter((grip) => plane.shows(ends[grip]))
          .map((grip) => ends[grip][axis]);
        return Math.min(
          Math.max(to[axis] - spot[axis], -Math.min(...along)),
          plane.side - Math.max(...along),
        );
      });
      const moved = ends.map((end, grip) =>
        moving.includes(grip) ? end.map((pixels, axis) => pixels + shift[axis]) : end,
      );
      editor.set({ hand: moved.flatMap((end) => plane.toDataAnywhere(end)) });
    };
    return { move };
  }
}

/**
 * Holds a finger's stroke back for a moment, in which a second finger may cancel it.
 * @param {() => Handlers} begin @returns {Handlers}
 */
function unlessPinched(begin) {
  /** @type {Handlers | undefined} */
  let handlers;
  const begun = () => (handlers ??= begin());
  const timer = setTimeout(begun, SECOND_FINGER_MS);
  return {
    move: (to) => begun().move?.(to),
    click: () => begun().click?.(),
    end: () => {
      clearTimeout(timer);
      handlers?.end?.();
    },
  };
}
