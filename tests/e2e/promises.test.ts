// Short runs of the trials in docs/promises.md.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { Client } from "../rigs/client.ts";
import { converge } from "../rigs/convergence.ts";
import { killUnderLoad } from "../rigs/kills.ts";
import { Server, smallWorlds } from "../rigs/knoll.ts";

test("whatever anyone has seen survives kills under load", async (t) => {
  t.diagnostic(JSON.stringify(await killUnderLoad(1, 3)));
});

test("twenty clients that stall, drop and rejoin hold the same bits", async (t) => {
  const counts = await converge(1, 400, { leavesSomeBehind: false });
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.compared > 0);
});

test("a busy world acknowledges the resend of an edit that it has, and refuses a new one", async () => {
  const server = await Server.start(await smallWorlds("4097x4097"));
  const hello = { client: randomUUID() };
  const step = { type: "step", op: { op: "raise", at: [[30, 30]], outer: 10, amount: 1 } };
  const ack = await (await Client.join(server, "w", hello)).ask({ ...step, seq: 1 });
  const other = await Client.join(server, "w");
  other.send({ type: "step", seq: 1, op: { op: "generate", octaves: 16, lacunarity: 1.5 } });
  await other.next("state", (state) => state.busy);
  const again = await Client.join(server, "w", hello);
  assert.deepEqual(await again.ask({ ...step, seq: 1 }), ack);
  assert.equal((await again.ask({ ...step, seq: 2 })).code, "busy");
  await server.stop();
});
