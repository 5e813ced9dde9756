// Worlds that nobody uses leave memory.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, seeded } from "../rigs/client.ts";
import { ask, folder, knoll, RELEASE, Server, smallWorlds, until } from "../rigs/knoll.ts";
import { scrape } from "../rigs/metrics.ts";

const DAB = { op: "raise", at: [[30, 30]], outer: 9, amount: 0.1 };

function untilOpen(server, count) {
  return until(async () => (await scrape(server)).knoll_open_worlds === count, `${count} worlds`);
}

test("a socket or a study's clock keeps a world open, and an idle one is unlocked", async () => {
  const worlds = await smallWorlds();
  const server = await Server.start(worlds, { words: ["--idle", 0.05] });
  const client = await Client.join(server, "w");
  await server.ok("PUT", "worlds/lab", { size: [9, 9], preset: "island" });
  await server.ok("PUT", "worlds/lab/study", { time_limit: 600 });
  await server.ok("POST", "worlds/lab/study/participants");
  await server.ok("POST", "worlds/lab/study/participants/1/start");
  await server.ok("PUT", "worlds/spare", { size: [9, 9] });
  await server.ok("POST", "worlds/spare/ops", DAB);

  await untilOpen(server, 2);
  await until(() => !readdirSync(worlds).includes("spare.knoll-wal"), "the file to be let go");
  assert.equal((await ask(["info", join(worlds, "spare.knoll")])).revision, 1);
  await knoll(["info", join(worlds, "lab.knoll")], { status: 1 });
  assert.equal(client.closeCode, null);
  client.socket.terminate();
  await untilOpen(server, 1);
  await server.stop();
});

test("a request that meets a closing world is served all the same", async () => {
  const server = await Server.start(await smallWorlds(), { words: ["--idle", 0.001] });
  const random = seeded(1);
  let edits = 0;
  while (edits < 40 || (await scrape(server)).knoll_world_openings_total < 10) {
    assert.equal((await server.ok("POST", "worlds/w/ops", DAB)).revision, ++edits);
    await sleep(random() * 8);
  }
  assert.equal((await server.ok("POST", "worlds/w/verify")).steps, edits);
  await server.stop();
});

test("a wrong token neither opens a world nor keeps one open", async () => {
  const worlds = await smallWorlds();
  const { token } = await ask(["invite", join(worlds, "w.knoll"), "--role", "viewer"]);
  const server = await Server.start(worlds, { words: ["--idle", 1] });
  const knock = async () => {
    assert.equal((await server.call("GET", "worlds/w", undefined, { token: "x" })).status, 401);
    const stranger = await Client.connect(server, "w");
    stranger.hello({ token: "x" });
    assert.equal(await stranger.closed(), 4401);
    return scrape(server);
  };
  assert.equal((await knock()).knoll_world_openings_total, 0);
  await Promise.all([knock(), server.ok("GET", "worlds/w", undefined, { token }), knock()]);
  await until(async () => (await knock()).knoll_open_worlds === 0, "the world to close");
  assert.equal((await knock()).knoll_world_openings_total, 1);
  await server.stop();
});

// A sanitizer keeps what is freed, so this is the program that users run.
test("its memory goes back to the system", async () => {
  const worlds = folder();
  await knoll(["new", join(worlds, "w.knoll"), "--size", "3073x3073"], { program: RELEASE });
  const server = await Server.start(worlds, { program: RELEASE, words: ["--idle", 0.05] });
  const megabytes = async () => (await scrape(server)).process_resident_memory_bytes / 1e6;
  const atFirst = await megabytes();
  const client = await Client.join(server, "w");
  await server.ok("POST", "worlds/w/ops", {
    op: "raise",
    at: [[1536, 1536]],
    outer: 2000,
    amount: 99,
  });
  await client.follow(3);
  const taken = (await megabytes()) - atFirst;
  assert.ok(taken > 30, `${taken} MB`);
  client.socket.terminate();
  await until(async () => (await megabytes()) - atFirst < taken / 4, `${taken} MB to go back`);
  await server.stop();
});
