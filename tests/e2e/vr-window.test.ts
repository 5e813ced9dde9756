// knoll-vr's command line, and its window under a real mouse and keyboard. The window's tests share
// one client, in order.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { servedHeights } from "../rigs/client.ts";
import { folder, knoll } from "../rigs/knoll.ts";
import { CLIENT, centreOf, isGrass } from "../rigs/screen.ts";
import { isChosen, SIDE, Visit } from "../rigs/visit.ts";

const [WIDTH, HEIGHT] = [400, 300];
const NO_RUNTIME = { XR_RUNTIME_JSON: join(folder(), "absent.json") };

let visit: Visit;

/** Gives the history entry that the mouse and keys make. */
async function edit(...words) {
  const count = (await visit.entries()).length;
  await visit.screen.xdotool(...words);
  return visit.wait(async () => (await visit.entries())[count], "an edit");
}

function drag(from, to, button = 1) {
  return ["mousemove", ...from, "mousedown", button, "mousemove", ...to, "mouseup", button];
}

function click(...place) {
  return ["mousemove", ...place, "click", 1];
}

async function holdKey(key, condition, what) {
  await visit.screen.xdotool("keydown", key);
  await visit.wait(condition, what);
  await visit.screen.xdotool("keyup", key);
}

before(async () => {
  visit = await Visit.prepare(WIDTH, HEIGHT);
});

after(() => visit?.end());

test("wrong usage is named, and exits with 2", async () => {
  const world = visit.server.url("w");
  for (const [words, cause] of [
    [[], /WORLD is missing/],
    [[world, world], /one WORLD/],
    [["hills.knoll"], /a link, not a file/],
    [[world, "--scheme", "clay"], /--scheme is sand or mesh, not "clay"/],
    [[world, "--scheme"], /--scheme needs a value/],
    [[world, "--size", "800"], /--size is WxH/],
    [[world, "--samples=0"], /--samples is from 1 to 16/],
    [[world, "--colour"], /unknown option --colour/],
  ]) {
    assert.match((await knoll(words, { program: CLIENT, status: 2 })).stderr, cause);
  }
  assert.match((await knoll(["--help"], { program: CLIENT })).stdout, /--scheme[\s\S]*Ctrl\+Z/);
});

test("what is lacking is named, and exits with 1", async () => {
  const world = visit.server.url("w");
  for (const [words, env, cause] of [
    [[world], NO_RUNTIME, /no OpenXR runtime.*Install.*SteamVR.*Monado.*--window/],
    [[world, "--window"], { DISPLAY: "" }, /needs an X11 or XWayland display/],
    [[visit.server.url("absent"), "--window"], {}, /absent/],
  ]) {
    const failing = visit.screen.startClient(words, env);
    assert.equal(await failing.ended, 1, failing.stderr);
    assert.match(failing.stderr, cause);
  }
});

test("the window shows the table with no runtime", async () => {
  const words = ["--window", "--size", `${WIDTH}x${HEIGHT}`, "--samples", 4];
  // The oldest OpenGL that it promises to work with.
  await visit.enter(words, { ...NO_RUNTIME, MESA_GL_VERSION_OVERRIDE: "3.3" });
  const picture = await visit.screen.shows(
    "a window",
    (shown) => shown.find(isGrass).length > 20_000,
  );
  assert.ok(Math.abs(centreOf(picture.find(isGrass)).x - WIDTH / 2) < 5);
});

test("a drag pushes sand, however quick it is, and keys undo and redo it", async () => {
  assert.equal((await edit(...drag([160, 160], [240, 160]))).op, "push");
  const heights = await servedHeights(visit.server, "w");
  assert.ok(heights.indexOf(Math.max(...heights)) % SIDE > 40);
  await visit.screen.xdotool("key", "ctrl+z");
  await visit.wait(async () => !(await visit.entries())[0].active, "the undo");
  await visit.screen.xdotool("key", "ctrl+y");
  await visit.wait(async () => (await visit.entries())[0].active, "the redo");
});

test("Shift lifts the hand, and Esc gives a gesture up", async () => {
  await visit.screen.xdotool("mousemove", 150, 200, "mousedown", 1, "mousemove", 170, 200);
  await visit.screen.xdotool("key", "Escape", "mouseup", 1);
  const entry = await edit("keydown", "shift", ...drag([250, 210], [250, 160]), "keyup", "shift");
  assert.deepEqual([entry.op, (await visit.entries()).length], ["carry", 2]);
});

test("a pinned hand joins the next drag, and stretches the ground flat", async () => {
  const pin = ["mousemove", 140, 130, "key", "t"];
  assert.equal((await edit(...pin, ...drag([200, 130], [250, 130]))).op, "ramp");
});

test("the menu changes the scheme", async () => {
  await visit.screen.xdotool("key", "Tab");
  const menu = await visit.screen.shows(
    "a standing menu",
    (shown) => shown.find(isChosen).length > 400,
  );
  const sand = centreOf(menu.find(isChosen));
  await visit.screen.xdotool(...click(Math.round(WIDTH - sand.x), Math.round(sand.y)));
  const lift = ["keydown", "shift", ...drag([150, 210], [150, 180]), "keyup", "shift"];
  assert.equal((await edit(...lift)).op, "pull");
});

test("a target's ghost is purple where it is higher, and orange where it is lower", async () => {
  await visit.server.ok("PUT", "worlds/goal", { size: [SIDE, SIDE], flat: 0 });
  for (const [x, amount] of [
    [16, 6],
    [48, -6],
  ]) {
    await visit.server.ok("POST", "worlds/goal/ops", {
      op: "raise",
      at: [[x, 32]],
      outer: 14,
      amount,
    });
  }
  await visit.server.ok("PUT", "worlds/w/target", { world: "goal" });
  const isPurple = ({ r, g, b }) => b > g + 25 && r > g;
  const isOrange = ({ r, g, b }) => r > 170 && r > g + 35 && g > b + 60;
  const picture = await visit.screen.shows("the ghost", (shown) =>
    [isPurple, isOrange].every((colour) => shown.find(colour).length > 800),
  );
  assert.ok(centreOf(picture.find(isPurple)).x < WIDTH / 2 - 30);
  assert.ok(centreOf(picture.find(isOrange)).x > WIDTH / 2 + 30);
  await visit.server.ok("DELETE", "worlds/w/target");
  await visit.screen.shows("no ghost", (shown) => shown.find(isPurple).length === 0);
});

test("scenery, as a mesh or a card, stands on the ground and rides it", async () => {
  const edit = (op) => visit.server.ok("POST", "worlds/w/ops", op);
  const isMesh = ({ r, g, b }) => r > g + 50 && b > g + 50;
  const isCard = ({ r, g, b }) => r > g + 80 && r > b + 80;
  const seen = (picture) => [isMesh, isCard].map((colour) => picture.find(colour));
  const { first } = await edit({
    op: "place",
    recipes: [
      { model: "rock", size: 8, moss: 0, colour: "#ff00ff" },
      { model: "rock", size: 2.5, moss: 0, colour: "#ff0000" },
    ],
    objects: [
      [8, 8],
      [56, 8, 0, 1, 1],
    ],
  });
  const placed = await visit.screen.shows("two rocks", (shown) =>
    seen(shown).every((pixels) => pixels.length > 8),
  );
  const [mesh, card] = seen(placed).map(centreOf);
  assert.ok(mesh.x < WIDTH / 2 - 30 && card.x > WIDTH / 2 + 30);
  assert.ok(Math.abs(mesh.y - card.y) < 8);
  for (const x of [8, 56]) await edit({ op: "raise", at: [[x, 8]], outer: 12, amount: 8 });
  await visit.screen.shows("two rocks on hills", (shown) =>
    seen(shown).every((pixels) => pixels.length > 8 && centreOf(pixels).y < card.y - 10),
  );
  await edit({ op: "erase", ids: [first, first + 1] });
  await visit.screen.shows("no rocks", (shown) => seen(shown).flat().length === 0);
});

test("one steps inside, stands upright there, and comes back to the same view", async () => {
  const isAt = (height) => Math.abs(visit.body.head.at[2] - height) < 0.1;
  const first = visit.body.head.at[2];
  await visit.screen.xdotool("mousemove", 200, 160, "click", 4);
  await visit.wait(() => !isAt(first), "the wheel to bring it closer");
  const near = visit.body.head.at[2];
  await visit.screen.xdotool("key", "Tab", ...click(235, 150), ...click(150, 200));
  const isSky = ({ r, b }) => b > 200 && b > r + 40;
  await visit.screen.shows("life size", (shown) => shown.find(isSky).length > 20_000);
  await visit.wait(() => visit.body.scale === 1, "life size");
  await visit.screen.xdotool("key", "Tab", ...click(200, 162));
  await visit.wait(() => visit.body.scale > 50 && isAt(near), "the table");
  await visit.screen.xdotool("key", "Home");
  await visit.wait(() => isAt(first), "the first view");
});

test("keys size the sphere, and scale and turn the table", async () => {
  const { scale, right } = visit.body;
  await holdKey(
    "bracketright",
    () => visit.body.right.radius > 1.1 * right.radius,
    "a larger sphere",
  );
  await holdKey("minus", () => visit.body.scale > 1.1 * scale, "a smaller table");
  // To the world, it is the head that turns, the other way.
  await holdKey("q", () => visit.body.head.turn[1] < -0.05, "the table to turn");
  await visit.leave();
});
