// The limits that are minutes of waiting. Each has a server of its own, to which nothing else
// happens meanwhile: its timers must go off unprompted.
import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, jobEnd } from "../rigs/client.ts";
import { RELEASE, Server, smallWorlds, until } from "../rigs/knoll.ts";
import { RawLink } from "../rigs/raw.ts";

const serve = async (size) => Server.start(await smallWorlds(size), { program: RELEASE });
const socketsOf = (server) => server.openFiles().filter((name) => name.startsWith("socket:"));

async function exportOf(server) {
  const job = await server.ok("POST", "worlds/w/exports", { format: "r32" });
  await jobEnd(server, "w", job);
  return `/api/v1/worlds/w/jobs/${job.id}/result`;
}

/** Gives how long `condition` took to come true. */
async function secondsUntil(condition, what, most) {
  const start = Date.now();
  await until(condition, what, most);
  return (Date.now() - start) / 1000;
}

describe("with nothing else going on", { concurrency: true }, () => {
  test("an answer that is left unread is dropped after a minute", async () => {
    const server = await serve("4097x4097");
    const idle = socketsOf(server).length;
    const result = await exportOf(server);
    const link = await RawLink.open(server);
    link.sendHead(`GET ${result}`);
    await once(link.socket, "data");
    link.socket.pause();
    const waited = await secondsUntil(() => socketsOf(server).length === idle, "the drop", 120);
    assert.ok(waited > 50, `dropped after ${waited} s`);
    link.socket.destroy();
    await server.stop();
  });

  test("a silent socket is pinged, and dropped only if it does not answer", async () => {
    const server = await serve();
    const [quiet, deaf] = [await Client.join(server, "w"), await Client.join(server, "w")];
    deaf.socket.pause();
    const both = socketsOf(server).length;
    const waited = await secondsUntil(() => socketsOf(server).length < both, "the drop", 400);
    assert.ok(waited > 280, `dropped after ${waited} s`);
    await sleep(30_000);
    quiet.send({ type: "ping" });
    await quiet.next("pong");
    deaf.socket.terminate();
    await server.stop();
  });

  test("a job's result is forgotten after ten minutes, and its file let go", async () => {
    const server = await serve();
    const result = await exportOf(server);
    const isHeld = () => server.openFiles().some((name) => name.endsWith("(deleted)"));
    const waited = await secondsUntil(() => !isHeld(), "the file to go", 700);
    assert.ok(waited > 580, `forgotten after ${waited} s`);
    assert.equal((await server.call("GET", result)).status, 404);
    await server.stop();
  });
});
