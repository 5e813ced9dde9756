// Ground on which any mirror image shows, and its exports as other programs read them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, knoll } from "./knoll.ts";

export const WIDTH = 300;
export const HEIGHT = 130;
export const CELL = [2, 3];

/** Hills on a slope, by column and row. In eighths of a metre. */
export function hills(x, y) {
  return Math.round(8 * (100 + x / 4 - y / 2 + 12 * Math.sin(x / 17) * Math.cos(y / 11))) / 8;
}

/** The hills with a void of 20x10 samples, across the seam of two blocks of the mesh. */
export function holed(x, y) {
  return x >= 250 && x < 270 && y >= 40 && y < 50 ? Number.NaN : hills(x, y);
}

export function sampled(ground, width = WIDTH, height = HEIGHT) {
  return Float32Array.from({ length: width * height }, (_, i) =>
    ground(i % width, Math.floor(i / width)),
  );
}

export function assertNear(got, wanted, tolerance) {
  assert.equal(got.length, wanted.length);
  const bad = wanted.findIndex((value, i) =>
    Number.isNaN(value) ? !Number.isNaN(got[i]) : !(Math.abs(got[i] - value) <= tolerance),
  );
  assert.equal(bad, -1, `sample ${bad} is ${got[bad]}, not ${wanted[bad]}`);
}

export function saved(name, bytes) {
  const path = join(folder(), name);
  writeFileSync(path, bytes);
  return path;
}

export async function worldFrom(file, words = [], operations = []) {
  const world = join(folder(), "world.knoll");
  await knoll(["import", file, world, ...words]);
  if (operations.length > 0) {
    const input = operations.map((operation) => JSON.stringify(operation)).join("\n");
    await knoll(["apply", world, "-"], { input });
  }
  return world;
}

export function worldOf(ground, operations = []) {
  const words = ["--size", `${WIDTH}x${HEIGHT}`, "--cell", CELL.join()];
  return worldFrom(saved("ground.r32", sampled(ground)), words, operations);
}

export async function exported(world, name, words = []) {
  const path = join(folder(), name);
  const { stderr } = await knoll(["export", world, path, ...words]);
  return { path, bytes: readFileSync(path), notes: stderr };
}

export function readFloats(path) {
  return new Float32Array(new Uint8Array(readFileSync(path)).buffer);
}

/** Of a file or a served world: in metres, north row first, with NaN for a void. */
export async function heightsOf(world) {
  return readFloats((await exported(world, "heights.r32")).path);
}

export function gdal(program, ...words) {
  return execFileSync(program, words.map(String), { encoding: "utf8" });
}

/** What gdalinfo says of a file, and `values`: each band's, row by row, with NaN for nodata. */
export function readWithGdal(path) {
  const about = JSON.parse(gdal("gdalinfo", "-json", "-proj4", path));
  const plain = join(folder(), "plain.raw");
  gdal(
    "gdal_translate",
    "-q",
    "-of",
    "ENVI",
    "-co",
    "INTERLEAVE=BSQ",
    "-ot",
    "Float32",
    path,
    plain,
  );
  const all = readFloats(plain);
  const count = about.size[0] * about.size[1];
  const values = about.bands.map(({ noDataValue }, band) =>
    all
      .subarray(band * count, (band + 1) * count)
      .map((value) => (value === noDataValue ? Number.NaN : value)),
  );
  return { ...about, values };
}
