// Points stamped on a canvas, where Plotly would be too slow: in a crowd, or just after a click.

import { setHidden } from "./dom.js";
import { sameMarks } from "./figure.js";
import { symbolOf } from "./swatch.js";

const SYMBOL_SIZE = 12; // of the paths in swatch.js

export class Crowd {
  #canvas;
  #drawn = { look: null, marks: [] };

  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** As Figure.draw. `toSpot(x, y)` gives pixels within a square of this `side`. */
  draw(styles, marks, side, toSpot) {
    setHidden(
      this.#canvas,
      marks.every(({ x }) => !x.length),
    );
    if (this.#canvas.hidden) return;
    const scale = devicePixelRatio;
    const look = JSON.stringify([styles, side, scale, toSpot(0, 0), toSpot(1, 1)]);
    const drawn = this.#drawn;
    if (look === drawn.look && marks.every((mark, i) => sameMarks(mark, drawn.marks[i]))) return;
    this.#drawn = { look, marks };
    this.#canvas.width = this.#canvas.height = Math.round(side * scale); // which also clears it
    const pen = this.#canvas.getContext("2d");
    marks.forEach(({ x, y }, kind) => {
      const stamp = stampOf(styles[kind].marker, scale);
      x.forEach((across, i) => {
        const [left, top] = toSpot(across, y[i]);
        const corner = (centre) => Math.round(centre * scale - stamp.width / 2);
        pen.drawImage(stamp, corner(left), corner(top));
      });
    });
  }
}

function stampOf({ symbol, size, color, line }, scale) {
  const side = Math.ceil((1.3 * size + line.width) * scale);
  const stamp = new OffscreenCanvas(side, side);
  const pen = stamp.getContext("2d");
  const { d, outlined } = symbolOf(symbol);
  const zoom = size / SYMBOL_SIZE;
  pen.setTransform(zoom * scale, 0, 0, zoom * scale, side / 2, side / 2);
  Object.assign(pen, { fillStyle: color, strokeStyle: line.color, lineWidth: line.width / zoom });
  if (!outlined) pen.fill(new Path2D(d));
  pen.stroke(new Path2D(d));
  return stamp.transferToImageBitmap();
}
