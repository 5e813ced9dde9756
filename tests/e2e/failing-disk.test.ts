// The real server on a disk that is full or gives errors, and job processes that crash or hang.
import assert from "node:assert/strict";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { Client, jobEnd, servedHeights } from "../rigs/client.ts";
import { FaultyDisk } from "../rigs/disk.ts";
import { ask, knoll, Server } from "../rigs/knoll.ts";

const DAB = { op: "raise", at: [[60, 60]], outer: 30, amount: 1 };
const STEP = { type: "step", op: DAB };
const SMALL = { size: [33, 33] };
const FAULTS = {
  full: /disk .* is full/,
  write: /input\/output error/,
  sync: /input\/output error/,
};

async function serveHills(env = {}) {
  const disk = new FaultyDisk();
  await knoll(["new", disk.path("w"), "--size", "200x200", "--preset", "hills"], disk.options);
  const options = { ...disk.options, env: { ...disk.options.env, ...env } };
  return { disk, server: await Server.start(disk.worlds, options) };
}

function startImport(server, name) {
  return server.ok("POST", `worlds/${name}/import?filename=a.r32`, Buffer.alloc(9 * 9 * 4));
}

async function assertReadable(server, revision) {
  assert.equal((await server.ok("GET", "worlds")).worlds[0].revision, revision);
  assert.equal((await server.ok("GET", "worlds/w/history")).entries.length, revision);
  await server.ok("POST", "worlds/w/routes", { from: [0, 0], to: [9, 9] });
  const joiner = await Client.join(server, "w");
  await joiner.follow(0);
  await joiner.reach(revision);
  return joiner;
}

for (const [fault, words] of Object.entries(FAULTS)) {
  test(`with the fault '${fault}', edits are refused, everyone is told, and it passes`, async () => {
    const { disk, server } = await serveHills();
    const [editor, watcher] = [await Client.join(server, "w"), await Client.join(server, "w")];
    await watcher.follow(0);
    const saved = await editor.ask({ ...STEP, seq: 100 });
    const before = await servedHeights(server, "w");

    disk.fail(fault);
    // All at once, so that they share transactions.
    const asked = [STEP, { ...STEP, seq: 100 }, { type: "undo" }].map((each) => editor.ask(each));
    const [step, resend, undo] = await Promise.all(asked);
    for (const refusal of [step, undo]) assert.match(refusal.message, words);
    assert.deepEqual(resend, saved);
    const { status, body } = await server.call("POST", "worlds/w/ops", DAB);
    assert.deepEqual([status, body.error.code], [500, "storage"]);
    assert.match((await watcher.next("state", (state) => state.trouble)).trouble.message, words);
    const joiner = await assertReadable(server, 1);
    joiner.assertHolds(before);
    assert.ok((await joiner.next("state")).trouble);
    assert.equal((await server.call("PUT", "worlds/other", SMALL)).body.error.code, "storage");

    disk.mend();
    assert.equal((await editor.ask(STEP)).revision, 2);
    await joiner.next("state", (state) => !state.trouble);
    await watcher.reach(2);
    watcher.assertHolds(await servedHeights(server, "w"));
    await server.stop();
    assert.deepEqual(disk.files(), ["w.knoll"]);
    assert.equal((await ask(["verify", disk.path("w")])).revision, 2);
  });

  test(`with the fault '${fault}', a refused edit is not there after a kill`, async () => {
    const { disk, server } = await serveHills();
    const editor = await Client.join(server, "w");
    await editor.ask({ ...STEP, stroke: 1 });
    disk.fail(fault);
    assert.equal((await editor.ask({ ...STEP, stroke: 1 })).code, "storage");
    await server.kill();
    disk.mend();
    assert.equal((await ask(["verify", disk.path("w")])).revision, 1);
  });
}

test("a world opens for reading on a disk that is already full, and is edited once it is not", async () => {
  const { disk, server } = await serveHills();
  await knoll(["apply", disk.path("w"), "-"], { input: JSON.stringify(DAB) });
  disk.fail("full");
  const client = await assertReadable(server, 1);
  assert.match((await client.ask(STEP)).message, FAULTS.full);
  disk.mend();
  assert.equal((await client.ask(STEP)).revision, 2);
  assert.equal((await client.ask({ type: "undo", id: 1 })).revision, 3);
  await client.reach(3);
  client.assertHolds(await servedHeights(server, "w"));
  await server.stop();
  assert.deepEqual(disk.files(), ["w.knoll"]);
  await knoll(["verify", disk.path("w")]);
});

test("a tile that cannot be read is blamed on the disk, and is read once it can be", async () => {
  const { disk, server } = await serveHills();
  disk.fail("read");
  assert.match((await server.call("GET", "worlds/w")).body.error.message, FAULTS.write);
  disk.mend();
  const client = await Client.join(server, "w");
  await client.ask({ type: "end", stroke: 1 });
  disk.fail("read");
  const refusal = await client.ask(STEP);
  assert.equal(refusal.code, "storage");
  assert.match(refusal.message, FAULTS.write);
  client.send({ type: "subscribe", layer: 0, tiles: [[0, 1, 1]] });
  assert.equal(await client.closed(), 1013);
  disk.mend();
  const again = await assertReadable(server, 0);
  assert.equal((await again.ask(STEP)).revision, 1);
  await server.stop();
});

test("a job that crashes fails with its cause, and leaves no draft", async () => {
  const { disk, server } = await serveHills();
  disk.fail("crash");
  assert.match((await server.call("PUT", "worlds/a", SMALL)).body.error.message, /died: Aborted/);
  const job = await startImport(server, "b");
  assert.match((await jobEnd(server, "b", job)).error.message, /died: Aborted/);
  disk.mend();
  await server.ok("PUT", "worlds/a", SMALL);
  await server.stop();
  assert.deepEqual(disk.files(), ["a.knoll", "w.knoll"]);
});

test("jobs that hang are stopped at their time limit, and the queue goes on", async () => {
  const { disk, server } = await serveHills({ KNOLL_JOB_SECONDS: "5" });
  disk.fail("hang");
  const hung = { a: await startImport(server, "a"), b: await startImport(server, "b") };
  const next = await server.ok("POST", "worlds/w/exports", { format: "r32" });
  await server.ok("POST", "worlds/w/ops", DAB);
  for (const [name, job] of Object.entries(hung)) {
    assert.match((await jobEnd(server, name, job)).error.message, /time limit of 5 s/);
  }
  assert.equal((await jobEnd(server, "w", next)).state, "done");
  await server.stop();
  assert.deepEqual(disk.files(), ["w.knoll"]);
});

/** Requires that a file was given this name, and then both folders were synced. Returns the calls. */
function assertNamedDurably(disk, fits, { isNew = true } = {}) {
  const calls = disk.takeCalls();
  const index = calls.findIndex(({ call, to }) => call === "rename" && fits.test(to));
  assert.ok(index >= 0, `nothing was named ${fits}`);
  const synced = (some) => some.filter(({ call }) => call === "sync").map(({ path }) => path);
  const [before, after] = [synced(calls.slice(0, index)), synced(calls.slice(index))];
  const { path, to } = calls[index];
  if (isNew) assert.ok(before.includes(resolve(path)), `${path} was not synced`);
  for (const name of [path, to]) assert.ok(after.includes(dirname(resolve(name))), name);
  return before;
}

test("new, imported, copied, renamed and deleted worlds are synced, and their folders", async () => {
  const { disk, server } = await serveHills();
  assertNamedDurably(disk, /w\.knoll$/);
  await jobEnd(server, "a", await startImport(server, "a"));
  assertNamedDurably(disk, /a\.knoll$/);
  await jobEnd(server, "a", await server.ok("POST", "worlds/a/duplicate", { name: "b" }));
  assertNamedDurably(disk, /b\.knoll$/);
  await server.ok("POST", "worlds/b/rename", { name: "c" });
  assertNamedDurably(disk, /c\.knoll$/, { isNew: false });
  await server.ok("DELETE", "worlds/c");
  assertNamedDurably(disk, /\.trash/, { isNew: false });
  await knoll(["export", server.url("w"), join(disk.worlds, "w.png")], disk.options);
  assertNamedDurably(disk, /w\.png$/);

  // The log that a kill leaves must be safe in its world before that goes to the trash.
  await server.ok("POST", "worlds/w/ops", DAB);
  await server.kill();
  disk.takeCalls();
  await knoll(["new", disk.path("w"), "--size", "9x9", "--force"], disk.options);
  const before = assertNamedDurably(disk, /\.trash\/w\./, { isNew: false });
  assert.equal(before.at(-1), disk.path("w"));
});
