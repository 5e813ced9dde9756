// The widgets' shapes, their places on the screen, their fading, and when they take a click.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AFTER_SCULPTING_MS, Aim, DWELL_MS } from "../../client-web/history/aim.ts";
import { candidates } from "../../client-web/history/widgets.ts";
import { FAINT, phaseOf } from "../../client-web/scene/widgets/fading.ts";
import {
  layOut,
  MOST_RECENT,
  MOST_SHOWN,
  widgetAt,
} from "../../client-web/scene/widgets/layout.ts";
import { lengthOf, partsOf, thicknessOf } from "../../client-web/scene/widgets/shapes.ts";
import { randomFrom } from "../rigs/grounds.ts";

const OPS = `raise lower level smooth sharpen noise terrace ramp stamp paint pull push carry settle
  erode generate water bounds restore mountain place plant replant erase move regrow`.split(/\s+/);

const shape = (name, beat = 0) => partsOf({ name, thickness: 10, length: 30 }, beat);
const fromAbove = (x, y) => ({ x, y, pixelsPerMetre: 1, isHidden: () => false });

function widgetOf(key, x, y, more = {}) {
  return { key, name: "raise", x, y, radius: 40, amountInCells: 3, ...more };
}

test("every kind of edit has a shape of its own, and unknown ones share a default", () => {
  const shapes = [...OPS, "group", "unheard-of"].map((name) => JSON.stringify(shape(name)));
  assert.equal(new Set(shapes).size, shapes.length);
  assert.deepEqual(shape("constructor"), shape("unheard-of"));
});

test("an arrow thickens with the radius, grows with the amount's log, and moves only its head", () => {
  assert.ok(thicknessOf(20) < thicknessOf(60) && thicknessOf(1e6) < 20);
  const [ten, hundred, thousand] = [10, 100, 1000].map(lengthOf);
  assert.ok(hundred - ten > 5 && Math.abs(thousand - hundred - (hundred - ten)) < 0.1);
  assert.equal(lengthOf(-10), ten);
  for (const name of ["raise", "lower"]) {
    const [rest, peak] = [0, 1].map((beat) => shape(name, beat));
    const moved = peak.filter((part, index) => part.height !== rest[index].height);
    assert.deepEqual(
      moved.map(({ solid, roll }) => [solid, roll]),
      [["cone", name === "lower" ? Math.PI : undefined]],
    );
  }
});

test("however many there are, widgets are few, never overlap, and the first is shown", () => {
  for (let seed = 0; seed < 20; seed++) {
    const [random, isSelected] = [randomFrom(seed), seed % 2 === 1];
    const widgets = Array.from({ length: 1000 }, (_, key) => {
      const name = OPS[key % OPS.length];
      return widgetOf(key, 100 * seed * random(), 60 * seed * random(), { name, isSelected });
    });
    const placed = layOut(widgets, fromAbove);
    assert.equal(placed[0].widget.key, 0);
    assert.ok(placed.length <= (isSelected ? MOST_SHOWN : MOST_RECENT));
    for (const each of placed) {
      for (const side of [-0.99, 0.99]) {
        assert.equal(widgetAt(placed, each.x + side * each.reach, each.top), each);
      }
      assert.equal(widgetAt(placed, each.x, each.y), undefined);
    }
  }
});

test("a widget behind a hill is shown only if it is selected", () => {
  const behind = (x, y) => ({ ...fromAbove(x, y), isHidden: () => true });
  const widgets = [widgetOf("a", 0, 0, { isSelected: true }), widgetOf("b", 200, 0)];
  assert.deepEqual(
    layOut(widgets, behind).map(({ widget }) => widget.key),
    ["a"],
  );
});

test("a widget fades and comes to rest; with reduced motion it does so in one step", () => {
  const ages = Array.from({ length: 60 }, (_, index) => 100 * index);
  const moving = ages.map((age) => phaseOf(age, false));
  assert.ok(moving.every(({ opacity }, at) => at === 0 || opacity <= moving[at - 1].opacity));
  assert.ok(moving.some(({ opacity }) => opacity > FAINT && opacity < 1));
  assert.deepEqual(moving.at(-1), { opacity: FAINT, beat: 0, lasts: Infinity });
  const still = ages.map((age) => phaseOf(age, true));
  assert.deepEqual([...new Set(still.map(({ opacity }) => opacity))], [1, FAINT]);
  assert.ok(still.every(({ beat, lasts }) => beat === 0 && lasts > 0));
});

test("a widget answers only to a pointer that has rested on it", () => {
  const aim = new Aim();
  assert.equal(aim.point({ x: 0, y: 0 }, "a", 1000), 1000 + DWELL_MS);
  assert.equal(aim.point({ x: 3, y: 0 }, "a", 1100), 1000 + DWELL_MS);
  assert.equal(aim.point({ x: 30, y: 0 }, "b", 1150), 1150 + DWELL_MS);
  assert.equal(aim.point({ x: 60, y: 0 }, null, 1200), null);
});

test("no widget answers at the spot last sculpted, nor between quick dabs", () => {
  const aim = new Aim();
  aim.sculpted({ x: 0, y: 0 }, 0);
  assert.equal(aim.point({ x: 0, y: -15 }, "a", 50), null);
  assert.equal(aim.point({ x: 0, y: -30 }, "a", 100), AFTER_SCULPTING_MS);
  assert.equal(aim.point({ x: 0, y: -15 }, "a", 5000), AFTER_SCULPTING_MS);
  assert.equal(aim.point({ x: 2, y: -2 }, "a", 60_000), null);
});

test("the landscape that a world begins with has a widget only while it is selected", () => {
  const [later, first] = [2, 1].map((id) => ({ key: id, entries: [{ id, op: "landscape" }] }));
  assert.deepEqual([...candidates([], [later, first]).keys()], [2]);
  assert.deepEqual([...candidates([first], [later, first]).keys()], [1, 2]);
});
