// docs/cluster.md, with HAProxy and two nodes.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import WebSocket from "ws";
import { Connection } from "../../client-web/net/connection.ts";
import { jobEnd } from "../rigs/client.ts";
import { run } from "../rigs/installed.ts";
import { CHECKED, ROOT, start, until } from "../rigs/knoll.ts";
import { Cluster } from "../rigs/proxy.ts";

const SMALL = { size: [33, 33] };
const DAB = { op: "raise", at: [[9, 9]], outer: 5, amount: 1 };

/** The manual's four steps of a move, each as a function that runs it here. */
function stepsOfMove({ proxy, nodes, folders }) {
  const manual = readFileSync(join(ROOT, "docs/cluster.md"), "utf8");
  const scripts = [...manual.matchAll(/^```sh\n([^`]+)/gm)].map((match) => match[1]);
  assert.equal(scripts.length, 4);
  const preamble = `PATH='${dirname(CHECKED)}':$PATH
    export SSL_CERT_FILE='${proxy.env.SSL_CERT_FILE}'
    scp() { cp "$@"; }
    systemctl() { test "$*" = 'reload haproxy'; kill -USR2 ${proxy.child.pid}; }`;
  return scripts.map((script, step) => {
    const local = script
      .replaceAll("a.internal:/var/lib/knoll", folders.a)
      .replaceAll("/var/lib/knoll", step === 1 ? folders.b : folders.a)
      .replace(/([ab])\.internal:7420/g, (_, node) => `127.0.0.1:${nodes[node].port}`)
      .replaceAll("https://terrain.example", proxy.link)
      .replaceAll("/etc/haproxy", proxy.settings);
    assert.doesNotMatch(local, /\.internal|\.example| \/(etc|var)\/(haproxy|lib)/);
    return () => run(proxy.settings, "timeout", "90", "sh", "-ec", `${preamble}\n${local}`);
  });
}

/** The editor's own connection, with several edits under way at all times. */
function keepEditing(proxy, token) {
  const address = `ws://127.0.0.1:${proxy.port}/api/v1/worlds/alps/socket`;
  const ignore = () => {};
  const connection = new Connection({
    open: () => new WebSocket(address, { agent: proxy.agent, origin: proxy.link }),
    identify: () => ({ token }),
    ...{ onStatus: ignore, onWelcome: ignore, onFrame: ignore, onError: ignore },
  });
  connection.start();
  const answers = [];
  let isDone = false;
  const hands = [1, 2, 3].map(async () => {
    while (!isDone) {
      answers.push(await connection.request({ type: "step", op: DAB }));
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  });
  const finish = async () => {
    isDone = true;
    await Promise.all(hands);
    connection.stop();
  };
  return { answers, finish };
}

describe("a cluster", () => {
  let cluster = null;
  let proxy = null;
  const held = (node) => readdirSync(cluster.folders[node]).filter((f) => f.endsWith(".knoll"));
  const refusal = async (...call) => {
    const { status, body } = await proxy.call(...call);
    return `${status} ${body.error?.code}: ${body.error?.message}`;
  };

  before(async () => {
    cluster = await Cluster.start("hall b", "museum-* b", "museum-shop a", "typo c");
    proxy = cluster.proxy;
  });
  after(() => cluster.stop());

  test("makes each world on the node that the map gives", async () => {
    for (const name of ["alps", "h%61ll", "museum-shop"]) {
      await proxy.ok("PUT", `worlds/${name}`, SMALL);
    }
    const heights = Buffer.alloc(2 * 1025 * 1025, 1);
    const job = await proxy.ok("POST", "worlds/museum-1/import?filename=a.r16", heights);
    assert.equal((await jobEnd(proxy, "museum-1", job)).state, "done");
    assert.match(await refusal("PUT", "worlds/typo", SMALL), /^503 unavailable/);
    assert.deepEqual(held("a"), ["alps.knoll", "museum-shop.knoll"]);
    assert.deepEqual(held("b"), ["hall.knoll", "museum-1.knoll"]);
  });

  test("lets no spelling, copy or new name put a world on a second node", async () => {
    const spellings = ["hall", "%68all", "/hall", "./hall", "x/../hall", "x%2f..%2fhall"];
    for (const name of [...spellings, "hall%00", "hall?", "hall;x", "hall/", "hall%3F"]) {
      assert.match(await refusal("PUT", `worlds/${name}`, SMALL), /^40[049] /, name);
    }
    const elsewhere = /^409 exists: that name belongs to node b, and this world is on node a/;
    for (const route of ["duplicate", "rename", "resample", "trash/1/restore", "r%65name"]) {
      assert.match(await refusal("POST", `worlds/alps/${route}`, { name: "hall" }), elsewhere);
    }
    const fromWindows = Buffer.from('\ufeff{\r\n  "name": "museum-2"\r\n}');
    assert.match(await refusal("POST", "worlds/alps/rename", fromWindows), elsewhere);
    assert.match(await refusal("POST", "worlds/hall/rename", { name: "free" }), /^409 .* node a/);
    await proxy.ok("POST", "worlds/museum-1/rename", { name: "museum-2" });
    await proxy.ok("POST", "worlds/hall/resample", { size: [9, 9] });
    assert.deepEqual(held("a"), ["alps.knoll", "museum-shop.knoll"]);
    assert.deepEqual(held("b"), ["hall.knoll", "museum-2.knoll"]);
  });

  test("leaves tokens, Host and Origin for the nodes to check", async () => {
    const asking = (options) => refusal("GET", "worlds/hall", undefined, options);
    assert.match(await asking({ token: "" }), /^401/);
    assert.match(await asking({ headers: { host: "other.example" } }), /^403/);
    assert.match(await asking({ headers: { origin: "https://other.example" } }), /^403/);
    assert.match(await asking({ headers: { origin: proxy.link, "knoll-node": "a" } }), /^200/);
  });

  test("moves a world while people edit it, losing no edit and no link", async () => {
    const { token, url } = await proxy.ok("POST", "worlds/alps/invites", { role: "editor" });
    const [release, copy, switchOver, tidy] = stepsOfMove(cluster);
    const watcher = start(["watch", url], { env: proxy.env });
    const editor = keepEditing(proxy, token);
    await until(() => editor.answers.length > 9 && watcher.stdout, "the first edits");

    await release();
    assert.match(await refusal("GET", "worlds/alps"), /^503 unavailable: .*being moved/);
    assert.match(await refusal("PUT", "worlds/alps", { ...SMALL, force: true }), /^503/);
    const listed = await proxy.ok("GET", "worlds", undefined, { token });
    assert.equal(listed.worlds[0].error.code, "unavailable");
    await copy();
    const before = editor.answers.length;
    await switchOver();
    await tidy();
    await until(() => editor.answers.length > before + 9, "edits on the new node");
    await editor.finish();

    const revisions = editor.answers.map(({ revision }) => revision).sort((a, b) => a - b);
    const moved = await proxy.call("GET", "worlds/alps", undefined, { token });
    assert.deepEqual(
      revisions,
      Array.from(revisions.keys(), (index) => index + 1),
    );
    assert.deepEqual([moved.body.revision, moved.body.max], [revisions.length, revisions.length]);
    assert.equal(moved.headers["knoll-node"], "b");
    assert.deepEqual(held("a"), ["museum-shop.knoll"]);
    await until(() => watcher.stdout.includes(moved.body.hash), "the native client to catch up");
    watcher.child.kill();
  });

  test("answers 503 for the worlds of a node that is down, and makes none in their place", async () => {
    await cluster.nodes.b.kill();
    const calls = [
      refusal("GET", "worlds/hall"),
      refusal("PUT", "worlds/hall", SMALL),
      refusal("PUT", "worlds/museum-3", SMALL),
    ];
    for (const answer of await Promise.all(calls)) assert.match(answer, /^503 unavailable/);
    assert.deepEqual(held("a"), ["museum-shop.knoll"]);
    await proxy.ok("POST", "worlds/museum-shop/ops", DAB);
    await cluster.startNode("b");
    await until(async () => (await proxy.call("GET", "worlds/hall")).status === 200, "node b");
  });
});
