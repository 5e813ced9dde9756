// The C client against servers that are slow, broken, behind TLS, or not Knoll at all.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { WebSocketServer } from "ws";
import { certificate } from "../rigs/certificate.ts";
import { ask, CHECKED, folder, knoll, start, TOKEN, until } from "../rigs/knoll.ts";

const JOB = { id: 7, state: "running", progress: 0.5, error: null, notes: [] };
const WORLD = { name: "w", width: 2, height: 2, cell_x: 4, cell_y: 4, step: 2 ** -10 };

/** Listens on a free loopback port until the test ends, and gives a world's address there. */
async function listen(t, server, scheme = "http") {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `${scheme}://localhost:${server.address().port}/w/w`;
}

function reply(response, status, body) {
  const text = JSON.stringify(body);
  response.writeHead(status, { "content-length": Buffer.byteLength(text) }).end(text);
}

function largeFile() {
  const path = join(folder(), "large.r32");
  writeFileSync(path, "");
  truncateSync(path, 64 << 20);
  return path;
}

test("where nothing listens, it says so", async (t) => {
  const server = createServer();
  const world = await listen(t, server);
  await new Promise((resolve) => server.close(resolve));
  for (const command of ["info", "watch"]) {
    const { stderr } = await knoll([command, world], { status: 1 });
    assert.match(stderr, /cannot reach localhost:\d+: nothing answers/);
  }
});

test("another kind of server is named as such, and its redirect is not followed", async (t) => {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    response.writeHead(302, { location: "/elsewhere" }).end("<html>");
  });
  const world = await listen(t, server);
  assert.match((await knoll(["info", world], { status: 1 })).stderr, /HTTP 302 .*not Knoll's/);
  assert.match((await knoll(["watch", world], { status: 1 })).stderr, /HTTP 302/);
  assert.deepEqual(paths, ["/api/v1/worlds/w", "/api/v1/worlds/w/socket"]);
});

test("a chunked answer is read, and its control characters are not printed", async (t) => {
  const text = JSON.stringify({ ...WORLD, name: "a\u001b[2J\u009bb" });
  const server = createServer((_, response) => {
    response.write(text.slice(0, 9));
    response.end(text.slice(9));
  });
  const world = await listen(t, server);
  assert.match((await knoll(["info", world])).stdout, /^Name +a\?\[2J\?+b$/m);
  const { stdout } = await knoll(["info", world, "--json"]);
  assert.match(stdout, /^[ -~]+\n$/);
  assert.deepEqual(JSON.parse(stdout), JSON.parse(text));
});

test("https needs a certificate that is trusted, and for that name", async (t) => {
  const { env, ...keys } = certificate();
  const tokens = [];
  const server = createTlsServer(keys, (request, response) => {
    tokens.push(request.headers.authorization);
    reply(response, 200, WORLD);
  });
  const world = await listen(t, server, "https");
  assert.deepEqual(await ask(["info", world], { env }), WORLD);
  assert.match((await knoll(["info", world], { status: 1 })).stderr, /certificate/);
  const byNumber = world.replace("localhost", "127.0.0.1");
  assert.match((await knoll(["info", byNumber], { env, status: 1 })).stderr, /certificate/);
  assert.deepEqual(tokens, [`Bearer ${TOKEN}`]);
});

test("a refusal is heard in the middle of an upload that nobody reads", async (t) => {
  const { env, ...keys } = certificate();
  const text = JSON.stringify({ error: { code: "too_many", message: "not just now" } });
  const refuse = (request) =>
    request.socket.write(`HTTP/1.1 429 No\r\ncontent-length: ${text.length}\r\n\r\n${text}`);
  const plain = await listen(t, createServer(refuse));
  for (const world of [plain, await listen(t, createTlsServer(keys, refuse), "https")]) {
    const { stderr } = await knoll(["import", largeFile(), world], { env, status: 1 });
    assert.equal(stderr, "knoll import: not just now\n");
  }
});

test("a download that is cut short leaves no file", async (t) => {
  const server = createServer((request, response) => {
    if (!request.url.endsWith("/result")) return reply(response, 200, { ...JOB, state: "done" });
    response.writeHead(200, { "content-length": 1000 }).write("half", () => response.destroy());
  });
  const [world, out] = [await listen(t, server), folder()];
  const { stderr } = await knoll(["export", world, join(out, "a.png")], { status: 1 });
  assert.match(stderr, /lost before its answer was complete/);
  assert.deepEqual(readdirSync(out), []);
});

test("Ctrl+C stops an upload", async (t) => {
  const server = createServer();
  const running = start(["import", largeFile(), await listen(t, server)]);
  await once(server, "request");
  running.child.kill("SIGINT");
  assert.equal(await running.ended, "SIGINT");
  assert.match(running.stderr, /cancelled/);
});

test("Ctrl+C stops apply after the batch under way, and it says how far it got", async (t) => {
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return reply(response, 200, WORLD);
    const { ops } = await json(request);
    running.child.kill("SIGINT");
    reply(response, 200, { applied: ops.map((_, i) => ({ id: i + 1, revision: i + 1 })) });
  });
  const input = '{"op": "generate"}\n'.repeat(501);
  const running = start(["apply", await listen(t, server), "-"], { input });
  assert.equal(await running.ended, "SIGINT");
  assert.match(running.stdout, /^Applied 500 operations/);
  assert.match(running.stderr, /after 500 of 501 operations: .*cancelled/);
});

test("on a terminal a job shows a bar, and Ctrl+C cancels it on the server", async (t) => {
  const job = { ...JOB };
  const server = createServer((request, response) => {
    if (request.method === "DELETE" && request.url.endsWith("/jobs/7")) job.state = "cancelled";
    reply(response, 200, job);
  });
  const [world, out] = [await listen(t, server), folder()];
  const command = `exec '${CHECKED}' export '${world}#token=t' '${out}/a.png'`;
  const terminal = spawn("script", ["--quiet", "--command", command, "/dev/null"]);
  t.after(() => terminal.kill("SIGKILL"));
  let screen = "";
  terminal.stdout.on("data", (text) => {
    screen += text;
  });
  await until(() => /Exporting \[#+-+\] +35%/.test(screen), "the bar");
  terminal.stdin.write("\u0003");
  await once(terminal, "close");
  assert.match(screen, /\r +\rknoll export: cancelled/);
  assert.equal(job.state, "cancelled");
  assert.deepEqual(readdirSync(out), []);
});

const LAYERS = [0, 1, 2, 3];

function flatTile(layer) {
  return [2, 12, layer, 0, 0, 0, 0, 0, 0, 0, 2, 2, 0, 31];
}

/** Welcomes each client, and leaves the rest to `then`. Gives the address and what clients said. */
async function socketServer(t, then, server = createServer(), scheme = "http") {
  const heard = [];
  new WebSocketServer({ server }).on("connection", (socket) => {
    t.after(() => socket.terminate());
    socket.on("message", (text) => {
      const message = JSON.parse(text);
      if (message.type === "follow_scenery") return;
      if (message.type === "subscribe" && message.layer !== LAYERS.at(-1)) return;
      heard.push(message);
      if (message.type === "subscribe") then(socket);
      if (message.type !== "hello") return;
      socket.send(JSON.stringify({ type: "welcome", person: "secret", world: WORLD }));
    });
  });
  return { world: await listen(t, server, scheme), heard };
}

/** A complete frame that holds the whole flat world, and claims a hash of zero. */
const FRAME = Buffer.from([1, 1, ...Array(16).fill(0), ...LAYERS.flatMap(flatTile)]);

test("watch fails if its own hash is not the server's, over TLS too", async (t) => {
  const { env, ...keys } = certificate();
  const sendInPieces = (socket) => {
    socket.send(Buffer.from([200, 1, 2]));
    socket.send(FRAME.subarray(0, 20), { fin: false });
    socket.send(FRAME.subarray(20));
  };
  const { world } = await socketServer(t, sendInPieces, createTlsServer(keys), "https");
  const { stdout, stderr } = await knoll(["watch", world], { env, status: 1 });
  assert.match(stderr, /^knoll watch: .*but the server's is 0{16}\n$/);
  assert.equal(stdout, "");
});

test("watch connects again, as the same client, after a bad frame and after silence", async (t) => {
  const replies = [(socket) => socket.send(FRAME.subarray(0, -1)), () => {}];
  const refuse = (socket) => socket.close(4404);
  const { world, heard } = await socketServer(t, (socket) => (replies.shift() ?? refuse)(socket));
  const { stderr } = await knoll(["watch", world], { status: 1 });
  assert.match(stderr, /truncated.*reconnecting\n.*stopped answering; reconnecting\n/);
  const types = heard.map((message) => message.type).join(" ");
  assert.equal(types, "hello subscribe hello subscribe ping hello subscribe");
  assert.deepEqual(heard[5], { ...heard[0], person: "secret" });
});
