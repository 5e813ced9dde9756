// Twenty clients edit, stall, drop and rejoin, and must agree: all along, and at rest.
import assert from "node:assert/strict";
import { join } from "node:path";
import { Client, servedHeights } from "./client.ts";
import { CROWD_WORLD, Crowd, EVERYTHING, LEVELS } from "./crowd.ts";
import { ask, Server, smallWorlds, UNDER_LOAD, until } from "./knoll.ts";
import { Member } from "./member.ts";

const LOADED = { program: UNDER_LOAD };

function misbehave(crowd, server, members) {
  const member = crowd.pick(members);
  const chance = crowd.random();
  if (!member.socket) {
    crowd.join(member, server);
    crowd.ledger.counts.rejoins++;
  } else if (member.isOnline && chance < 0.04) {
    member.drop();
  } else if (member.isOnline && chance < 0.1) {
    member.socket.pause();
  } else if (member.isOnline && chance < 0.15) {
    member.tell(crowd.pick(EVERYTHING));
  } else if (chance > 0.6) {
    member.socket.resume();
  }
}

/** Stalls some while all the ground changes again and again, until the server has given up on them. */
async function leaveSomeBehind(crowd, server) {
  const { ledger } = crowd;
  const [stormer, ...others] = crowd.editors;
  const [stalled, rest] = [others.slice(0, 2), others.slice(2)];
  const watchers = [stormer, ...stalled];
  for (const member of watchers) member.join(server, crowd.world, EVERYTHING);
  await until(() => watchers.every(({ shelves }) => shelves.size > 0), "the watchers' tiles");
  const storm = () => {
    misbehave(crowd, server, rest);
    const isStorming = [...stormer.unanswered.values()].some(({ op }) => op?.op === "generate");
    if (isStorming || stormer.lastFrame === lastFrame) return;
    lastFrame = stormer.lastFrame;
    const op = { op: "generate", seed: ledger.newest, wavelength: 0.6, octaves: 1, max: 900 };
    stormer.request({ type: "step", op });
  };
  let lastFrame = null;
  // How much the kernel will hold for a socket depends on the machine.
  const refreshed = ledger.counts.refreshed;
  for (let bytes = 5e6; ledger.counts.refreshed === refreshed; bytes *= 2) {
    assert.ok(bytes < 5e7, "nobody falls behind");
    const goal = stormer.bytesHeard + bytes;
    for (const { socket } of stalled) socket.pause();
    await crowd.play(() => stormer.bytesHeard > goal, storm);
    for (const { socket } of stalled) socket.resume();
    const { newest } = ledger;
    await until(() => stalled.every(({ lastFrame }) => lastFrame.revision >= newest), "them");
  }
}

async function assertJoinerHoldsTheServers(server, joiner) {
  const witness = await Client.join(server, "crowd");
  await witness.follow(...LEVELS);
  witness.assertHolds(await servedHeights(server, "crowd"));
  for (const [key, { values }] of witness.tiles) {
    assert.deepEqual(joiner.tiles.get(`0 ${key}`).values, values);
  }
  const { objects } = await server.ok("GET", "worlds/crowd/scenery?limit=10000");
  const held = [...joiner.shelves.values()]
    .flatMap((records) => [...records.values()])
    .filter(([id, group]) => id !== group)
    .sort(([a], [b]) => a - b);
  assert.deepEqual(
    held.map(([id, , x, y]) => [id, x, y]),
    objects.map(({ id, at }) => [id, ...at]),
  );
}

export async function converge(seed, edits, { leavesSomeBehind }) {
  const worlds = await smallWorlds();
  const server = await Server.start(worlds, LOADED);
  await server.ok("PUT", "worlds/crowd", CROWD_WORLD);
  const crowd = new Crowd("crowd", 20, seed);
  const { ledger } = crowd;
  const playUnruly = (count) => {
    const goal = ledger.newest + count;
    return crowd.play(
      () => ledger.newest >= goal,
      () => misbehave(crowd, server, crowd.everyone),
    );
  };
  crowd.joinAll(server);
  await crowd.begin();
  await playUnruly(edits / 2);
  if (leavesSomeBehind) await leaveSomeBehind(crowd, server);
  await playUnruly(edits / 2);
  crowd.joinAll(server);
  for (const { socket } of crowd.everyone) socket.resume();
  await crowd.rest();

  // The ledger sets each of the joiner's tiles and shelves beside everyone else's.
  const joiner = new Member(ledger);
  joiner.join(server, "crowd", EVERYTHING);
  await until(() => joiner.shelves.size > 0 && joiner.isAt(ledger.newest), "the joiner's tiles");
  await assertJoinerHoldsTheServers(server, joiner);
  joiner.drop();
  crowd.leave();
  await server.stop();
  const { revision, hash } = await ask(["verify", join(worlds, "crowd.knoll")], LOADED);
  ledger.assertAccountsFor(revision);
  assert.equal(hash, joiner.lastFrame.hash);
  return { edits: revision, hashes: ledger.hashes.size, ...ledger.counts };
}
