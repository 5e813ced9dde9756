// Kills a server again and again under a crowd, and requires that nothing seen is lost.
import assert from "node:assert/strict";
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CROWD_WORLD, Crowd } from "./crowd.ts";
import { ask, folder, Server, smallWorlds, UNDER_LOAD, until } from "./knoll.ts";
import { Ledger } from "./ledger.ts";
import { Member } from "./member.ts";

const LOADED = { program: UNDER_LOAD };

/** On a copy, so that it is the next server that recovers the files themselves. */
async function verifyRemains(worlds, ledger) {
  const copy = join(folder(), "copy.knoll");
  for (const suffix of ["", "-wal"]) {
    const path = join(worlds, `crowd.knoll${suffix}`);
    if (existsSync(path)) copyFileSync(path, copy + suffix);
  }
  const { revision, hash } = await ask(["verify", copy], LOADED);
  assert.ok(revision >= ledger.newest, `revision ${ledger.newest} was seen, ${revision} is stored`);
  assert.equal(hash, ledger.hashes.get(revision) ?? hash);
}

/** Makes the acknowledged edits once each in a new world, which must pass through every hash seen. */
async function assertTwinAgrees(server, ledger) {
  await server.ok("PUT", "worlds/twin", CROWD_WORLD);
  const twin = new Ledger();
  const scribe = new Member(twin);
  scribe.join(server, "twin", []);
  for (let revision = 1; revision <= ledger.newest; revision++) {
    const { request, ack } = ledger.edits.get(revision);
    const { type, op } = request;
    scribe.request(op ? { type, op, stroke: ack.id } : { type, id: ack.id });
    // A flip may be overtaken by the steps after it.
    if (op && !ledger.hashes.has(revision)) continue;
    await until(() => scribe.unanswered.size === 0, "the twin's edits");
    assert.deepEqual({ ...twin.edits.get(revision)?.ack, seq: 0 }, { ...ack, seq: 0 });
    if (ledger.hashes.has(revision)) {
      const { hash } = await server.ok("GET", "worlds/twin");
      assert.equal(hash, ledger.hashes.get(revision), `at revision ${revision}`);
    }
  }
  scribe.drop();
}

/** Mostly in full flow; now and then while the world is being recovered, or resends are coming. */
async function playToRandomMoment(crowd) {
  const { ledger, random } = crowd;
  const goal = ledger.newest + (random() < 0.2 ? 0 : random() * 150);
  await crowd.play(() => ledger.newest >= goal);
  await sleep(random() * 30);
}

export async function killUnderLoad(seed, kills) {
  const worlds = await smallWorlds();
  const crowd = new Crowd("crowd", 6, seed);
  const { ledger } = crowd;
  let server = await Server.start(worlds, LOADED);
  await server.ok("PUT", "worlds/crowd", CROWD_WORLD);
  crowd.joinAll(server);
  await crowd.begin();
  for (let kill = 0; kill < kills; kill++) {
    await playToRandomMoment(crowd);
    await server.kill();
    await until(() => crowd.everyone.every(({ socket }) => !socket), "the sockets to close");
    await verifyRemains(worlds, ledger);
    server = await Server.start(worlds, LOADED);
    crowd.joinAll(server);
  }
  await crowd.rest();
  crowd.leave();
  const { revision, hash } = await ask(["verify", server.url("crowd")], LOADED);
  ledger.assertAccountsFor(revision);
  assert.equal(hash, ledger.hashes.get(revision));
  await assertTwinAgrees(server, ledger);
  await server.stop();
  return { kills, edits: revision, hashes: ledger.hashes.size, ...ledger.counts };
}
