// The Share menu: links, downloads and scene files.

import { element, setHidden, setText, whenChanged } from "./dom.js";
import { page } from "./memory.js";

const LARGEST_FILE = 5_000_001; // enough for Python to see that a larger one is past its limit

export function shareMenu(stage) {
  const { refs, conversation, editor } = stage;
  const say = (text) => setText(refs.shared, text);

  refs.share.addEventListener("toggle", () => {
    say("");
    setHidden(refs.link, true);
  });

  refs.copyLink.onclick = async () => {
    const { link, refusal, error } = await conversation.export("link");
    if (!link) return say(refusal ?? error);
    refs.link.value = `${page.location.origin}${page.location.pathname}?${link}`;
    setHidden(refs.link, false);
    refs.link.select();
    try {
      await navigator.clipboard.writeText(refs.link.value);
      say("Copied. It holds the points, the settings and the step.");
    } catch {
      say("This browser would not copy it: press Ctrl+C.");
    }
  };

  refs.file.onchange = async () => {
    const [file] = refs.file.files;
    if (!file) return;
    editor.ask({ file: await file.slice(0, LARGEST_FILE).text() });
    refs.file.value = "";
    refs.share.hidePopover();
  };

  async function download(kind) {
    say("Preparing the file…");
    const { file, refusal, error } = await conversation.export(kind);
    if (!file) return say(refusal ?? error);
    const href = file.image
      ? await Plotly.toImage(JSON.parse(file.text), {
          format: file.image,
          width: null,
          height: null,
          scale: file.image === "png" ? 2 : 1,
        })
      : URL.createObjectURL(new Blob([file.text]));
    element("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    say(`Saved as ${file.name}.`);
  }

  return ({ exports }) =>
    whenChanged(refs.exports, exports, () => {
      refs.exports.replaceChildren(
        ...exports.map(([kind, label]) =>
          element("button", { type: "button", onclick: () => download(kind) }, label),
        ),
      );
    });
}
