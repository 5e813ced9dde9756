// Every route and socket message in the server's tables, against every kind of token.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { Client, jobEnd } from "../rigs/client.ts";
import { folder, ROOT, Server, smallWorlds, TOKEN, until } from "../rigs/knoll.ts";
import { MESSAGES, ROLES, ROUTES } from "../rigs/permissions.ts";

const DAB = { op: "raise", at: [[30, 30]], outer: 10, amount: 1 };
const ROUTE = { from: [0, 0], to: [9, 9] };
/** For the routes that matter most, what would take effect if it were let through. */
const BODIES = {
  "PUT /worlds/*": { size: [9, 9], force: true },
  "POST /worlds/*/duplicate": { name: "twin" },
  "POST /worlds/*/rename": { name: "renamed" },
  "POST /worlds/*/ops": DAB,
  "POST /worlds/*/batch": { ops: [DAB] },
  "POST /worlds/*/entries": { ops: [DAB] },
  "POST /worlds/*/history/undo": { ids: [1] },
  "POST /worlds/*/routes": ROUTE,
  "POST /worlds/*/saved-routes": { name: "Near", ...ROUTE },
  "POST /worlds/*/checkpoints": { name: "Now" },
  "POST /worlds/*/exports": { format: "r32" },
  "POST /worlds/*/compact": { all: true },
  "POST /worlds/*/invites": { role: "owner" },
};
const ENDS_A_WORLD = /^(PUT|DELETE) \/worlds\/\*$|rename$|release$|^PUT .*study$/;

const worlds = await smallWorlds();
const template = join(folder(), "template.knoll");
const tokens = { anyone: null, server: TOKEN };
const strangers = { none: null, wrong: "0123456789abcdef0123456789abcdef" };
let server: Server;
let copies = 0;

/** The rows of a table in the server's source, each as the texts with which it begins. */
function rowsOf(path, table) {
  const [, body] = readFileSync(join(ROOT, path), "utf8").split(`${table}[] = {\n`);
  const rows = body.slice(0, body.indexOf("\n};")).match(/^ {4}\{(?!0\}).*/gm);
  const texts = (row) => row.replace("SOCKET_PATTERN", '"/worlds/*/socket"').match(/"[^"]*"/g);
  return rows.map((row) => texts(row).join(" ").replaceAll('"', ""));
}

const routes = rowsOf("server/api/endpoints.c", "endpoints");
const messages = rowsOf("server/net/session/messages.c", "message_types");
const leastRole = (table, row) => Object.keys(table).find((role) => table[role].includes(row));
const may = (role, needed) => ROLES.indexOf(role) >= ROLES.indexOf(needed);
const invite = (world, fields) => server.ok("POST", `worlds/${world}/invites`, fields);

function call(route, world, token) {
  const [method, pattern] = route.split(" ");
  const path = pattern.replace("*", world).replace("#", "1").replace("$", "hall");
  return server.call(method, `/api/v1${path}`, BODIES[route], { token });
}

function filesIn(path) {
  return readdirSync(path)
    .map((name) => join(path, name))
    .flatMap((inner) => (statSync(inner).isDirectory() ? filesIn(inner) : [inner]));
}

/** Every byte on disk but SQLite's index of its log, which readers write to; and the jobs. */
async function everything() {
  const metrics = String(await server.ok("GET", "/metrics"));
  const files = filesIn(worlds).filter((path) => !path.endsWith("-shm"));
  const hash = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");
  return [metrics.match(/^knoll_jobs.*/gm), files.map((path) => [path, hash(path)])];
}

/** Another world, with the same invites and history. */
function copyOfWorld() {
  copyFileSync(template, join(worlds, `copy${++copies}.knoll`));
  return `copy${copies}`;
}

before(async () => {
  server = await Server.start(worlds, { words: ["--log-level", "debug"] });
  // The first of each kind is what a path's number names.
  await invite("w", { role: "viewer" });
  await server.ok("POST", "worlds/w/ops", DAB);
  await server.ok("POST", "worlds/w/checkpoints", { name: "First" });
  await server.ok("POST", "worlds/w/saved-routes", { name: "First", ...ROUTE });
  await server.ok("PUT", "worlds/w/floors/hall", { heading: 10 });

  strangers.expired = (await invite("w", { role: "owner", expires: "1s" })).token;
  const revoked = await invite("w", { role: "owner" });
  await server.ok("DELETE", `worlds/w/invites/${revoked.id}`);
  strangers.revoked = revoked.token;
  await server.ok("PUT", "worlds/other", { size: [9, 9] });
  strangers.foreign = (await invite("other", { role: "owner" })).token;
  for (const role of ["viewer", "editor", "owner"]) {
    tokens[role] = (await invite("w", { role, name: role })).token;
  }

  const { id } = await server.ok("DELETE", "worlds/w");
  copyFileSync(join(worlds, `.trash/w.${id}.knoll`), template);
  copyFileSync(template, join(worlds, ".trash/w.1.knoll"));
  await server.ok("POST", `worlds/w/trash/${id}/restore`);
  await until(
    async () => (await call("GET /worlds/*", "w", strangers.expired)).status === 401,
    "the invite to expire",
  );
  // To look into a file, SQLite makes an empty log beside it.
  await server.ok("GET", "worlds/w");
  await server.ok("GET", "worlds");
});

test("every route and socket message has been given a role", () => {
  const advice = "state its role in tests/rigs/permissions.ts";
  assert.deepEqual(Object.values(ROUTES).flat().sort(), [...routes].sort(), advice);
  assert.deepEqual(Object.values(MESSAGES).flat().sort(), [...messages].sort(), advice);
});

test("every route refuses those who may not use it, and changes and reveals nothing", async (t) => {
  const start = await everything();
  let count = 0;
  for (const route of routes.filter((row) => leastRole(ROUTES, row) !== "anyone")) {
    const needed = leastRole(ROUTES, route);
    const lesser = ["viewer", "editor", "owner"].filter((role) => !may(role, needed));
    for (const [who, token] of [
      ...Object.entries(strangers),
      ...lesser.map((r) => [r, tokens[r]]),
    ]) {
      // It lists its own world, as a later test shows.
      if (who === "foreign" && route === "GET /worlds") continue;
      const { status, body } = await call(route, "w", token);
      const statuses = needed === "server" ? [401, 403] : [who in strangers ? 401 : 403];
      assert.ok(statuses.includes(status), `${route} gave ${who} ${status}`);
      assert.deepEqual(body, { error: { code: body.error.code, message: body.error.message } });
      if (who === "wrong" || who === "foreign") {
        const ofNoWorld = await call(route, "absent", token);
        assert.deepEqual(ofNoWorld.body, body, `${route} tells ${who} which worlds there are`);
      }
      count++;
    }
  }
  assert.deepEqual(await everything(), start);
  t.diagnostic(`${routes.length} routes, ${count} refusals`);
});

test("a socket is refused to strangers, with whatever they sent after their hello", async () => {
  const start = await everything();
  for (const token of Object.values(strangers)) {
    const client = await Client.connect(server, "w");
    client.socket._socket.cork();
    client.hello({ token: token ?? undefined });
    for (const [seq, type] of messages.entries()) client.send(anyMessage(type, seq));
    client.socket._socket.uncork();
    assert.equal(await client.closed(), 4401);
    assert.deepEqual(
      [client.messages.map(({ code }) => code), client.frames],
      [["unauthorized"], []],
    );
  }
  assert.deepEqual(await everything(), start);
});

/** With the fields that each type needs, since a type passes over those of the others. */
function anyMessage(type, seq) {
  const floor = type === "set_floor" ? { id: "hall", floor: { heading: 20 } } : {};
  return { type, seq, op: DAB, stroke: 1, what: "busy", tiles: [[0, 0, 0]], ...floor };
}

test("every socket message is taken from those who may send it, and from no others", async () => {
  for (const role of ROLES.slice(1)) {
    const start = await everything();
    const client = await Client.join(server, "w", { token: tokens[role] });
    for (const [seq, type] of messages.entries()) client.send(anyMessage(type, seq));
    // An edit is answered after all that was sent before it.
    await client.ask({ type: "end", seq: messages.length, stroke: 1 });
    const refusals = client.messages.filter(({ type }) => type === "error");
    const forbidden = messages.filter((type) => !may(role, leastRole(MESSAGES, type)));
    assert.deepEqual(
      refusals.map(({ seq, code }) => [messages[seq], code]),
      forbidden.map((type) => [type, "forbidden"]),
    );
    if (role === "viewer") assert.deepEqual(await everything(), start);
    client.socket.close();
  }
});

test("every route lets in those who may use it", async (t) => {
  const shared = copyOfWorld();
  let count = 0;
  for (const route of routes) {
    for (const role of ROLES.filter((each) => may(each, leastRole(ROUTES, route)))) {
      const kept = route.includes("trash") ? "w" : shared;
      const world = ENDS_A_WORLD.test(route) ? copyOfWorld() : kept;
      const { status } = await call(route, world, tokens[role]);
      assert.ok(![401, 403].includes(status) && status < 500, `${route} gave ${role} ${status}`);
      if (route in BODIES) assert.ok(status < 300, `${route} gave ${role} ${status}`);
      count++;
    }
  }
  t.diagnostic(`${count} admissions`);
});

test("an invite reaches no other world or invite through a route's fields, nor the metrics", async () => {
  const cases = [
    ["POST", "worlds/w/resample", { size: [9, 9], name: "other", force: true }],
    ["PUT", "worlds/w/target", { world: "other" }],
    ["POST", "worlds/w/trash/1/restore", { name: "elsewhere" }],
    ["POST", "worlds/w/backup", { invites: true }],
    ["GET", "/metrics"],
  ];
  for (const [method, path, body] of cases) {
    const { status } = await server.call(method, path, body, { token: tokens.owner });
    assert.ok([401, 403].includes(status), `${path} gave ${status}`);
  }
  const listing = await server.ok("GET", "worlds", undefined, { token: strangers.foreign });
  assert.deepEqual(
    [listing.worlds.map(({ name }) => name), listing.trash, listing.can_create],
    [["other"], [], false],
  );
});

test("another's name, person and client bring none of their authorship, undo or resends", async () => {
  const world = copyOfWorld();
  const same = { name: "North", person: "a-secret", client: "one-client" };
  const real = await Client.join(server, world, { ...same, token: tokens.editor });
  const poser = await Client.join(server, world, { ...same, token: tokens.owner });
  const step = { type: "step", seq: 1, stroke: 1, op: DAB };
  const own = await real.ask(step);
  assert.equal((await poser.ask({ type: "undo", seq: 2 })).type, "error");
  const posed = await poser.ask(step);
  assert.deepEqual([posed.id, posed.revision], [own.id + 1, own.revision + 1]);

  const headers = { "idempotency-key": "k", "knoll-person": same.person, "knoll-name": same.name };
  const post = (token) => server.ok("POST", `worlds/${world}/ops`, DAB, { token, headers });
  assert.notEqual((await post(tokens.editor)).id, (await post(tokens.owner)).id);
  const { authors } = await server.ok("GET", `worlds/${world}/history/authors`);
  assert.equal(authors.filter(({ name }) => name === same.name).length, 2);

  const watcher = await Client.join(server, world, { token: tokens.editor });
  watcher.send({ type: "follow_history" });
  await watcher.next("history");
  const told = [
    authors,
    [...watcher.people.values()],
    await call("GET /worlds/*/history", world, TOKEN),
  ];
  assert.ok(!JSON.stringify(told).includes(same.person));
});

test("a job, an upload and an invite's resend are their own token's alone", async () => {
  const world = copyOfWorld();
  const headers = { "idempotency-key": "k" };
  const as = (role, method, path, body = undefined) =>
    server.call(method, `worlds/${world}/${path}`, body, { token: tokens[role], headers });
  const job = (await as("editor", "POST", "exports", { format: "r32" })).body;
  await jobEnd(server, world, job);
  const upload = (await as("editor", "POST", "uploads", Buffer.from("1 2\n3 4\n"))).body;
  for (const [method, path] of [
    ["GET", `jobs/${job.id}`],
    ["GET", `jobs/${job.id}/result`],
    ["DELETE", `jobs/${job.id}`],
    ["POST", `jobs/${job.id}/apply`],
    ["DELETE", `jobs/${upload.id}`],
    ["POST", `inlay?upload=${upload.id}`],
  ]) {
    assert.equal((await as("owner", method, path)).status, 404, `${method} ${path}`);
  }
  assert.equal((await as("editor", "GET", `jobs/${job.id}/result`)).status, 200);
  assert.notEqual((await as("owner", "POST", "exports", { format: "r32" })).body.id, job.id);

  const made = async (role) => (await as(role, "POST", "invites", { role: "owner" })).body;
  const [first, second] = [await made("server"), await made("owner")];
  assert.notEqual(first.token, second.token);
  assert.equal(first.url, `${server.url(world)}#token=${first.token}`);
  tokens.resent = first.token;
});

test("after all that, no token is in any file or in the fullest log", async () => {
  const secrets = [...Object.values(tokens), ...Object.values(strangers)].filter(Boolean);
  for (const token of secrets) {
    await server.call("GET", `worlds/${token}?token=${token}`, undefined, { token });
    await Client.join(server, "w", { name: token });
  }
  const whileRunning = filesIn(worlds).map((path) => readFileSync(path));
  await server.stop();
  const { stderr, stdout } = server.running;
  assert.match(stderr, /POST \/worlds\/\*\/invites/);
  const printed = Buffer.from(stderr + stdout.replace(server.link, ""));
  for (const bytes of [printed, ...whileRunning, ...filesIn(worlds).map((p) => readFileSync(p))]) {
    for (const token of secrets) {
      assert.ok(!bytes.includes(token));
      assert.ok(token === TOKEN || !bytes.includes(token, 0, "hex"));
    }
  }
});
