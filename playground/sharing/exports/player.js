// Plays the film that animation.py writes into player.html.

const PLAYBACK_MS = 5000;
const AT_ONCE = {
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
  mode: "immediate",
};

const byId = (id) => document.getElementById(id);
const [plot, button, scrubber] = ["plot", "play", "scrubber"].map(byId);
const { figure, moving, frames, timeline } = JSON.parse(byId("film").textContent);
const lastTick = timeline.length - 1;
let timer = 0;
let shown = null;

function show(tick) {
  scrubber.value = tick;
  const frame = frames.findLast(({ step }) => step <= timeline[tick]);
  if (frame === shown) return;
  shown = frame;
  byId("step").textContent = scrubber.ariaValueText = frame.label;
  byId("words").textContent = frame.words;
  // Plotly rejects the promise of a frame that a newer one overtakes.
  Plotly.animate(plot, { data: frame.marks, traces: moving }, AT_ONCE).catch(() => {});
}

function pause() {
  cancelAnimationFrame(timer);
  timer = 0;
  button.textContent = "Play";
}

function play() {
  const from = scrubber.valueAsNumber % lastTick;
  let began = null;
  const advance = (now) => {
    began ??= now;
    const tick = Math.min(from + Math.floor(((now - began) * lastTick) / PLAYBACK_MS), lastTick);
    show(tick);
    if (tick === lastTick) pause();
    else timer = requestAnimationFrame(advance);
  };
  timer = requestAnimationFrame(advance);
  button.textContent = "Pause";
}

/** The whole page scales as one, so the plane stays square in a window of any shape. */
function fitTheWindow() {
  const main = document.querySelector("main");
  main.style.zoom = 1;
  main.style.zoom = 0.98 * Math.min(innerWidth / main.offsetWidth, innerHeight / main.offsetHeight);
}

await Plotly.newPlot(plot, figure.data, figure.layout, { staticPlot: true });
fitTheWindow();
addEventListener("resize", fitTheWindow);
scrubber.max = lastTick;
scrubber.oninput = () => {
  pause();
  show(scrubber.valueAsNumber);
};
button.onclick = () => (timer ? pause() : play());
if (matchMedia("(prefers-reduced-motion: reduce)").matches) show(lastTick);
else play();
