// The buttons above and below the plane: drawing tools and playback.

/** @import { Refs } from "../markup.js" */
/** @import { Editor } from "../state/editor.js" */
/** @import { Playhead } from "../state/playhead.js" */
/** @import { Tools } from "../input/tools.js" */
/** @import { Client } from "../transport/client.js" */
/** @import { Run } from "../messages.js" */
/** @import { Frame, Show } from "../types.js" */
import { element, setAttributes, setText, syncChildren, whenChanged } from "../dom.js";
import { swatch } from "../drawing/swatch.js";
import { ICONS } from "../markup.js";

const TOOLS = /** @type {const} */ (["place", "brush", "erase", "weigh", "measure"]);

/**
 * Wires the buttons, and returns the function that draws their state.
 * @param {{ refs: Refs, tools: Tools, editor: Editor, client: Pick<Client, "show"> }} needs
 * @returns {(show: Show) => void}
 */
export function toolBar({ refs, tools, editor, client }) {
  refs.addClass.onclick = () => tools.addClass();
  for (const tool of TOOLS) refs[tool].onclick = () => tools.choose({ tool });
  refs.undo.onclick = () => editor.undo();
  refs.redo.onclick = () => editor.redo();
  refs.clear.onclick = () => client.show && editor.clear(client.show.blank);

  return ({ legend, backdrop }) => {
    syncChildren(
      refs.classes,
      [...legend.slice(0, backdrop.classes).entries()],
      () => element("button", { type: "button" }),
      (node, [label, { style, label: name }]) => {
        whenChanged(node, [style, name], () => {
          node.replaceChildren(swatch(style), element("span", {}, name));
          setAttributes(node, { "aria-label": `Class ${label}`, title: `${name} (key ${label})` });
          node.onclick = () => tools.choose({ label });
        });
        setAttributes(node, { "aria-pressed": tools.label === label });
      },
    );
    for (const tool of TOOLS) setAttributes(refs[tool], { "aria-pressed": tools.tool === tool });
    setAttributes(refs.plane, { "data-tool": tools.tool });
    setText(refs.hint, tools.hint);
    refs.undo.toggleAttribute("disabled", !editor.canUndo);
    refs.redo.toggleAttribute("disabled", !editor.canRedo);
  };
}

/**
 * @param {{ refs: Refs, playhead: Playhead }} needs
 * @returns {(frame: Frame, run: Run) => void}
 */
export function playbackBar({ refs, playhead }) {
  refs.play.onclick = () => playhead.toggle();
  refs.back.onclick = () => playhead.seek(playhead.step - 1);
  refs.forward.onclick = () => playhead.seek(playhead.step + 1);
  refs.scrubber.oninput = () => playhead.scrub(refs.scrubber.valueAsNumber);
  refs.exact.onclick = () => playhead.seek(playhead.last);
  refs.speed.onchange = () => (playhead.speed = Number(refs.speed.value));

  return ({ step, exact }, { steps }) => {
    whenChanged(refs.play, playhead.playing, () => {
      const label = playhead.playing ? "Pause" : "Play";
      refs.play.innerHTML = playhead.playing ? ICONS.pause : ICONS.play;
      setAttributes(refs.play, { "aria-label": label, title: `${label} (Space)` });
    });
    const count = exact ? "exact" : `${step.toLocaleString("en")} / ${steps.toLocaleString("en")}`;
    const spoken = exact ? "the exact optimum" : `step ${count}`;
    setAttributes(refs.scrubber, { max: playhead.ticks, "aria-valuetext": spoken });
    setAttributes(refs.exact, { "aria-pressed": exact });
    refs.exact.toggleAttribute("disabled", playhead.last === steps && !exact);
    for (const node of [refs.play, refs.back, refs.forward, refs.scrubber]) {
      node.toggleAttribute("disabled", playhead.last === 0);
    }
    refs.scrubber.value = String(Math.floor(playhead.tick));
    setText(refs.count, count);
  };
}
