// The brush of docs/extending.md, in a `knoll` that has that page's file and row and nothing more.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask, BUILD, folder, knoll, Server } from "../rigs/knoll.ts";
import { jsonLines } from "../rigs/places.ts";

const EXTENDED = { program: join(BUILD, "extended", "knoll") };
const SHAVE = { op: "shave", at: [[32, 32]], inner: 5, outer: 12, height: 4 };

async function plateau(worlds = folder()) {
  const world = join(worlds, "w.knoll");
  await knoll(["new", world, "--size", "65x65", "--flat", 10], EXTENDED);
  return world;
}

async function range(world) {
  const { min, max } = await ask(["info", world], EXTENDED);
  return [min, max];
}

function apply(world, ops, status = 0) {
  return knoll(["apply", world, "-"], { ...EXTENDED, input: jsonLines(...ops), status });
}

test("the guide's brush is applied, replayed under a later edit, and undone", async () => {
  const world = await plateau();
  await apply(world, [SHAVE]);
  assert.deepEqual(await range(world), [4, 10]);
  await apply(world, [{ op: "raise", at: [[32, 32]], inner: 99, outer: 99, amount: 1 }]);
  await knoll(["verify", world], EXTENDED);
  await knoll(["undo", world, 1], EXTENDED);
  assert.deepEqual(await range(world), [11, 11]);
});

test("its fields are checked, and described to people and to the browser", async () => {
  const worlds = folder();
  const world = await plateau(worlds);
  const refused = await apply(world, [{ ...SHAVE, height: "low" }], 1);
  assert.match(refused.stderr, /shave: 'height' must be a number/);
  assert.match((await knoll(["apply", "--help"], EXTENDED)).stdout, /shave/);

  const server = await Server.start(worlds, EXTENDED);
  const { ops } = await server.ok("GET", "ops");
  const fields = ops.find((op) => op.name === "shave").params.map((param) => param.name);
  assert.deepEqual(fields, ["at", "inner", "outer", "height"]);
  await server.ok("POST", "worlds/w/ops", SHAVE);
  await server.stop();
  assert.deepEqual(await range(world), [4, 10]);
});

test("scripts can call it", async () => {
  const world = await plateau();
  const script = join(folder(), "cut.lua");
  writeFileSync(script, "shave { at = {{32, 32}}, inner = 5, outer = 12, height = 7 }");
  await knoll(["script", world, script], EXTENDED);
  assert.deepEqual(await range(world), [7, 10]);
});

test("a Knoll without it says that the world needs a newer one, and leaves it be", async () => {
  const world = await plateau();
  await apply(world, [SHAVE]);
  const before = readFileSync(world);
  const { stderr } = await knoll(["verify", world], { status: 1 });
  assert.match(stderr, /'shave' needs a newer Knoll/);
  assert.deepEqual(readFileSync(world), before);
});
