// One Plotly plot, redrawn by the cheapest call that will do.

const AT_ONCE = {
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
  mode: "immediate",
};

const STATIC = { staticPlot: true };

const sameValues = (a, b) =>
  a === b || (a.length === b.length && a.every((value, i) => value === b[i]));
export const sameMarks = (a, b) =>
  a === b || (!a.marker && sameValues(a.x, b.x) && sameValues(a.y, b.y));

export class Figure {
  #node;
  #size = null;
  #wanted = null;
  #drawn = { shape: null, marks: [] };

  constructor(node) {
    this.#node = node;
    new ResizeObserver(([{ contentRect }]) => {
      const { width, height } = contentRect;
      this.#size = width > 20 && height > 20 ? { width, height } : null;
      if (this.#wanted) this.draw(...this.#wanted);
    }).observe(node);
  }

  /** A whole figure as Python wrote it. */
  show({ data, layout }) {
    const styles = data.map((trace) => ({ ...trace, x: undefined, y: undefined }));
    this.draw(
      styles,
      data.map(({ x, y }) => ({ x, y })),
      layout,
    );
  }

  /** Trace i is styles[i] with marks[i]. If only marks have moved, only they are drawn again. */
  draw(styles, marks, layout) {
    this.#wanted = [styles, marks, layout];
    if (!this.#size) return;
    // Plotly hides an empty trace, and only a full redraw takes its old marks away.
    const shape = JSON.stringify([styles, layout, this.#size, marks.map(({ x }) => x.length > 0)]);
    const moved = marks.flatMap((mark, i) =>
      shape === this.#drawn.shape && sameMarks(mark, this.#drawn.marks[i]) ? [] : i,
    );
    if (shape !== this.#drawn.shape) {
      const data = structuredClone(styles).map((style, i) => {
        const marker = style.marker && { marker: { ...style.marker, ...marks[i].marker } };
        return { ...style, ...marks[i], ...marker };
      });
      Plotly.react(this.#node, data, { ...structuredClone(layout), ...this.#size }, STATIC);
      narrowArraySearch(this.#node);
    } else if (moved.length) {
      // Plotly rejects the promise of a frame that a newer one overtakes.
      Plotly.animate(
        this.#node,
        { data: moved.map((i) => marks[i]), traces: moved },
        AT_ONCE,
      ).catch(() => {});
    }
    this.#drawn = { shape, marks };
  }

  /** A pointer event's place within the axes, as shares from the top left, or null outside them. */
  sharesOf({ clientX, clientY }) {
    const { margin } = this.#wanted[2];
    const box = this.#node.getBoundingClientRect();
    const shares = [
      (clientX - box.left - margin.l) / (box.width - margin.l - margin.r),
      (clientY - box.top - margin.t) / (box.height - margin.t - margin.b),
    ];
    return shares.every((share) => share >= 0 && share <= 1) ? shares : null;
  }

  dataAt([across, down]) {
    const { xaxis, yaxis } = this.#wanted[2];
    return [between(xaxis.range, across), between(yaxis.range, 1 - down)];
  }

  /** In pixels from the figure's top left. */
  spotAt([across, down]) {
    const { l, r, t, b } = this.#wanted[2].margin;
    const { width, height } = this.#node.getBoundingClientRect();
    return [between([l, width - r], across), between([t, height - b], down)];
  }
}

/**
 * On each draw Plotly walks the whole scatter schema for every trace, looking for attributes that
 * hold arrays. In Streamlit's page that is half of a draw, because Apache Arrow puts Array.concat on
 * the engine's slow path. Hiding the other attributes from that walk leaves them all readable. This
 * is our one reach into Plotly's internals; if they move, it does nothing and we only lose speed.
 */
function narrowArraySearch(plot) {
  const schema = plot._fullData?.find(({ type }) => type === "scatter")?._module?.attributes;
  const hideAllBut = (attributes = {}, kept = []) => {
    for (const name of Object.keys(attributes))
      if (!kept.includes(name)) Object.defineProperty(attributes, name, { enumerable: false });
  };
  hideAllBut(schema, ["x", "y", "text", "marker"]);
  hideAllBut(schema?.marker, ["size"]);
}

export const between = ([low, high], share) => low + share * (high - low);
