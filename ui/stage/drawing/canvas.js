// Points drawn on a canvas, where Plotly would be too slow: when they are many, or just after a click.

/** @import { Style } from "../types.js" */
/** @import { ToSpot } from "./plane.js" */
/** @import { PointMarks } from "./points.js" */
import { setHidden } from "../dom.js";
import { sameMarks } from "./figure.js";
import { symbolOf } from "./swatch.js";

const SYMBOL_SIZE = 12; // of the paths in swatch.js
const SIZE_STEP = 0.25; // pixels

export class PointCanvas {
  #canvas;
  /** @type {{ appearance: string, marks: PointMarks[] }} */
  #drawn = { appearance: "", marks: [] };

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /**
   * As Figure.draw, with the styles repeating. `toSpot(x, y)` gives pixels within a square of this `side`.
   * @param {Style[]} styles
   * @param {PointMarks[]} marks
   * @param {number} side
   * @param {ToSpot} toSpot
   */
  draw(styles, marks, side, toSpot) {
    setHidden(
      this.#canvas,
      marks.every(({ x }) => !x.length),
    );
    if (this.#canvas.hidden) return;
    const scale = devicePixelRatio;
    const appearance = JSON.stringify([styles, side, scale, toSpot(0, 0), toSpot(1, 1)]);
    const drawn = this.#drawn;
    if (
      appearance === drawn.appearance &&
      marks.length === drawn.marks.length &&
      marks.every((mark, i) => sameMarks(mark, drawn.marks[i]))
    )
      return;
    this.#drawn = { appearance, marks };
    this.#canvas.width = this.#canvas.height = Math.round(side * scale); // which also clears it
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    const sprites = styles.map(({ marker }) => spritesOf(marker, scale));
    marks.forEach(({ x, y, marker }, kind) => {
      const spriteFor = sprites[kind % sprites.length];
      x.forEach((across, i) => {
        const sprite = spriteFor(marker?.size[i]);
        const [left, top] = toSpot(across, y[i]);
        /** @param {number} centre */
        const corner = (centre) => Math.round(centre * scale - sprite.width / 2);
        context.drawImage(sprite, corner(left), corner(top));
      });
    });
  }
}

/**
 * A marker's sprites by diameter, each made when it is first needed.
 * @param {Style} marker @param {number} scale
 * @returns {(diameter?: number) => ImageBitmap}
 */
function spritesOf(marker, scale) {
  /** @type {ImageBitmap[]} */
  const made = [];
  return (diameter = marker.size) => {
    const steps = Math.round(diameter / SIZE_STEP);
    return (made[steps] ??= spriteOf({ ...marker, size: steps * SIZE_STEP }, scale));
  };
}

/** @param {Style} marker @param {number} scale */
function spriteOf({ symbol, size, color, line }, scale) {
  const side = Math.ceil((1.3 * size + line.width) * scale);
  const sprite = new OffscreenCanvas(side, side);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (sprite.getContext("2d"));
  const { d, outlined } = symbolOf(symbol);
  const zoom = size / SYMBOL_SIZE;
  context.setTransform(zoom * scale, 0, 0, zoom * scale, side / 2, side / 2);
  Object.assign(context, {
    fillStyle: color,
    strokeStyle: line.color,
    lineWidth: line.width / zoom,
  });
  if (!outlined) context.fill(new Path2D(d));
  context.stroke(new Path2D(d));
  return sprite.transferToImageBitmap();
}
