// A world file that is truncated, foreign, damaged or newer is refused, and stays exactly as it was.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "../rigs/client.ts";
import { folder, knoll, RELEASE, Server, smallWorlds } from "../rigs/knoll.ts";

const DAB = { op: "raise", at: [[30, 30]], outer: 10, amount: 1.25 };
// In SQLite's header.
const [FORMAT, APPLICATION] = [60, 68];
const PAGE = 4096;

function withNumber(bytes, offset, number) {
  const changed = Buffer.from(bytes);
  changed.writeUInt32BE(number, offset);
  return changed;
}

/** By name: what to make of a sound file, and the words of its refusal. */
const HARMS = {
  empty: [() => Buffer.alloc(0), /not a Knoll world/],
  text: [() => Buffer.from("my notes\n".repeat(999)), /not a Knoll world/],
  foreign: [(bytes) => withNumber(bytes, APPLICATION, 7), /not a Knoll world/],
  newer: [(bytes) => withNumber(bytes, FORMAT, 999), /format 999 .* newer Knoll/],
  header: [(bytes) => bytes.subarray(0, 100), /cut short/],
  half: [(bytes) => bytes.subarray(0, bytes.length / 2), /cut short/],
  short: [(bytes) => bytes.subarray(0, -1), /cut short/],
  wiped: [(bytes) => Buffer.from(bytes).fill(0, PAGE, 3 * PAGE), /damaged/],
  altered: [
    (bytes) => Buffer.from(bytes.toString("latin1").replaceAll("1.25", "7.25"), "latin1"),
    /damaged/,
  ],
};
/** These are tried again beside the log of a server that was killed. */
const WITH_LOG = ["foreign", "newer", "wiped"];

const worlds = await smallWorlds();
const refusals = new Map();

/** The index of a log holds nothing that lasts, so only its name counts. */
function contents() {
  const unfit = fs.readdirSync(worlds).filter((name) => !name.startsWith("w.knoll"));
  const read = (name) => (name.endsWith("-shm") ? "" : fs.readFileSync(join(worlds, name), "hex"));
  return Object.fromEntries(unfit.map((name) => [name, read(name)]));
}

function addUnfit(name, harm, sound, sides = {}) {
  const [spoil, words] = HARMS[harm];
  for (const [suffix, bytes] of Object.entries({ "": spoil(sound), ...sides })) {
    fs.writeFileSync(join(worlds, `${name}.knoll${suffix}`), bytes);
  }
  refusals.set(name, words);
}

async function addUnfitFiles() {
  const read = (suffix) => fs.readFileSync(join(worlds, `w.knoll${suffix}`));
  // A stroke is left open, which a writer would close.
  let server = await Server.start(worlds);
  await (await Client.join(server, "w")).ask({ type: "step", stroke: 1, op: DAB });
  await server.stop();
  for (const harm of Object.keys(HARMS)) addUnfit(harm, harm, read(""));

  server = await Server.start(worlds);
  await server.ok("POST", "worlds/w/invites", { role: "viewer" });
  await server.kill();
  const sides = { "-wal": read("-wal"), "-shm": read("-shm") };
  for (const harm of WITH_LOG) addUnfit(`${harm}-killed`, harm, read(""), sides);
}

await addUnfitFiles();

function assertUntouched(was) {
  const now = contents();
  assert.deepEqual(Object.keys(now), Object.keys(was));
  for (const name in now) assert.ok(now[name] === was[name], `${name} has changed`);
}

test("commands refuse an unfit file, and leave it untouched", async () => {
  const was = contents();
  const commands = [["info"], ["verify"], ["undo", 1], ["export", join(folder(), "a.png")]];
  for (const [name, words] of refusals) {
    for (const [command, ...rest] of commands) {
      const line = [command, join(worlds, `${name}.knoll`), ...rest];
      assert.match((await knoll(line, { status: 1, program: RELEASE })).stderr, words);
    }
  }
  assertUntouched(was);
});

test("the server refuses an unfit file, leaves it untouched, and serves the others", async () => {
  const was = contents();
  const server = await Server.start(worlds);
  const { worlds: listed } = await server.ok("GET", "worlds");
  assert.equal(listed.length, refusals.size + 1);
  for (const [name, words] of refusals) {
    const { body } = await server.call("POST", `worlds/${name}/ops`, DAB);
    assert.equal(body.error.code, "damaged", name);
    assert.match(body.error.message, words);
    const client = await Client.connect(server, name);
    client.hello();
    assert.match((await client.next("error")).message, words);
    await server.ok("POST", "worlds/w/ops", DAB);
  }
  await server.stop();
  assertUntouched(was);
});

test("a backup replaces a file too damaged to take in its log, and the trash keeps both", async () => {
  const place = folder();
  const [world, backup, trash] = ["w.knoll", "backup", ".trash"].map((name) => join(place, name));
  await knoll(["backup", join(worlds, "w.knoll"), backup]);
  const file = fs.readFileSync(backup).subarray(0, 2 * PAGE);
  const log = fs.readFileSync(join(worlds, "wiped-killed.knoll-wal"));
  fs.writeFileSync(world, file);
  fs.writeFileSync(`${world}-wal`, log);
  await knoll(["restore", backup, world, "--force"]);
  await knoll(["verify", world]);
  const kept = fs.readdirSync(trash).sort();
  assert.deepEqual(kept, [kept[0], `${kept[0]}-wal`]);
  assert.ok(fs.readFileSync(join(trash, kept[0])).equals(file));
  assert.ok(fs.readFileSync(join(trash, kept[1])).equals(log));

  const server = await Server.start(place);
  await server.ok("DELETE", `worlds/w/trash/${kept[0].split(".")[1]}`);
  await server.stop();
  assert.deepEqual(fs.readdirSync(trash), []);
});
