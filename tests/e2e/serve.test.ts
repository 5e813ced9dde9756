// The server as a process: starting, stopping, being killed, and its children.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client, jobEnd, seeded } from "../rigs/client.ts";
import { ask, folder, knoll, Server, smallWorlds, until } from "../rigs/knoll.ts";

const DAB = { op: "raise", at: [[30, 30]], outer: 10, amount: 1 };

async function serveFlat(size = "129x129") {
  const worlds = await smallWorlds(size);
  return { worlds, server: await Server.start(worlds) };
}

/** Waits for the server to have a job's process, and gives its id. */
function jobProcess(server) {
  const { pid } = server.running.child;
  const children = () => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8");
  return until(() => Number.parseInt(children(), 10), "a job's process");
}

function isRunning(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z");
  } catch {
    return false;
  }
}

test("an empty folder gets a demo, and tokens that stay good but are kept only as hashes", async () => {
  const worlds = join(folder(), "new");
  const tokens = [];
  for (const _start of [1, 2]) {
    const server = await Server.start(worlds, { env: { KNOLL_TOKEN: "" } });
    const [, token] = server.link.match(/\/w\/demo#token=(\w{32})$/);
    const about = await server.ok("GET", "worlds/demo", undefined, { token });
    assert.ok(about.min < about.water && about.water < about.max);
    const { groups } = await server.ok("GET", "worlds/demo/scenery/groups", undefined, { token });
    const models = new Set(groups.map((group) => group.recipe.model));
    assert.deepEqual([...models].sort(), ["field", "forest", "village"]);
    tokens.push(token);
    await server.ok("GET", "worlds/demo", undefined, { token: tokens[0] });
    await server.stop();
  }
  const hashes = readFileSync(join(worlds, ".owner-hashes"));
  for (const token of tokens) {
    assert.ok(!hashes.includes(token) && !hashes.includes(token, 0, "hex"));
  }
  assert.equal(statSync(join(worlds, ".owner-hashes")).mode & 0o077, 0);
  assert.deepEqual(readdirSync(worlds).sort(), [".owner-hashes", "demo.knoll"]);
});

test("it listens on loopback alone, and says so when its port is taken", async () => {
  const { worlds, server } = await serveFlat();
  const port = server.port.toString(16).toUpperCase().padStart(4, "0");
  const tables = ["/proc/net/tcp", "/proc/net/tcp6"].filter(existsSync);
  const sockets = tables.map((table) => readFileSync(table, "utf8")).join("");
  const listening = [...sockets.matchAll(new RegExp(`(\\w+):${port} 0+:0000 0A`, "g"))];
  assert.deepEqual(
    listening.map((match) => match[1]),
    ["0100007F"],
  );
  const second = await knoll(["serve", worlds, "--listen", `127.0.0.1:${server.port}`], {
    status: 1,
  });
  assert.match(second.stderr, /already in use/);
  await server.stop();
});

test("a damaged file is listed as such, and the other worlds are served", async () => {
  const { worlds, server } = await serveFlat();
  writeFileSync(join(worlds, "notes.knoll"), "my notes");
  const listing = (await server.ok("GET", "worlds")).worlds;
  assert.deepEqual(
    listing.map(({ name, error, width }) => [name, error?.code, width]),
    [
      ["notes", "damaged", undefined],
      ["w", undefined, 129],
    ],
  );
  assert.match((await server.call("GET", "worlds/notes")).body.error.message, /not a Knoll world/);
  await server.ok("POST", "worlds/w/ops", DAB);
  await server.stop();
  assert.equal(readFileSync(join(worlds, "notes.knoll"), "utf8"), "my notes");
});

test("every revision that anyone has seen survives kill -9", async () => {
  let { worlds, server } = await serveFlat();
  const random = seeded(1);
  for (let round = 0; round < 4; round++) {
    const clients = [await Client.join(server, "w"), await Client.join(server, "w")];
    await clients[1].follow(0);
    const goal = clients[1].frames.at(-1).revision + 30 + random() * 200;
    for (let seq = 1; seq <= 2000; seq++) {
      const op = { ...DAB, at: [[random() * 128, random() * 128]], outer: 40 };
      clients[0].send(
        seq % 50 ? { type: "step", seq, stroke: seq >> 3, op } : { type: "undo", seq },
      );
    }
    await until(() => clients[1].frames.at(-1).revision > goal, "edits to be seen");
    await server.kill();
    await Promise.all(clients.map((client) => client.closed()));

    const told = clients.flatMap((client) => [...client.frames, ...client.messages]);
    const seen = Math.max(...told.map(({ revision }) => revision ?? 0));
    const stored = await ask(["verify", join(worlds, "w.knoll")]);
    assert.ok(stored.revision >= seen, `revision ${seen} was seen, ${stored.revision} is stored`);
    server = await Server.start(worlds);
  }
  await server.stop();
});

test("SIGTERM stops long work and jobs, and leaves only whole worlds", async () => {
  const { worlds, server } = await serveFlat("4097x4097");
  const client = await Client.join(server, "w");
  await client.ask({ type: "step", op: DAB });
  const making = server.call("PUT", "worlds/big", { size: [8193, 8193], preset: "hills" });
  await jobProcess(server);
  client.send({ type: "step", seq: 9, op: { op: "generate", octaves: 16, lacunarity: 1.5 } });
  await client.next("state", (state) => state.busy);
  await server.stop();
  assert.equal(await client.closed(), 1001);
  assert.equal((await making).body.error.code, "cancelled");
  assert.deepEqual(readdirSync(worlds), ["w.knoll"]);
  assert.equal((await ask(["verify", join(worlds, "w.knoll")])).revision, 1);
});

async function slowExport(server) {
  await server.ok("POST", "worlds/w/ops", { op: "generate", wavelength: 30 });
  const job = await server.ok("POST", "worlds/w/exports", { format: "glb", max_error: 0.01 });
  return { job, pid: await jobProcess(server) };
}

test("a job shows progress, is its asker's alone, and can be cancelled", async () => {
  const { server } = await serveFlat("1500x1500");
  const { job, pid } = await slowExport(server);
  const path = `worlds/w/jobs/${job.id}`;
  await until(async () => (await server.ok("GET", path)).progress > 0, "progress");
  process.kill(pid, "SIGSTOP");
  assert.equal((await server.call("GET", `${path}/result`)).status, 409);
  const { token } = await server.ok("POST", "worlds/w/invites", { role: "owner" });
  assert.equal((await server.call("DELETE", path, undefined, { token })).status, 404);
  assert.equal((await server.ok("DELETE", path)).state, "cancelled");
  await until(() => !isRunning(pid), "the job's process to end");
  await server.stop();
});

test("a job that dies fails alone, and a job dies with its server", async () => {
  const { worlds, server } = await serveFlat("1500x1500");
  const first = await slowExport(server);
  process.kill(first.pid, "SIGKILL");
  const ended = await jobEnd(server, "w", first.job);
  assert.deepEqual([ended.state, ended.error.code], ["failed", "internal"]);

  server.call("PUT", "worlds/big", { size: [8193, 8193], preset: "hills" }).catch(() => {});
  const pid = await jobProcess(server);
  await server.kill();
  await until(() => !isRunning(pid), "the job's process to end");
  assert.deepEqual(
    readdirSync(worlds).filter((name) => !name.startsWith("w.knoll")),
    [],
  );
});
