// GeoTIFF import: its time beside GDAL's, its memory, and how it grows with the cells.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { folder, RELEASE } from "../rigs/knoll.ts";
import { makeRasters } from "../rigs/rasters.ts";
import { growth, sideOfTenth, verdict } from "./support/row.ts";

const SIDE = 4096;
const REPEATS = 3;
const BYTES_PER_SAMPLE = 4;
const MOST_MEMORY = 3;
/** For ten times the cells: in proportion, with a quarter for noise. */
const MOST_GROWTH = 12.5;

// Node cannot tell a child's peak memory. An import is two processes, and this is the larger.
const MEASURE = `
import json, resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
print(json.dumps({"seconds": time.perf_counter() - start, "peak": peak}))`;

/** The quickest run of each command, made afresh for it. They take turns, so that a busy spell slows them all. */
function race(commands) {
  const runs = commands.map(() => []);
  for (let turn = 0; turn < REPEATS; turn++) {
    for (const [i, command] of commands.entries()) {
      const said = execFileSync("/usr/bin/python3", ["-c", MEASURE, ...command()]);
      runs[i].push(JSON.parse(said.toString()));
    }
  }
  return runs.map((times) => times.sort((a, b) => a.seconds - b.seconds)[0]);
}

function importing({ path }) {
  return () => [RELEASE, "import", path, join(folder(), "w.knoll")];
}

function rewriting({ path }) {
  return () => [
    "gdal_translate",
    "-q",
    "-co",
    "COMPRESS=DEFLATE",
    path,
    join(folder(), "copy.tif"),
  ];
}

function speedRow(kind, { ours, theirs, tenth }) {
  return {
    work: `Import a ${SIDE}x${SIDE} GeoTIFF, ${kind}`,
    measured: `${ours.seconds.toFixed(2)} s`,
    beside: `${theirs.seconds.toFixed(2)} s for gdal_translate to rewrite it with deflate`,
    verdict: verdict(ours.seconds <= theirs.seconds),
    growth: growth("time", tenth.seconds, ours.seconds, "cells"),
  };
}

function raceImport(kind) {
  const raster = (side) => ({ ...kind, size: [side, side], span: [200, 1800], unread: true });
  const { large, small } = makeRasters({ large: raster(SIDE), small: raster(sideOfTenth(SIDE)) });
  const [ours, theirs, tenth] = race([importing(large), rewriting(large), importing(small)]);
  return { ours, theirs, tenth };
}

export function imports() {
  const floats = raceImport({ options: "COMPRESS=DEFLATE PREDICTOR=3 TILED=YES" });
  const { ours, tenth } = floats;
  const world = SIDE * SIDE * BYTES_PER_SAMPLE;
  return [
    speedRow("float32, tiled, deflate", floats),
    speedRow("int16, uncompressed", raceImport({ type: "Int16" })),
    {
      work: "Peak memory of the float32 import",
      measured: `${Math.round(ours.peak / 1e6)} MB, ${(ours.peak / world).toFixed(2)}x`,
      beside: `${Math.round(world / 1e6)} MB of heights; under ${MOST_MEMORY}x`,
      verdict: verdict(ours.peak < MOST_MEMORY * world),
      growth: growth("memory", tenth.peak, ours.peak, "cells"),
    },
    {
      work: "The float32 import's time, in proportion to the cells",
      measured: `${ours.seconds.toFixed(2)} s`,
      beside: `${tenth.seconds.toFixed(2)} s for a tenth of them; at most ${MOST_GROWTH}x`,
      verdict: verdict(ours.seconds <= MOST_GROWTH * tenth.seconds),
      growth: growth("time", tenth.seconds, ours.seconds, "cells"),
    },
  ];
}
