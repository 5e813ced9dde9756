import assert from "node:assert/strict";
import { test } from "node:test";
import { parseNumber } from "../../client-web/base/format.ts";
import { parseLink } from "../../client-web/net/keyring.ts";
import { adviceFor, sizesOf } from "../../client-web/tools/advice.ts";
import { CLICK_MS, DabTrail, LINGER_MS } from "../../client-web/tools/brushes/dabs.ts";
import { brushKinds } from "../../client-web/tools/brushes/kinds.ts";
import { Form } from "../../client-web/tools/form.ts";
import { gridOf } from "../rigs/grounds.ts";

/** A quick move, a rest and a slow move, each of one second, reported `rate` times a second. */
function dabsAt(rate) {
  const trail = new DabTrail(7);
  return Array.from({ length: 3 * rate + 1 }, (_, index) => index / rate).flatMap((seconds) => {
    const [x, y] = [200 * Math.min(seconds, 1), 29 * Math.max(seconds - 2, 0)];
    return trail.advance({ x, y, time: 1000 * seconds });
  });
}

test("dabs do not depend on how often the pointer is reported", () => {
  const near = (dabs) => dabs.map((dab) => dab.map((value) => value.toFixed(6)));
  for (const rate of [4, 60, 1000]) assert.deepEqual(near(dabsAt(rate)), near(dabsAt(1)));
});

test("dabs are spaced by distance on the move, and by time at rest", () => {
  const dabs = dabsAt(60);
  const moving = dabs.filter(([x]) => x < 200).map(([x]) => Math.round(x));
  const everySeven = Array.from({ length: 29 }, (_, index) => 7 * index);
  assert.deepEqual(moving, everySeven);
  const resting = dabs.filter(([x, y]) => x === 200 && y === 0);
  assert.equal(resting.length, Math.floor(1000 / LINGER_MS));
  assert.ok(resting.every(([, , pressure]) => pressure < 1));
});

test("a click is one dab, and a pen's pressure changes evenly along its path", () => {
  const trail = new DabTrail(10);
  const pressed = { x: 0, y: 0, pressure: 0.25 };
  assert.deepEqual(trail.advance({ ...pressed, time: 0 }), [[0, 0, 0.25]]);
  assert.deepEqual(trail.advance({ ...pressed, time: CLICK_MS - 1 }), []);
  const dabs = trail.advance({ x: 20, y: 0, pressure: 0.75, time: CLICK_MS - 1 });
  assert.deepEqual(dabs, [
    [10, 0, 0.5],
    [20, 0, 0.75],
  ]);
});

test("no dabs are laid across a stretch where the pointer was off the ground", () => {
  const trail = new DabTrail(1);
  trail.advance({ x: 0, y: 0, time: 0 });
  trail.lift();
  assert.deepEqual(trail.advance({ x: 50, y: 0, time: 500 }), [[50, 0]]);
});

test("an operation that the page has never heard of becomes a brush with settings", () => {
  const params = [
    { name: "at", type: "dabs", required: true },
    { name: "amount", type: "number", min: 0, max: 1, default: 0.25 },
    { name: "outer", type: "number", unit: "m", min: 0.001, max: 1e6, required: true },
    { name: "steps", type: "integer", min: 2, max: 20, default: 5 },
    { name: "material", type: "choice", choices: ["sand", "snow"], required: true },
    { name: "soft", type: "flag", default: true },
    { name: "between", type: "pair", default: null },
  ];
  const kinds = brushKinds([
    { name: "furrow", summary: "Cuts steps", params },
    { name: "flood", summary: "No brush", params: [] },
  ]);
  assert.equal(kinds.map(({ op }) => op).join(), "furrow");
  assert.equal(kinds[0].inverse, undefined, "its amount is no height, and cannot be negative");
  const form = new Form(
    { name: "furrow", params },
    adviceFor({ params }, sizesOf(gridOf(111, 111))),
  );
  assert.deepEqual(form.edit(), {
    op: "furrow",
    amount: 0.25,
    outer: 10,
    steps: 5,
    material: "sand",
    soft: true,
  });

  const steps = form.find("steps");
  assert.deepEqual(steps.slider, [2, 20]);
  const taken = [1e300, 7.4, null].map((value) => {
    steps.set(value);
    return steps.value.value;
  });
  assert.deepEqual(taken, [20, 7, 5]);
});

test("reads numbers as people type them", () => {
  const typed = ["12.5", " 12,5 ", "0,125", "1,500", "1 500", "1,500.5", "−3", "1e3", "", "tall"];
  const meant = [12.5, 12.5, 0.125, 1500, 1500, 1500.5, -3, 1000, null, null];
  assert.deepEqual(typed.map(parseNumber), meant);
});

test("finds the token in whatever is pasted", () => {
  const cases = [
    [" abc123\n", { token: "abc123", world: null }],
    ["http://127.0.0.1:7420/#token=abc", { token: "abc", world: null }],
    ["<https://knoll.example/w/my.world#token=a%2Bb>", { token: "a+b", world: "my.world" }],
    ["#view=1&token=abc&more=2", { token: "abc", world: null }],
    ["http://127.0.0.1:7420/w/demo", null],
    ["#token=", null],
    ["雪", null],
  ];
  for (const [text, link] of cases) assert.deepEqual(parseLink(text), link, text);
});
