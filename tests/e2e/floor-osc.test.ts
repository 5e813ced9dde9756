// knoll-floor with no boards, between liblo's oscsend and oscdump.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { saved } from "../rigs/exports.ts";
import { snowField, startFloor, visits } from "../rigs/floor.ts";
import { folder, knoll, Server, smallWorlds, start, until } from "../rigs/knoll.ts";
import { stop } from "../rigs/screen.ts";

async function twoFreePorts() {
  const probes = [0, 1].map(() => createSocket("udp4").bind(0, "127.0.0.1"));
  await Promise.all(probes.map((probe) => once(probe, "listening")));
  const ports = probes.map((probe) => probe.address().port);
  await Promise.all(probes.map((probe) => once(probe.close(), "close")));
  return ports;
}

/** Settings for a floor that has no boards, and a way to stand on it. */
async function patch(t) {
  const [listen, send] = await twoFreePorts();
  const dump = start(["-L", send], { program: "oscdump" });
  t.after(() => dump.child.kill());
  const osc = `[osc]\nlisten = ${listen}\nsend = ${send}\nhold = 10\n`;
  const config = saved("floor.ini", `[sensors]\ndevices = none\n${osc}`);
  // Again and again, as a patch would. A foot that stands is a step.
  const standUntil = (tile, heard) =>
    until(async () => {
      const message = ["127.0.0.1", listen, "/knoll/floor/force", "if", tile, 700];
      await knoll(message, { program: "oscsend" });
      return heard.test(dump.stdout);
    }, `${heard}`);
  return { config, standUntil };
}

test("forces come in and steps go out, also after the floor's link is revoked", async (t) => {
  const server = await Server.start(await smallWorlds());
  t.after(() => server.stop());
  const world = await snowField(server, "hall");
  const invite = await server.ok("POST", "worlds/hall/invites", { role: "editor" });
  const { config, standUntil } = await patch(t);
  const words = [`${world}#token=${invite.token}`, "--config", config];
  const running = startFloor(words);
  t.after(() => stop(running));
  await running.says("joined");

  // This foot may land before the world's ground has come, and keeps the material that it met.
  await standUntil(8, /floor\/step \w+ \d+ \d+ "either" 8 0\.7625.* 700\.0+ "\w+"/);
  await until(async () => (await visits(server, "hall")).length, "the footfall");

  await server.ok("DELETE", `worlds/hall/invites/${invite.id}`);
  await running.says("shut out of the world");
  await standUntil(27, /floor\/down \w+ \d+ \d+ "\w+" 27 .* "snow" 0\.0+/);
  await standUntil(27, /floor\/tile ifsf 27 700\.0+ "snow"/);
  assert.equal(await stop(running), 0);
  assert.match(running.stderr, /saved, 0 refused, [1-9] not sent/);
  assert.equal(await startFloor(words).ended, 1);
});

test("offline, a closing terminal has it count what is lost and finish its files", async (t) => {
  const deaf = createServer((socket) => socket.destroy());
  t.after(() => deaf.close());
  await once(deaf.listen(0, "127.0.0.1"), "listening");
  const { config, standUntil } = await patch(t);
  const wav = join(folder(), "offline.wav");
  const world = `http://127.0.0.1:${deaf.address().port}/w/hall`;
  const running = startFloor([world, "--config", config, "--wav", wav]);
  t.after(() => stop(running));
  await running.says("offline");
  await standUntil(8, /floor\/(down|step)/);
  assert.equal(await stop(running, "SIGHUP"), 0);
  assert.match(running.stderr, /footfalls lost, .*: ([1-9])\n.* 0 saved, 0 refused, \1 not sent/);
  assert.ok(existsSync(wav));
});
