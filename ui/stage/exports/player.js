// The script of an exported animation. It plays the film that animation.py writes into player.html.
// files.js inlines these imports, and needs each to fit on one line.

/** @import { Slide } from "../drawing/points.js" */
/** @import { Marks } from "../messages.js" */
import { withPoints } from "../drawing/points.js";
import { moveTraces, STATIC } from "../drawing/traces.js";
import { Playhead } from "../state/playhead.js";

/** @typedef {{ position: number, label: string, words: string, marks: Marks[] }} FilmFrame */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const [main, plot, button] = ["main", "#plot", "#play"].map(find);
const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
/** @type {{ figure: Slide, frames: FilmFrame[], timeline: number[] }} */
const { figure, frames, timeline } = JSON.parse(find("#film").textContent);
const { data, layout } = withPoints(figure);
// A frame has marks for every trace but the classes' and the legend's own, which have a rank.
const moving = data.flatMap((trace, index) => ("legendrank" in trace ? [] : index));
const playhead = new Playhead(draw, window);
/** @type {FilmFrame | undefined} */
let shown;

function draw() {
  scrubber.valueAsNumber = Math.floor(playhead.tick);
  const label = playhead.playing ? "Pause" : "Play";
  if (button.textContent !== label) button.textContent = label;
  const frame = frames.findLast(({ position }) => position <= playhead.position);
  if (!frame || frame === shown) return;
  shown = frame;
  find("#step").textContent = scrubber.ariaValueText = frame.label;
  find("#words").textContent = frame.words;
  moveTraces(Plotly, plot, moving, frame.marks);
}

/** The whole page scales as one, so the plane stays square in a window of any shape. */
function fitTheWindow() {
  main.style.zoom = "1";
  const room = Math.min(innerWidth / main.offsetWidth, innerHeight / main.offsetHeight);
  main.style.zoom = String(0.98 * room);
}

await Plotly.react(plot, data, layout, STATIC);
fitTheWindow();
addEventListener("resize", fitTheWindow);
playhead.load({ timeline, end: Math.max(...timeline) });
scrubber.max = String(playhead.ticks);
scrubber.oninput = () => playhead.scrub(scrubber.valueAsNumber);
button.onclick = () => playhead.toggle();
if (matchMedia("(prefers-reduced-motion: reduce)").matches) draw();
else playhead.play();
