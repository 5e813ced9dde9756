// docs/history.md, against the real server.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { decodeFrame } from "../../client-web/net/frame.ts";
import { Client, servedHeights } from "../rigs/client.ts";
import { Server, smallWorlds, until } from "../rigs/knoll.ts";
import { newWorld } from "../rigs/served.ts";

let server: Server;

before(async () => {
  server = await Server.start(await smallWorlds());
});
after(() => server.stop());

const hill = (x, y, more = {}) => ({ op: "raise", at: [[x, y]], outer: 10, amount: 1, ...more });

async function worldWith(ops = [], recipe = { size: [129, 129] }) {
  const world = await newWorld(server, recipe);
  await world.post("/batch", { ops });
  const ids = async (query) => (await world.get(`/history?${query}`)).entries.map(({ id }) => id);
  return { ...world, ids };
}

test("an entry sums up its stroke, however long, and followers see it grow", async () => {
  const world = await worldWith();
  const client = await Client.join(server, world.name, { name: "North" });
  client.send({ type: "follow_history" });
  assert.deepEqual(await client.next("history"), {
    type: "history",
    reset: true,
    changed: [],
    marks: { groups: [], locks: [], checkpoints: [] },
  });
  for (let x = 10; x < 120; x++) {
    client.send({ type: "step", seq: x, stroke: 1, op: hill(x, 20, { outer: 2, amount: 0.5 }) });
  }
  const news = await client.next("history", ({ changed }) => changed[0]?.steps === 110);
  const [entry] = (await world.get("/history")).entries;
  assert.deepEqual(news.changed, [entry]);
  assert.deepEqual(entry.settings, { op: "raise", inner: 0, outer: 2, amount: 0.5 });
  assert.deepEqual([entry.area, entry.dabs, entry.total_amount], [[8, 18, 121, 22], 110, 55]);
  assert.ok(entry.path.length >= 16 && entry.path.length <= 32);
  assert.ok(entry.path[0][0] === 10 && entry.path.at(-1)[0] > 110);

  await world.post("/batch", { ops: Array(300).fill(hill(5, 5)) });
  await client.next("history", ({ reset }) => reset);
});

test("the history is searched by person and by spot, from either end", async () => {
  const world = await worldWith([hill(20, 20), hill(100, 100), { op: "generate" }]);
  const south = { headers: { "knoll-person": "s", "knoll-name": "South" } };
  await world.post(
    "/ops",
    hill(25, 20, {
      at: [
        [25, 20],
        [100, 20],
      ],
    }),
    south,
  );
  assert.deepEqual(await world.ids("at=22,21"), [1, 3, 4]);
  // Inside the boxes of 1 and 4, but under none of their dabs.
  assert.deepEqual(await world.ids("at=29,30"), [3]);
  assert.deepEqual(await world.ids("at=60,20"), [3]);
  const { authors, you } = await world.get("/history/authors", south);
  assert.deepEqual(
    authors.find(({ id }) => id === you),
    { id: you, name: "South", entries: 1 },
  );
  assert.deepEqual(await world.ids(`author=${you}`), [4]);
  const { next } = await world.get("/history?order=newest&limit=2&at=22,21");
  assert.deepEqual(await world.ids(`order=newest&before=${next}&at=22,21`), [1]);
});

test("a selection is undone at once, passing over and reporting what is locked", async () => {
  const world = await worldWith([20, 40, 60, 80].map((x) => hill(x, 20)));
  await world.post("/history/lock", { ids: [2] });
  const region = await world.post("/locks", { name: "Village", from: [90, 30], to: [85, 0] });
  assert.deepEqual(region.area, [85, 0, 90, 30]);
  const answer = await world.post("/history/undo", { ids: [4, 3, 2, 1, 1] });
  assert.deepEqual(answer, { revision: 6, changed: [1, 3], locked: [2, 4], skipped: [] });
  assert.match((await world.ask("/ops/4/undo")).body.error.message, /locked region/);
  assert.equal((await world.ask("/history/redo", { ids: [1, 99] })).status, 404);
  assert.equal(
    (await world.get()).hash,
    (await (await worldWith([hill(40, 20), hill(80, 20)])).get()).hash,
  );

  await world.post("/ops", hill(88, 20));
  await world.remove(`/locks/${region.id}`);
  assert.deepEqual((await world.post("/history/undo", { ids: [4] })).changed, [4]);
});

test("a group is undone as one, and an entry is in one group", async () => {
  const world = await worldWith([20, 40, 60].map((x) => hill(x, 20)));
  await world.post("/groups", { name: "First", ids: [1] });
  const group = await world.post("/groups", { name: "<Hills>", ids: [3, 1] });
  assert.deepEqual((await world.get("/marks")).groups, [{ id: 2, name: "<Hills>", entries: 2 }]);
  assert.deepEqual((await world.post("/history/undo", { group: group.id })).changed, [1, 3]);
  assert.deepEqual(await world.ids(`group=${group.id}`), [1, 3]);
  await world.remove(`/groups/${group.id}`);
  assert.equal((await world.ask("/history/redo", { group: group.id })).status, 404);
});

const tilesOf = (bytes) => decodeFrame(bytes).sections.filter(({ kind }) => kind === "tile");

test("a checkpoint can be looked at and restored, and the restore undone", async () => {
  const world = await worldWith([hill(20, 20), { op: "water", level: 0.5 }]);
  const then = await world.get();
  const { id } = await world.post("/checkpoints", { name: "Draft" });
  await world.post("/history/undo", { ids: [1, 2] });
  await world.post("/ops", { op: "paint", at: [[90, 90]], outer: 9, material: "mud" });
  const later = await world.get();

  const [tile] = tilesOf(await world.post(`/checkpoints/${id}/tiles`, { tiles: [[0, 0, 0]] }));
  assert.equal(tile.values[20 * 64 + 20] * then.step, 1);
  const restore = await world.post("/ops", { op: "restore", checkpoint: id });
  assert.equal((await world.get()).hash, then.hash);
  await world.remove(`/checkpoints/${id}`);
  await world.post(`/ops/${restore.id}/undo`);
  assert.equal((await world.get()).hash, later.hash);
  await world.post(`/ops/${restore.id}/redo`);
  assert.equal((await world.post("/verify")).hash, then.hash);
  assert.equal((await world.ask("/ops", { op: "restore", checkpoint: 9 })).status, 404);
});

test("a preview changes nothing, and is the real thing in a small world", async () => {
  const op = { op: "generate", seed: 3, water: 20 };
  const world = await worldWith();
  const preview = await world.post("/preview", op);
  assert.equal((await world.get()).revision, 0);
  await world.post("/ops", op);
  const client = await Client.join(server, world.name);
  client.tiles = new Map(tilesOf(preview).entries());
  assert.equal(client.tiles.size, 9 + 4 + 1);
  client.assertHolds(await servedHeights(server, world.name));

  const large = await worldWith([], { size: [2049, 3] });
  const levels = tilesOf(await large.post("/preview", op)).map(({ level }) => level);
  assert.deepEqual([Math.min(...levels), Math.max(...levels)], [1, 6]);
});

/** Entry 1 lies under so much smoothing that undoing it takes seconds, on any machine. */
async function buriedWorld() {
  const smoothing = { op: "smooth", at: Array(8).fill([200, 200]), outer: 190, strength: 0.01 };
  const world = await worldWith([hill(200, 200, { outer: 150, amount: 90 })], { size: [640, 400] });
  const start = server.secondsWorked();
  while (server.secondsWorked() - start < 3) {
    await world.post("/batch", { ops: Array(10).fill(smoothing) });
  }
  return world;
}

test("a slow undo shows progress, lets others edit, and can be cancelled or left to land", async () => {
  const world = await buriedWorld();
  const invite = await world.post("/invites", { role: "editor" });
  const undoer = await Client.join(server, world.name, { name: "North" });
  const other = await Client.join(server, world.name, { token: invite.token });

  const cancelled = undoer.ask({ type: "undo", id: 1 });
  const { replaying } = await other.next("state", (state) => state.replaying?.progress > 0);
  assert.deepEqual([replaying.op, replaying.author], ["undo", "North"]);
  other.send({ type: "cancel", what: "replaying" });
  assert.equal((await other.next("error")).code, "forbidden");
  undoer.send({ type: "cancel", what: "replaying" });
  assert.equal((await cancelled).code, "cancelled");
  assert.equal((await world.get("/history?limit=1")).entries[0].active, true);

  const landed = undoer.ask({ type: "undo", id: 1 });
  await undoer.ask({ type: "step", op: hill(200, 200) });
  const step = await other.ask({ type: "step", op: hill(600, 50) });
  const ownUndo = await other.ask({ type: "undo" });
  assert.equal(ownUndo.id, step.id);
  assert.ok((await landed).revision > ownUndo.revision, "the others had to wait for it");
  assert.equal((await world.get()).max, 1);
  await world.post("/verify");
});

test("an operation on the whole world can be cancelled, and then changes nothing", async () => {
  const world = await worldWith([], { size: [1025, 1025], preset: "hills" });
  const client = await Client.join(server, world.name);
  const eroding = world.ask("/ops", { op: "erode", strength: 1 });
  await client.next("state", (state) => state.busy?.op === "erode");
  assert.deepEqual(await world.post("/cancel", { what: "busy" }), { cancelled: true });
  assert.equal((await eroding).body.error.code, "cancelled");
  assert.equal((await world.post("/ops", hill(9, 9))).revision, 1);
  await until(() => client.messages.findLast((m) => m.type === "state")?.busy === null, "rest");
});

test("cancelling long work also cancels its resend", async () => {
  const world = await worldWith([], { size: [1025, 1025], preset: "hills" });
  const erode = { type: "step", seq: 1, op: { op: "erode", strength: 1 } };
  const lost = await Client.join(server, world.name, { client: "same" });
  lost.send(erode);
  await lost.next("state", (state) => state.busy);
  lost.socket.terminate();
  const again = await Client.join(server, world.name, { client: "same" });
  const resent = again.ask(erode);
  again.send({ type: "cancel", what: "busy" });
  assert.equal((await resent).code, "cancelled");
  assert.equal((await world.get()).revision, 0);
});
