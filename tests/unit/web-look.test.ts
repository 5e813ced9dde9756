// A view's settings: in a link, as the bands are edited, and as they are chosen for a person.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withBandEnd, withoutBand, withWidestSplit } from "../../client-web/scene/bands.ts";
import { roundInterval } from "../../client-web/scene/chart.ts";
import { PLAIN_STYLING, readLook, writeLook } from "../../client-web/scene/look.ts";
import { Pace } from "../../client-web/scene/quality.ts";
import { AFTERNOON, lightOf } from "../../client-web/scene/sun.ts";
import { randomFrom } from "../rigs/grounds.ts";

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
