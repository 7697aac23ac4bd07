import assert from "node:assert/strict";
import { test } from "node:test";
import { END, EXACT } from "../../../ui/stage/messages.js";
import { Playhead } from "../../../ui/stage/state/playhead.js";
import { Clock, run } from "./examples.js";

function loaded(timeline = run(299)) {
  const clock = new Clock();
  const playhead = new Playhead(() => {}, clock);
  playhead.load(timeline);
  return { playhead, clock };
}

test("playback takes five seconds, and stops on the exact optimum", () => {
  const { playhead, clock } = loaded();
  playhead.play();
  assert.equal(playhead.step, 0);
  clock.advance(249);
  assert.ok(playhead.playing);
  clock.advance(3);
  assert.deepEqual([playhead.playing, playhead.step, playhead.wanted], [false, 300, END]);
});

test("the speed scales playback, and a stall skips at most 100 ms of it", () => {
  const { playhead, clock } = loaded();
  playhead.speed = 2;
  playhead.play();
  clock.advance(2, 10_000);
  assert.equal(playhead.step, 12);
});

test("a pause holds the step, and play goes on from it", () => {
  const { playhead, clock } = loaded();
  playhead.play();
  clock.advance(3, 100);
  playhead.toggle();
  clock.advance(10, 100);
  assert.equal(playhead.step, 12);
  playhead.toggle();
  clock.advance(2, 100);
  assert.equal(playhead.step, 18);
});

test("a new run keeps a step, and keeps the end as the end", () => {
  const { playhead } = loaded(run(10));
  playhead.seek(11);
  playhead.load(run(50));
  assert.equal(playhead.step, 51);
  playhead.seek(30);
  playhead.load(run(10));
  assert.equal(playhead.step, 11);
  playhead.load(run(40));
  assert.equal(playhead.step, 30);
});

test("a fixed rate stops on its last step, with the optimum one place further", () => {
  const { playhead, clock } = loaded({ ...run(10), end: 10 });
  playhead.play(0);
  clock.advance(100);
  assert.equal(playhead.step, 10);
  playhead.seek(12);
  assert.deepEqual([playhead.step, playhead.wanted], [11, EXACT]);
});

test("a run with no steps does not play", () => {
  const { playhead } = loaded({ timeline: [0], end: 0 });
  playhead.play();
  assert.deepEqual([playhead.playing, playhead.step], [false, 0]);
});

test("playback glides between steps, but a pause and a scrub land on whole ones", () => {
  const { playhead, clock } = loaded({ timeline: [0, 0.25, 0.5, 0.9, 1.2, 1.6, 2, 3], end: 3 });
  playhead.play();
  clock.advance(3, 35);
  assert.deepEqual([playhead.position, playhead.step, playhead.wanted], [1.2, 1, 1]);
  assert.deepEqual(playhead.upcoming(0.05), [1.2, 1.6, 2]);
  playhead.toggle();
  assert.equal(playhead.position, 1);
  playhead.scrub(3);
  assert.deepEqual([playhead.position, playhead.tick], [0, 3]);
});
