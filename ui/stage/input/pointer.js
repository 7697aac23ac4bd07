// Mouse, pen and touch on the plane.

/** @import { Refs } from "../markup.js" */
/** @import { Plane } from "../drawing/plane.js" */
/** @import { Client } from "../transport/client.js" */
/** @import { Stroke, Tools } from "./tools.js" */
/** @import { Zoom } from "./zoom.js" */
import { focus } from "../dom.js";
import { asksToPan, Panning } from "./panning.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {Plane} plane
 * @property {Tools} tools
 * @property {Zoom} zoom
 * @property {Pick<Client, "pointAt">} client
 * @property {AbortSignal} signal
 */

const DOUBLE_TAP_MS = 350;
const REST_MS = 500; // a pointer that stays on empty space this long asks for the prediction

/** @param {PointerEvent} event */
const reachOf = (event) => (event.pointerType === "touch" ? 18 : 10);

/** @param {Needs} needs */
export function listenToPointer({ refs, plane, tools, zoom, client, signal }) {
  const panning = new Panning({ plane, zoom });
  /** @type {(Stroke & { pointerId: number }) | null} */
  let stroke = null;
  /** @type {PointerEvent | null} */
  let pressed = null; // the latest pointerdown
  let restTimer = 0;
  const stopWaiting = () => clearTimeout(restTimer);
  signal.addEventListener("abort", stopWaiting);

  /** @param {PointerEvent} event @param {boolean} repeat */
  function begin(event, repeat) {
    const options = {
      other: event.shiftKey,
      reach: reachOf(event),
      tool: event.button === 2 ? "erase" : undefined,
      touch: event.pointerType !== "mouse",
      repeat,
    };
    stroke = { pointerId: event.pointerId, ...tools.press(plane.spotOf(event), options) };
    if (options.touch && !stroke.holds) predictAfterRest(event);
  }

  /** @param {boolean} cancelled */
  function end(cancelled) {
    stopWaiting();
    stroke?.release({ cancelled });
    stroke = null;
  }

  /** A long press ends its stroke, and so adds no point. @param {PointerEvent} event */
  function predictAfterRest(event) {
    restTimer = setTimeout(() => {
      end(true);
      if (tools.ready) client.pointAt(plane.toData(plane.spotOf(event)));
    }, REST_MS);
  }

  /** @param {PointerEvent} event */
  function hover(event) {
    const [spot, reach] = [plane.spotOf(event), reachOf(event)];
    const id = tools.pointNear(spot, reach);
    const overHandle = id !== null || tools.gripsAt(spot, reach);
    refs.plane.dataset.over = asksToPan(event) ? "pan" : overHandle ? "handle" : "";
    client.pointAt(id);
    stopWaiting();
    if (!overHandle) predictAfterRest(event);
  }

  refs.plane.addEventListener("pointerdown", (event) => {
    const before = pressed;
    pressed = null;
    // A second finger may take over a press, but not a drag that is under way.
    if (!tools.ready || stroke?.hasMoved()) return;
    end(true);
    // Focus goes to the stage, where the arrows step. Only Tab hands them to the plane's cursor.
    focus(refs.root);
    refs.plane.setPointerCapture(event.pointerId);
    client.pointAt(null);
    panning.press(event);
    if (panning.active) return;
    pressed = event;
    if (event.pointerType !== "mouse") begin(event, isDoubleTap(before, event));
  });

  // Only mousedown, which follows at once, carries the system's count of clicks.
  refs.plane.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (pressed?.pointerType === "mouse" && !stroke) begin(pressed, event.detail > 1);
  });

  // One finger scrolls the page, unless it has taken hold of something.
  for (const type of ["touchstart", "touchmove"]) {
    refs.plane.addEventListener(
      type,
      (event) => (stroke?.holds || panning.active) && event.cancelable && event.preventDefault(),
      { passive: false },
    );
  }

  refs.plane.addEventListener("pointermove", (event) => {
    if (!tools.ready) return;
    panning.move(event);
    if (stroke?.pointerId === event.pointerId) {
      stroke.move(plane.spotOf(event));
      if (stroke.hasMoved()) stopWaiting();
    } else if (!stroke && !event.buttons) hover(event);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    refs.plane.addEventListener(type, (event) => {
      panning.release(event);
      if (stroke?.pointerId === event.pointerId) end(type !== "pointerup");
    });
  }
  // A finger leaves as it lifts, and the tip that it asked for must stay.
  refs.plane.addEventListener("pointerleave", ({ pointerType }) => {
    stopWaiting();
    if (pointerType === "mouse") client.pointAt(null);
  });
  refs.plane.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      stopWaiting();
      if (tools.ready && !stroke && !panning.active) panning.wheel(event);
    },
    { passive: false },
  );
  refs.plane.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {PointerEvent | null} first @param {PointerEvent} second */
function isDoubleTap(first, second) {
  if (!first || second.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  const apart = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return apart <= reachOf(second);
}
