// The stage's fixed HTML. Everything that varies is filled in as text by the other modules.

/**
 * The elements that the other modules reach, by their `data-ref`.
 * @typedef {Record<ButtonName, HTMLButtonElement> & Record<PlainName, HTMLElement> & {
 *   root: HTMLElement, canvas: HTMLCanvasElement, fills: SVGElement, speed: HTMLSelectElement,
 *   reveal: HTMLDetailsElement, table: HTMLTableElement,
 *   scrubber: HTMLInputElement, link: HTMLInputElement, file: HTMLInputElement,
 * }} Refs
 * @typedef {"closeSetup" | "addClass" | "weigh" | "clear" | "play" | "setupToggle" |
 *   "showShare" | "present" | "showKeys" | "offer" | "dismiss" | "nextLesson" |
 *   "leave" | "reset" | "showSource" | "copyLink" | "forget" | "place" | "brush" |
 *   "erase" | "measure" | "undo" | "redo" | "back" | "forward" | "exact" |
 *   "previousBeat" | "nextBeat" | "showLessons" | "closeGallery" | "closeKeys" | "swap" |
 *   "showRanges" | "resetZoom"} ButtonName
 * @typedef {"setup" | "setupControls" | "moreControls" | "hint" | "backdrop" | "plane" |
 *   "layers" | "rings" | "held" | "cursor" | "tip" | "progress" | "footnote" | "legend" |
 *   "count" | "side" | "notice" | "noticeText" | "lesson" | "course" | "title" |
 *   "text" | "task" | "answer" | "statusBox" | "status" | "offers" | "stageControls" |
 *   "curve" | "curveCaption" | "curvePlot" | "track" | "needle" | "readouts" |
 *   "viewControls" | "view" | "viewCaption" | "viewFrame" | "viewPlot" | "viewCursor"
 *   | "working" | "sheet" | "lines" | "credit" | "share" | "shared" | "exports" | "kept" |
 *   "keptList" | "keys" | "sourceBox" | "source" | "announcer" | "head" | "main" |
 *   "centre" | "picture" | "layersControls" | "equations" | "coordinates" | "planeControls" |
 *   "tabBar" | "tabs" | "views" | "slot" | "panel" | "trainingReadouts" | "gallery" |
 *   "galleryNote" | "cards" | "marks" | "inputs" | "classes"} PlainName
 */

/** @param {string} path */
const icon = (path) => `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;

export const ICONS = {
  play: icon("M8 5v14l11-7z"),
  pause: icon("M8 5v14M16 5v14"),
};

/** @type {(ref: ButtonName, label: string, path: string, help?: string) => string} */
const button = (ref, label, path, help = label) =>
  `<button type="button" data-ref="${ref}" aria-label="${label}" title="${help}">${icon(path)}</button>`;

const KEYS = [
  ["Space", "Play or pause"],
  ["← →", "One step back or forward"],
  ["Home, End", "The start, or the exact optimum"],
  ["PageUp, PageDown", "Previous or next beat, on into the next lesson"],
  ["A or .", "Show or hide the answer"],
  ["0 to 4", "Choose the class to place"],
  ["Shift-click", "Place the next class; with the weight tool, halve a weight"],
  ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
  ["P", "Present, or stop presenting"],
  ["Wheel, pinch, + −", "Zoom"],
  ["Shift+arrows", "Pan; so do two fingers, and Alt with a drag"],
  ["R", "Reset the zoom"],
  ["Hover, long press", "The prediction at that spot"],
  ["Hover in the legend", "One class's or pair's own line; a click keeps it"],
  ["Tab to the plane, then:", ""],
  ["Arrows", "Move the cursor (Shift: finely)"],
  ["Enter", "Place a point (Shift: next class), or use the tool"],
  ["N", "Go to the next point"],
  ["G", "Grab the point under the cursor, or let go"],
  ["Delete", "Erase it"],
  ["Tab to the open view, then:", ""],
  ["Arrows", "Move the landscape's cursor, or turn a 3-D view"],
  ["Enter", "Start from the cursor"],
];

const MARKUP = `
<div class="lab-grid">
  <div class="setup" data-ref="setup" role="group" aria-label="Set-up">
    <div class="bar">
      <h1>Boundary Lab</h1>
      <button type="button" data-ref="closeSetup" aria-label="Close the set-up">×</button>
    </div>
    <div class="controls" data-ref="setupControls"></div>
    <details><summary>More</summary><div class="controls" data-ref="moreControls"></div></details>
  </div>

  <div class="head" data-ref="head">
    <div class="intro">
      <p class="lede">Watch logistic regression and SVMs learn to tell your points apart.</p>
      <p class="hint" data-ref="hint"></p>
    </div>
    <div class="bar menu">
      <button type="button" class="quiet" data-ref="swap" aria-pressed="false" title="Swap the plane and the open view" hidden>Swap</button>
      <button type="button" class="quiet" data-ref="setupToggle" aria-expanded="false">Set-up</button>
      <button type="button" class="lessons" data-ref="showLessons">Lessons</button>
      <button type="button" class="quiet" data-ref="showShare">Share</button>
      <button type="button" class="quiet" data-ref="present">Present</button>
      <button type="button" class="quiet" data-ref="showKeys" aria-label="Help" title="What the marks mean, and the keys">?</button>
    </div>
  </div>

  <div class="main" data-ref="main">
    <div class="bar tools" role="group" aria-label="Drawing tools">
      <span class="group classes">
        <span data-ref="classes"></span>
        ${button("addClass", "Add a class", "M12 6v12M6 12h12")}
      </span>
      <span class="group">
        ${button("place", "Place", "M6 3l13 9-6 1.5L10 20z", "Place and move points")}
        ${button("brush", "Brush", "M5 9h.5M9 5h.5M12 11h.5M7 16h.5M16 6h.5M19 12h.5M14 18h.5", "Spray many points")}
        ${button("erase", "Erase", "M9 20h11M9 20l-5-5L14 5l6 6-9 9M9 10l6 6", "Erase points")}
        ${button("weigh", "Weight", "M7.5 10h9l3 10h-15zM12 4a3 3 0 100 6 3 3 0 000-6", "Make a point heavier or lighter")}
        ${button("measure", "Measure", "M4 20h16M12 20V8M12 15h5v5M12 4a2 2 0 100 4 2 2 0 000-4", "Measure a point's distance to the line")}
      </span>
      <span class="group">
        ${button("undo", "Undo", "M9 5l-5 5 5 5M4 10h10a5 5 0 010 10h-3")}
        ${button("redo", "Redo", "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3")}
        <button type="button" data-ref="clear" aria-label="Clear">Clear</button>
      </span>
    </div>
    <div class="centre" data-ref="centre"><div class="picture" data-ref="picture">
    <div class="board">
      <div class="plot" data-ref="backdrop" aria-hidden="true"></div>
      <div class="plane" data-ref="plane" data-testid="plane" tabindex="0" role="application"
           aria-label="The plane. Arrows move a cursor, Enter places a point, N visits the next point, G grabs it, Delete erases it.">
        <canvas class="points" data-ref="canvas" aria-hidden="true" hidden></canvas>
        <div class="plot moving" aria-hidden="true">
          <svg class="plot fills" data-ref="fills" width="100%" height="100%" fill-rule="evenodd"></svg>
          <div class="plot" data-ref="layers"></div>
          <svg class="plot rings" width="100%" height="100%"><path data-ref="rings"/></svg>
        </div>
        <div class="held" data-ref="held" hidden></div>
        <div class="cursor" data-ref="cursor"></div>
        <div class="tip" data-ref="tip" role="tooltip" hidden></div>
        <div class="progress" data-ref="progress" role="status" hidden></div>
        <p class="footnote" data-ref="footnote"></p>
      </div>
      <button type="button" class="reset-zoom" data-ref="resetZoom" hidden>Reset zoom</button>
    </div>
    <div class="legend" data-ref="legend" role="group" aria-label="Legend"></div>
    </div></div>
    <div class="bar playback" role="group" aria-label="Playback">
      <button type="button" class="primary" data-ref="play"></button>
      <span class="group">
        ${button("back", "Step back", "M7 6v12M17 6l-7 6 7 6")}
        ${button("forward", "Step forward", "M17 6v12M7 6l7 6-7 6")}
      </span>
      <input type="range" data-ref="scrubber" aria-label="Playhead" min="0" step="1">
      ${button("exact", "Exact optimum", "M12 3l2.6 6.2 6.7.5-5.1 4.4 1.6 6.5L12 17.1l-5.8 3.5 1.6-6.5L2.7 9.7l6.7-.5z", "Go to the exact optimum (End)")}
      <span class="count" data-ref="count"></span>
      <select data-ref="speed" aria-label="Speed">
        ${[0.25, 0.5, 1, 2, 4].map((speed) => `<option value="${speed}"${speed === 1 ? " selected" : ""}>${speed}×</option>`).join("")}
      </select>
    </div>
    <div class="controls layers" data-ref="layersControls" role="group" aria-label="Layers"></div>
  </div>

  <div class="side" data-ref="side">
    <div class="notice" data-ref="notice" role="alert" hidden>
      <p><span data-ref="noticeText"></span> <button type="button" class="link" data-ref="offer" hidden></button></p>
      <button type="button" data-ref="dismiss" aria-label="Dismiss">×</button>
    </div>
    <section class="lesson" data-ref="lesson" aria-label="Lesson" hidden>
      <div class="bar">
        <span class="course" data-ref="course"></span>
        <span class="group">
          ${button("previousBeat", "Previous beat", "M15 6l-6 6 6 6")}
          ${button("nextBeat", "Next beat", "M9 6l6 6-6 6")}
        </span>
        <button type="button" data-ref="nextLesson">Next lesson</button>
        <button type="button" data-ref="leave" aria-label="Leave the lesson">Leave</button>
      </div>
      <div class="heading">
        <h2 data-ref="title"></h2>
        <button type="button" data-ref="reset" title="Put this beat back as it began" hidden>Reset</button>
      </div>
      <p data-ref="text"></p>
      <details data-ref="reveal"><summary><span data-ref="task"></span></summary><p data-ref="answer"></p></details>
    </section>
    <div class="equations" data-ref="equations" data-testid="equations"></div>
    <div class="readouts" data-ref="readouts" data-testid="readouts"></div>
    <div class="status" data-ref="statusBox">
      <p data-ref="status" data-testid="status"></p>
      <span class="offers" data-ref="offers"></span>
    </div>
    <div class="inputs" data-ref="inputs">
    <div class="controls" data-ref="stageControls"></div>
    <div class="coordinates" data-ref="coordinates">
      <button type="button" class="quiet" data-ref="showRanges" aria-expanded="false">Ranges</button>
      <div class="controls" data-ref="planeControls"></div>
    </div>
    </div>
    <div class="tab-bar" data-ref="tabBar" hidden>
      <div class="tabs" data-ref="tabs" role="tablist" aria-label="Views"></div>
      <div class="views" data-ref="views" role="group" aria-label="This tab's views"></div>
    </div>
    <div class="slot" data-ref="slot">
      <div class="panel" data-ref="panel">
        <figure class="curve" data-ref="curve">
          <figcaption data-ref="curveCaption"></figcaption>
          <div class="frame" aria-hidden="true">
            <div class="plot" data-ref="curvePlot"></div>
            <div class="track" data-ref="track"><div data-ref="needle"></div></div>
          </div>
          <div class="readouts" data-ref="trainingReadouts"></div>
        </figure>
        <div class="controls" data-ref="viewControls"></div>
        <figure class="view" data-ref="view" data-testid="view" hidden>
          <figcaption>
            <span data-ref="viewCaption"></span>
            <button type="button" class="link" data-ref="showSource">The Python that ran</button>
          </figcaption>
          <div class="panes">
            <div class="frame" data-ref="viewFrame">
              <div class="plot" data-ref="viewPlot"></div>
              <div class="cursor" data-ref="viewCursor"></div>
            </div>
            <div class="working" data-ref="working">
              <div class="lines" data-ref="lines"></div>
              <div class="sheet" data-ref="sheet" tabindex="0" role="group" aria-label="The view's numbers">
                <table data-ref="table"></table>
              </div>
            </div>
          </div>
        </figure>
      </div>
    </div>
    <p class="credit" data-ref="credit"></p>
  </div>
</div>

<div popover class="gallery" data-ref="gallery" role="group" aria-label="Lessons">
  <div class="heading">
    <h2>Each lesson answers one question</h2>
    <button type="button" class="quiet" data-ref="closeGallery" aria-label="Close the lessons">×</button>
  </div>
  <p data-ref="galleryNote" role="status"></p>
  <div class="cards" data-ref="cards"></div>
</div>
<div popover class="share" data-ref="share" role="group" aria-label="Share">
  <h2>Share</h2>
  <button type="button" class="primary" data-ref="copyLink">Copy link</button>
  <input data-ref="link" aria-label="Link to this scene" readonly hidden>
  <p data-ref="shared" role="status"></p>
  <h2>Download</h2>
  <div class="exports" data-ref="exports"></div>
  <h2>Open a scene file</h2>
  <input type="file" aria-label="Open a scene file" data-ref="file" accept=".json,application/json">
  <section class="kept" data-ref="kept" hidden>
    <div class="heading">
      <h2>Kept in this browser</h2>
      <button type="button" data-ref="forget">Forget them</button>
    </div>
    <ul data-ref="keptList"></ul>
  </section>
</div>
<div popover class="help" data-ref="keys" role="group" aria-label="Marks and keys">
  <button type="button" class="quiet" data-ref="closeKeys" aria-label="Close the help">×</button>
  <div><h2>Marks</h2><dl data-ref="marks"></dl></div>
  <div>
    <h2>Keys</h2>
    <dl>${KEYS.map(([key, what]) => `<dt>${key}</dt><dd>${what}</dd>`).join("")}</dl>
  </div>
</div>
<div popover data-ref="sourceBox"><pre data-ref="source" tabindex="0" role="group" aria-label="Python source"></pre></div>
<p class="unseen" data-ref="announcer" role="status"></p>
`;

/** Builds a stage's elements. None has an id, so that two stages can share a page. */
export function createElements() {
  const root = document.createElement("div");
  Object.assign(root, { className: "lab", tabIndex: -1, innerHTML: MARKUP });
  Object.assign(root.dataset, { testid: "stage", busy: true, fit: 0 });
  const named = [...root.querySelectorAll("[data-ref]")].map((node) => [
    node.getAttribute("data-ref"),
    node,
  ]);
  /** @type {Refs} */
  const refs = { root, ...Object.fromEntries(named) };
  refs.showShare.popoverTargetElement = refs.share;
  refs.showKeys.popoverTargetElement = refs.closeKeys.popoverTargetElement = refs.keys;
  refs.showLessons.popoverTargetElement = refs.closeGallery.popoverTargetElement = refs.gallery;
  refs.showSource.popoverTargetElement = refs.sourceBox;
  return refs;
}
