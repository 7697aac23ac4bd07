// The Share menu: links, downloads and scene files.

import { element, setHidden, setText, whenChanged } from "./dom.js";
import { keptAddress, page } from "./memory.js";

const PLOTLY_JS = new URL("../plotly.min.js", import.meta.url);
const PNG_SCALE = 2; // sharp on a projector

export function shareMenu(stage, kept) {
  const { refs, conversation, editor } = stage;
  const say = (text) => setText(refs.shared, text);

  refs.share.addEventListener("toggle", () => {
    say("");
    setHidden(refs.link, true);
    listKept();
  });

  kept.onChange = () => refs.share.matches(":popover-open") && listKept();

  async function listKept() {
    const summaries = await kept.list();
    refs.keptList.replaceChildren(...summaries.map(keptEntry));
    setHidden(refs.kept, !summaries.length);
  }

  refs.forget.onclick = async () => {
    const forgotten = await kept.forget();
    say(forgotten ? "The kept scenes are forgotten." : "This browser would not delete them.");
    refs.copyLink.focus();
    listKept();
  };

  refs.copyLink.onclick = async () => {
    say("Making the link…");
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
    if (!file || !conversation.show) return;
    const { largestFile } = conversation.show;
    const text = await sendableText(file, largestFile);
    const refusal = `it is not a scene file of at most ${largestFile / 1e6} MB.`;
    stage.notify(text === null ? `This file could not be opened: ${refusal}` : "");
    if (text !== null) editor.ask({ file: text });
    refs.file.value = "";
    refs.share.hidePopover();
  };

  async function download(kind) {
    say("Preparing the file…");
    const { file, refusal, error } = await conversation.export(kind);
    if (!file) return say(refusal ?? error);
    const blob = await (file.image ? rendered(file) : assembled(file)).catch(() => null);
    if (!blob) return say("This browser could not make the file.");
    const href = URL.createObjectURL(blob);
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

function keptEntry({ id, names, count, savedAt }) {
  const what = [`${count.toLocaleString("en")} points`, names.join(", ")].filter(Boolean);
  const when = new Date(savedAt).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  const target = page === window ? "_self" : "_parent";
  return element("li", {}, element("a", { href: keptAddress(id), target }, what.join(": ")), when);
}

/** Null for a file that would overfill a request, which the socket answers by hanging up. */
async function sendableText(file, largest) {
  const text = file.size > largest ? null : await file.text().catch(() => null);
  // Escaping makes the bytes of a binary file up to six times as long.
  return JSON.stringify(text).length > largest ? null : text;
}

async function assembled({ text, slot }) {
  if (!slot) return new Blob([text]);
  const response = await fetch(PLOTLY_JS, { cache: "force-cache" });
  if (!response.ok) throw new Error(response.statusText);
  const [before, after] = text.split(slot);
  return new Blob([before, await response.blob(), after]);
}

async function rendered({ text, image }) {
  const figure = JSON.parse(text);
  const { width, height } = figure.layout;
  const address = await Plotly.toImage(figure, { format: "svg", width, height });
  if (image === "svg") return (await fetch(address)).blob();
  // Plotly's own PNG takes a detour through base64.
  const picture = element("img", { src: address });
  await picture.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * width, PNG_SCALE * height);
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
