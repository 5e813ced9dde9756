// `knoll backup` and `knoll restore`.
import assert from "node:assert/strict";
import {
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "../rigs/client.ts";
import { ask, folder, knoll, Server, smallWorlds } from "../rigs/knoll.ts";

const dab = (seed) => ({ op: "noise", at: [[seed % 60, 30]], outer: 20, amount: 0.1, seed });

/** Edits one step after another until it is stopped, and notes the hash at each revision. */
function keepEditing(server, first) {
  const editing = { hashes: new Map([[first.revision, first.hash]]), isStopped: false };
  const ended = (async () => {
    for (let seed = 0; !editing.isStopped && seed < 2000; seed++) {
      await server.ok("POST", "worlds/w/ops", dab(seed));
      const { revision, hash } = await server.ok("GET", "worlds/w");
      editing.hashes.set(revision, hash);
    }
  })();
  return () => {
    editing.isStopped = true;
    return ended.then(() => editing.hashes);
  };
}

test("a backup of a world that is being edited is that world at one revision", async () => {
  const worlds = await smallWorlds();
  const backups = folder();
  const server = await Server.start(worlds);
  const first = await server.ok("GET", "worlds/w");
  const leftByCrash = join(worlds, ".knoll-draft-0");
  writeFileSync(leftByCrash, "half a backup");
  utimesSync(leftByCrash, 0, 0);
  const stop = keepEditing(server, first);
  const sources = { address: server.url("w"), file: join(worlds, "w.knoll") };
  const copies = [];
  for (const [name, source] of Object.entries(sources)) {
    const { revision: atLeast } = await server.ok("GET", "worlds/w");
    const path = join(backups, name);
    copies.push({ path, atLeast, ...(await ask(["backup", source, path])) });
  }
  const hashes = await stop();
  for (const { path, atLeast, revision, hash } of copies) {
    assert.ok(revision >= atLeast);
    assert.equal(hash, hashes.get(revision));
    assert.equal((await ask(["verify", path])).steps, revision);
  }
  await server.stop();
  assert.deepEqual(readdirSync(backups), ["address", "file"]);
  assert.deepEqual(readdirSync(worlds), ["w.knoll"]);
});

test("nothing is overwritten unasked, and a damaged world is neither kept nor restored", async () => {
  const worlds = await smallWorlds();
  const [world, copy, damaged] = ["w", "copy", "damaged"].map((n) => join(worlds, `${n}.knoll`));
  await knoll(["new", world, "--size", "129x129", "--preset", "island", "--force"]);
  const bytes = readFileSync(world);
  // The base's tiles are written last.
  for (let i = 1; i <= 100; i++) bytes[bytes.length - i] ^= 0x55;
  writeFileSync(damaged, bytes);
  writeFileSync(copy, "precious");

  const refusals = [
    [["backup", world, copy], /exists already; --force/],
    [["backup", world, world, "--force"], /is the world itself/],
    [["backup", damaged, copy, "--force"], /failed its check, and was not kept/],
    [["backup", join(worlds, "none.knoll"), copy, "--force"], /no such world file/],
    [["backup", world, join(worlds, "no/folder")], /cannot write/],
    [["restore", damaged, world, "--force"], /damaged/],
    [["restore", copy, world, "--force"], /not a Knoll world/],
    [["restore", damaged, world], /exists already; --force/],
  ];
  for (const [words, complaint] of refusals) {
    assert.match((await knoll(words, { status: 1 })).stderr, complaint);
  }
  assert.equal(readFileSync(copy, "utf8"), "precious");
  await knoll(["backup", world, copy, "--force"]);
  assert.equal((await ask(["verify", copy])).hash, (await ask(["verify", world])).hash);
  assert.deepEqual(readdirSync(worlds), [".trash", "copy.knoll", "damaged.knoll", "w.knoll"]);
  assert.equal(readdirSync(join(worlds, ".trash")).length, 1, "an old backup is not kept");
});

test("links come along only when the server's owner asks, on the way out and in", async () => {
  const worlds = await smallWorlds();
  const server = await Server.start(worlds);
  const invite = (role) =>
    server.ok("POST", "worlds/w/invites", { role }, { headers: { "idempotency-key": role } });
  const [owner, editor] = [await invite("owner"), await invite("editor")];
  const asEditor = { token: editor.token, headers: { "idempotency-key": "dab" } };
  const answer = await server.ok("POST", "worlds/w/ops", dab(1), asEditor);
  const [bare, full] = [join(folder(), "bare"), join(folder(), "full")];
  const backUp = (token, ...words) =>
    [["backup", server.url("w"), ...words], { env: { KNOLL_TOKEN: token }, status: 1 }] as const;
  assert.match((await knoll(...backUp(editor.token, bare))).stderr, /needs an owner/);
  assert.match((await knoll(...backUp(owner.token, bare, "--invites"))).stderr, /server's own/);
  const asOwner = { env: { KNOLL_TOKEN: owner.token } };
  assert.equal((await ask(["backup", server.url("w"), bare], asOwner)).invites, 0);
  assert.equal((await ask(["backup", server.url("w"), full, "--invites"])).invites, 2);
  assert.ok(!readFileSync(full).includes(editor.token));

  await knoll(["restore", full, server.url("w"), "--force"], { ...asOwner, status: 1 });
  const live = await knoll(["restore", join(worlds, "w.knoll"), server.url("x")], { status: 1 });
  assert.match(live.stderr, /in use.*knoll backup/);
  assert.match((await knoll(["restore", full, server.url("shut")])).stderr, /invites \(2\)/);
  assert.equal((await server.call("GET", "worlds/shut", undefined, asEditor)).status, 401);

  // Under a free name it is the same world; in place of another, its clients must start afresh.
  await knoll(["restore", full, server.url("moved"), "--invites"]);
  const before = await Client.join(server, "w", { token: editor.token });
  const moved = await Client.join(server, "moved", { token: editor.token });
  assert.equal(moved.world.uid, before.world.uid);
  assert.equal(
    (await server.ok("GET", "worlds/moved/history/authors", undefined, asEditor)).you,
    1,
  );
  await server.ok("POST", "worlds/w/ops", dab(2));
  const restored = await ask(["restore", full, server.url("w"), "--invites", "--force"]);
  assert.equal(restored.revision, answer.revision);
  assert.equal(await before.closed(), 1001);
  const after = await Client.join(server, "w", { token: editor.token });
  assert.notEqual(after.world.uid, before.world.uid);
  await server.stop();
});

test("the world that a restore replaces goes to the trash, with its newest edits", async () => {
  const worlds = await smallWorlds();
  const backup = join(folder(), "backup");
  const server = await Server.start(worlds);
  const { hash: older } = await ask(["backup", server.url("w"), backup]);
  await server.ok("POST", "worlds/w/ops", dab(1));
  const { hash: newer } = await server.ok("GET", "worlds/w");
  assert.notEqual(newer, older);
  const restore = (name) => ["restore", backup, server.url(name), "--force"];

  writeFileSync(join(worlds, ".trash"), "in the way");
  assert.match((await knoll(restore("w"), { status: 1 })).stderr, /trash, so it stays/);
  assert.equal((await server.ok("GET", "worlds/w")).hash, newer);
  rmSync(join(worlds, ".trash"));

  assert.match((await knoll(restore("w"))).stderr, /is in the trash/);
  assert.equal((await server.ok("GET", "worlds/w")).hash, older);
  const [{ id }] = (await server.ok("GET", "worlds")).trash;
  await server.ok("POST", `worlds/w/trash/${id}/restore`, { name: "newer" });
  assert.equal((await server.ok("GET", "worlds/newer")).hash, newer);

  writeFileSync(join(worlds, "broken.knoll"), "not a world any more");
  await knoll(restore("broken"));
  assert.equal((await server.ok("GET", "worlds/broken")).hash, older);
  await server.stop();
});

test("a server writes nothing outside its folder while it makes a backup", async () => {
  const outer = folder();
  const worlds = join(outer, "worlds");
  renameSync(await smallWorlds(), worlds);
  const server = await Server.start(worlds);
  const copy = join(folder(), "copy");
  utimesSync(outer, 1, 1);
  await knoll(["backup", server.url("w"), copy]);
  assert.equal(statSync(outer).mtimeMs, 1000);
  await server.stop();
});
