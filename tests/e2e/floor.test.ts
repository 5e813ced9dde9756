// knoll-floor's command line, its replays, and the whole chain from a sensor to another client.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Client } from "../rigs/client.ts";
import { saved } from "../rigs/exports.ts";
import {
  CELL,
  floorOptions,
  forcesOf,
  snowField,
  startBoard,
  startFloor,
  tileAt,
  visits,
} from "../rigs/floor.ts";
import { Jack } from "../rigs/jack.ts";
import { folder, knoll, Server, smallWorlds, until } from "../rigs/knoll.ts";
import { stop } from "../rigs/screen.ts";

let server: Server;

function floor(words, status = 0) {
  return knoll(words, { ...floorOptions(), status });
}

/** The tile under the lowest sample that a client holds, if that is a print. */
function tileOfPrint(client) {
  let lowest = { value: 0.98 / client.world.step, tile: null };
  for (const { x, y, width, values } of client.tiles.values()) {
    values.forEach((value, i) => {
      const [column, row] = [64 * x + (i % width), 64 * y + Math.floor(i / width)];
      if (value < lowest.value) lowest = { value, tile: tileAt(column * CELL, row * CELL) };
    });
  }
  return lowest.tile;
}

before(async () => {
  server = await Server.start(await smallWorlds());
});

after(() => server?.stop());

test("wrong usage is named and exits with 2, and a bad file with 1", async () => {
  const world = server.url("absent");
  const config = saved("floor.ini", "[floor]\nrows = 0\n");
  for (const [words, status, cause] of [
    [[], 2, /WORLD is missing/],
    [["w.knoll"], 2, /neither a command nor a world's link/],
    [[world, "--replay"], 2, /--replay needs a value/],
    [[world, "--live"], 2, /--live goes with --replay/],
    [["calibrate", 8], 2, /a tile and a weight/],
    [["buzz", 36], 1, /no tile 36/],
    [["tare", "--config", config], 1, /floor\.ini: line 2: 'rows'/],
    [[world, "--simulate"], 1, /display/],
    [[world, "--replay", forcesOf([0, 8])], 1, /no such world/],
  ]) {
    assert.match((await floor(words, status)).stderr, cause);
  }
});

test("the manual names every option, command and setting", async () => {
  const manual = readFileSync(new URL("../../docs/floor.md", import.meta.url), "utf8");
  const names = (await floor(["--help"])).stdout.match(/(?<=^ {2})[-a-z]+/gm);
  const headings = (await floor(["config"])).stdout.match(/(?<=^(# )?)\[\w+\]$/gm);
  assert.ok(names.length > 10 && headings.length > 5);
  for (const name of [...names, ...headings]) assert.ok(manual.includes(`\`${name}`), name);
});

test("a replay logs a step for each footfall and an entry for each visit", async () => {
  const world = await snowField(server, "visits");
  const again = join(folder(), "again.csv");
  const forces = forcesOf([0.1, 8], [1, 9], [20, 21], [52, 22]);
  const { stderr } = await floor([world, "--replay", forces, "--record", again]);
  assert.match(stderr, /4 saved/);
  const steps = async (name) => (await visits(server, name)).map((entry) => entry.steps);
  assert.deepEqual(await steps("visits"), [3, 1]);

  await floor([await snowField(server, "again"), "--replay", again]);
  const hash = async (name) => (await server.ok("GET", `worlds/${name}`)).hash;
  assert.equal(await hash("again"), await hash("visits"));
});

test("a viewer's link and a refused step are said, and the sound is still made", async () => {
  const world = await snowField(server, "closed");
  const { token } = await server.ok("POST", "worlds/closed/invites", { role: "viewer" });
  const wav = join(folder(), "viewer.wav");
  const words = ["--replay", forcesOf([0, 8])];
  const viewer = await floor([`${world}#token=${token}`, ...words, "--wav", wav], 1);
  assert.match(viewer.stderr, /only lets it view/);
  assert.ok(existsSync(wav));

  await server.ok("POST", "worlds/closed/ops", { op: "bounds", min: 0.999, max: 2 });
  assert.match((await floor([world, ...words], 1)).stderr, /refused: .*height bounds/);
  assert.deepEqual(await visits(server, "closed"), []);
});

test("a weight on the firmware's sensors sounds on its channel and prints for others", async (t) => {
  const world = await snowField(server, "chain");
  const watcher = await Client.join(server, "chain");
  t.after(() => watcher.socket.close());
  await watcher.follow(0);
  const jack = await Jack.start({ channels: 36 });
  t.after(() => jack.stop());

  // Board 1 has the tiles 2, 3, 8 and 9.
  const board = await startBoard(1);
  t.after(board.unplug);

  const settings = `[sensors]\ndevices = ${board.port}\n[output]\ndevice = system\n`;
  const config = saved("floor.ini", settings);
  const running = startFloor([world, "--config", config], jack.env);
  t.after(() => stop(running));
  await running.says("joined");
  await running.says("board 1 is on");
  const tape = await jack.record(36);
  t.after(() => tape.stop());
  assert.equal(Math.max(...tape.peaks()), 0);

  await board.weigh(2, 700);
  const sensed = () => [...watcher.people.values()].find((person) => person.floor)?.floor;
  await until(() => sensed()?.forces[8] > 600 && sensed().feet.length === 1, "the foot");
  await until(() => tape.peaks()[8] > 0.02, "the crunch");
  assert.equal(tape.peaks().filter((peak) => peak > 0).length, 1);
  await board.weigh(2, 0);
  await until(() => tileOfPrint(watcher) !== null, "the print");
  assert.equal(tileOfPrint(watcher), 8);

  assert.equal(await stop(running), 0);
  assert.match(running.stderr, /saved, 0 refused, 0 not sent/);
  assert.equal((await visits(server, "chain")).length, 1);
});
