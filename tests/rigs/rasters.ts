// Files of heights made by GDAL, and imports of them to compare with GDAL's own reading.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readFloats } from "./exports.ts";
import { ask, folder, knoll, ROOT } from "./knoll.ts";

export { assertNear, saved } from "./exports.ts";

function gdal(task, items) {
  // The system's Python is the one that has GDAL.
  const script = join(ROOT, "tests", "rigs", "rasters.py");
  const input = JSON.stringify(items);
  return JSON.parse(execFileSync("/usr/bin/python3", [script, task], { input, encoding: "utf8" }));
}

/** From recipes by name, as rasters.py reads them, to `{path, corner, cell, lonlat}` by name. */
export function makeRasters(recipes) {
  const listed = Object.values(recipes).map((recipe) => ({
    ...recipe,
    path: join(folder(), recipe.file ?? "ground.tif"),
  }));
  const made = gdal("make", listed);
  return Object.fromEntries(Object.keys(recipes).map((name, i) => [name, made[i]]));
}

/** The `{corner, lonlat}` of each world's north-west sample. */
export function locate(worlds) {
  return gdal("locate", worlds);
}

/** In metres, north row first, with NaN for a void. */
export function heightsByGdal(raster) {
  return readFloats(`${raster.path}.heights`);
}

export async function imported(path, words = []) {
  const world = join(folder(), "world.knoll");
  const { stdout, stderr } = await knoll(["import", path, world, ...words, "--json"]);
  await ask(["export", world, `${world}.r32`]);
  return { world, info: JSON.parse(stdout), notes: stderr, heights: readFloats(`${world}.r32`) };
}

/** Requires a refusal of one line that leaves nothing behind. */
export async function assertRefused(path, cause, words = []) {
  const place = folder();
  const { stderr } = await knoll(["import", path, join(place, "w.knoll"), ...words], { status: 1 });
  assert.match(stderr, cause);
  assert.equal(stderr.trim().split("\n").length, 1, stderr);
  assert.deepEqual(readdirSync(place), []);
}
