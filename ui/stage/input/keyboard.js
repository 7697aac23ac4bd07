// The shortcuts for playback, lessons, zoom and undo.

/** @import { Refs } from "../markup.js" */
/** @import { Editor } from "../state/editor.js" */
/** @import { Playhead } from "../state/playhead.js" */
/** @import { Tools } from "../input/tools.js" */
/** @import { LessonCard } from "../panels/lesson.js" */
/** @import { Zoom } from "./zoom.js" */
import { ARROWS, focus, targetOf } from "../dom.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {Editor} editor
 * @property {Playhead} playhead
 * @property {Tools} tools
 * @property {Zoom} zoom
 * @property {LessonCard} lesson
 * @property {AbortSignal} signal
 */
/** @typedef {Record<string, () => unknown>} Shortcuts */

const ZOOM_A_KEY = 1.4;
const PAN_A_KEY = 0.1; // of the plane's side
const TYPING =
  "textarea, select, [contenteditable], [role=dialog] *, input:not([type=range], [type=checkbox], [type=radio])";

/** @param {GlobalEventHandlers} scope @param {Needs} needs */
export function listenToKeys(scope, { refs, editor, playhead, tools, zoom, lesson, signal }) {
  const { root } = refs;
  const anywhere = {
    PageDown: () => lesson.turn(1),
    PageUp: () => lesson.turn(-1),
    "?": () => refs.keys.togglePopover(),
    a: () => lesson.toggleAnswer(),
    ".": () => lesson.toggleAnswer(),
    p: () => refs.present.click(),
    "+": () => zoom.magnify(ZOOM_A_KEY),
    "=": () => zoom.magnify(ZOOM_A_KEY),
    "-": () => zoom.magnify(1 / ZOOM_A_KEY),
    r: () => zoom.reset(),
  };
  const panning = Object.fromEntries(
    Object.entries(ARROWS).map(([key, way]) => [
      key,
      () => zoom.pan(way.map((part) => part * PAN_A_KEY)),
    ]),
  );
  const playback = {
    " ": () => playhead.toggle(),
    ArrowLeft: () => playhead.seek(playhead.step - 1),
    ArrowRight: () => playhead.seek(playhead.step + 1),
    Home: () => playhead.seek(0),
    End: () => playhead.seek(playhead.last),
  };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { key } = event;
    const target = targetOf(event);
    if ((target.closest(".lab") ?? root) !== root) return; // another stage has the focus
    if (event.defaultPrevented || event.altKey || !editor.isOpen) return;
    // A presentation remote sends PageUp and PageDown, which must work from any control.
    if (key.startsWith("Page") ? !lesson.isOpen : target.matches(TYPING)) return;
    // A focused control handles its own keys.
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
    const classes = editor.points.classes.map((_, label) => () => tools.choose({ label }));
    const moving = { ...playback, ...(event.shiftKey && panning) };
    /** @type {Shortcuts} */
    const keys =
      event.ctrlKey || event.metaKey
        ? undoing
        : {
            ...anywhere,
            ...Object.fromEntries(classes.entries()),
            ...(ours && (!taken || target === refs.scrubber) && moving),
          };
    const action = keys[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    action();
  }
  scope.addEventListener("keydown", onKey, { signal });

  // After a click, Space and the arrows belong to playback again, not to the control clicked.
  root.addEventListener("click", (event) => {
    const clicked = targetOf(event).closest("button, summary, [type=range], [type=checkbox]");
    if (event.detail && clicked && document.activeElement === clicked) focus(root);
  });
  root.addEventListener("pointerdown", (event) => {
    const target = targetOf(event);
    const handBack = () => document.activeElement === target && focus(root);
    if (target.matches("select, .value"))
      target.addEventListener("change", handBack, { once: true });
  });
}
