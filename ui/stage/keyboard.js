// The keys: playback and lessons from anywhere, and a cursor that edits while the plane has focus.

import { ARROWS, clamp } from "./dom.js";
import { moveTo } from "./plane.js";

const REACH = 12;
const TYPING =
  "textarea, select, [contenteditable], [role=dialog] *, input:not([type=range], [type=checkbox], [type=radio])";

export function listenToKeys(stage) {
  const { root, refs, editor, playhead, tools, lesson } = stage;
  const anywhere = {
    PageDown: () => lesson.turn(1),
    PageUp: () => lesson.turn(-1),
    "?": () => refs.keys.togglePopover(),
    a: () => lesson.toggleAnswer(),
    ".": () => lesson.toggleAnswer(),
    p: () => refs.present.click(),
    0: () => tools.choose({ label: 0 }),
    1: () => tools.choose({ label: 1 }),
  };
  const playback = {
    " ": () => playhead.toggle(),
    ArrowLeft: () => playhead.seek(playhead.step - 1),
    ArrowRight: () => playhead.seek(playhead.step + 1),
    Home: () => playhead.seek(0),
    End: () => playhead.seek(playhead.last),
  };

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || event.altKey || !editor.state) return;
    // A clicker turns the page wherever the focus has been left.
    if (key.startsWith("Page") ? !stage.conversation.show?.lesson : target.matches(TYPING)) return;
    // A focused control keeps the keys that work it.
    const ours =
      root.contains(target) || !target.matches("button, input, summary, a, [role=slider]");
    const taken =
      key === " "
        ? target.matches("button:not(.yields-space), summary, [type=checkbox]")
        : target.matches("input, .sheet, pre");
    const undoing = {
      z: () => (event.shiftKey ? editor.redo() : editor.undo()),
      y: () => editor.redo(),
    };
    const keys =
      event.ctrlKey || event.metaKey
        ? undoing
        : { ...anywhere, ...(ours && (!taken || target === refs.scrubber) && playback) };
    const action = keys[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    action();
  });

  // After a click, Space and the arrows belong to playback again, not to the control clicked.
  root.addEventListener("click", (event) => {
    const clicked = event.target.closest("button, summary, [type=range], [type=checkbox]");
    if (event.detail && clicked && document.activeElement === clicked)
      root.focus({ preventScroll: true });
  });
  root.addEventListener("pointerdown", ({ target }) => {
    const handBack = () => document.activeElement === target && root.focus({ preventScroll: true });
    if (target.matches("select, .value"))
      target.addEventListener("change", handBack, { once: true });
  });
  listenToCursor(stage);
}

function listenToCursor(stage) {
  const { refs, editor, plane, tools, conversation } = stage;
  let share = [0.5, 0.5];
  let stroke = null;
  let visited = -1;
  const spot = () => share.map((part) => part * plane.side);

  function goTo(pixels) {
    share = pixels.map((part) => clamp(part / plane.side, 0, 1));
    moveTo(refs.cursor, spot());
    stroke?.move(spot());
    const id = stroke ? null : tools.pointNear(spot(), REACH);
    conversation.pointAt(id);
    const position = plane.toData(spot()).slice(0, editor.points.x.length).join(", ");
    stage.announce(
      id === null
        ? position
        : `${editor.points.classes[editor.points.y[editor.points.ids.indexOf(id)]]} at ${position}`,
    );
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
    if (id === null) return stage.announce("No point here.");
    editor.checkpoint();
    stage.setGesture(true);
    stroke = { move: tools.carry(id, spot()), release: () => tools.drop() };
    stage.announce("Grabbed. Arrows move it; G lets go.");
  }

  function visitNext(backwards) {
    const count = editor.points.ids.length;
    if (!count) return;
    letGo();
    visited = (Math.min(visited, count) + (backwards ? count - 1 : 1)) % count;
    goTo(plane.spotOfPoint(editor.points, visited));
  }

  refs.plane.addEventListener("focus", () => tools.ready && goTo(spot()));
  refs.plane.addEventListener("blur", () => {
    letGo();
    conversation.pointAt(null);
  });
  refs.plane.addEventListener("keydown", (event) => {
    if (!tools.ready || event.ctrlKey || event.metaKey) return;
    const tap = (options) =>
      stroke ? letGo() : tools.press(spot(), { reach: REACH, ...options }).release();
    const stride = plane.side / (event.shiftKey ? 200 : 40);
    const actions = {
      Enter: () => tap({ other: event.shiftKey }),
      Delete: () => tap({ tool: "erase" }),
      Backspace: () => tap({ tool: "erase" }),
      Escape: letGo,
      g: grab,
      n: () => visitNext(event.shiftKey),
    };
    const arrow = ARROWS[event.key];
    const action = arrow
      ? () => goTo(spot().map((part, axis) => part + stride * arrow[axis]))
      : actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
