// The weight tool: a click doubles or halves a point's weight, and a drag up or down sets it.

/** @import { Spot } from "../types.js" */
/** @import { Handlers, Needs } from "./tools.js" */
import { clamp } from "../numbers.js";

const PIXELS_A_DOUBLING = 30;
const DIGITS = 2; // of a dragged weight

/**
 * @param {Pick<Needs, "editor" | "client">} needs
 * @param {number | null} id @param {Spot} start @param {boolean} lighter
 * @returns {Handlers}
 */
export function weighing({ editor, client }, id, start, lighter) {
  if (id === null || !client.show) return {};
  const [least, most] = client.show.weightRange;
  const before = editor.weightOf(id);
  let begun = false;
  /** @param {number} wanted */
  const set = (wanted) => {
    const weight = wanted && clamp(wanted, least, most);
    client.pointAt(id); // its tip tells the weight
    if (weight === editor.weightOf(id)) return;
    if (!begun) editor.checkpoint();
    begun = true;
    editor.weigh(id, weight);
  };
  // No multiple of 0 is heavier, so such a point starts again from 1.
  return {
    click: () => set(lighter ? before / 2 : 2 * before || 1),
    move: (to) => {
      const factor = 2 ** ((start[1] - to[1]) / PIXELS_A_DOUBLING);
      set(Number(((before || 1) * factor).toPrecision(DIGITS)));
    },
  };
}
