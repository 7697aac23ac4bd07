import assert from "node:assert/strict";
import { test } from "node:test";
import { withPoints } from "../../../ui/stage/drawing/points.js";

test("points go to the trace of their class and split, stacked where they share a place", () => {
  const columns = { x: [[5, 5, 6, 7]], y: [0, 1, 1, 0], ids: [3, 4, 8, 9] };
  const points = {
    ...columns,
    classes: 2,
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

test("in a crowd the classes take turns, and each is listed once", () => {
  const ids = Array.from({ length: 400 }, (_, id) => id);
  const columns = { x: [ids, ids], y: ids.map((id) => id % 2), ids };
  const points = { ...columns, classes: 2, hollow: [], rails: null, stacked: {}, traces: [0, 1] };
  const styles = ["a", "b", "line"].map((name) => ({ name, showlegend: true }));
  const { data } = withPoints({ data: styles, layout: {}, points });
  assert.equal(data.map(({ name }) => name).join(""), "ababababline");
  assert.equal(data.filter(({ showlegend }) => showlegend).length, 3);
  const drawn = data.flatMap(({ x = [] }) => x);
  assert.deepEqual(
    drawn.toSorted((a, b) => a - b),
    ids,
  );
  assert.ok(data.slice(0, -1).every(({ x }) => x.length === 50));
});

test("a point's area follows its weight, and a third class has its own hollow style", () => {
  const columns = { x: [[1, 2, 3, 4]], y: [2, 2, 2, 3], ids: [0, 1, 2, 3], weights: [8, 0, 2, 2] };
  const placement = { classes: 3, hollow: [2], rails: [5, 6, 7], stacked: {}, unitWeight: 2 };
  const points = { ...columns, ...placement, traces: [0, 1, 2, 3, 4, 5] };
  const styles = points.traces.map(() => ({ marker: { size: 10, color: "green" } }));
  const { data } = withPoints({ data: styles, layout: {}, points });
  assert.deepEqual(
    data.map(({ marker }) => marker.size),
    [[], [], [20, 4], [], [], [10]],
  );
  assert.deepEqual([data[5].y, data[5].marker.color], [[7], "green"]);
});
