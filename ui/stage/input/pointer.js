// Mouse, pen and touch on the plane.

/** @import { Refs } from "../markup.js" */
/** @import { Plane } from "../drawing/plane.js" */
/** @import { Client } from "../transport/client.js" */
/** @import { Stroke, Tools } from "./tools.js" */
/** @import { Zoom } from "./zoom.js" */
import { focus } from "../dom.js";

const DOUBLE_TAP_MS = 350;

/** @param {PointerEvent} event */
const reachOf = (event) => (event.pointerType === "touch" ? 18 : 10);

/** @param {{ refs: Refs, plane: Plane, tools: Tools, zoom: Zoom, client: Pick<Client, "pointAt">, signal: AbortSignal }} needs */
export function listenToPointer({ refs, plane, tools, zoom, client, signal }) {
  /** @type {(Stroke & { pointerId: number }) | null} */
  let stroke = null;
  /** @type {PointerEvent | null} */
  let pressed = null; // the latest pointerdown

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
  }

  refs.plane.addEventListener("pointerdown", (event) => {
    const before = pressed;
    pressed = !tools.ready || stroke || event.button === 1 ? null : event;
    if (!pressed) return;
    // Focus goes to the stage, where the arrows step. Only Tab hands them to the plane's cursor.
    focus(refs.root);
    refs.plane.setPointerCapture(event.pointerId);
    client.pointAt(null);
    if (event.pointerType !== "mouse") begin(event, isDoubleTap(before, event));
  });

  // Only mousedown, which follows at once, carries the system's count of clicks.
  refs.plane.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (pressed?.pointerType === "mouse" && !stroke) begin(pressed, event.detail > 1);
  });

  // A finger scrolls the page, unless it has taken hold of something.
  refs.plane.addEventListener("touchstart", (event) => stroke?.holds && event.preventDefault(), {
    passive: false,
  });

  refs.plane.addEventListener("pointermove", (event) => {
    if (!tools.ready) return;
    const spot = plane.spotOf(event);
    if (stroke) return stroke.pointerId === event.pointerId && stroke.move(spot);
    const id = tools.pointNear(spot, reachOf(event));
    refs.plane.dataset.over = id !== null || tools.gripsAt(spot, reachOf(event)) ? "handle" : "";
    client.pointAt(id);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    refs.plane.addEventListener(type, (event) => {
      if (stroke?.pointerId !== event.pointerId) return;
      stroke.release({ cancelled: type !== "pointerup" });
      stroke = null;
    });
  }
  // A finger leaves as it lifts, and the tip of the point that it tapped must stay.
  refs.plane.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "mouse") client.pointAt(null);
  });
  refs.plane.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      if (tools.ready && !stroke) zoom.magnify(Math.exp(-event.deltaY / 500), plane.spotOf(event));
    },
    { passive: false, signal },
  );
  refs.plane.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {PointerEvent | null} first @param {PointerEvent} second */
function isDoubleTap(first, second) {
  if (!first || second.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  const apart = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return apart <= reachOf(second);
}
