// The front door to the lessons: a card for each, with its question and a small picture.

/** @import { Refs } from "../markup.js" */
/** @import { GalleryCard, Thumbnail } from "../messages.js" */
/** @import { Place } from "../types.js" */
import { element, focus, setAttributes, setText, svg, whenChanged } from "../dom.js";
import { symbolOf } from "../drawing/swatch.js";

/**
 * @typedef {object} Needs
 * @property {Refs} refs
 * @property {() => Promise<GalleryCard[]>} fetchCards
 * @property {(place: Place) => void} goTo
 */

const SIDE = 100; // of a picture, in its own units
const LINE_SCALE = 0.45;
const MARK_SCALE = 0.032; // for each pixel of a marker's size on the plane

/** @param {Needs} needs */
export function wireGallery({ refs, fetchCards, goTo }) {
  /** @param {GalleryCard} card @param {number} index */
  function cardButton({ name, title, question, beats, picture }, index) {
    const button = element(
      "button",
      { type: "button", className: "card", value: name },
      thumbnail(picture),
      element("b", {}, question),
      element("span", {}, `${index + 1}. ${title} · ${beats}\u00a0beats`),
    );
    button.onclick = () => {
      refs.gallery.hidePopover();
      focus(refs.root);
      goTo({ lesson: name, beat: 1 });
    };
    return button;
  }

  refs.gallery.addEventListener("toggle", async () => {
    if (!refs.gallery.matches(":popover-open")) return;
    setText(refs.galleryNote, refs.cards.children.length ? "" : "Drawing the lessons…");
    const cards = await fetchCards();
    setText(refs.galleryNote, cards.length ? "" : "The lessons could not be fetched. Try again.");
    whenChanged(refs.cards, cards, () => refs.cards.replaceChildren(...cards.map(cardButton)));
    for (const button of refs.cards.querySelectorAll("button"))
      setAttributes(button, { "aria-current": button.value === refs.root.dataset.lesson });
  });
}

/** @param {Thumbnail} picture */
function thumbnail({ ranges: [[left, right], [bottom, top]], traces }) {
  /** @type {(x: number, y: number) => string} */
  const spot = (x, y) =>
    `${(SIDE * (x - left)) / (right - left)} ${(SIDE * (top - y)) / (top - bottom)}`;
  const node = svg("svg", {
    viewBox: `0 0 ${SIDE} ${SIDE}`,
    class: "thumbnail",
    "aria-hidden": true,
  });
  for (const { x, y, marker, line, fillcolor = "none" } of traces) {
    /** @type {(string | null)[]} A null breaks the line. */
    const spots = x.map((/** @type {number | null} */ across, /** @type {number} */ i) =>
      across === null ? null : spot(across, y[i]),
    );
    if (marker) {
      const { d, outlined } = symbolOf(marker.symbol);
      const paint = {
        d,
        fill: outlined ? "none" : marker.color,
        stroke: outlined ? marker.color : "none",
        "stroke-width": 1.2,
      };
      spots.forEach((at, i) => {
        const scale = `scale(${MARK_SCALE * (marker.size[i] ?? marker.size)})`;
        if (at) node.append(svg("path", { ...paint, transform: `translate(${at}) ${scale}` }));
      });
    } else {
      node.append(
        svg("path", {
          d: spots.map((at, i) => (at ? (spots[i - 1] ? "L" : "M") + at : "")).join(""),
          fill: fillcolor,
          "fill-rule": "evenodd",
          stroke: line?.color ?? "none",
          "stroke-width": LINE_SCALE * (line?.width ?? 0),
          "stroke-dasharray": line?.dash && line.dash !== "solid" ? "3 2" : "none",
        }),
      );
    }
  }
  return node;
}
