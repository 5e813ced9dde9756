// Makes the sample worlds of today's format, in a folder named by its number: `make format-samples`.
// Never run it for a format that has been released.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, jobEnd } from "../rigs/client.ts";
import { folder, knoll, RELEASE, ROOT, Server } from "../rigs/knoll.ts";
import { record, SAMPLES } from "./record.ts";

const USER_VERSION_OFFSET = 60; // in SQLite's header
const BRUSH = {
  at: [
    [20, 20],
    [60, 26, 0.6],
  ],
  outer: 14,
};
const GESTURE = { from: [20, 25, 8], to: [40, 30, 9], radius: 6 };
const ROAD = {
  op: "road",
  path: [
    [0, 35, 5],
    [69, 30, 6],
  ],
  width: 3,
};
const TREES = {
  recipes: [{ model: "tree" }, { model: "tree", species: "pine", seed: 4 }],
  objects: [
    [10, 10],
    [50, 20, 30, 1.2, 1],
  ],
};

const GROUND_OPS = [
  { op: "bounds", min: -100, max: 200 },
  { op: "water", level: 2 },
  { op: "mountain", at: [50, 15], height: 9, radius: 15 },
  { op: "raise", ...BRUSH, amount: 2 },
  { op: "level", ...BRUSH, height: 7, strength: 0.5 },
  { op: "smooth", ...BRUSH },
  { op: "sharpen", ...BRUSH },
  { op: "noise", ...BRUSH, amount: 1, wavelength: 9, seed: 5 },
  { op: "terrace", ...BRUSH, spacing: 2 },
  { op: "ramp", from: [5, 5, 3], to: [40, 12, 9], outer: 5 },
  ROAD,
  { op: "pull", ...GESTURE },
  { op: "push", ...GESTURE },
  { op: "carry", ...GESTURE },
  { op: "settle", angle: 30, steps: 2 },
  { op: "erode", seed: 3, strength: 0.05 },
  { op: "paint", ...BRUSH, material: "rock" },
  { op: "paint", ...BRUSH, material: "mud", strength: 0.4 },
  { op: "paint", at: [[35, 20]], inner: 12, outer: 16, material: "snow" },
  { op: "footstep", at: [[35, 20]], scale: 50 },
  { op: "wipe", centre: [35, 14], size: [20, 6] },
  { op: "footstep", at: [[40, 22]], scale: 50, heading: 60 },
  { op: "refill", share: 0.3 },
];

// In an empty folder, a server would make its demo.
const worlds = folder();
await knoll(["new", join(worlds, "w.knoll"), "--size", "9x9"], { program: RELEASE });
const server = await Server.start(worlds, { program: RELEASE });

function caller(name) {
  return (method, path, body, headers = {}) =>
    server.ok(method, `worlds/${name}${path}`, body, { headers });
}

const call = caller("edited");
const apply = (op, headers) => call("POST", "/ops", op, headers);

/** Leaves a base that compacting made, a road that is folded into it, and a step with no entry. */
async function beginWithCompactedHistory() {
  await call("PUT", "", { size: [70, 40], cell: 1, preset: "island" });
  await apply(ROAD);
  await call("POST", "/compact", { all: true });
  const client = await Client.join(server, "edited", { name: "North" });
  const step = (stroke, amount) =>
    client.ask({ type: "step", stroke, op: { op: "raise", ...BRUSH, amount } });
  for (const stroke of [1, 2, 1, 2]) assert.equal((await step(stroke, 0.25)).type, "ack");
  await call("POST", "/compact", { keep: 1 });
}

/** These come first, since they hide all that an undo of an earlier entry would change. */
async function replaceGround() {
  await apply({ op: "generate", seed: 2, min: 0, max: 12, wavelength: 60 });
  const checkpoint = await call("POST", "/checkpoints", { name: "Bare" });
  await apply({ op: "raise", ...BRUSH, amount: 3 }, { "idempotency-key": "once" });
  await apply({ op: "restore", checkpoint: checkpoint.id });
}

async function applyUploads() {
  const job = await call("POST", "/exports", { format: "png" });
  await jobEnd(server, "edited", job);
  const picture = await call("GET", `/jobs/${job.id}/result`);
  const { image } = await call("POST", "/stamps?filename=a.png", picture);
  await apply({ op: "stamp", ...BRUSH, image, amount: 2 });
  const inlay = await call("POST", "/inlay?filename=a.png&crop=0,0,20,20", picture);
  await jobEnd(server, "edited", inlay);
  await call("POST", `/jobs/${inlay.id}/apply`, { feather: 3 });
}

async function applyScenery() {
  const { first: group } = await apply({ op: "plant", recipe: { model: "forest" }, ...TREES });
  const { first } = await apply({ op: "place", ...TREES });
  await apply({ op: "replant", group, ...TREES });
  await apply({ op: "move", groups: [group], by: [3, 1], turn: 10 });
  await apply({ op: "regrow", groups: [group], set: { season: "autumn" } });
  return apply({ op: "erase", ids: [first] });
}

async function makeEdited() {
  await beginWithCompactedHistory();
  await call("PUT", "/floors/main", { x: 35, y: 20, scale: 5 });
  await replaceGround();
  for (const op of GROUND_OPS) await apply(op, { "knoll-name": "Zo%C3%AB" });
  await applyUploads();
  const { id } = await applyScenery();
  await call("POST", "/checkpoints", { name: "Planted" });
  // It forgets nothing, and leaves a cut with steps on both sides of it.
  await call("POST", "/compact", { before: 1 });
  await apply({ op: "raise", at: [[66, 37]], outer: 2, amount: 1 });
  await call("POST", "/floors/main/wipe");
  await apply({ op: "footstep", at: [[35, 20]], scale: 40 });
  await call("POST", `/ops/${id - 1}/undo`);
  await call("POST", `/ops/${id}/lock`);
  await call("POST", "/groups", { name: "Trees", ids: [id - 2, id - 3] });
  await call("POST", "/locks", { name: "Corner", from: [0, 0], to: [1, 1] });
  await call("POST", "/saved-routes", { name: "Across", from: [5, 30], to: [60, 30] });
  await call("POST", "/markers", { name: "Summit", x: 50, y: 15 });
  await call("POST", "/invites", { role: "editor", name: "South", expires: "3650d" });

  const { entries } = await call("GET", "/history");
  for (const { name } of (await server.ok("GET", "ops")).ops) {
    assert.ok(
      entries.some(({ op }) => op === name),
      `add a step of '${name}' to this script`,
    );
  }
}

async function makeStudy() {
  const call = caller("study");
  await call("PUT", "", { size: [17, 17], cell: 1, preset: "island" });
  await call("PUT", "/study", { time_limit: 600 });
  await call("POST", "/study/participants");
  await call("POST", "/study/participants/1/start");
  await call("POST", "/ops", { op: "carry", from: [4, 8, 0], to: [12, 8, 0], radius: 3 });
  await call("POST", "/study/participants/1/stop");
  await call("POST", "/study/participants/1/answers", { question: "discomfort", rating: 1 });
  await call("POST", "/study/participants/1/finish");
}

await makeEdited();
await makeStudy();
for (const name of SAMPLES) {
  const copy = join(folder(), "copy.knoll");
  await knoll(["backup", server.url(name), copy, "--invites"], { program: RELEASE });
  const kept = join(
    ROOT,
    "tests/formats",
    `${readFileSync(copy).readUInt32BE(USER_VERSION_OFFSET)}`,
  );
  mkdirSync(kept, { recursive: true });
  copyFileSync(copy, join(kept, `${name}.knoll`));
  writeFileSync(join(kept, `${name}.json`), JSON.stringify(await record(server, name), null, 2));
}
await server.stop();
