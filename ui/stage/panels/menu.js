// The buttons for presenting, for the drawer that holds the set-up meanwhile, and for the zoom.

/** @import { Refs } from "../markup.js" */
/** @import { Editor } from "../state/editor.js" */
import { focus } from "../dom.js";

/** @param {{ refs: Refs, editor: Editor, fullscreen?: Element }} needs */
export function wireMenu({ refs, editor, fullscreen }) {
  const { root } = refs;
  /** @param {boolean} clicked */
  function toggleSetup(clicked) {
    const open = root.classList.toggle("setting-up");
    refs.setupToggle.ariaExpanded = String(open);
    // After a click, Space must play. After a key, the focus follows the drawer.
    focus(clicked ? root : open ? refs.closeSetup : refs.setupToggle);
  }
  refs.setupToggle.onclick = refs.closeSetup.onclick = ({ detail }) => toggleSetup(detail > 0);
  root.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && root.matches(".present.setting-up")) toggleSetup(false);
  });
  refs.resetZoom.onclick = () => editor.set({ zoom: [] });
  refs.showRanges.onclick = () =>
    (refs.showRanges.ariaExpanded = String(refs.coordinates.classList.toggle("open")));
  refs.present.onclick = () => {
    const present = !(editor.isOpen && editor.state.navigation.present);
    editor.set({ present });
    // A frame or a phone may refuse full screen, and presenting works without it.
    if (present) fullscreen?.requestFullscreen?.().catch(() => {});
    else if (fullscreen && document.fullscreenElement === fullscreen) document.exitFullscreen();
  };
}
