// What scenery takes in the world's file and on the wire.
import { statSync } from "node:fs";
import { join } from "node:path";
import { Client, seeded } from "../rigs/client.ts";
import { folder, knoll, RELEASE, Server, until } from "../rigs/knoll.ts";

const TREES = 100_000;
const SIDE = 4096;
const MOST_BYTES_EACH = 400;
const MOST_WIRE_BYTES = 2_000_000;

function forest() {
  const random = seeded(1);
  const recipes = Array.from({ length: 8 }, (_, seed) => ({ model: "tree", seed }));
  const objects = Array.from({ length: TREES }, (_, i) => [
    ...[SIDE * random(), SIDE * random(), 360 * random(), 0.5 + random()],
    i % recipes.length,
  ]);
  return { op: "plant", recipe: { model: "forest" }, recipes, objects };
}

async function bytesToFollow(server) {
  const client = await Client.join(server, "w");
  client.send({ type: "follow_scenery" });
  await until(() => client.frames.some(({ complete }) => !complete), "the first shelves");
  await client.reach(1);
  return client.frames.reduce((sum, { size }) => sum + size, 0);
}

export async function sceneryBytes() {
  const worlds = folder();
  const file = join(worlds, "w.knoll");
  const options = { program: RELEASE };
  await knoll(["new", file, "--size", "1025x1025", "--cell", "4"], options);
  const before = statSync(file).size;
  const server = await Server.start(worlds, options);
  await server.ok("POST", "worlds/w/entries", { ops: [forest()] });
  const wire = await bytesToFollow(server);
  await server.stop();

  const each = (statSync(file).size - before) / TREES;
  return [
    {
      work: "Disk for each tree of a forest of 100,000, in the log and a cut",
      measured: `${each.toFixed(0)} bytes`,
      beside: `under ${MOST_BYTES_EACH} bytes`,
      verdict: each < MOST_BYTES_EACH ? "met" : "missed",
    },
    {
      work: "That forest on the wire, without its meshes",
      measured: `${(wire / 1e6).toFixed(1)} MB`,
      beside: `under ${MOST_WIRE_BYTES / 1e6} MB`,
      verdict: wire < MOST_WIRE_BYTES ? "met" : "missed",
    },
  ];
}
