import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client, seeded, servedHeights } from "../rigs/client.ts";
import { Server, smallWorlds, until } from "../rigs/knoll.ts";
import { newWorld } from "../rigs/served.ts";

const DAB = { op: "raise", at: [[30, 30]], outer: 10, amount: 1 };
let server: Server;

before(async () => {
  server = await Server.start(await smallWorlds());
});
after(() => server.stop());

const history = async (name) => (await server.ok("GET", `worlds/${name}/history`)).entries;

test("clients at every level hold the server's bits after editing and undoing at once", async () => {
  const { name } = await newWorld(server, { size: [333, 200], preset: "hills" });
  const clients = await Promise.all([1, 2, 3].map(() => Client.join(server, name)));
  await Promise.all(clients.map((client, index) => client.follow(0, index + 1)));

  async function play(client, random) {
    for (let turn = 0; turn < 40; turn++) {
      const brush = { at: [[random() * 333, random() * 200]], outer: 5 + random() * 60 };
      const op = random() < 0.6 ? { op: "raise", amount: random() - 0.5 } : { op: "smooth" };
      const step = { type: "step", stroke: turn >> 2, op: { ...op, ...brush } };
      const answer = await client.ask(turn % 9 === 8 ? { type: "undo" } : step);
      assert.equal(answer.type, "ack");
    }
  }
  await Promise.all(clients.map((client, index) => play(client, seeded(index))));

  const late = await Client.join(server, name);
  await late.follow(0, 1, 2, 3);
  const { revision, hash } = await server.ok("GET", `worlds/${name}`);
  const heights = await servedHeights(server, name);
  assert.equal(revision, 120);
  for (const client of [...clients, late]) {
    await client.reach(revision);
    client.assertHolds(heights);
    assert.equal(client.frames.at(-1).hash, hash);
  }
  const wholes = clients[0].frames.reduce((sum, frame) => sum + frame.wholes, 0);
  assert.equal(wholes, clients[0].tiles.size, "a client that kept up was sent a tile twice");
});

test("a client gets diffs only for the tiles that it follows", async () => {
  const { name } = await newWorld(server, { size: [200, 65] });
  const client = await Client.join(server, name);
  await client.follow(0);
  client.send({ type: "unsubscribe", layer: 0, tiles: [[0, 0, 0]] });
  await client.ask({ type: "step", op: { ...DAB, at: [[64, 30]] } });
  await client.reach(1);
  assert.equal(client.frames.at(-1).diffs, 1);
});

test("others see a name and a brush come, move and go", async () => {
  const { name } = await newWorld(server);
  const watcher = await Client.join(server, name);
  const drawer = await Client.join(server, name, { name: "<b>Nörth</b>" });
  const { session } = drawer.welcome;
  const brush = { op: "raise", x: 1.5, y: 2, inner: 0, outer: 4, down: true };
  drawer.send({ type: "presence", brush: { ...brush, extra: "x" } });
  await until(() => watcher.people.get(session)?.brush, "the brush");
  const { colour, ...shown } = watcher.people.get(session);
  assert.notEqual(colour, watcher.people.get(watcher.welcome.session).colour);
  assert.deepEqual(shown, {
    session,
    name: "<b>Nörth</b>",
    role: "owner",
    brush,
    body: null,
  });
  drawer.send({ type: "presence", name: "South" });
  await drawer.ask({ type: "step", op: DAB });
  assert.equal((await history(name))[0].author, "South");
  drawer.socket.close();
  await until(() => !watcher.people.has(session), "the drawer to leave");
});

test("in a crowd, onlookers' presence takes turns, and all of it arrives", async () => {
  const { name } = await newWorld(server);
  const { token } = await server.ok("POST", `worlds/${name}/invites`, { role: "viewer" });
  const watcher = await Client.join(server, name);
  const crowd = await Promise.all(Array.from({ length: 255 }, () => Client.connect(server, name)));
  for (const onlooker of crowd) {
    onlooker.socket.removeAllListeners("message");
    onlooker.hello({ token });
  }
  await until(() => watcher.people.size === 256, "everyone");
  watcher.messages = [];

  // With the server stopped, they all change within one tick.
  server.running.child.kill("SIGSTOP");
  for (const client of [...crowd, watcher]) client.send({ type: "presence", name: "Moved" });
  server.running.child.kill("SIGCONT");
  await until(() => [...watcher.people.values()].every((one) => one.name === "Moved"), "the names");
  const onlookersIn = ({ changed = [] }) => changed.filter(({ role }) => role === "viewer").length;
  assert.equal(Math.max(...watcher.messages.map(onlookersIn)), 16384 / 256);
  for (const onlooker of crowd) onlooker.socket.terminate();
});

test("others see a head and hands, and nothing of a message that is partly wrong", async () => {
  const { name } = await newWorld(server);
  const [watcher, wearer] = [await Client.join(server, name), await Client.join(server, name)];
  const seen = () => watcher.people.get(wearer.welcome.session);
  const head = { at: [1, 2, 3.5], turn: [0, 0, 0, 1] };
  const body = { scale: 100, head, left: null, right: { ...head, radius: 6, down: true } };
  wearer.send({ type: "presence", body: { ...body, head: { ...head, extra: 1 } } });
  assert.deepEqual(await until(() => seen()?.body, "the body"), body);
  wearer.send({ type: "presence", name: "Wrong", body: { scale: 1, left: { at: [1, 2, 3] } } });
  assert.match((await wearer.next("error")).message, /'turn'/);
  wearer.send({ type: "presence", body: null });
  await until(() => seen().body === null, "the body to go");
  assert.equal(seen().name, "owner");
});

test("people who share a link do not share an undo, and a person outlasts a connection", async () => {
  const { name } = await newWorld(server);
  const [first, second] = [await Client.join(server, name), await Client.join(server, name)];
  const own = await first.ask({ type: "step", op: DAB });
  assert.equal((await second.ask({ type: "undo" })).code, "not_found");
  await second.ask({ type: "step", op: DAB });
  const again = await Client.join(server, name, { person: first.welcome.person });
  assert.equal((await again.ask({ type: "undo" })).id, own.id);
  assert.deepEqual(
    (await history(name)).map((entry) => entry.active),
    [false, true],
  );
});

test("a resend applies once, across a lost connection and across a kill", async () => {
  const worlds = await smallWorlds();
  let own = await Server.start(worlds);
  const requests = [1, 2, 3].map((seq) => ({ type: "step", seq, stroke: 1, op: DAB }));
  const first = await Client.join(own, "w", { client: "same" });
  const answers = [await first.ask(requests[0])];
  first.socket.terminate();

  const second = await Client.join(own, "w", { client: "same" });
  assert.deepEqual(await second.ask(requests[0]), answers[0]);
  answers.push(await second.ask(requests[1]));
  await own.kill();

  own = await Server.start(worlds);
  const third = await Client.join(own, "w", { client: "same" });
  assert.deepEqual([await third.ask(requests[0]), await third.ask(requests[1])], answers);
  await third.ask(requests[2]);
  const { entries } = await own.ok("GET", "worlds/w/history");
  assert.deepEqual(
    entries.map((entry) => entry.steps),
    [2, 1],
  );
  await own.stop();
  assert.equal(await third.closed(), 1001);
});

test("a stalled client is sent a bounded amount, holds nobody up, and then catches up", async () => {
  const { name } = await newWorld(server, { size: [256, 256], preset: "hills" });
  const [stalled, lively] = [await Client.join(server, name), await Client.join(server, name)];
  await Promise.all([stalled.follow(0), lively.follow(0)]);
  const bytesSince = (client, start) =>
    client.frames.slice(start).reduce((sum, frame) => sum + frame.size, 0);
  const [stalledStart, livelyStart] = [stalled.frames.length, lively.frames.length];

  stalled.socket.pause();
  const rough = { op: "generate", wavelength: 3, max: 900 };
  let revision = 0;
  while (bytesSince(lively, livelyStart) < 16e6) {
    ({ revision } = await lively.ask({ type: "step", op: { ...rough, seed: revision } }));
    await lively.reach(revision);
  }
  lively.send({ type: "presence", name: "Renamed meanwhile" });
  await until(() => lively.people.get(lively.welcome.session).name !== "owner", "the new name");
  stalled.socket.resume();

  await stalled.reach(revision);
  stalled.assertHolds(await servedHeights(server, name));
  assert.deepEqual(stalled.people, lively.people);
  // Most of this allowance is the receiving kernel's own buffer.
  assert.ok(bytesSince(stalled, stalledStart) < 8e6, "the backlog was kept for it");
});

test("a bad message gets an error that names its cause, and changes nothing", async () => {
  const { name } = await newWorld(server);
  const client = await Client.join(server, name);
  const cases = [
    ['{"type": "step", "seq": 1, "op": {', /malformed JSON/],
    ["", /malformed JSON/],
    ["[]", /'type'/],
    [{ type: "explode" }, /explode/],
    [{ type: "step", op: DAB }, /'seq'/],
    [{ type: "step", seq: 1 }, /'op'/],
    [{ type: "step", seq: 2, op: { ...DAB, outer: 1e300 } }, /'outer'/],
    [{ type: "end", seq: 3 }, /'stroke'/],
    [{ type: "undo", seq: 4, id: 99 }, /99/],
    [{ type: "subscribe", tiles: [[0, 2, 0]] }, /no tile 2, 0/],
    [{ type: "subscribe", tiles: [[0, -1, 0]] }, /'tiles'/],
    [{ type: "subscribe", layer: 200, tiles: [] }, /'layer'/],
    [{ type: "presence", brush: { x: "1", y: 2 } }, /'x'/],
    [Buffer.from([1, 2, 3]), /binary/],
  ];
  for (const [message, cause] of cases) {
    const isRaw = typeof message === "string" || Buffer.isBuffer(message);
    client.socket.send(isRaw ? message : JSON.stringify(message));
    const error = await client.next("error");
    assert.match(error.message, cause);
    assert.equal(error.seq, message.seq);
  }
  assert.deepEqual(await history(name), []);
  client.send({ type: "ping", later: "field" });
  await client.next("pong");
});

test("a message may come in fragments, or before the welcome, but not over 1 MB", async () => {
  const { name } = await newWorld(server);
  const client = await Client.connect(server, name);
  client.hello({ protocol: 7 });
  const text = JSON.stringify({ type: "step", seq: 1, op: DAB, padding: "x".repeat(300_000) });
  client.socket.send(text.slice(0, 10), { fin: false });
  client.socket.send(text.slice(10), { fin: true });
  assert.equal((await client.next("welcome")).protocol, 1);
  assert.equal((await client.next("ack")).revision, 1);
  client.socket.send(" ".repeat(2 ** 20 + 1));
  assert.equal(await client.closed(), 1009);
});

test("a frame cut off by a lost connection applies nothing", async () => {
  const { name } = await newWorld(server);
  const [watcher, client] = [await Client.join(server, name), await Client.join(server, name)];
  await until(() => watcher.people.size === 2, "both to be there");
  const payload = Buffer.from(JSON.stringify({ type: "step", seq: 1, op: DAB }));
  const promisesOneByteMore = Buffer.from([0x81, 0x80 | (payload.length + 1), 0, 0, 0, 0]);
  client.socket._socket.end(Buffer.concat([promisesOneByteMore, payload]));
  await until(() => watcher.people.size === 1, "the client to be dropped");
  assert.deepEqual(await history(name), []);
});

test("a handshake that fails says why, and closes with its code", async () => {
  const { name } = await newWorld(server);
  const cases = [
    [name, { type: "ping" }, 4400],
    [name, { protocol: 0 }, 4400],
    [name, { client: undefined }, 4400],
    [name, { token: undefined }, 4401],
    [name, { token: "wrong" }, 4401],
    ["absent", { token: "wrong" }, 4401],
    ["absent", {}, 4404],
  ];
  for (const [world, hello, code] of cases) {
    const client = await Client.connect(server, world);
    client.hello(hello);
    assert.equal(await client.closed(), code);
    assert.deepEqual(
      client.messages.map((message) => message.type),
      ["error"],
    );
  }
  for (const headers of [{ origin: "http://other.example" }, { host: "other.example" }]) {
    await assert.rejects(Client.connect(server, name, { headers }), /403/);
  }
});

test("a viewer may look but not edit, and loses its socket with its invite", async () => {
  const { name } = await newWorld(server);
  const inviteAs = (role) => server.ok("POST", `worlds/${name}/invites`, { role });
  const [earlier, invite] = [await inviteAs("editor"), await inviteAs("viewer")];
  const viewer = await Client.join(server, name, { token: invite.token });
  await viewer.follow(0);
  // Another invite comes to stand where its own did.
  await inviteAs("editor");
  await server.ok("DELETE", `worlds/${name}/invites/${earlier.id}`);
  await server.ok("POST", `worlds/${name}/ops`, DAB);
  for (const type of ["step", "end", "undo", "redo"]) {
    assert.equal((await viewer.ask({ type, op: DAB, stroke: 1, id: 1 })).code, "forbidden");
  }
  await server.ok("DELETE", `worlds/${name}/invites/${invite.id}`);
  assert.equal(await viewer.closed(), 4401);
});

test("replacing a world sends its clients away, and they find another uid", async () => {
  const { name } = await newWorld(server);
  const client = await Client.join(server, name);
  await client.ask({ type: "step", op: DAB });
  await server.ok("PUT", `worlds/${name}`, { size: [9, 9], force: true });
  assert.equal(await client.closed(), 1001);
  const again = await Client.join(server, name);
  assert.notEqual(again.world.uid, client.world.uid);
  assert.equal(again.world.width, 9);
  assert.deepEqual(await history(name), []);
});

test("two replacements of a world that is in use both take effect, in turn", async () => {
  const { name } = await newWorld(server);
  const replace = (side) => server.ok("PUT", `worlds/${name}`, { size: [side, side], force: true });
  for (let round = 0; round < 10; round++) {
    await Client.join(server, name);
    const sides = [9 + 2 * round, 10 + 2 * round];
    await Promise.all(sides.map(replace));
    const { width } = await server.ok("GET", `worlds/${name}`);
    assert.ok(sides.includes(width), `${width} samples across, after ${sides}`);
  }
  await server.ok("POST", `worlds/${name}/verify`);
});

test("long work shows its progress and refuses other edits, but not readers", async () => {
  const { name } = await newWorld(server, { size: [4097, 4097] });
  const client = await Client.join(server, name);
  const generating = client.ask({
    type: "step",
    op: { op: "generate", octaves: 16, lacunarity: 1.3 },
  });
  const state = await client.next("state", (message) => message.busy);
  assert.equal(state.busy.op, "generate");
  const [refusal, about] = await Promise.all([
    server.call("POST", `worlds/${name}/ops`, DAB),
    server.ok("GET", `worlds/${name}`),
  ]);
  assert.deepEqual([refusal.status, refusal.body.error.code, about.revision], [409, "busy", 0]);
  assert.equal((await generating).revision, 1);
  await client.next("state", (message) => !message.busy && message.max === 100);
});
