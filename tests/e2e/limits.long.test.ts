// The limits that take long to reach.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "../rigs/client.ts";
import { ask, folder, RELEASE, Server, smallWorlds, until } from "../rigs/knoll.ts";
import { scrape } from "../rigs/metrics.ts";
import { RawLink } from "../rigs/raw.ts";

const DAB = { op: "raise", at: [[9, 9]], outer: 3, amount: 0.01 };
let server: Server;

before(async () => {
  server = await Server.start(await smallWorlds(), { program: RELEASE });
});
after(() => server.stop());

const invite = (role) => server.call("POST", "worlds/w/invites", { role });

describe("slow senders are dropped", { concurrency: true }, () => {
  async function drip(link) {
    const dripping = setInterval(() => link.socket.write("x"), 500);
    await link.ended(100).finally(() => clearInterval(dripping));
  }

  test("one that says nothing", async () => (await RawLink.open(server)).ended(100));
  test("one that never says hello", async () => (await Client.connect(server, "w")).closed());
  test("one that drips its headers", async () => {
    const link = await RawLink.open(server);
    link.socket.write("GET /api/v1/worlds HTTP/1.1\r\nUser-Agent: ");
    await drip(link);
  });
  test("one that drips its body", async () => {
    const link = await RawLink.open(server);
    link.sendHead("POST /api/v1/worlds/w/ops", { "Content-Length": 9000 });
    await drip(link);
  });
});

test("`knoll apply` of 10,000 lines with an editor's link loses none", async () => {
  const { token } = (await invite("editor")).body;
  const lines = join(folder(), "ops.jsonl");
  writeFileSync(lines, `${JSON.stringify(DAB)}\n`.repeat(10_000));
  const applied = await ask(["apply", `${server.url("w")}#token=${token}`, lines], {
    program: RELEASE,
  });
  assert.equal(applied.at(-1).revision, 10_000);
});

test("a long batch makes way for others, and `knoll apply` sends the rest", async () => {
  const [name, path] = ["wide", "worlds/wide"];
  await server.ok("PUT", path, { size: [1025, 1025] });
  const other = await Client.join(server, name);
  const heavy = { ...DAB, at: Array(100).fill([512, 512]), outer: 500 };
  let reply = null;
  const batch = server
    .ok("POST", `${path}/batch`, { ops: Array(500).fill(heavy) })
    .then((answer) => {
      reply = answer;
    });
  const keepEditing = async (isOver) => {
    while (!isOver()) assert.equal((await other.ask({ type: "step", op: DAB })).type, "ack");
  };
  await Promise.all([batch, keepEditing(() => reply)]);
  assert.equal(reply.error.code, "too_many");

  const count = reply.applied.length * 2;
  const lines = join(folder(), "ops.jsonl");
  writeFileSync(lines, `${JSON.stringify(heavy)}\n`.repeat(count));
  let applied = null;
  const applying = ask(["apply", server.url(name), lines], { program: RELEASE }).then((answer) => {
    applied = answer;
  });
  await Promise.all([applying, keepEditing(() => applied)]);
  assert.equal(applied.length, count);
  assert.equal((await server.ok("GET", path)).revision, reply.applied.length + count + other.seq);
});

test("a link serves 512 sockets, and the next is told why not", async () => {
  const { token } = (await invite("viewer")).body;
  const hall = await Promise.all(
    Array.from({ length: 512 }, () => Client.join(server, "w", { token })),
  );
  const late = await Client.connect(server, "w");
  late.hello({ token });
  assert.equal(await late.closed(), 1013);
  assert.match(late.messages[0].message, /512 people/);
  await Client.join(server, "w", { token: (await invite("viewer")).body.token });
  for (const { socket } of hall) socket.terminate();
});

test("viewers who stall amid large frames are closed once they hold too much together", async () => {
  const COUNT = 700;
  const own = await Server.start(await smallWorlds("1024x1024"), { program: RELEASE });
  await own.ok("POST", "worlds/w/ops", { op: "generate", wavelength: 3, max: 900 });
  const pacer = await Client.join(own, "w");
  const stalled = [];
  // A few to a tick, so that each is given a full frame.
  while (stalled.length < COUNT) {
    const few = await Promise.all(Array.from({ length: 25 }, () => Client.connect(own, "w")));
    for (const client of few) {
      client.socket.pause();
      client.hello();
      client.send({ type: "subscribe", layer: 0, tiles: [[0, 0, 0, 16, 16]] });
    }
    stalled.push(...few);
    await pacer.reach((await pacer.ask({ type: "step", op: DAB })).revision);
  }
  await until(async () => (await scrape(own)).knoll_sockets < COUNT, "some to be closed");
  assert.equal((await pacer.ask({ type: "step", op: DAB })).type, "ack");
  for (const { socket } of stalled) socket.terminate();
  await own.stop();
});

test("a crowd that asks for the whole world at once shares each tick, and none is closed", async () => {
  const COUNT = 500;
  const TICK_BYTES = 16 * 2 ** 20;
  const own = await Server.start(await smallWorlds("256x256"), { program: RELEASE });
  await own.ok("POST", "worlds/w/ops", { op: "generate", wavelength: 3, max: 900 });
  const crowd = await Promise.all(Array.from({ length: COUNT }, () => Client.join(own, "w")));
  // So that it finds all their requests waiting.
  own.running.child.kill("SIGSTOP");
  const following = crowd.map((client) => client.follow(0));
  await sleep(500);
  own.running.child.kill("SIGCONT");
  await Promise.all(following);

  const firstFrames = crowd.map(({ frames }) => frames.find(({ wholes }) => wholes > 0));
  const rationed = firstFrames.filter(({ size }) => size < (4 * TICK_BYTES) / COUNT);
  assert.ok(rationed.length > COUNT / 2, `${rationed.length} had a share`);
  assert.ok(crowd.every(({ closeCode }) => closeCode === null));
  await own.stop();
});

test("a world has 1,000 invites", async () => {
  const { invites } = await server.ok("GET", "worlds/w/invites");
  for (let count = invites.length; count < 1000; count++) {
    assert.equal((await invite("viewer")).status, 201);
  }
  assert.equal((await invite("viewer")).status, 429);
});
