// What scenery takes in the world's file and on the wire.
import { statSync } from "node:fs";
import { join } from "node:path";
import { Client, seeded } from "../rigs/client.ts";
import { folder, Server, until } from "../rigs/knoll.ts";
import { makeWorld, release } from "./support/ground.ts";
import { growth, verdict } from "./support/row.ts";

const TREES = 100_000;
const SINGLE_TREES = 2000;
const SIDE = 4096;
const MOST_BYTES_EACH = 400;
const MOST_WIRE_BYTES = 2_000_000;

function forest(count) {
  const random = seeded(1);
  const recipes = Array.from({ length: 8 }, (_, seed) => ({ model: "tree", seed }));
  const objects = Array.from({ length: count }, (_, i) => [
    ...[SIDE * random(), SIDE * random(), 360 * random(), 0.5 + random()],
    i % recipes.length,
  ]);
  return { op: "plant", recipe: { model: "forest" }, recipes, objects };
}

/** Each has a recipe of its own, and is an entry of its own. */
function singleTrees(count) {
  const random = seeded(1);
  return Array.from({ length: count }, (_, seed) => ({
    op: "place",
    recipes: [{ model: "tree", seed }],
    objects: [[SIDE * random(), SIDE * random()]],
  }));
}

async function bytesToFollow(server) {
  const client = await Client.join(server, "w");
  client.send({ type: "follow_scenery" });
  await until(() => client.frames.some(({ complete }) => !complete), "the first shelves");
  await client.reach(1);
  return client.frames.reduce((sum, { size }) => sum + size, 0);
}

async function bytesOfForest(count) {
  const worlds = folder();
  const file = join(worlds, "w.knoll");
  await makeWorld(file, SIDE / 4 + 1, 4);
  const before = statSync(file).size;
  const server = await Server.start(worlds, release);
  await server.ok("POST", "worlds/w/entries", { ops: [forest(count)] });
  const wire = await bytesToFollow(server);
  await server.stop();
  return { wire, disk: statSync(file).size - before };
}

async function diskOfSingleTrees(count) {
  const [bare, planted] = [join(folder(), "w.knoll"), join(folder(), "w.knoll")];
  await makeWorld(bare, SIDE / 4 + 1, 4);
  await makeWorld(planted, SIDE / 4 + 1, 4, ...singleTrees(count));
  return statSync(planted).size - statSync(bare).size;
}

function diskRow(trees, count, bytes, bytesOfTenth) {
  return {
    work: `Disk for each of ${count.toLocaleString("en")} ${trees}, in the log and a cut`,
    measured: `${(bytes / count).toFixed(0)} bytes`,
    beside: `under ${MOST_BYTES_EACH} bytes`,
    verdict: verdict(bytes < MOST_BYTES_EACH * count),
    growth: growth("bytes", bytesOfTenth, bytes, "trees"),
  };
}

export async function sceneryBytes() {
  const [whole, tenth] = [await bytesOfForest(TREES), await bytesOfForest(TREES / 10)];
  const singly = await diskOfSingleTrees(SINGLE_TREES);
  return [
    diskRow(
      "trees placed singly",
      SINGLE_TREES,
      singly,
      await diskOfSingleTrees(SINGLE_TREES / 10),
    ),
    diskRow("trees of a forest", TREES, whole.disk, tenth.disk),
    {
      work: "That forest on the wire, without its meshes",
      measured: `${(whole.wire / 1e6).toFixed(1)} MB`,
      beside: `under ${MOST_WIRE_BYTES / 1e6} MB`,
      verdict: verdict(whole.wire < MOST_WIRE_BYTES),
      growth: growth("bytes", tenth.wire, whole.wire, "trees"),
    },
  ];
}
