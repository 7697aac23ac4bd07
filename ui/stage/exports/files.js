// Finishes the files that Python exports: draws a picture, or puts the scripts into an animation.

/** @import { File } from "../messages.js" */
/** @import { Plotly } from "../types.js" */
import { element } from "../dom.js";
import { withPoints } from "../drawing/points.js";

const PLAYER = new URL("player.js", import.meta.url);
const IMPORT = /(?<=^import .* from ")[^"]+/gm;
const PNG_SCALE = 2; // sharp on a projector

/** @param {File} file @param {Plotly} plotly @param {string | URL} plotlyUrl */
export async function blobOf({ text, image, slot }, plotly, plotlyUrl) {
  if (image) return picture(text, image, plotly);
  if (!slot) return new Blob([text]);
  const [before, after] = text.split(slot);
  const [library, player] = await Promise.all([fetched(plotlyUrl, "force-cache"), inlined(PLAYER)]);
  const playerTag = `<script type="module" src="${player}"></script>`;
  return new Blob([before, "<script>", library, "</script>", playerTag, after]);
}

/** @param {string | URL} url @param {RequestCache} [cache] */
async function fetched(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(response.statusText);
  return response.blob();
}

/**
 * A module as a data URL, with the same done to its imports, so that it runs with no network.
 * @param {URL} url @returns {Promise<string>}
 */
async function inlined(url) {
  const source = await (await fetched(url)).text();
  const paths = source.match(IMPORT) ?? [];
  const imports = await Promise.all(paths.map((path) => inlined(new URL(path, url))));
  const whole = source.replace(IMPORT, () => imports.shift() ?? "");
  return `data:text/javascript;charset=utf-8,${encodeURIComponent(whole)}`;
}

/** @param {string} json @param {string} format @param {Plotly} plotly */
async function picture(json, format, plotly) {
  const figure = withPoints(JSON.parse(json));
  const { width, height } = figure.layout;
  const address = await plotly.toImage(figure, { format: "svg", width, height });
  if (format === "svg") return fetched(address);
  // Plotly's own PNG is slower, because it passes through base64.
  const image = element("img", { src: address });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * width, PNG_SCALE * height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
