// Nobody starves the rest, and a fast client loses nothing. Shown by order and by counts.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client, jobEnd } from "../rigs/client.ts";
import { Server, smallWorlds, UNDER_LOAD, until } from "../rigs/knoll.ts";
import { newWorld } from "../rigs/served.ts";

const LIGHT = { op: "raise", at: [[9, 9]], outer: 3, amount: 0.001 };
/** A hundred thousand times the samples of a light one. */
const HEAVY = { op: "raise", at: Array(20).fill([256, 256]), outer: 250, amount: 0.01 };
let server: Server;

before(async () => {
  server = await Server.start(await smallWorlds());
});
after(() => server.stop());

/** All in one write, and then a ping. */
function sendSteps(client, count, op) {
  client.socket._socket.cork();
  for (let seq = 1; seq <= count; seq++) client.send({ type: "step", seq, op });
  client.send({ type: "ping" });
  client.socket._socket.uncork();
}

const answersOf = (client) => client.messages.filter(({ seq }) => seq);

for (const isShared of [false, true]) {
  test(`light edits pass a backlog of heavy ones from ${isShared ? "the same" : "another"} link`, async (t) => {
    const { name, path, link } = await newWorld(server, { size: [513, 513] });
    const token = await link("editor");
    const hog = await Client.join(server, name, { token });
    const other = await Client.join(server, name, {
      token: isShared ? token : await link("editor"),
    });
    sendSteps(hog, 900, HEAVY);
    await hog.next("pong");
    sendSteps(other, 40, LIGHT);
    await until(() => answersOf(other).length === 40, "the light edits");
    const [first, last] = [answersOf(other)[0].revision, answersOf(other)[39].revision];
    t.diagnostic(`${first - 1} heavy steps came before, and ${last - first - 39} among the 40`);
    assert.ok(last < 900, "they waited for the whole backlog");
    assert.ok(last - first - 39 < 10, "turns went by count, and not by cost");
    await server.ok("DELETE", path);
  });
}

test("a fast client is held back with a bounded queue, and every edit lands in order", async () => {
  const { name, path } = await newWorld(server);
  const client = await Client.join(server, name);
  sendSteps(client, 3000, LIGHT);
  await until(() => answersOf(client).length === 3000, "every answer");
  const pong = client.messages.findIndex(({ type }) => type === "pong");
  const unanswered = client.messages.slice(pong).filter(({ seq }) => seq).length;
  assert.ok(pong >= 0 && unanswered <= 1024, `${unanswered} were waiting at once`);
  assert.ok(answersOf(client).every(({ seq, revision }, i) => seq === i + 1 && revision === seq));
  assert.equal((await server.ok("GET", path)).revision, 3000);
});

test("chatter is read no faster than its rate, and none is dropped", async () => {
  const client = await Client.join(server, "w");
  const start = performance.now();
  for (let count = 0; count < 2100; count++) client.send({ type: "ping" });
  await until(() => client.messages.filter(({ type }) => type === "pong").length === 2100, "pongs");
  // They span three of its seconds. A slow machine cannot make this fail.
  assert.ok(performance.now() - start >= 990);
});

test("a link's long searches leave a thread for another, and viewers leave editors theirs", async () => {
  const own = await Server.start(await smallWorlds(), { program: UNDER_LOAD });
  const { path, link } = await newWorld(own, { size: [1025, 1025], preset: "hills" });
  const via = Array.from({ length: 64 }, (_, index) => (index % 2 ? [0, 0] : [1024, 1024]));
  const searches = [];
  let answered = 0;
  async function addHog() {
    const token = await link("viewer");
    const route = { from: [0, 0], via, to: [1024, 0] };
    for (let count = 0; count < 6; count++) {
      const asked = own.call("POST", `${path}/routes`, route, { token });
      searches.push(asked.then(() => answered++, Boolean));
    }
    const inFlight = `\nknoll_http_requests_in_flight ${searches.length + 1}\n`;
    await until(async () => (await own.ok("GET", "/metrics")).includes(inFlight), "the searches");
  }
  const planAs = async (role) =>
    own.ok("POST", `${path}/routes`, { from: [0, 0], to: [9, 9] }, { token: await link(role) });
  await addHog();
  await planAs("viewer");
  await addHog();
  await planAs("editor");
  assert.equal(answered, 0);
  await own.stop();
  await Promise.all(searches);
});

test("one link's jobs are bounded, and another's goes ahead of them", async () => {
  const { name, path, link } = await newWorld(server);
  const [hog, other] = [await link("editor"), await link("viewer")];
  const endless = { source: "while true do end", seconds: 300 };
  const jobs = [];
  for (let count = 0; count < 18; count++) {
    jobs.push(await server.call("POST", `${path}/scripts`, endless, { token: hog }));
  }
  assert.deepEqual(
    jobs.map(({ status }) => status),
    [...Array(17).fill(202), 429],
  );
  const job = await server.ok("POST", `${path}/exports`, { format: "r32" }, { token: other });
  assert.equal((await jobEnd(server, name, job)).state, "done");
  assert.equal((await server.ok("GET", `${path}/jobs/${jobs[1].body.id}`)).state, "queued");
  await server.ok("DELETE", path);
});
