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
