// The stage on a page of its own, with Python in a worker.

import { Python } from "./python.js";

const FAILED = "Python could not run in this tab. Reload the page: your points are kept.";
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function load(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    );
  });
}

/** The reply to a bare address with all of its frames, which Python wrote when the site was built. */
async function recordedOpening({ id, dark }) {
  const response = await fetch(`opening-${dark ? "dark" : "light"}.json`);
  return { ...(await response.json()), id };
}

// The picture has the network to itself at first: Python's download is several times as large.
const stageModule = import("./stage/stage.js");
await load("link", { rel: "preload", as: "script", href: "plotly.min.js" });
const python = new Python((text) => stage.receive(JSON.parse(text)));
const [{ Stage }] = await Promise.all([stageModule, load("script", { src: "plotly.min.js" })]);

const stage = new Stage(document.getElementById("stage"), { send });
const training = stage.waitingFor;
python.watch((state) => {
  document.documentElement.dataset.python = state;
  stage.waitingFor = state === "ready" ? training : "Loading Python…";
  if (state !== "failed") return;
  document.querySelector("#python span").textContent = FAILED;
  stage.setAbsence("Python has stopped, so the fit cannot follow your edits.");
});
stage.start(darkScheme.matches);
darkScheme.onchange = () => stage.start(darkScheme.matches);

function send(text) {
  const request = python.state === "ready" ? null : JSON.parse(text);
  if (request?.link !== "" || Object.keys(request.change).length) return python.ask(text);
  recordedOpening(request).then(
    (reply) => stage.receive(reply),
    () => python.ask(text),
  );
}
