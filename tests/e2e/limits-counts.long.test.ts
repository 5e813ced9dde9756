// The limits on how many of a thing a world, a link or the server keeps.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Client, jobEnd } from "../rigs/client.ts";
import { RELEASE, Server, smallWorlds, until } from "../rigs/knoll.ts";
import { RawLink } from "../rigs/raw.ts";
import { newWorld } from "../rigs/served.ts";

const DAB = { op: "raise", at: [[9, 9]], outer: 3, amount: 0.01 };
const ROUTE = { name: "way", from: [1, 1], to: [9, 9] };
const server = await Server.start(await smallWorlds(), { program: RELEASE });
after(() => server.stop());

function assertRefused({ status, body }, expected, cause) {
  assert.equal(status, expected);
  assert.match(body.error.message, cause);
}

for (const [kind, most, bodyFor] of [
  ["checkpoints", 1000, () => ({})],
  ["locks", 1000, () => ({ from: [50, 50], to: [60, 60] })],
  ["groups", 1000, (count) => ({ ids: [count + 1] })],
  ["saved-routes", 100, () => ROUTE],
]) {
  test(`a world has ${most} ${kind}, and removing one makes room`, async () => {
    const { path } = await newWorld(server);
    await server.ok("POST", `${path}/batch`, { ops: Array(most + 1).fill(DAB) });
    const add = (count) => server.call("POST", `${path}/${kind}`, bodyFor(count));
    for (let count = 0; count < most; count++) assert.equal((await add(count)).status, 201);
    assertRefused(await add(most), 429, new RegExp(`at most ${most}`));
    await server.ok("DELETE", `${path}/${kind}/1`);
    assert.equal((await add(most)).status, 201);
  });
}

test("a world has 32 floors, which can still be changed", async () => {
  const { path } = await newWorld(server);
  const place = (count) => server.call("PUT", `${path}/floors/f${count}`, { x: 9 });
  for (let count = 0; count < 32; count++) assert.equal((await place(count)).status, 200);
  assertRefused(await place(32), 429, /at most 32 floors/);
  assert.equal((await place(0)).status, 200);
});

test("a step, a script or a head of a request that holds too much is refused", async () => {
  const { path } = await newWorld(server);
  const entry = (op) => server.call("POST", `${path}/entries`, { ops: [op] });
  const place = { op: "place", recipes: [{ model: "tree" }], objects: [[9, 9]] };
  const many = (count, item) => Array(count + 1).fill(item);
  for (const [op, cause] of [
    [{ ...place, objects: many(250_000, [9, 9]) }, /'objects'.*250000/],
    [{ ...place, recipes: many(100_000, { model: "tree" }) }, /'recipes'.*100000/],
    [{ op: "erase", ids: many(100_000, 1) }, /'ids'.*100000/],
    [{ ...place, op: "plant", recipe: { text: "x".repeat(65536) } }, /64 KB/],
  ]) {
    assertRefused(await entry(op), 400, cause);
  }
  const source = "-".repeat(512 * 1024 + 1);
  assertRefused(await server.call("POST", `${path}/scripts`, { source }), 413, /512 KB/);

  const link = await RawLink.open(server);
  link.sendHead(`GET /api/v1/${path}`, { "User-Agent": "x".repeat(16384) });
  await link.ended();
  assert.doesNotMatch(link.text, /^HTTP\/1.1 200/);
});

test("a script of over 10,000 operations is stopped", async () => {
  const { name, path } = await newWorld(server);
  const source = "for i = 1, 10001 do raise{at = {{9, 9}}, outer = 3, amount = 0.001} end";
  const job = await server.ok("POST", `${path}/scripts`, { source, seconds: 300 });
  assert.match((await jobEnd(server, name, job)).error.message, /over 10000 operations/);
});

test("two jobs run and 64 wait", async () => {
  const { path } = await newWorld(server);
  const start = () =>
    server.call("POST", `${path}/scripts`, { source: "while true do end", seconds: 300 });
  const stateOf = async ({ body }) => (await server.ok("GET", `${path}/jobs/${body.id}`)).state;
  const jobs = [await start(), await start()];
  await until(async () => (await stateOf(jobs[1])) === "running", "two jobs to start");
  while (jobs.length < 66) jobs.push(await start());
  assertRefused(await start(), 429, /64 jobs are waiting/);
  assert.deepEqual(await Promise.all(jobs.slice(2).map(stateOf)), Array(64).fill("queued"));
  for (const { body } of jobs.reverse()) await server.ok("DELETE", `${path}/jobs/${body.id}`);
});

for (const [whose, most] of [
  ["a link", 32],
  ["the server", 128],
]) {
  test(`${whose} keeps ${most} results, and forgets the oldest`, async () => {
    const { name, path, link } = await newWorld(server, { size: [9, 9] });
    const asker = whose === "a link" ? { token: await link("editor") } : {};
    const jobs = [];
    while (jobs.length <= most) {
      jobs.push(await server.ok("POST", `${path}/exports`, { format: "r32" }, asker));
      await jobEnd(server, name, jobs.at(-1));
    }
    const statusOf = async ({ id }) => (await server.call("GET", `${path}/jobs/${id}`)).status;
    await until(async () => (await statusOf(jobs[0])) === 404, "the oldest to go");
    assert.equal(await statusOf(jobs[1]), 200);
  });
}

test("a link's waiting requests hold 256 MB of parsed JSON", async () => {
  const { path, link } = await newWorld(server, { size: [1025, 1025] });
  const asker = { token: await link("editor") };
  const via = Array.from({ length: 64 }, (_, index) => (index % 2 ? [0, 0] : [1024, 1024]));
  const slow = { from: [0, 0], via, to: [1024, 0] };
  await server.ok("POST", `${path}/ops`, { op: "generate" });
  const ask = (body) => server.call("POST", `${path}/routes`, body, asker);
  const searches = [ask(slow), ask(slow)];
  const haveCome = async () =>
    (await server.ok("GET", "/metrics")).includes("\nknoll_http_requests_in_flight 3\n");
  await until(haveCome, "the link's threads to be taken");
  // Each three bytes of these take two hundred once parsed.
  const heavy = Array.from({ length: 10 }, () => ask({ via: Array(300_000).fill({}) }));
  assertRefused(await Promise.race(heavy), 429, /may hold 256 MB/);
  await server.ok("DELETE", path);
  await Promise.all([...searches, ...heavy]);
});

test("a socket that leaves its answers unread is closed", async () => {
  const { name } = await newWorld(server);
  const client = await Client.join(server, name);
  const sockets = async () =>
    String(await server.ok("GET", "/metrics")).match(/\nknoll_sockets (\d+)/)[1];
  client.socket._socket.pause();
  const refused = { type: "step", op: { op: "x".repeat(60) } };
  await until(
    async () => {
      for (let count = 0; count < 2000; count++) client.send({ ...refused, seq: count });
      return (await sockets()) === "0";
    },
    "the socket to be closed",
    300,
  );
  client.socket.terminate();
});
