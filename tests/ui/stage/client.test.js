import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { END } from "../../../ui/stage/messages.js";
import { Editor } from "../../../ui/stage/state/editor.js";
import { Playhead } from "../../../ui/stage/state/playhead.js";
import { Client } from "../../../ui/stage/transport/client.js";
import { Clock, run, state } from "./examples.js";

const { settings, navigation } = state();
const frames = (...steps) => ({
  settings,
  navigation,
  frames: steps.map((step) => ({ step, position: step })),
});
const fitted = (fit, itsRun) => ({ ...frames(itsRun?.end ?? null), show: { fit, run: itsRun } });

/** A client that shows the exact optimum of a ten-step run. `sent` holds its later requests. */
async function opened() {
  const [clock, sent, replies] = [new Clock(), [], []];
  const update = () => queueMicrotask(() => client.sync());
  const [editor, playhead] = [new Editor(update), new Playhead(update, clock)];
  const send = (request, signal) =>
    new Promise((resolve, reject) => {
      const answer = (reply) => (resolve(reply), settled());
      sent.push({ ...request, signal, answer, reject });
    });
  const onReply = (reply) => replies.push(reply);
  const now = () => clock.now;
  const client = new Client({ editor, playhead, transport: { send }, update, onReply, now });
  const edit = () => (editor.add([[0, 0]], 1), settled());
  editor.dispatch({ link: "" });
  await settled();
  assert.equal(sent[0].solver_only, false);
  await sent.pop().answer({ ...state(), ...fitted("first", run(10)) });
  assert.deepEqual([sent, client.busy], [[], false]);
  return { client, editor, playhead, clock, sent, replies, edit };
}

test("an edit at the optimum takes the solver's reply first, and the run catches up", async () => {
  const { client, playhead, sent, edit } = await opened();
  await edit();
  assert.deepEqual([sent[0].solver_only, sent[0].step], [true, END]);
  await sent[0].answer(fitted("second", null));
  assert.deepEqual([client.busy, client.awaitsRun, client.show.fit], [false, true, "second"]);
  assert.deepEqual([client.frame.step, client.show.run], [11, run(10)]);
  assert.deepEqual([sent[1].show, sent[1].solver_only], [true, false]);
  await sent[1].answer(fitted("second", run(25)));
  assert.deepEqual([client.awaitsRun, client.frame.step, playhead.step], [false, 26, 26]);
  assert.equal(sent.length, 2);
});

test("the run waits for a drag to end", async () => {
  const { client, sent, edit } = await opened();
  client.setGesture(true);
  await edit();
  await sent[0].answer(fitted("second", null));
  assert.equal(sent.length, 1);
  client.setGesture(false);
  await settled();
  await sent[1].answer(fitted("second", null));
  assert.deepEqual([sent[2].show, sent[2].solver_only], [true, false]);
});

test("an edit replaces the catch-up at once, and its late reply is ignored", async () => {
  const { client, sent, edit } = await opened();
  await edit();
  await sent[0].answer(fitted("second", null));
  await edit();
  assert.deepEqual([sent[1].signal.aborted, sent[2].solver_only], [true, true]);
  await sent[1].answer(fitted("second", run(25)));
  assert.deepEqual([client.busy, client.show.run.steps], [true, 10]);
});

test("edits wait for a quick fit and go as one, but replace a slow fit", async () => {
  const { clock, sent, edit } = await opened();
  for (let count = 0; count < 3; count++) await edit();
  assert.equal(sent.length, 1);
  await sent[0].answer(fitted("second", null));
  assert.equal(sent[1].state.points.y.length, 5);
  clock.now += 401;
  await edit();
  assert.deepEqual(
    sent.map(({ signal }) => signal.aborted),
    [false, true, false],
  );
});

test("a refused action is dropped, and a refused state waits for an edit", async () => {
  const { client, editor, sent, edit } = await opened();
  editor.set({ C: "x" });
  await settled();
  await sent[0].answer({ error: "C must be a number." });
  assert.deepEqual([sent[0].change, sent[1].change], [{ C: "x" }, {}]);
  await sent[1].answer({ error: "No." });
  assert.deepEqual([sent.length, client.busy], [2, false]);
  await edit();
  assert.equal(sent.length, 3);
});

test("a transport's failure is reported as an error", async () => {
  const { sent, replies, edit } = await opened();
  await edit();
  sent[0].reject("Offline.");
  await settled();
  assert.match(replies.at(-1).error, /Offline/);
});

test("playback asks ahead, and then plays from the cache", async () => {
  const { client, playhead, clock, sent } = await opened();
  playhead.play();
  await settled();
  assert.deepEqual(sent[0].ahead, run(9).timeline);
  await sent[0].answer(frames(...sent[0].ahead));
  clock.advance(2, 100);
  await settled();
  assert.deepEqual([client.frame.step, sent.length], [6, 1]);
});

test("exports go in turn, and outlive a replaced request", async () => {
  const { client, clock, sent, edit } = await opened();
  const link = client.export("link");
  client.export("png");
  clock.now += 401;
  await edit();
  await sent[1].answer({ ...fitted("second", run(10)), link: "v=2" });
  assert.equal((await link).link, "v=2");
  assert.deepEqual(
    sent.map((request) => request.export),
    ["link", "link", "png"],
  );
});

test("a gliding frame is kept by its position, and a pause asks for the whole step", async () => {
  const { client, playhead, clock, sent, edit } = await opened();
  await edit();
  await sent[0].answer(fitted("second", { ...run(2), timeline: [0, 0.5, 1.1, 1.7, 2, 3] }));
  playhead.play();
  await settled();
  const gliding = sent[1].ahead.map((position) => ({ step: Math.floor(position), position }));
  await sent[1].answer({ settings, navigation, frames: gliding });
  clock.advance(2, 55);
  await settled();
  assert.deepEqual([client.frame.position, sent.length], [1.7, 2]);
  playhead.toggle();
  await settled();
  assert.equal(sent[2].step, 1);
});

test("a tip is asked for once, and an edit does not wait for it", async () => {
  const { client, sent, edit } = await opened();
  client.pointAt([1, 2]);
  await settled();
  assert.deepEqual(sent[0].spot, [1, 2]);
  await sent[0].answer({ ...frames(11), tip: "At (1, 2)" });
  assert.deepEqual([client.tip, sent.length], ["At (1, 2)", 1]);
  client.pointAt(0);
  await settled();
  await edit();
  assert.deepEqual([sent[1].hover, sent[1].signal.aborted, client.tip], [0, true, ""]);
});

test("the gallery comes as its cards", async () => {
  const { client, sent } = await opened();
  const cards = client.gallery();
  await sent[0].answer({ ...frames(11), gallery: [{ name: "margin" }] });
  assert.deepEqual([sent[0].gallery, await cards], [true, [{ name: "margin" }]]);
});

test("a preview asks only for a frame, and is gone once the pointer leaves", async () => {
  const { client, sent } = await opened();
  const marked = (marks) => ({ settings, navigation, frames: [{ step: 11, position: 11, marks }] });
  client.preview("0-2");
  await settled();
  assert.deepEqual([sent[0].preview, sent[0].show], ["0-2", false]);
  await sent[0].answer(marked("pair"));
  assert.equal(client.frame.marks, "pair");
  client.preview("1");
  await settled();
  client.preview(null);
  await sent[1].answer(marked("late"));
  assert.deepEqual([client.frame.marks, sent[2].preview], ["pair", null]);
  await sent[2].answer(marked("all"));
  assert.deepEqual([client.frame.marks, sent.length], ["all", 3]);
});
