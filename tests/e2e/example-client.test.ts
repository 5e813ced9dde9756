// The client in proto/examples, which follows docs/protocol.md alone, against the real server.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { WebSocket } from "ws";
import { Client } from "../../proto/examples/client.ts";
import { servedHeights } from "../rigs/client.ts";
import { Server, smallWorlds, TOKEN } from "../rigs/knoll.ts";

// Node has its own from version 22.
globalThis.WebSocket ??= WebSocket;

const [WIDTH, HEIGHT] = [150, 70];
let server: Server;

const join = (token) => Client.join(`ws://127.0.0.1:${server.port}/api/v1/worlds/w/socket`, token);

async function assertInStep(client, revision = undefined) {
  await client.reach(revision);
  const held = Float32Array.from({ length: WIDTH * HEIGHT }, (_, index) =>
    client.heightAt(index % WIDTH, Math.floor(index / WIDTH)),
  );
  assert.deepEqual(held, await servedHeights(server, "w"));
  assert.equal(client.hash, (await server.ok("GET", "worlds/w")).hash);
}

before(async () => {
  server = await Server.start(await smallWorlds());
  const hills = { size: [WIDTH, HEIGHT], cell: 4, preset: "hills", force: true };
  await server.ok("PUT", "worlds/w", hills);
});

after(() => server.stop());

test("it holds the server's heights through edits and undos", async () => {
  const client = await join(TOKEN);
  await assertInStep(client);
  const first = client.hash;
  const ops = [
    { op: "raise", at: [[250, 250]], outer: 200, amount: 40 },
    { op: "level", at: [[90, 60]], inner: 50, outer: 50.1, height: -9000 },
    { op: "noise", at: [[590, 10]], outer: 90, amount: 3, wavelength: 9 },
  ];
  for (const message of [
    ...ops.map((op) => ({ type: "step", op })),
    ...ops.map(() => ({ type: "undo" })),
  ]) {
    const before = client.hash;
    await assertInStep(client, (await client.request(message)).revision);
    assert.notEqual(client.hash, before);
  }
  assert.equal(client.hash, first);
  client.close();
});

test("it reports a wrong token, a refused edit and a closed socket", async () => {
  await assert.rejects(join("wrong"), /token/);
  const client = await join(TOKEN);
  await assert.rejects(client.request({ type: "step", op: { op: "raise" } }), /'at' is missing/);
  client.close();
  await assert.rejects(client.reach(1e9), /closed/);
});
