// The stage on a page of its own, with Python in a worker.

/** @import { Reply, Request } from "./stage/messages.js" */
import { WorkerTransport } from "./python.js";

const FAILED = "Python could not run in this tab. Reload the page: your points are kept.";
const PLOTLY_JS = "plotly.min.js";
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const html = document.documentElement;

/** @param {string} selector */
const find = (selector) => /** @type {Element} */ (document.querySelector(selector));

/** @param {string} tag @param {object} properties */
function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    );
  });
}

/**
 * The reply to a bare address with all of its frames, which Python wrote when the site was built.
 * @param {Request} request @returns {Promise<Reply>}
 */
async function recordedOpening({ dark }) {
  return (await fetch(`opening-${dark ? "dark" : "light"}.json`)).json();
}

/** @param {Request} request @param {AbortSignal} signal */
function send(request, signal) {
  const isBare = request.link === "" && !Object.keys(request.change ?? {}).length;
  if (!isBare || html.dataset.python === "ready") return python.send(request, signal);
  return recordedOpening(request).catch(() => python.send(request, signal));
}

// Plotly downloads first, so that the picture does not wait for Python, which is far larger.
const modules = Promise.all([
  import("./stage/stage.js"),
  import("./stage/storage/address.js"),
  import("./stage/storage/storage.js"),
]);
await load("link", { rel: "preload", as: "script", href: PLOTLY_JS });
const python = new WorkerTransport();
await load("script", { src: PLOTLY_JS });
const [{ mount }, { addressBar }, { BrowserStorage }] = await modules;

const stage = mount(find("#stage"), {
  transport: { send },
  plotly: Plotly,
  plotlyUrl: PLOTLY_JS,
  dark: darkScheme.matches,
  storage: new BrowserStorage(),
  address: addressBar(window),
  keys: document,
  fullscreen: html,
});
darkScheme.onchange = () => stage.setDark(darkScheme.matches);

const { progressText } = stage;
stage.progressText = "Loading Python…";
python.ready.then(() => {
  html.dataset.python = "ready";
  stage.progressText = progressText;
});
python.failed.then(() => {
  html.dataset.python = "failed";
  find("#python span").textContent = FAILED;
  stage.setOutage("Python has stopped, so the fit cannot follow your edits.");
});
