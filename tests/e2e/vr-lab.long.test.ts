// A day in a lab, under Monado: the menu and all that it leads to, and then a study.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Client, servedHeights } from "../rigs/client.ts";
import { folder, knoll, ROOT } from "../rigs/knoll.ts";
import { EYES, Monado, WITH_MONADO } from "../rigs/monado.ts";
import { isGrass } from "../rigs/screen.ts";
import { isChosen, SIDE, Visit } from "../rigs/visit.ts";
import { buttonOf, ROW, Wearer, WRIST } from "../rigs/wearer.ts";

/** Metres of the world in a metre of the room. */
const SCALE = (SIDE - 1) / 1.2;
const HEAD = [0, 1.6, 0.2];

let visit: Visit;
let monado: Monado;
let wearer: Wearer;

const isPurple = ({ r, g, b }) => b > g + 30 && r > g + 10;
const isOrange = ({ r, g, b }) => r > g + 30 && g > b + 45;
const isPanel = ({ r, g, b }) => r < 34 && b < 46 && b > r + 6 && g > r;

function shows(what, colour, pixels) {
  return visit.screen.shows(what, (picture) => picture.find(colour).length > pixels);
}

async function entry(index) {
  return await visit.wait(async () => (await visit.entries())[index], "the edit to arrive");
}

const chooseTool = (...button) => wearer.choose(Array(7).fill(ROW.buttons), ...button);

async function replaceWorld(command, file, ...words) {
  await visit.leave();
  await knoll([command, file, visit.server.url("w"), "--force", ...words]);
  const watcher = await Client.join(visit.server, "w");
  visit = new Visit(visit.server, watcher, visit.screen);
  wearer = new Wearer(visit, monado);
  monado.hand("left", { active: false });
  await visit.enter(["--no-mirror"], Monado.env);
}

if (!WITH_MONADO.skip) {
  before(async () => {
    visit = await Visit.prepare(EYES.width, EYES.height);
    monado = await Monado.start(visit.screen);
    wearer = new Wearer(visit, monado);
    await visit.enter(["--no-mirror"], Monado.env);
    await wearer.look(HEAD, -30);
  });

  after(async () => {
    await monado?.stop();
    await visit?.end();
  });
}

test("the wrist menu changes the scheme", WITH_MONADO, async () => {
  await chooseTool(0, 1, 2);
  await shows("the wrist menu", isChosen, 200);
  await wearer.click("left", "stickClick");
  await wearer.gesture([0, 0.9, -0.7], [0, 1.05, -0.7]);
  assert.equal((await entry(0)).op, "pull");
});

test("two hands stretch the peak flat", WITH_MONADO, async () => {
  await wearer.hold("left", [-0.25, 0.93, -0.7], { trigger: 1 });
  await wearer.gesture([0.1, 0.93, -0.7], [0.25, 0.93, -0.7]);
  await wearer.hold("left", WRIST, { trigger: 0 });
  assert.equal((await entry(1)).op, "ramp");
  const heights = await servedHeights(visit.server, "w");
  for (const column of [22, 32, 42]) {
    assert.ok(Math.abs(heights[32 * SIDE + column] - 0.03 * SCALE) < 0.01);
  }
  await shows("a stretched patch", isGrass, 5000);
});

test("someone else's edit is undone by pointing at it", WITH_MONADO, async () => {
  const hill = { op: "pull", from: [48, 48, 0], to: [48, 48, 4], radius: 6 };
  await visit.watcher.ask({ type: "step", op: hill });
  await chooseTool(3, 0, 2);
  await wearer.click("left", "stickClick");
  await wearer.aim([0.3, 0.96, -0.4]);
  await shows("an edit to undo", ({ r, g, b }) => r > 230 && g < 150 && b < 140, 30);
  await wearer.click("right", "trigger");
  const active = async () => (await visit.entries()).map((each) => each.active).join();
  await visit.wait(async () => (await active()) === "true,true,false", "the undo");
});

test("one steps inside at life size, and back", WITH_MONADO, async () => {
  await chooseTool(3, 1, 2);
  await wearer.press([0, 0.9, -0.35]);
  assert.equal(visit.body.scale, 1);
  const [x, y, z] = visit.body.head.at;
  assert.ok(Math.hypot(x - 32, y - 32 - 0.35 * SCALE, z - 1.6) < 0.2, `${[x, y, z]}`);
  await wearer.look(HEAD, -5);
  await shows("life size", ({ r, b }) => b > 180 && b > r + 15, 50_000);
  await wearer.choose([2 * ROW.line, ROW.buttons], 1);
  assert.ok(Math.abs(visit.body.scale - SCALE) < 0.001);
  await wearer.look(HEAD, -30);
});

test("two grips turn the table and halve it", WITH_MONADO, async () => {
  await wearer.hold("left", [-0.2, 1.1, -0.7], { squeeze: 1 });
  await wearer.hold("right", [0.2, 1.1, -0.7], { squeeze: 1 });
  const held = visit.body;
  monado.hand("left", { at: [-0.06, 1.1, -0.62] });
  await wearer.hold("right", [0.06, 1.1, -0.78]);
  assert.ok(Math.abs(visit.body.scale - 2 * SCALE) < 0.01);
  for (const side of ["left", "right"]) {
    assert.ok(held[side].at.every((was, i) => Math.abs(visit.body[side].at[i] - was) < 0.01));
    await wearer.hold(side, undefined, { squeeze: 0 });
  }
  await shows("a turned table", isGrass, 1000);
});

test("voids are drawn apart from the ground", WITH_MONADO, async () => {
  const heightAt = (x, y) => (Math.hypot(x - 32, y - 40) < 14 ? -9999 : 0);
  const numbers = [...Array(SIDE).keys()];
  const file = join(folder(), "holed.asc");
  const rows = numbers.map((y) => numbers.map((x) => heightAt(x, y)).join(" "));
  const header = `ncols ${SIDE}\nnrows ${SIDE}\nxllcorner 0\nyllcorner 0\ncellsize 1`;
  writeFileSync(file, `${header}\nNODATA_value -9999\n${rows.join("\n")}\n`);
  await replaceWorld("import", file);
  await wearer.look([0, 2.2, -0.55], -90);
  const [x, y] = [EYES.width / 4, EYES.height / 2];
  await visit.screen.shows(
    "a void",
    (picture) => isGrass(picture.at(x, y - 110)) && !isGrass(picture.at(x, y)),
  );
});

/** Presses the board's last button, or another. `rows` are those between it and the heading. */
async function pressBoard(rows, ...button) {
  const board = { middle: [0, 1.17, -1.45], faces: [0, 1.6, 0], width: 1, em: 0.036 };
  const all = [ROW.heading, ...rows, ROW.buttons];
  await wearer.press(buttonOf({ ...board, rows: all }, ...(button.length ? button : [-1])));
}

async function reaches(id, phase) {
  const sitting = async () => (await visit.server.ok("GET", "worlds/w/study")).participants[id - 1];
  await visit.wait(async () => (await sitting())?.phase === phase, `${id} to come to ${phase}`);
  await wearer.hold("right");
}

async function doTutorial(scheme) {
  await shows(`the ${scheme} tutorial`, isPanel, 1000);
  await wearer.gesture([-0.2, 0.89, -0.7], scheme === "sand" ? [0.2, 0.89, -0.7] : [-0.2, 1, -0.7]);
  await wearer.gesture([0.3, 0.89, -0.4], scheme === "sand" ? [0, 1, -0.4] : [0.3, 0.85, -0.4]);
  await wearer.hold("right", [0.2, 1.3, -0.05], { stick: [0, 1] });
  await wearer.hold("right", undefined, { stick: [0, 0], squeeze: 1 });
  await wearer.hold("right", [0.2, 1.3, -0.06]);
  await wearer.hold("right", undefined, { squeeze: 0 });
  await shows(`the ${scheme} briefing`, isPanel, 1000);
}

async function sit(id, scheme, ratings) {
  await shows("the welcome", isPanel, 1000);
  await pressBoard([3 * ROW.line, ROW.line]);
  await reaches(id, "tutorial");
  await doTutorial(scheme);
  await pressBoard([4 * ROW.line, 2 * ROW.line]);
  await reaches(id, "task");
  await shows(`the ${scheme} ghost`, isPurple, 1000);
  await wearer.gesture([0.4, 0.89, -0.4], [0.1, 1.1, -0.8]);
  await shows(`the ${scheme} task`, isOrange, 1000);

  await visit.server.ok("POST", `worlds/w/study/participants/${id}/stop`);
  await visit.screen.shows("no ghost", (picture) => picture.find(isPurple).length < 100);
  const question = [2 * ROW.line, ROW.line, ROW.buttons];
  for (const rating of ratings) {
    await pressBoard(question, -2, rating - 1, 5);
    await shows("a question", isChosen, 100);
    await pressBoard(question);
    await visit.screen.shows("what follows", (picture) => picture.find(isChosen).length < 50);
  }
  await reaches(id, "done");
  await shows("the thanks", isPanel, 1000);
  await pressBoard([ROW.line]);
}

test("two participants go through the example study, one in each scheme", WITH_MONADO, async () => {
  await replaceWorld("study", join(ROOT, "docs/study.ini"));
  await wearer.look(HEAD, -30);
  await sit(1, "sand", [4, 1]);
  await sit(2, "mesh", [2, 5]);
  await visit.leave();

  const columns = async (file, ...indices) => {
    const text = (await visit.server.ok("GET", `worlds/w/study/${file}.csv`)).toString();
    const rows = text.replaceAll('"', "").trim().split("\r\n").slice(1);
    return rows.map((row) => indices.map((index) => row.split(",")[index]).join(" "));
  };
  assert.deepEqual(await columns("gestures", 1, 3, 5), [
    "sand tutorial push",
    "sand tutorial carry",
    "sand task carry",
    "mesh tutorial pull",
    "mesh tutorial pull",
    "mesh task pull",
  ]);
  assert.deepEqual(await columns("answers", 0, 4), ["1 4", "1 1", "2 2", "2 5"]);
});
