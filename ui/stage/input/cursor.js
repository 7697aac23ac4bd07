// The keyboard's cursor, which edits the points while the plane has the focus.

/** @import { Refs } from "../markup.js" */
/** @import { Editor } from "../state/editor.js" */
/** @import { Plane } from "../drawing/plane.js" */
/** @import { Client } from "../transport/client.js" */
/** @import { Spot } from "../types.js" */
/** @import { Press, Stroke, Tools } from "./tools.js" */
/** @import { Zoom } from "./zoom.js" */
import { ARROWS, moveTo } from "../dom.js";
import { clamp } from "../numbers.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {Editor} editor
 * @property {Plane} plane
 * @property {Tools} tools
 * @property {Zoom} zoom
 * @property {Pick<Client, "pointAt" | "setGesture">} client
 * @property {(text: string) => void} announce
 */

const REACH = 12;

/** @param {Needs} needs */
export function listenToCursor({ refs, editor, plane, tools, zoom, client, announce }) {
  let share = [0.5, 0.5];
  /** @type {Pick<Stroke, "move" | "release"> | null} */
  let stroke = null;
  let visited = -1;
  const spot = () => share.map((part) => part * plane.side);

  /** @param {Spot} pixels */
  function goTo(pixels) {
    share = pixels.map((part) => clamp(part / plane.side, 0, 1));
    moveTo(refs.cursor, spot());
    stroke?.move(spot());
    const id = stroke ? null : tools.pointNear(spot(), REACH);
    client.pointAt(id);
    const position = plane.toData(spot()).slice(0, editor.points.x.length).join(", ");
    if (id === null) return announce(position);
    const { classes, y, ids, weights } = editor.points;
    const weight = weights ? `, weight ${editor.weightOf(id)}` : "";
    announce(`${classes[y[ids.indexOf(id)]]} at ${position}${weight}`);
  }

  /** At the edge of the plane, the plane moves instead. @param {number[]} pixels */
  function moveBy(pixels) {
    const to = spot().map((part, axis) => part + pixels[axis]);
    const beyond = to.map((part) => part - clamp(part, 0, plane.side));
    goTo(to);
    if (!stroke && beyond.some((part) => Math.abs(part) > 0.5)) zoom.nudge(beyond, [0, 0]);
  }

  function letGo() {
    stroke?.release();
    stroke = null;
  }

  function grab() {
    if (stroke) return letGo();
    if (tools.gripsAt(spot(), REACH))
      return (stroke = tools.press(spot(), { reach: REACH, tool: "place" }));
    const id = tools.pointNear(spot(), REACH);
    if (id === null) return announce("No point here.");
    editor.checkpoint();
    client.setGesture(true);
    stroke = { move: tools.carry(id, spot()), release: () => tools.drop() };
    announce("Grabbed. Arrows move it; G lets go.");
  }

  /** @param {boolean} backwards */
  function visitNext(backwards) {
    const spots = editor.points.ids
      .map((_, index) => plane.spotOfPoint(editor.points, index))
      .filter((it) => plane.shows(it));
    const count = spots.length;
    if (!count) return;
    letGo();
    visited = (Math.min(visited, count) + (backwards ? count - 1 : 1)) % count;
    goTo(spots[visited]);
  }

  refs.plane.addEventListener("focus", () => tools.ready && goTo(spot()));
  refs.plane.addEventListener("blur", () => {
    letGo();
    client.pointAt(null);
  });
  refs.plane.addEventListener("keydown", (event) => {
    if (!tools.ready || event.ctrlKey || event.metaKey) return;
    /** @param {Partial<Press>} options */
    const tap = (options) =>
      stroke ? letGo() : tools.press(spot(), { reach: REACH, ...options }).release();
    const stride = plane.side / (event.shiftKey ? 200 : 40);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      Enter: () => {
        tap({ other: event.shiftKey });
        if (tools.tool === "weigh") goTo(spot()); // which reads out the new weight
      },
      Delete: () => tap({ tool: "erase" }),
      Backspace: () => tap({ tool: "erase" }),
      Escape: letGo,
      g: grab,
      n: () => visitNext(event.shiftKey),
    };
    const arrow = ARROWS[event.key];
    const action = arrow
      ? () => moveBy(arrow.map((part) => stride * part))
      : actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
