// A view's settings: in a link, as the bands are edited, and as they are chosen for a person.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withBandEnd, withoutBand, withWidestSplit } from "../../client-web/scene/bands.ts";
import { chartScale, roundInterval } from "../../client-web/scene/chart.ts";
import { labelContours } from "../../client-web/scene/contour-labels.ts";
import { PLAIN_STYLING, readLook, writeLook } from "../../client-web/scene/look.ts";
import { Pace } from "../../client-web/scene/quality.ts";
import { AFTERNOON, lightOf } from "../../client-web/scene/sun.ts";
import { Surface } from "../../client-web/world/surface.ts";
import { gridOf, groundOf, randomFrom } from "../rigs/grounds.ts";

const PLAIN = { ...PLAIN_STYLING, sun: AFTERNOON };

function linkOf(look) {
  const params = new URLSearchParams();
  writeLook(look, params);
  return params.toString();
}

const read = (text) => readLook(new URLSearchParams(text));

test("a link carries a look, and says little of a plain one", () => {
  const bands = [
    { to: 0.125, colour: "#0000ff" },
    { to: 1, colour: "#a0b0c0" },
  ];
  const sun = { bearing: 10.5, elevation: 3 };
  const look = { style: "bands", bands, isBlended: false, sun, exaggeration: 20 };
  assert.deepEqual(read(linkOf(look)), look);
  assert.equal(linkOf({ ...PLAIN, exaggeration: 1 }), "heights=1");
});

test("a garbled link gives the plain look", () => {
  const tooMany = `${"1-000000_".repeat(12)}100-000000`;
  const garbled = {
    style: ["", "constructor", "MAP"],
    heights: ["0", "-1", "1e9", "NaN"],
    sun: ["", "1", "400_10", "10_91", "1.2.3_4", "10_-5"],
    bands: ["100-ffffff", "50-000000_40-000000_100-ffffff", "50-red_100-ffffff", tooMany],
  };
  for (const [name, texts] of Object.entries(garbled)) {
    for (const text of texts) assert.deepEqual(read(`${name}=${text}`), PLAIN, `${name}=${text}`);
  }
});

test("bands stay in order however they are edited, and a link keeps them", () => {
  const random = randomFrom(2);
  let { bands } = PLAIN;
  for (let round = 0; round < 300; round++) {
    const index = Math.floor(random() * bands.length);
    bands = withBandEnd(bands, index, 1.4 * random() - 0.2);
    if (random() < 0.3 && bands.length > 2) bands = withoutBand(bands, index);
    if (random() < 0.3 && bands.length < 12) bands = withWidestSplit(bands);
    const carried = read(linkOf({ ...PLAIN, bands, exaggeration: 1 })).bands;
    assert.equal(carried.length, bands.length);
    for (const [at, { to, colour }] of bands.entries()) {
      assert.ok(Math.abs(carried[at].to - to) < 1e-4 && carried[at].colour === colour);
    }
  }
});

test("contours are at round intervals", () => {
  const asked = [0.0031, 0.1, 0.11, 1, 2, 2.01, 7, 480];
  assert.deepEqual(asked.map(roundInterval), [0.005, 0.1, 0.2, 1, 2, 5, 10, 500]);
});

test("a low sun is warmer than a high one", () => {
  const warmth = (elevation) => {
    const { x: red, z: blue } = lightOf({ bearing: 0, elevation }).sunlight;
    return red / blue;
  };
  assert.ok(warmth(5) > 2 * warmth(36) && warmth(36) > warmth(80));
});

test("a device is slow after a run of slow frames, not after hitches", () => {
  const pace = new Pace();
  for (let frame = 0; frame < 500; frame++) pace.add(frame % 10 ? 400 : 16);
  pace.add(16);
  assert.equal(pace.isSlow, false);
  for (let frame = 0; frame < 30; frame++) pace.add(120);
  pace.add(16);
  assert.equal(pace.isSlow, true);
});

test("a contour's label lies along it, says its height, and keeps clear of others and of water", () => {
  const grid = gridOf(65, 65, { step: 0.01 });
  const cone = (x, y) => 40 - Math.hypot(x - 32, y - 32);
  const ground = groundOf(grid, [grid.root], (x, y) => Math.round(100 * cone(x, y)));
  const surface = new Surface(ground, { min: -6, max: 40, water: 12 });
  const patches = [{ ...grid.root, pixelsPerSample: 12 }];
  const sight = { pixelOf: ({ x, y }) => ({ x: 12 * x, y: 12 * y }), isSeen: ({ x }) => x > 20 };
  const labels = labelContours(surface, patches, 1, sight);
  assert.ok(labels.length >= 8, `${labels.length} labels`);
  for (const label of labels) {
    const [x, y] = [label.x / 12, label.y / 12];
    assert.ok(Math.abs(cone(x, y) - label.height) < 0.1 && label.height > 12 && x > 20);
    const across = Math.atan2(y - 32, x - 32) - (label.angle * Math.PI) / 180;
    assert.ok(Math.abs(Math.cos(across)) < 0.1 && Math.abs(label.angle) <= 90);
    const near = labels.filter((other) => Math.hypot(other.x - label.x, other.y - label.y) < 100);
    assert.deepEqual(near, [label]);
  }
});

test("the legend's spacing is that of the level above, where a patch still looks like that", () => {
  const ground = groundOf(gridOf(200, 200, { cell_x: 10, cell_y: 10 }), [], () => 0);
  const spacingAt = (level, pixelsPerSample) =>
    chartScale(ground, [{ level, x: 0, y: 0, pixelsPerSample }], { min: 0, max: 0 }, 2).spacing;
  assert.deepEqual([spacingAt(0, 1.9), spacingAt(0, 1.1), spacingAt(2, 0.1)], [10, 20, 40]);
});
