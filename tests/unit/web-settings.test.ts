import assert from "node:assert/strict";
import { test } from "node:test";
import { heightsOf, SHAPE_SIDE, SHAPES } from "../../client-web/tools/brushes/stamp-shapes.ts";
import { lookOf, nameOfEdit } from "../../client-web/tools/catalogue.ts";
import { Form } from "../../client-web/tools/form.ts";
import { fitPreset } from "../../client-web/tools/presets.ts";
import { Scale } from "../../client-web/tools/scale.ts";
import { gridOf, randomFrom } from "../rigs/grounds.ts";

const number = (name, more = {}) => ({ name, type: "number", min: 0, max: 1e6, ...more });
const PAINT = {
  name: "paint",
  params: [
    { name: "at", type: "dabs", required: true },
    number("inner", { default: 0 }),
    number("outer", { min: 0.001, required: true }),
    number("min_height"),
    number("max_height"),
  ],
};

test("the two ends of a range stay in order, whichever is set", () => {
  const form = new Form(PAINT);
  const random = randomFrom(3);
  for (let turn = 0; turn < 500; turn++) {
    const setting = form.settings[Math.floor(4 * random())];
    const value = random() < 0.1 && setting.blank ? null : Math.ceil(100 * random());
    setting.set(value);
    const { inner, outer, min_height = -Infinity, max_height = Infinity } = form.edit();
    assert.ok(setting.value.value === value && inner <= outer && min_height <= max_height);
  }
});

test("adopting an edit gives that edit back, whatever the settings were", () => {
  const form = new Form(PAINT, { inner: { value: 3 }, outer: { value: 9 } });
  const edits = [
    { op: "paint", inner: 40, outer: 50, min_height: 7, max_height: 8 },
    { op: "paint", inner: 1, outer: 2, max_height: 3 },
  ];
  for (const edit of edits) {
    form.adopt({ ...edit, at: [[1, 2]] });
    assert.deepEqual(form.edit(), edit);
  }
  form.adopt({ op: "paint", outer: 5 });
  assert.deepEqual(form.edit(), { op: "paint", inner: 0, outer: 5 });
});

test("a slider's values rise from end to end, and stay near the stop that gave them", () => {
  const cases = [
    [[0, 1000], { type: "number", unit: "m" }],
    [[1500, 1512], { type: "number", unit: "m" }],
    [[-0.2, 0.2], { type: "number", unit: "m" }],
    [[1, 16], { type: "integer" }],
    [[0, 90], { type: "number", unit: "degrees" }],
  ];
  for (const [span, parameter] of cases) {
    const scale = new Scale(span, parameter);
    const values = Array.from({ length: scale.stops + 1 }, (_, stop) => scale.valueAt(stop));
    assert.deepEqual([values[0], values.at(-1)], span);
    values.forEach((value, stop) => {
      assert.ok(stop === 0 || value > values[stop - 1], `${value} of ${span}`);
      assert.ok(Math.abs(scale.stopOf(value) - stop) <= 1, `${value} of ${span}`);
    });
  }
});

test("a preset's lengths grow with the world, but its mountains only so far", () => {
  const preset = { op: { op: "generate", octaves: 9, wavelength: 0.5, max: 0.15, water: 0 } };
  const fitted = (cell) => fitPreset(preset, gridOf(1001, 501, { cell_x: cell, cell_y: cell }));
  assert.deepEqual(fitted(2), { op: "generate", octaves: 9, wavelength: 1000, max: 300, water: 0 });
  assert.deepEqual([fitted(1000).wavelength, fitted(1000).max], [500_000, 7500]);
});

test("every built-in stamp rises from nothing at its edges", () => {
  for (const [name, shape] of SHAPES) {
    const heights = heightsOf(shape);
    const border = heights.filter((_, at) =>
      [at % SHAPE_SIDE, Math.floor(at / SHAPE_SIDE)].some((i) => i === 0 || i === SHAPE_SIDE - 1),
    );
    assert.ok(
      heights.every((height) => height >= 0 && height <= 1),
      name,
    );
    assert.ok(
      heights.some((height) => height > 0.5) && border.every((height) => height < 0.01),
      name,
    );
  }
});

test("any operation has a look, and a raise that digs looks like Lower", () => {
  assert.equal(lookOf(nameOfEdit({ op: "raise", amount: -1 })).label, "Lower");
  const { label, colour } = lookOf("constructor");
  assert.deepEqual([label, /^#[0-9a-f]{6}$/.test(colour)], ["Constructor", true]);
});
