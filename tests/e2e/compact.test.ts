// `knoll compact`, on files and on served worlds.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "../rigs/client.ts";
import { ask, knoll, Server, smallWorlds } from "../rigs/knoll.ts";
import { jsonLines } from "../rigs/places.ts";

const dab = (i) => ({ op: "noise", at: [[i % 60, 30]], outer: 30, amount: 1, seed: i });
const dabs = (count) => Array.from({ length: count }, (_, i) => dab(i));

test("it says what it will forget and what it saved, and a dry run changes nothing", async () => {
  const world = join(await smallWorlds(), "w.knoll");
  await knoll(["apply", world, "-"], { input: jsonLines(...dabs(400)) });
  await knoll(["undo", world, 399, 390]);
  const before = await ask(["info", world]);
  const bytes = readFileSync(world);
  const size = bytes.length;

  for (const words of [[], ["--all", "--keep", 3], ["--keep", 0]]) {
    await knoll(["compact", world, ...words], { status: 2 });
  }
  const dry = await knoll(["compact", world, "--all", "--dry-run"]);
  assert.match(
    dry.stdout,
    /^Would forget 400 entries \(2 undone, 0 locked\), .*; 0 will remain\n$/,
  );
  assert.ok(readFileSync(world).equals(bytes), "the dry run changed the file");

  const { stdout } = await knoll(["compact", world, "--keep", 5]);
  assert.match(
    stdout,
    /^Forgetting 395 entries \(1 undone, .*\nDropped \d+ steps.*\nThe file went/,
  );
  assert.ok(statSync(world).size < size * 0.7, `${statSync(world).size} of ${size}`);
  assert.deepEqual(await ask(["info", world]), before);
  const history = await ask(["history", world]);
  assert.deepEqual(
    history.map(({ id }) => id),
    [396, 397, 398, 399, 400],
  );
  assert.match((await knoll(["redo", world, 390], { status: 1 })).stderr, /no entry 390/);
  await knoll(["redo", world, 399]);
  await knoll(["verify", world]);
});

test("a removed checkpoint and an unused stamp can be freed with no entry forgotten", async () => {
  const server = await Server.start(await smallWorlds());
  const post = (path, body) => server.ok("POST", `worlds/w/${path}`, body);
  await post("batch", { ops: dabs(3) });
  await post("stamps?filename=hill.csv", Buffer.from("0,1,0,0\n1,2,1,0\n0,1,0,0\n0,0,0,0\n"));
  await server.ok("DELETE", `worlds/w/checkpoints/${(await post("checkpoints")).id}`);
  const gone = await post("compact", { before: 1 });
  assert.deepEqual([gone.entries, gone.kept, gone.uploads, gone.checkpoints], [0, 3, 1, 1]);
  await post("batch", { ops: dabs(3) });
  const again = await post("compact", { before: 1 });
  assert.ok(again.bytes_after <= again.bytes_before);
  await server.stop();
});

test("a served world is compacted by an owner, and loses no edit, link or footprint", async () => {
  const server = await Server.start(await smallWorlds("129x129"));
  const post = (path, body, options) => server.ok("POST", `worlds/w/${path}`, body, options);
  const describe = () => server.ok("GET", "worlds/w");
  const { token } = await post("invites", { role: "editor" });
  await post("batch", { ops: dabs(20) });
  await post("ops", { op: "paint", at: [[64, 64]], inner: 90, outer: 99, material: "snow" });
  const untrodden = await describe();
  const print = { op: "footstep", at: [[64, 64]], scale: 100 };
  const headers = { "idempotency-key": "one" };
  const answer = await post("ops", print, { headers });
  const trodden = await describe();
  assert.notEqual(trodden.mean, untrodden.mean);

  const refused = await server.call("POST", "worlds/w/compact", { all: true }, { token });
  assert.equal(refused.status, 403);
  const client = await Client.join(server, "w", { token });
  const result = await ask(["compact", server.url("w"), "--all"]);
  assert.deepEqual([result.entries, result.kept, result.hash], [22, 0, trodden.hash]);
  assert.equal(await client.closed(), 1001);
  assert.deepEqual(await post("ops", print, { headers }), answer);
  assert.deepEqual(await describe(), trodden);
  assert.equal((await post("ops", { op: "wipe" }, { token })).id, 23);
  assert.equal((await describe()).mean, untrodden.mean);

  // An edit that the closing overtakes is refused as unavailable, and has changed nothing.
  const edits = dabs(30).map((op) => server.call("POST", "worlds/w/ops", op));
  const compactions = [1, 2].map((keep) => server.call("POST", "worlds/w/compact", { keep }));
  edits.push(...dabs(30).map((op) => server.call("POST", "worlds/w/ops", op)));
  const statuses = (await Promise.all(edits)).map(({ status }) => status);
  assert.ok(
    statuses.every((status) => status === 200 || status === 503),
    `${statuses}`,
  );
  for (const { status } of await Promise.all(compactions)) assert.equal(status, 200);
  const saved = statuses.filter((status) => status === 200).length;
  assert.equal((await post("verify")).revision, 23 + saved);
  await server.stop();
});
