// The browser's route planner, apart from any page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { NewestOnly } from "../../client-web/base/newest.ts";
import { formatDegrees, parseDegrees } from "../../client-web/planner/degrees.ts";
import { Profile } from "../../client-web/planner/profile.ts";
import { until } from "../rigs/knoll.ts";

test("a place is read as people type it, latitude first unless letters say otherwise", () => {
  const place = [-71.3, 44.27];
  const forms = [
    "44.27, -71.3",
    " 44.27 −71.3 ",
    "44.27n 71.3w",
    "N 44.27; W 71.3",
    "71.3W 44.27N",
  ];
  for (const text of [
    ...forms,
    `44°16'12"N 71°18'W`,
    "44° 16.2′ N, 71.3° W",
    formatDegrees(place),
  ]) {
    assert.deepEqual(
      parseDegrees(text)?.map((angle) => Number(angle.toFixed(9))),
      place,
      text,
    );
  }
  for (const text of ["", "44.27", "44,27 71,3", "44N 71N", "-44S 71E", "44N 71", "here, there"]) {
    assert.equal(parseDegrees(text), null, text);
  }
});

test("a profile finds its points by distance and by place, and its outline keeps a spike", () => {
  const path = Array.from({ length: 1001 }, (_, x) => [x, 0, x === 333 ? 0.5 : 0]);
  const profile = new Profile({ path, length: 2000 });
  assert.deepEqual(
    [-5, 1501, 9999].map((metres) => profile.indexAt(metres)),
    [0, 750, 1000],
  );
  assert.deepEqual(
    [332, 333, 1000].map((index) => profile.gradeAt(index)),
    [50, -50, 0],
  );
  const pins = [0, 400, 700, 1000].map((x) => [x, 0]);
  assert.deepEqual(
    [10, 500, 900].map((index) => profile.pinAfter(index, pins)),
    [1, 2, 3],
  );
  const outline = profile.outline(10);
  assert.ok(outline.includes(333) && outline.length <= 22);
});

test("a question that is slow to be answered is called off for the newest", async () => {
  const asked = [];
  const asker = new NewestOnly(async (question, signal) => {
    asked.push(question);
    if (question === "slow") await until(() => signal.aborted, "it to be called off");
  });
  for (const question of ["slow", "passed over", "newest"]) asker.ask(question, 5);
  await until(() => !asker.isBusy.value, "the answers");
  assert.deepEqual(asked, ["slow", "newest"]);
});
