// One server on the internet: what it asks for before it listens, and deploy/haproxy/single.cfg.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { Client } from "../rigs/client.ts";
import { ask, folder, knoll, Server, smallWorlds, until } from "../rigs/knoll.ts";
import { HaProxy } from "../rigs/proxy.ts";

const DAB = { op: "raise", at: [[9, 9]], outer: 5, amount: 1 };

test("a public address without TLS draws a warning", async () => {
  const words = ["--public-url", "http://terrain.example"];
  const server = await Server.start(await smallWorlds(), { words });
  await until(() => server.running.stderr.includes("there is no TLS"), "the warning");
  await server.stop();
});

test("a node needs the cluster's token and address", async () => {
  const worlds = folder();
  const words = ["serve", worlds, "--listen", "127.0.0.1:0", "--cluster"];
  assert.match((await knoll(words, { status: 1 })).stderr, /--public-url/);
  words.push("--public-url", "https://terrain.example");
  assert.match((await knoll(words, { status: 1, env: { KNOLL_TOKEN: "" } })).stderr, /KNOLL_TOKEN/);
  assert.deepEqual(readdirSync(worlds), []);
});

test("pages, the socket and the native client work through HAProxy's TLS", async () => {
  const proxy = await HaProxy.prepare();
  const server = await Server.start(await smallWorlds(), { words: ["--public-url", proxy.link] });
  await proxy.run("single.cfg", [server]);
  const { env } = proxy;

  const plain = await new Server(null, `http://127.0.0.1:${proxy.plainPort}`).call("GET", "/w/w");
  assert.equal(plain.status, 308);
  assert.match(plain.headers.location, /^https:.*\/w\/w$/);
  assert.match(String(await proxy.ok("GET", "/w/w")), /app\.js/);

  const { url } = await ask(["invite", proxy.url("w"), "--role", "viewer"], { env });
  assert.ok(url.startsWith(`${proxy.url("w")}#token=`));
  const client = await Client.join(proxy, "w");
  const { revision } = await client.ask({ type: "step", op: DAB });
  const watched = await knoll(["watch", url, "--until", revision], { env });
  assert.equal(JSON.parse(watched.stdout).hash, (await proxy.ok("GET", "worlds/w")).hash);
  assert.match((await knoll(["info", url], { status: 1 })).stderr, /certificate/);
  assert.doesNotMatch(server.running.stderr, /TLS/);

  await server.stop();
  const down = await proxy.call("GET", "worlds/w");
  assert.deepEqual([down.status, down.body.error.code], [503, "unavailable"]);
  await proxy.stop();
});
