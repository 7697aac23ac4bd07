import assert from "node:assert/strict";
import { test } from "node:test";
import { withPoints } from "../../../ui/stage/drawing/points.js";

test("points go to the trace of their class and split, stacked where they share a place", () => {
  const columns = { x: [[5, 5, 6, 7]], y: [0, 1, 1, 0], ids: [3, 4, 8, 9] };
  const points = {
    ...columns,
    hollow: [8],
    rails: [0, 1],
    stacked: { 4: 1.5 },
    traces: [1, 2, 3, 4],
  };
  const { data } = withPoints({ data: [{ x: [0], y: [0] }, {}, {}, {}, {}], layout: {}, points });
  assert.deepEqual(data, [
    { x: [0], y: [0] },
    { x: [5, 7], y: [0, 0] },
    { x: [5], y: [1.5] },
    { x: [], y: [] },
    { x: [6], y: [1] },
  ]);
});
