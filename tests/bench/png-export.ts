// A 16-bit PNG from a world, beside gdal_translate making the same from an uncompressed GeoTIFF.
import { statSync } from "node:fs";
import { join } from "node:path";
import { gdal } from "../rigs/exports.ts";
import { folder, knoll, RELEASE } from "../rigs/knoll.ts";
import { makeWorld, release } from "./support/ground.ts";
import { growth, sideOfTenth, verdict } from "./support/row.ts";
import { secondsOf } from "./support/timing.ts";

const SIDE = 4097;
const TOP = 1500;
const ROUNDS = 3;
const LEAST_SPEEDUP = 4;
const MOST_EXTRA_PERCENT = 15;

/** The best time of a command that writes the file which is its last word, and that file's size. */
function timeOfWriting(words) {
  const seconds = Math.min(...Array.from({ length: ROUNDS }, () => secondsOf(words)));
  return { seconds, megabytes: statSync(words.at(-1)).size / 1e6 };
}

async function exportOurs(world, side) {
  await makeWorld(world, side, 10, { op: "generate", octaves: 10, min: 0, max: TOP });
  return timeOfWriting([RELEASE, "export", "--range", `0,${TOP}`, world, `${world}.png`]);
}

async function exportTheirs(world) {
  const [packed, tiff] = [`${world}.packed.tif`, `${world}.tif`];
  await knoll(["export", world, packed], release);
  gdal("gdal_translate", "-q", packed, tiff);
  const scaling = ["-ot", "UInt16", "-scale", 0, TOP, 0, 65535];
  return timeOfWriting(["gdal_translate", "-q", ...scaling, tiff, `${tiff}.png`]);
}

export async function pngExport() {
  const world = join(folder(), "w.knoll");
  const tenth = await exportOurs(join(folder(), "w.knoll"), sideOfTenth(SIDE));
  const ours = await exportOurs(world, SIDE);
  const theirs = await exportTheirs(world);
  const speedup = theirs.seconds / ours.seconds;
  const extra = (100 * ours.megabytes) / theirs.megabytes - 100;
  const work = `Export ${SIDE}x${SIDE} samples as a 16-bit PNG`;
  return [
    {
      work: `${work}: the whole command`,
      measured: `${ours.seconds.toFixed(2)} s`,
      beside: `gdal_translate: ${theirs.seconds.toFixed(2)} s, ${speedup.toFixed(1)} times as long; at least ${LEAST_SPEEDUP}`,
      verdict: verdict(speedup >= LEAST_SPEEDUP),
      growth: growth("time", tenth.seconds, ours.seconds, "samples"),
    },
    {
      work: `${work}: its size`,
      measured: `${ours.megabytes.toFixed(1)} MB (${extra > 0 ? "+" : ""}${extra.toFixed(1)}%)`,
      beside: `gdal_translate: ${theirs.megabytes.toFixed(1)} MB; at most +${MOST_EXTRA_PERCENT}%`,
      verdict: verdict(extra <= MOST_EXTRA_PERCENT),
      growth: growth("bytes", tenth.megabytes, ours.megabytes, "samples"),
    },
  ];
}
