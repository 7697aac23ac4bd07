// Runs `playground` in Pyodide, away from the page's thread.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const CHECK_EVERY_MS = 150;

async function start() {
  const [pyodide, packages] = await Promise.all([
    loadPyodide(),
    fetch("packages.zip").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(packages, "zip", { extractDir: "/lab" });
  /** @type {(request: string, goOn: () => boolean) => string | undefined} */
  const answerWhile = pyodide.runPython(`
import sys
sys.path.insert(0, "/lab")
from playground.protocol.cancelling import answer_while
answer_while`);
  onmessage = ({ data: { request, ticket } }) =>
    postMessage({ reply: answerWhile(request, whileValid(ticket)) });
}

/**
 * A function that says whether the page still wants the answer; python.js explains tickets.
 * @param {string} [ticket]
 */
function whileValid(ticket) {
  let checked = performance.now();
  return () => {
    if (!ticket || performance.now() - checked < CHECK_EVERY_MS) return true;
    checked = performance.now();
    try {
      const probe = new XMLHttpRequest();
      probe.open("GET", ticket, false);
      probe.send();
      return probe.status === 200;
    } catch {
      return false;
    }
  };
}

// The page hears of an error, but not of a rejected promise.
start().then(() => postMessage({ state: "ready" }), reportError);
