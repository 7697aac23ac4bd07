// The Share menu: links, downloads and scene files.

/** @import { Refs } from "../markup.js" */
/** @import { Editor } from "../state/editor.js" */
/** @import { Client } from "../transport/client.js" */
/** @import { Address, Plotly, Show } from "../types.js" */
/** @import { Summary } from "../storage/database.js" */
/** @import { KeptScenes } from "../storage/kept.js" */
import { element, setHidden, setText, whenChanged } from "../dom.js";
import { blobOf } from "../exports/files.js";
import { keptQuery } from "../storage/autosave.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {Editor} editor
 * @property {Pick<Client, "show" | "export">} client
 * @property {(text: string) => void} notify
 * @property {Plotly} plotly
 * @property {string | URL} plotlyUrl
 * @property {Address} [address]
 * @property {KeptScenes} [kept]
 * @param {Needs} needs
 * @returns {(show: Show) => void}
 */
export function shareMenu({ refs, editor, client, notify, plotly, plotlyUrl, address, kept }) {
  /** @param {string} text */
  const say = (text) => setText(refs.shared, text);

  refs.share.addEventListener("toggle", () => {
    say("");
    setHidden(refs.link, true);
    listKept();
  });

  if (kept) kept.onChange = () => refs.share.matches(":popover-open") && listKept();

  async function listKept() {
    if (!kept || !address) return;
    const summaries = await kept.list();
    refs.keptList.replaceChildren(...summaries.map((summary) => keptEntry(summary, address)));
    setHidden(refs.kept, !summaries.length);
  }

  refs.forget.onclick = async () => {
    const forgotten = await kept?.forget();
    say(forgotten ? "The kept scenes are forgotten." : "This browser would not delete them.");
    refs.copyLink.focus();
    listKept();
  };

  setHidden(refs.copyLink, !address);
  if (address) refs.copyLink.onclick = () => copyLink(address);

  /** @param {Address} address */
  async function copyLink(address) {
    say("Making the link…");
    const { link, refusal, error } = await client.export("link");
    if (!link) return say(refusal ?? error ?? "");
    refs.link.value = address.link(link);
    setHidden(refs.link, false);
    refs.link.select();
    try {
      await navigator.clipboard.writeText(refs.link.value);
      say("Copied. It holds the points, the settings and the step.");
    } catch {
      say("This browser would not copy it: press Ctrl+C.");
    }
  }

  refs.file.onchange = async () => {
    const file = refs.file.files?.[0];
    if (!file || !client.show) return;
    const { largestFile } = client.show;
    const text = await sendableText(file, largestFile);
    const refusal = `it is not a scene file of at most ${largestFile / 1e6} MB.`;
    notify(text === null ? `This file could not be opened: ${refusal}` : "");
    if (text !== null) editor.dispatch({ file: text });
    refs.file.value = "";
    refs.share.hidePopover();
  };

  /** @param {string} kind */
  async function download(kind) {
    say("Preparing the file…");
    const { file, refusal, error } = await client.export(kind);
    if (!file) return say(refusal ?? error ?? "");
    const blob = await blobOf(file, plotly, plotlyUrl).catch(() => null);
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

/** @param {Summary} summary @param {Address} address */
function keptEntry({ id, names, count, savedAt }, { href, target }) {
  const what = [`${count.toLocaleString("en")} points`, names.join(", ")].filter(Boolean);
  const when = new Date(savedAt).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  return element(
    "li",
    {},
    element("a", { href: href(keptQuery(id)), target }, what.join(": ")),
    when,
  );
}

/**
 * Null for a file that would make the request too large, for which the server closes the socket.
 * @param {File} file @param {number} largest
 */
async function sendableText(file, largest) {
  const text = file.size > largest ? null : await file.text().catch(() => null);
  // Escaping makes the bytes of a binary file up to six times as long.
  return JSON.stringify(text).length > largest ? null : text;
}
