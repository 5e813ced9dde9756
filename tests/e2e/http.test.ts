// The HTTP server as a server: framing, bad requests, access and repeats.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { jobEnd } from "../rigs/client.ts";
import { Server, smallWorlds, TOKEN, until } from "../rigs/knoll.ts";
import { RawLink } from "../rigs/raw.ts";

const DAB = { op: "raise", at: [[30, 30]], outer: 10, amount: 1 };
const worlds = await smallWorlds();
let server: Server;

before(async () => {
  server = await Server.start(worlds);
  await server.ok("PUT", "worlds/other", { size: [2001, 2001], cell: 2 });
});
after(() => server.stop());

const revision = async () => (await server.ok("GET", "worlds/w")).revision;

function head(line, ...headers) {
  const common = [`Host: 127.0.0.1:${server.port}`, `Authorization: Bearer ${TOKEN}`];
  return [`${line} HTTP/1.1`, ...common, ...headers, "", ""].join("\r\n");
}

const statuses = (link) => [...link.text.matchAll(/HTTP\/1\.1 (\d+)/g)].map((m) => Number(m[1]));
const BODY = JSON.stringify(DAB);
const post = (...headers) =>
  head("POST /api/v1/worlds/w/ops", `Content-Length: ${BODY.length}`, ...headers);

test("a foreign Host or Origin is refused, except by the health probe", async () => {
  const own = `http://127.0.0.1:${server.port}`;
  await server.ok("POST", "worlds/w/ops", DAB, { headers: { origin: own } });
  for (const headers of [{ host: "other.example" }, { origin: `${own}.other.example` }]) {
    assert.equal((await server.call("POST", "worlds/w/ops", DAB, { headers })).status, 403);
    assert.equal((await server.call("GET", "/w/w", undefined, { headers })).status, 403);
    await server.ok("GET", "/healthz", undefined, { headers, token: null });
  }
});

test("a bad request gets an error that names the cause, and changes nothing", async () => {
  const start = await revision();
  const cases = [
    ["POST", "worlds/w/ops", Buffer.from("{"), 400, /malformed JSON/],
    ["POST", "worlds/w/ops", Buffer.from("[".repeat(5000)), 400, /malformed JSON/],
    ["POST", "worlds/w/ops", Buffer.from([0xff, 0xfe]), 400, /malformed JSON/],
    ["POST", "worlds/w/ops", undefined, 400, /'op'/],
    ["POST", "worlds/v/import?prj=EPSG:4326%0A&cell=5", Buffer.from("1"), 400, /line end/],
    ["POST", "worlds/v/import?prj=EPSG:4326%0D%0A&cell=5", Buffer.from("1"), 400, /line end/],
    ["POST", "worlds/w/ops", { ...DAB, outer: 1e300 }, 400, /'outer'.*1e\+300/],
    ["POST", "worlds/w/ops", { ...DAB, amount: 30000 }, 409, /bounds/],
    ["POST", "worlds/w/ops", Buffer.alloc(3e6, " "), 413, /1 MB/],
    ["POST", "worlds/w/batch", { ops: [DAB, { ...DAB, amuont: 1 }] }, 400, /operation 2.*amuont/],
    ["POST", "worlds/w/ops/999/undo", undefined, 404, /999/],
    ["POST", "worlds/w/ops/0/undo", undefined, 404, /no route/],
    ["POST", "worlds/w/invites", { role: "king" }, 400, /viewer, editor, owner/],
    ["POST", "worlds/w/exports", { format: "doc" }, 400, /'format'/],
    ["GET", "worlds/w/history?limit=x", undefined, 400, /'limit'/],
    ["GET", "worlds/w/ops", undefined, 405, /POST/],
    ["GET", "worlds/absent", undefined, 404, /absent/],
    ["GET", "worlds/.hidden", undefined, 400, /name/],
    ["PUT", "worlds/a%20b", {}, 400, /name/],
    ["PUT", "worlds/w", {}, 409, /exists/],
    ["PUT", "worlds/fresh", { size: [1, 9] }, 400, /'size'/],
    ["POST", "worlds/fresh/import?colour=red", Buffer.alloc(9), 400, /colour/],
    ["GET", "/nothing", undefined, 404, /page/],
  ];
  for (const [method, path, body, status, cause] of cases) {
    const reply = await server.call(method, path, body);
    assert.equal(reply.status, status, `${method} ${path}`);
    assert.match(reply.body.error.message, cause);
  }
  assert.equal(await revision(), start);
});

test("a POST repeated with its Idempotency-Key takes effect once", async () => {
  const twice = async (path, body) => {
    const call = () => server.ok("POST", path, body, { headers: { "idempotency-key": "k" } });
    return Promise.all([call(), call()]);
  };
  const start = await revision();
  const [op, opAgain] = await twice("worlds/w/ops", DAB);
  assert.deepEqual(opAgain, op);
  const [batch, batchAgain] = await twice("worlds/w/batch", { ops: [DAB, DAB] });
  assert.deepEqual(batchAgain, batch);
  assert.equal(await revision(), start + 3);
  const [link, linkAgain] = await twice("worlds/w/invites", { role: "viewer" });
  assert.deepEqual(linkAgain, link);
  await server.ok("GET", "worlds/w", undefined, { token: link.token });
  const [job, jobAgain] = await twice("worlds/twice/import?filename=a.r32", Buffer.alloc(16));
  assert.equal(jobAgain.id, job.id);
  assert.equal((await jobEnd(server, "twice", job)).state, "done");
});

test("a name in a header is decoded only where it is percent-encoded", async () => {
  await server.ok("PUT", "worlds/named", { size: [65, 65] });
  const headers = { "knoll-name": "C++%20t%C3%A9am, 100%" };
  await server.ok("POST", "worlds/named/ops", DAB, { headers });
  const { entries } = await server.ok("GET", "worlds/named/history");
  assert.equal(entries[0].author, "C++ téam, 100%");
});

test("a batch stops at its first refusal, and the history comes in pages", async () => {
  await server.ok("PUT", "worlds/paged", { size: [65, 65], bounds: [-1, 5] });
  const headers = { "knoll-name": encodeURIComponent("Nörth'); --") };
  const batch = await server.ok(
    "POST",
    "worlds/paged/batch",
    { ops: Array(7).fill(DAB) },
    { headers },
  );
  assert.deepEqual([batch.applied.length, batch.error.code], [5, "out_of_bounds"]);
  const first = await server.ok("GET", "worlds/paged/history?limit=3");
  const second = await server.ok("GET", `worlds/paged/history?limit=2&after=${first.next}`);
  assert.deepEqual(
    [...first.entries, ...second.entries].map(({ id }) => id),
    [1, 2, 3, 4, 5],
  );
  assert.equal(second.next, null);
  assert.equal(first.entries[0].author, "Nörth'); --");
});

test("one connection carries many requests, of every shape that clients send", async () => {
  const link = await RawLink.open(server);
  const turns = [
    [head("GET /healthz", "Connection: Upgrade", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk"), 200],
    [head("GET /api/v1/worlds/w"), 200],
    [post() + BODY, 200],
    [head("POST /api/v1/worlds/w/verify", "Content-Length: 0"), 200],
    [head("HEAD /app.js"), 200],
    [head("GET /api/v1/worlds/w/history"), 200],
    [post("Expect: 100-continue"), 100],
    [BODY, 200],
    // As `curl -X POST` sends it.
    [head("POST /api/v1/worlds/w/ops/1/lock"), 200],
  ];
  for (const [index, [request, status]] of turns.entries()) {
    link.socket.write(request);
    await until(() => statuses(link).length > index, `answer ${index}`);
    assert.equal(statuses(link)[index], status, request);
  }
  await until(() => link.closed, "the last request to close the connection");
  assert.ok(link.text.length < 20_000, "HEAD was sent a body");
});

test("chunks and huge lengths are refused before their bodies come", async () => {
  const cases = [
    ["Transfer-Encoding: chunked", 411],
    [`Content-Length: ${2 ** 33}`, 413],
    ["Content-Length: -5", 400],
  ];
  for (const [header, status] of cases) {
    const link = await RawLink.open(server);
    link.socket.write(head("POST /api/v1/worlds/w/ops", header));
    await until(() => statuses(link).length > 0, "a refusal");
    assert.deepEqual(statuses(link), [status]);
    link.socket.destroy();
  }
});

test("pipelined requests, and requests cut off or left, do not harm the server", async () => {
  const [get, whole] = [head("GET /api/v1/worlds/w/history"), post() + BODY];
  const route = JSON.stringify({ from: [0, 0], to: [4000, 4000] });
  const planning = head("POST /api/v1/worlds/other/routes", `Content-Length: ${route.length}`);
  const sequences = [
    ...[get + whole, whole + whole, whole + get + whole, get + get, `${whole}\r\n`],
    ...[get, whole, whole.slice(0, -5), get.slice(0, 20), planning + route, head("GET /app.js")],
  ];
  for (const requests of sequences) {
    for (const waits of [false, true]) {
      const link = await RawLink.open(server);
      link.socket.write(requests);
      if (waits) await server.ok("GET", "worlds/w/history");
      link.socket.end();
      await link.ended();
    }
  }
  await server.ok("POST", "worlds/w/verify");
});

test("the page's script and styles come compressed, to those who accept that", async () => {
  for (const file of ["app.js", "app.css"]) {
    const get = (codings) =>
      fetch(`http://127.0.0.1:${server.port}/${file}`, { headers: { "accept-encoding": codings } });
    const plain = await (await get("identity")).text();
    const cases = { "br, gzip": true, "gzip;q=0.5": true, "gzip;q=0.0, br;q=1": false, br: false };
    for (const [codings, isCompressed] of Object.entries(cases)) {
      const reply = await get(codings);
      assert.equal(reply.headers.get("content-encoding"), isCompressed ? "gzip" : null, codings);
      assert.ok((await reply.text()) === plain);
    }
  }
});
