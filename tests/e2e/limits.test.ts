// What happens past the limits, and that docs/limits.md gives the code's own figures.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "../rigs/client.ts";
import { folder, RELEASE, ROOT, Server, smallWorlds, TOKEN, until } from "../rigs/knoll.ts";
import { RawLink } from "../rigs/raw.ts";

const MB = 2 ** 20;
const DAB = { op: "raise", at: [[30, 30]], outer: 10, amount: 1 };
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

/** Gives `use` a server of its own, and a token for each role. */
async function withServer(options, use) {
  const server = await Server.start(await smallWorlds(), options);
  const invite = async (role) => (await server.ok("POST", "worlds/w/invites", { role })).token;
  await use(server, { viewer: await invite("viewer"), editor: await invite("editor") });
  await server.stop();
}

function peakMegabytes(server) {
  const status = readFileSync(`/proc/${server.running.child.pid}/status`, "utf8");
  return Math.round(Number(status.match(/VmHWM:\s*(\d+)/)[1]) / 1024);
}

/** A connection that has announced a body, and waits to hear whether to send it. */
async function announce(server, path, size, token) {
  const link = await RawLink.open(server);
  link.sendHead(
    `POST /api/v1/worlds/w/${path}`,
    { "Content-Length": size, Expect: "100-continue" },
    token,
  );
  await link.status();
  return link;
}

const UNITS = { KB: 2 ** 10, MB, GB: 2 ** 30, minutes: 60 };
const SUFFIXES = { KILOBYTES: 2 ** 10, MEGABYTES: MB, GIGABYTES: 2 ** 30, MINUTES: 60, _MS: 1e-3 };

function figureIn(cell) {
  const [, digits, square, unit] = cell.match(/([\d,]+)(²?) ?(\w*)/);
  return Number(digits.replaceAll(",", "")) ** (square ? 2 : 1) * (UNITS[unit] ?? 1);
}

/** Of a constant that is written as a product or a shift of numbers. */
function constantIn(path, name) {
  const source = readFileSync(join(ROOT, "docs", path), "utf8");
  const [, expression] = source.match(new RegExp(`\\b${name}(?: =)? ([\\d(I][^,\n/]*)`));
  const number = (text) => Number(text.replace(/INT64_C|[() ]/g, ""));
  const [product, shift = "0"] = expression.split("<<");
  const unit = Object.entries(SUFFIXES).find(([suffix]) => name.toUpperCase().includes(suffix));
  return (
    product.split("*").reduce((all, factor) => all * number(factor), 2 ** number(shift)) *
    (unit?.[1] ?? 1)
  );
}

test("each figure in the table of limits is the constant that it names", (t) => {
  const lines = readFileSync(join(ROOT, "docs/limits.md"), "utf8").split("\n");
  const rows = lines.filter((line) => /^\| (?!What|\*\*)/.test(line));
  assert.ok(rows.length > 40);
  for (const row of rows) {
    const [, what, figure, , link] = row.split("|");
    const [, name, path] = link.match(/\[`(\w+)`\]\((.*)\)/);
    assert.equal(figureIn(figure), constantIn(path, name), what);
  }
  t.diagnostic(`${rows.length} limits`);
});

test("a body that is too large, or a stranger's, is refused before it is sent", () =>
  withServer({}, async (server, { viewer, editor }) => {
    const cases = [
      ["uploads", 256 * MB, editor, 100, /Continue/],
      ["uploads", 256 * MB + 1, editor, 413, /256 MB/],
      ["uploads", 2048 * MB + 1, TOKEN, 413, /2 GB/],
      ["entries", 64 * MB + 1, editor, 413, /64 MB/],
      ["stamps", 32 * MB + 1, editor, 413, /32 MB/],
      ["tracks", 32 * MB + 1, viewer, 413, /32 MB/],
      ["zones", 8 * MB + 1, viewer, 413, /8 MB/],
      ["ops", MB + 1, editor, 413, /1 MB/],
      ["uploads", 200 * MB, viewer, 403, /editor/],
      ["uploads", 200 * MB, "wrong", 401, /not valid/],
      ["routes", MB, "wrong", 401, /not valid/],
      ["trash/1/restore", MB, "wrong", 413, /16 KB/],
    ];
    for (const [path, size, token, status, cause] of cases) {
      const link = await announce(server, path, size, token);
      assert.equal(await link.status(), status, path);
      await until(() => cause.test(link.text), `${cause} in the answer`);
      link.socket.destroy();
    }
    const stranger = await Client.connect(server, "w");
    stranger.hello({ padding: "x".repeat(16384) });
    assert.equal(await stranger.closed(), 1009);
  }));

test("a world, a brush or a step that is too large is refused with the limit", () =>
  withServer({}, async (server) => {
    await server.ok("PUT", "worlds/vast", { size: [16385, 16385] });
    const middle = { ...DAB, at: [[8000, 8000]] };
    const cases = [
      ["PUT", "worlds/vaster", { size: [16386, 2] }, /16,?385/],
      ["POST", "worlds/vast/ops", { ...middle, outer: 2050 }, /4,?097/],
      [
        "POST",
        "worlds/vast/ops",
        { ...DAB, at: Array(40).fill([8000, 8000]), outer: 2000 },
        /dabs/,
      ],
      ["POST", "worlds/w/ops", { ...DAB, at: Array(4097).fill([1, 1]) }, /4,?096/],
      ["POST", "worlds/w/entries", { ops: Array(10001).fill(DAB) }, /10,?000/],
    ];
    for (const [method, path, body, cause] of cases) {
      const reply = await server.call(method, path, body);
      assert.ok([400, 413].includes(reply.status), path);
      assert.match(reply.body.error.message, cause);
    }
  }));

test("a link that has used up its requests or uploads is refused, and others are not", () =>
  withServer({}, async (server, { viewer, editor }) => {
    for (const [path, most] of [
      ["uploads", 16],
      ["ops", 256],
    ]) {
      const links = await times(most + 1, () => announce(server, path, MB, editor));
      const statuses = await Promise.all(links.map((link) => link.status()));
      assert.deepEqual(statuses.sort(), [...Array(most).fill(100), 429]);
      await server.ok("GET", "worlds/w", undefined, { token: viewer });
      for (const link of links) link.socket.destroy();
      const isServed = async () =>
        (await server.ok("GET", "/metrics")).includes("\nknoll_http_requests_in_flight 1\n");
      await until(isServed, "its requests to be let go");
      await server.ok("POST", "worlds/w/ops", DAB, { token: editor });
    }
  }));

test("strangers make way for newcomers, and a full server still lets its owner in", async () => {
  // With 256 descriptors it allows 128 connections, and 32 of strangers.
  const program = join(folder(), "confined");
  writeFileSync(program, `#!/bin/sh\nulimit -n 256\nexec "${RELEASE}" "$@"\n`, { mode: 0o755 });
  await withServer({ program }, async (server, { viewer, editor }) => {
    const member = await Client.join(server, "w", { token: editor });
    const idlers = await times(300, () => RawLink.open(server));
    for (const link of idlers) link.socket.write("GET /api/v1/wor");
    await until(
      () => idlers.filter((link) => !link.closed).length <= 32,
      "idlers to be dropped",
      8,
    );
    await server.ok("GET", "worlds/w", undefined, { token: viewer });

    for (let count = 1; count < 128; count += 16) {
      await times(Math.min(16, 128 - count), () => Client.join(server, "w", { token: viewer }));
    }
    const { status, body } = await server.call("GET", "worlds/w", undefined, { token: viewer });
    assert.deepEqual([status, body.error.code], [503, "unavailable"]);
    const late = await Client.connect(server, "w");
    late.hello({ token: viewer });
    assert.equal(await late.closed(), 1013);
    assert.match(late.messages[0].message, /128 connections/);
    await server.ok("GET", "worlds/w/invites");
    assert.equal((await member.ask({ type: "step", op: DAB })).type, "ack");
  });
});

test("floods and bombs leave the server's memory under a cap, and others served", (t) =>
  withServer({ program: RELEASE }, async (server, { viewer, editor }) => {
    // Each three bytes of this would take two hundred once parsed.
    const bomb = Buffer.from(`{"ops":[${"{},".repeat(8_000_000)}{}]}`);
    const reply = await server.call("POST", "worlds/w/entries", bomb, { token: editor });
    assert.deepEqual([reply.status, /memory/.test(reply.body.error.message)], [413, true]);

    const hoarders = await times(400, () => Client.join(server, "w", { token: viewer }));
    const unfinished = Buffer.alloc(MB - 1, " ");
    const options = { binary: false, fin: false, mask: true };
    await times(
      400,
      (i) => new Promise((sent) => hoarders[i].socket.send(unfinished, options, sent)),
    );
    await until(() => hoarders.filter(({ closeCode }) => closeCode).length > 100, "closes");
    const member = await Client.join(server, "w", { token: editor });
    assert.equal((await member.ask({ type: "step", op: DAB })).type, "ack");
    t.diagnostic(`peak memory ${peakMegabytes(server)} MB`);
    assert.ok(peakMegabytes(server) < 400);
    for (const { socket } of hoarders) socket.terminate();
  }));
