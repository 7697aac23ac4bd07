// The buttons above and below the plane: drawing tools and playback.

import { element, setAttributes, setText, whenChanged } from "./dom.js";
import { ICONS } from "./markup.js";
import { swatch } from "./swatch.js";
import { HINTS } from "./tools.js";

const TOOLS = ["place", "brush", "erase", "measure"];

/** Wires the buttons, and returns the function that draws their state. */
export function toolBar({ refs, tools, editor, conversation }) {
  for (const label of [0, 1]) refs[`class${label}`].onclick = () => tools.choose({ label });
  for (const tool of TOOLS) refs[tool].onclick = () => tools.choose({ tool });
  refs.undo.onclick = () => editor.undo();
  refs.redo.onclick = () => editor.redo();
  refs.clear.onclick = () => conversation.show && editor.clear(conversation.show.blank);

  return ({ legend, grips }) => {
    for (const label of [0, 1]) {
      const node = refs[`class${label}`];
      const { style, label: name } = legend[label];
      whenChanged(node, legend[label], () =>
        node.replaceChildren(swatch(style), element("span", {}, name)),
      );
      setAttributes(node, { "aria-pressed": tools.label === label });
    }
    for (const tool of TOOLS) setAttributes(refs[tool], { "aria-pressed": tools.tool === tool });
    setAttributes(refs.plane, { "data-tool": tools.tool });
    setText(refs.hint, HINTS[grips && tools.tool === "place" ? "line" : tools.tool]);
    refs.undo.toggleAttribute("disabled", !editor.canUndo);
    refs.redo.toggleAttribute("disabled", !editor.canRedo);
  };
}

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
      refs.play.innerHTML = ICONS[label.toLowerCase()];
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
    refs.scrubber.value = Math.floor(playhead.tick);
    setText(refs.count, count);
  };
}
