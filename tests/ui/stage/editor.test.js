import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "../../../ui/stage/state/editor.js";
import { FREE, state } from "./examples.js";

const BEAT = { lesson: "kernels", beat: 1, present: false };
const OTHER_POINTS = { x: [[9], [9]], y: [1], ids: [0] };

function opened() {
  const editor = new Editor(() => {});
  editor.reopen(state());
  return editor;
}

function answer(editor, reply, step = 0) {
  const actions = editor.due;
  editor.acknowledge(actions);
  editor.adopt(reply, actions, step);
}

test("a whole gesture is one undo, and a new edit forgets the redo", () => {
  const editor = opened();
  editor.checkpoint();
  const id = editor.add([[5, 6]], 1);
  editor.move(id, [7, 8]);
  editor.erase([0]);
  const edited = {
    x: [
      [2, 7],
      [4, 8],
    ],
    y: [1, 1],
    ids: [1, 2],
  };
  assert.deepEqual(editor.points, edited);
  editor.undo();
  assert.deepEqual(editor.points, state().points);
  editor.redo();
  assert.deepEqual(editor.points, edited);
  editor.undo();
  editor.checkpoint();
  assert.equal(editor.canRedo, false);
});

test("undoing Clear restores the settings that it reset, and no others", () => {
  const editor = opened();
  editor.clear({ points: OTHER_POINTS, settings: { C: 5 } });
  editor.set({ model: "logistic" });
  answer(editor, { settings: { C: 5, model: "logistic" }, navigation: FREE });
  editor.undo();
  assert.deepEqual(editor.state, state({ settings: { C: 1, model: "logistic" } }));
});

test("changes merge into one request, but navigation goes alone", () => {
  const editor = opened();
  for (const change of [{ C: 2 }, { C: 3, n: 9 }, { lesson: "a" }, { lesson: "kernels" }, { C: 4 }])
    editor.set(change);
  const sent = [];
  while (editor.pendingActions.length) {
    sent.push(editor.outgoing().change);
    editor.acknowledge(editor.due);
  }
  assert.deepEqual(sent, [{ C: 3, n: 9 }, { lesson: "kernels", beat: 1 }, { C: 4 }]);
});

test("a file replaces the actions before it", () => {
  const editor = opened();
  editor.set({ C: 2 });
  editor.dispatch({ file: "{}" });
  assert.deepEqual(editor.pendingActions, [{ file: "{}" }]);
});

test("free play comes back from a lesson with its points, its step and its undo", () => {
  const editor = opened();
  editor.checkpoint();
  editor.erase([0]);
  const own = editor.state;
  editor.set({ lesson: "kernels" });
  answer(editor, state({ points: OTHER_POINTS, navigation: BEAT }), 7);
  assert.deepEqual([editor.points, editor.canUndo], [OTHER_POINTS, false]);
  editor.set({ lesson: "none" });
  assert.deepEqual(editor.outgoing().resume, { ...own, step: 7 });
  answer(editor, own);
  editor.undo();
  assert.deepEqual(editor.points, state().points);
});

test("weights stay with their points, and are left out while all are 1", () => {
  const editor = opened();
  editor.weigh(1, 3);
  const id = editor.add([[5, 6]], 0);
  editor.move(id, [7, 8]);
  assert.deepEqual(editor.points.weights, [1, 3, 1]);
  editor.erase([0]);
  assert.deepEqual([editor.weightOf(1), editor.weightOf(id)], [3, 1]);
  editor.retype({ ...OTHER_POINTS, weights: [0] });
  assert.deepEqual(editor.points.weights, [0]);
  editor.retype(OTHER_POINTS);
  assert.equal("weights" in editor.points, false);
  editor.undo();
  editor.undo();
  assert.deepEqual(editor.points.weights, [3, 1]);
  editor.weigh(1, 1);
  assert.equal("weights" in editor.points, false);
});

test("a typed weight goes alone, keeps edits made meanwhile, and is one undo", () => {
  const editor = opened();
  editor.dispatch({ weigh: { id: 1, text: "2,5" } });
  editor.dispatch({ weigh: { id: 0, text: "lots" } });
  assert.deepEqual(editor.outgoing().weigh, { id: 1, text: "2,5" });
  editor.erase([0]);
  answer(editor, { settings: state().settings, navigation: FREE, weighed: { id: 1, weight: 2.5 } });
  assert.deepEqual([editor.points.weights, editor.outgoing().weigh.text], [[2.5], "lots"]);
  editor.undo();
  assert.deepEqual([editor.points.ids, editor.weightOf(1)], [[1], 1]);
});

test("a new class takes a name that is free, and is one undo", () => {
  const editor = opened();
  editor.retype({ ...editor.points, classes: ["Class 1", "Class 2"] });
  assert.equal(editor.addClass(), 2);
  assert.deepEqual(editor.points.classes, ["Class 1", "Class 2", "Class 3"]);
  editor.undo();
  assert.deepEqual(editor.points.classes, ["Class 1", "Class 2"]);
});
