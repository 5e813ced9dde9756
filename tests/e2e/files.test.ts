// Files in through the real command. Inputs are made without Knoll's code.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { assertNear, HEIGHT, heightsOf, hills, holed, sampled, WIDTH } from "../rigs/exports.ts";
import { ask, folder, knoll } from "../rigs/knoll.ts";

async function imported(name, bytes, words = []) {
  const place = folder();
  const world = join(place, "world.knoll");
  writeFileSync(join(place, name), bytes);
  const { stderr } = await knoll(["import", join(place, name), world, ...words]);
  return { world, notes: stderr };
}

function hgtOf(heights) {
  const samples = Int16Array.from(heights, (metres) => (Number.isNaN(metres) ? -32768 : metres));
  return Buffer.from(samples.buffer).swap16();
}

function pngOf(levels) {
  const image = {
    width: WIDTH,
    height: HEIGHT,
    data: Buffer.from(Uint16Array.from(levels).buffer),
  };
  return PNG.sync.write(image, { bitDepth: 16, colorType: 0, inputColorType: 0 });
}

test("an SRTM tile comes in sample for sample, in its place", async () => {
  const heights = sampled((x, y) => Math.round(holed(x, y)), 361, 361);
  const { world } = await imported("s34e018.SRTMGL3.HGT", hgtOf(heights));
  const info = await ask(["info", world]);
  assert.deepEqual([info.width, info.height, info.epsg, info.nodata_cells], [361, 361, 4326, 200]);
  // At 33.5 degrees, one of longitude is 92,922 m and one of latitude 110,913 m.
  assertNear([info.cell_x * 360, info.cell_y * 360], [92922, 110913], 1);
  assertNear(await heightsOf(world), heights, 0);
});

test("a PNG is read over the range given, and says what it assumed", async () => {
  const levels = sampled((x, y) => 8 * 30 * hills(x, y));
  const { world, notes } = await imported("upload", pngOf(levels), ["--range", "-50,950"]);
  assert.match(notes, /Assumed cells of 1 m/);
  const metres = levels.map((level) => (level / 65535) * 1000 - 50);
  assertNear(await heightsOf(world), metres, 0.001);
});

test("broken files are refused by their cause, and leave nothing behind", async () => {
  const png = pngOf(sampled(hills));
  const cases = [
    ["empty.png", Buffer.alloc(0), /empty/],
    ["half.png", png.subarray(0, png.length >> 1), /truncated/],
    ["scratched.png", Buffer.from(png).fill(7, 500, 600), /damaged/],
    ["N44W072.hgt", Buffer.alloc(100_000), /truncated/],
    ["oblong.r32", sampled(hills), /--size WxH/],
    ["towering.r32", Float32Array.of(1, 2, 3, 1e30), /column 1, row 1/],
    ["survey.tif", Buffer.from("II*\0 and so on"), /truncated/],
    ["survey.img", Buffer.from("EHFA_HEADER_TAG\0"), /gdal_translate .* survey\.img/],
  ];
  for (const [name, bytes, cause] of cases) {
    const place = folder();
    writeFileSync(join(place, name), bytes);
    const words = ["import", join(place, name), join(place, "world.knoll")];
    assert.match((await knoll(words, { status: 1 })).stderr, cause);
    assert.deepEqual(readdirSync(place), [name]);
  }
});
