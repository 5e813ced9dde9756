import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { NewestOnly } from "../../client-web/base/newest.ts";
import { AmountFeed, DabFeed } from "../../client-web/tools/brushes/feeds.ts";
import { Preview } from "../../client-web/tools/preview.ts";
import { Stroke } from "../../client-web/tools/stroke.ts";
import { gridOf, randomFrom } from "../rigs/grounds.ts";

/** A stroke whose steps wait until `answer` says, for each, whether it is applied. */
function slowStroke() {
  const grid = gridOf(100, 100);
  const waiting = [];
  const request = ({ op }) => new Promise((settle) => op && waiting.push({ op, settle }));
  const stroke = new Stroke({ grid: { peek: () => grid }, newStroke: () => 1, request }, grid);
  const answer = async (applies) => {
    for (const { op, settle } of waiting.splice(0)) settle({ type: applies(op) ? "ack" : "error" });
    await turn();
  };
  return { stroke, waiting, answer };
}

test("an amount's steps add up to it, however many were refused on the way", async () => {
  const { stroke, answer } = slowStroke();
  const feed = new AmountFeed(stroke, (amount) => ({ op: "raise", amount }));
  const random = randomFrom(5);
  let [height, refusals] = [0, 0];
  const withinBounds = ({ amount }) => {
    const fits = height + amount <= 60;
    if (fits) height += amount;
    else refusals++;
    return fits;
  };
  for (let move = 0; move < 200; move++) {
    feed.wanted = Math.floor(200 * random()) - 100;
    feed.flush();
    if (random() < 0.5) await answer(withinBounds);
  }
  await answer(withinBounds);
  feed.wanted = 12.5;
  feed.end();
  await answer(withinBounds);
  assert.deepEqual([height, refusals > 5], [12.5, true]);
});

test("dabs gather while the server is slow, and are dropped after a refusal", async () => {
  const { stroke, waiting, answer } = slowStroke();
  const feed = new DabFeed(stroke);
  const edit = { op: "raise", outer: 5 };
  for (let x = 0; x < 10; x++) {
    feed.add(edit, [x, 0]);
    feed.flush();
  }
  assert.equal(waiting.length, 4);
  await answer(() => true);
  feed.add({ ...edit }, [10, 0]);
  feed.flush();
  assert.deepEqual(
    waiting.map(({ op }) => op.at.length),
    [6, 1],
  );
  await answer(() => false);
  feed.add(edit, [11, 0]);
  feed.end();
  assert.deepEqual(waiting, []);
});

test("of the questions that come up during an answer, only the newest is asked", async () => {
  const asked = [];
  const newest = new NewestOnly(
    (question, signal) => new Promise((done) => asked.push({ question, signal, done })),
  );
  for (const question of [1, 2, 3]) newest.ask(question);
  asked[0].done();
  await turn();
  newest.ask(4);
  newest.cancel();
  assert.equal(newest.isBusy.value, true);
  asked[1].done();
  await turn();
  assert.deepEqual(
    asked.map(({ question, signal }) => [question, signal.aborted]),
    [
      [1, false],
      [3, true],
    ],
  );
  assert.equal(newest.isBusy.value, false);
});

test("a preview uncovers what it covered, unless that has since been taken down", () => {
  const checkpoint = { surface: "checkpoint" };
  const standIn = { value: checkpoint, peek: () => standIn.value };
  const preview = new Preview({ standIn });
  for (const surface of ["first", "second", null]) preview.show(surface);
  assert.equal(standIn.value, checkpoint);
  preview.show("third");
  standIn.value = null;
  preview.show(null);
  assert.equal(standIn.value, null);
});
