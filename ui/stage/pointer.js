// Mouse, pen and touch on the plane.

const reachOf = (event) => (event.pointerType === "touch" ? 18 : 10);

export function listenToPointer({ refs, root, plane, tools, conversation }) {
  let stroke = null;

  refs.plane.addEventListener("pointerdown", (event) => {
    if (!tools.ready || stroke || event.button === 1) return;
    // Focus goes to the stage, where the arrows step. Only Tab hands them to the plane's cursor.
    event.preventDefault();
    root.focus({ preventScroll: true });
    refs.plane.setPointerCapture(event.pointerId);
    conversation.pointAt(null);
    const options = {
      other: event.shiftKey,
      reach: reachOf(event),
      tool: event.button === 2 ? "erase" : undefined,
    };
    stroke = { pointerId: event.pointerId, ...tools.press(plane.spotOf(event), options) };
  });

  refs.plane.addEventListener("pointermove", (event) => {
    if (!tools.ready) return;
    const spot = plane.spotOf(event);
    if (stroke) return stroke.pointerId === event.pointerId && stroke.move(spot);
    const id = tools.pointNear(spot, reachOf(event));
    refs.plane.dataset.over = id !== null || tools.gripsAt(spot, reachOf(event)) ? "handle" : "";
    conversation.pointAt(id);
  });

  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    refs.plane.addEventListener(type, (event) => {
      if (stroke?.pointerId !== event.pointerId) return;
      stroke.release();
      stroke = null;
    });
  }
  refs.plane.addEventListener("pointerleave", () => conversation.pointAt(null));
  refs.plane.addEventListener("contextmenu", (event) => event.preventDefault());
  refs.plane.addEventListener("mousedown", (event) => event.preventDefault());
}
