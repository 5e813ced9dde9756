// knoll-floor's picture, under a real mouse and keyboard.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { servedHeights } from "../rigs/client.ts";
import { saved } from "../rigs/exports.ts";
import { CELL, cover, SIDE, snowField, startFloor, tileAt, visits } from "../rigs/floor.ts";
import { Server, smallWorlds, until } from "../rigs/knoll.ts";
import { centreOf, PATIENCE, Screen, stop } from "../rigs/screen.ts";

const [WIDTH, HEIGHT] = [320, 240];

let server: Server;
let screen: Screen;

const isSnow = ({ r, g, b }) => Math.min(r, g, b) > 190;
const isSand = ({ r, b }) => r > 160 && r > b + 40;
const isBlack = ({ r, g, b }) => r + g + b === 0;
const isAmber = ({ r, g, b }) => r > 240 && g > 170 && b < 80;

function shows(what, check) {
  return screen.shows(what, check, "floor");
}

before(async () => {
  server = await Server.start(await smallWorlds());
  screen = await Screen.start(WIDTH, HEIGHT);
});

after(async () => {
  await screen?.stop();
  await server?.stop();
});

test("the mouse walks on a simulated floor, and the picture follows the world", async (t) => {
  const running = startFloor([await snowField(server, "mouse"), "--simulate"], screen.env);
  t.after(() => stop(running));
  await running.says("joined");
  const bare = await shows("fresh snow", (picture) => picture.find(isSnow).length > 20000);
  const middle = centreOf(bare.find(isSnow));
  const [x, y] = [Math.round(middle.x) + 42, Math.round(middle.y) - 42];
  const near = { left: x - 16, top: y - 16, right: x + 16, bottom: y + 16 };

  await screen.xdotool("mousemove", x, y, "mousedown", 1);
  await shows("a foot pressing", (picture) => picture.differences(bare, near).length > 80);
  await screen.xdotool("mouseup", 1);
  await until(async () => (await visits(server, "mouse")).length, "the footfall", PATIENCE);
  const heights = await servedHeights(server, "mouse");
  const sunk = [...heights.keys()].filter((i) => heights[i] < 0.99);
  const print = centreOf(sunk.map((i) => ({ x: i % SIDE, y: Math.floor(i / SIDE) })));
  assert.equal(tileAt(print.x * CELL, print.y * CELL), 10);

  await cover(server, "mouse", "sand");
  await shows("painted sand", (picture) => picture.find(isSand).length > 20000);
  await screen.xdotool("key", "q");
  assert.equal(await running.ended, 0);
});

test("the corners are dragged and nudged, saved, and obeyed by the next run", async (t) => {
  const config = saved("floor.ini", "[sensors]\ndevices = none\n");
  const aligning = startFloor(["align", "--config", config], screen.env);
  t.after(() => stop(aligning));
  await shows("the test pattern", (picture) => picture.find(isAmber).length > 20);
  // Unaligned, the north-west corner is at 54.4, 14.4.
  await screen.xdotool("mousemove", 54, 14, "mousedown", 1, "mousemove", 114, 64, "mouseup", 1);
  await screen.xdotool("key", "shift+Right", "Down", "Return");
  assert.equal(await aligning.ended, 0);
  const kept = readFileSync(join(dirname(config), "alignment.ini"), "utf8");
  const [, across, down] = kept.match(/north_west = (.*), (.*)/);
  assert.deepEqual([(+across * WIDTH).toFixed(1), (+down * HEIGHT).toFixed(1)], ["124.4", "65.4"]);

  const running = startFloor([await snowField(server, "wall"), "--config", config], screen.env);
  t.after(() => stop(running));
  const picture = await shows("aligned", (seen) => isSnow(seen.at(130, 70)));
  assert.ok(isBlack(picture.at(120, 61)) && isBlack(picture.at(60, 20)));
  assert.ok(isSnow(picture.at(262, 18)) && isSnow(picture.at(60, 222)));
  assert.equal(await stop(running), 0);
});
