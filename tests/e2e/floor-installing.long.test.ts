// The installer's commands, through the real program and the real firmware.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { saved } from "../rigs/exports.ts";
import { floorOptions, startBoard } from "../rigs/floor.ts";
import { knoll } from "../rigs/knoll.ts";

test("a floor is listed, tared, calibrated and checked", async (t) => {
  const board = await startBoard(0);
  t.after(board.unplug);
  const settings = `[floor]\ncolumns = 2\nrows = 2\n[sensors]\ndevices = ${board.port}\n`;
  const config = saved("floor.ini", settings);
  const floor = (words, status = 0) =>
    knoll([...words, "--config", config], { ...floorOptions(), status });

  assert.match((await floor(["devices"])).stdout, /board 0, tiles 0 1 2 3/);
  assert.match((await floor(["calibrate", 3, 20], 1)).stderr, /tare it first/);
  assert.match((await floor(["tare"])).stdout, /Tared 16 sensors/);

  await board.weigh(3, 400);
  const { stdout } = await floor(["calibrate", 3, "20,5"]);
  assert.match(stdout, /Tile 3 read 40\.\d kg, and now reads 20\.5 kg/);
  const kept = readFileSync(join(dirname(config), "calibration.csv"), "utf8");
  assert.match(kept, /^3,se,[\d.]+,50\.26$/m);

  const untrodden = await floor(["check", 0.1], 1);
  assert.match(untrodden.stdout, /tile 1's nw sensor \(board 0, input C4\) was never pressed/);
  assert.match(untrodden.stderr, /12 of the 16 sensors/);
  for (const place of [0, 1, 2]) await board.weigh(place, 400);
  assert.match((await floor(["check"])).stdout, /All 16 sensors work/);
});
