// The log, and /metrics.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, fstatSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client, jobEnd } from "../rigs/client.ts";
import { CHECKED, folder, ROOT, Server, smallWorlds, TOKEN, until } from "../rigs/knoll.ts";
import { parseMetrics, scrape } from "../rigs/metrics.ts";
import { DAB } from "../rigs/places.ts";

const METRICS_TOKEN = "token-for-metrics";
const env = { KNOLL_METRICS_TOKEN: METRICS_TOKEN };

test("the metrics count what happens, for those with a token, and name no world", async () => {
  const server = await Server.start(await smallWorlds(), { env });
  await server.ok("PUT", "worlds/secret-plan", { size: [9, 9] });
  const invite = await server.ok("POST", "worlds/secret-plan/invites", { role: "owner" });
  for (const token of ["", "wrong", invite.token]) {
    assert.equal((await server.call("GET", "/metrics", undefined, { token })).status, 401);
  }
  const asScraper = { token: METRICS_TOKEN };
  assert.equal((await server.call("GET", "worlds/w", undefined, asScraper)).status, 401);
  const client = await Client.join(server, "w");
  await client.follow(0);
  await client.ask({ type: "no such message" });
  await server.ok("POST", "worlds/w/batch", { ops: [DAB, DAB, DAB] });
  await server.ok("POST", "worlds/w/ops/2/undo");

  const headers = { host: "node-1.internal:7420" };
  const page = await server.call("GET", "/metrics", undefined, { ...asScraper, headers });
  assert.match(page.headers["content-type"], /^text\/plain; version=0\.0\.4/);
  assert.doesNotMatch(`${page.body}`, /secret-plan/);
  const { samples, families } = parseMetrics(`${page.body}`);
  const expected = {
    knoll_sockets: 1,
    knoll_open_worlds: 2,
    knoll_steps_total: 3,
    knoll_flips_total: 1,
    knoll_commit_duration_seconds_count: 2,
    knoll_commit_failures_total: 0,
    knoll_jobs_done_total: 1,
    knoll_jobs_running: 0,
    knoll_connections_total: 10,
    'knoll_refusals_total{code="unauthorized"}': 4,
    'knoll_refusals_total{code="invalid"}': 1,
  };
  for (const [name, value] of Object.entries(expected)) assert.equal(samples[name], value, name);
  assert.ok(samples.knoll_socket_sent_bytes_total > client.frames[0].size);
  assert.ok(samples.process_resident_memory_bytes > 1e6);
  const manual = readFileSync(join(ROOT, "docs/monitoring.md"), "utf8");
  for (const name of families) assert.ok(manual.includes(`\`${name}\``), `undocumented: ${name}`);

  client.socket.terminate();
  await until(async () => (await scrape(server)).knoll_sockets === 0, "the socket to go");
  await server.stop();
});

test("the log has one line an event, no token, and people's text escaped", async () => {
  const server = await Server.start(await smallWorlds(), { env, words: ["--log-level", "debug"] });
  const { token } = await server.ok("POST", "worlds/w/invites", { role: "editor" });
  for (const name of ["Zoë\u2028error forged\\", token, TOKEN, METRICS_TOKEN]) {
    await Client.join(server, "w", { token, name });
  }
  for (const path of [`worlds/${TOKEN}`, `worlds/w/${token}?token=${token}`, `/w/w/${token}`]) {
    await server.call("GET", path);
  }
  const upload = `worlds/new/import?filename=${token}.png`;
  await jobEnd(server, "new", await server.ok("POST", upload, Buffer.from("\0\0\n")));
  await server.stop();

  const log = server.running.stderr;
  for (const line of log.trimEnd().split("\n")) {
    assert.match(
      line,
      /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z (error {2}|warning|info {3}|debug {2}) \S.*$/,
    );
  }
  for (const secret of [token, TOKEN, METRICS_TOKEN]) assert.ok(!log.includes(secret), log);
  for (const part of [
    "info    w: opened at revision 0\n",
    "joined as editor: Zoë\\xe2\\x80\\xa8error forged\\x5c\n",
    "w: session 2 joined as editor: [hidden]\n",
    "debug   w: POST /worlds/*/invites: 201\n",
    "warning new: import failed: ",
    "w: session 4 left\n",
    "w: closed at revision 0\n",
  ]) {
    assert.ok(log.includes(part), `${part} is not in ${log}`);
  }
});

test("a quiet level leaves out the rest", async () => {
  const server = await Server.start(await smallWorlds(), { words: ["--log-level", "warning"] });
  await server.ok("POST", "worlds/w/ops", DAB);
  await server.call("GET", "worlds/none");
  await server.stop();
  assert.equal(server.running.stderr, "");
});

test("in systemd's journal a line has a priority and no time, and the link no token", async () => {
  const path = join(folder(), "journal");
  const journal = openSync(path, "a");
  const { dev, ino } = fstatSync(journal, { bigint: true });
  const child = spawn(CHECKED, ["serve", await smallWorlds(), "--listen", "127.0.0.1:0"], {
    env: { ...process.env, KNOLL_TOKEN: TOKEN, JOURNAL_STREAM: `${dev}:${ino}` },
    stdio: ["ignore", journal, journal],
  });
  const closed = once(child, "close");
  try {
    await until(
      () => /^<6>info +knoll \S+ is listening/m.test(readFileSync(path, "utf8")),
      "a line",
    );
  } finally {
    child.kill("SIGTERM");
    await closed;
    closeSync(journal);
  }
  const written = readFileSync(path, "utf8");
  assert.match(written, /#token=THE-SERVERS-TOKEN\n/);
  assert.ok(!written.includes(TOKEN), written);
});
