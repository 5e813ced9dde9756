// Links that expire, and a world's file as a whole: copied, renamed, deleted and restored.
import assert from "node:assert/strict";
import {
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { WebSocket } from "ws";
import { countEditsIn, deliver } from "../../client-web/together/unsent.ts";
import { Client, jobEnd } from "../rigs/client.ts";
import { ask, knoll, Server, smallWorlds, until } from "../rigs/knoll.ts";

const DAB = { op: "raise", at: [[20, 20]], outer: 10, amount: 0.5 };
const worlds = await smallWorlds();
const server = await Server.start(worlds);
after(() => server.stop());

const make = (name, options = {}) =>
  server.ok("PUT", `worlds/${name}`, { size: [65, 65], ...options });
const invite = (name, role, more = {}, options = {}) =>
  server.ok("POST", `worlds/${name}/invites`, { role, ...more }, options);
const status = async (method, path, body, token) =>
  (await server.call(method, `worlds/${path}`, body, token && { token })).status;
const listed = async (name) =>
  (await server.ok("GET", "worlds")).worlds.find((world) => world.name === name);

const isOpen = (name) => server.openFiles().some((path) => path.endsWith(`/${name}.knoll`));

test("an expiry is read as a span, a date or a time, and nonsense is refused", async () => {
  const expiry = async (expires) => (await invite("w", "viewer", { expires })).expires;
  assert.equal(await expiry("2131-05-17"), "2131-05-18T00:00:00.000Z");
  assert.equal(await expiry("2131-05-17T18:00+02:00"), "2131-05-17T16:00:00.000Z");
  assert.equal(await expiry("2131-05-17T18:00:05.250Z"), "2131-05-17T18:00:05.000Z");
  assert.equal(await expiry("never"), null);
  for (const [expires, hours] of Object.entries({ "90m": 1.5, "7 days": 168, "2W": 336 })) {
    const made = await ask(["invite", server.url("w"), "--role", "viewer", "--expires", expires]);
    assert.equal(Date.parse(made.expires) - Date.parse(made.created), hours * 3600e3);
  }
  for (const expires of ["7", "3 months", "0d", "2001-01-01", "2131-02-30", "2131-05-17T18:00"]) {
    const { body } = await server.call("POST", "worlds/w/invites", { role: "viewer", expires });
    assert.match(body.error?.message ?? expires, /^'expires'/);
  }
});

test("no link outlasts the one that made it", async () => {
  const { token, expires } = await invite("w", "owner", { expires: "1h" });
  for (const more of [{}, { expires: "2h" }]) {
    assert.equal((await invite("w", "owner", more, { token })).expires, expires);
  }
  assert.ok((await invite("w", "owner", { expires: "5m" }, { token })).expires < expires);
});

/** On a slow machine a link may expire before its socket has opened: then a longer one is tried. */
async function outstay(seconds) {
  const { token } = await invite("w", "editor", { expires: `${seconds}s` });
  const client = await Client.connect(server, "w");
  client.hello({ token });
  assert.equal(await client.closed(), 4401);
  return client.messages[0].type === "welcome" ? { token, client } : outstay(2 * seconds);
}

test("an expired link is refused, and its socket closed, as expired", async () => {
  const { token, client } = await outstay(1);
  assert.match((await client.next("error")).message, /expired/);
  for (const path of ["worlds", "worlds/w"]) {
    const { status, body } = await server.call("GET", path, undefined, { token });
    assert.equal(status, 401);
    assert.match(body.error.message, /expired/);
  }
});

test("people have colours of their own, and keep them", async () => {
  const clients = [];
  for (let count = 0; count < 10; count++) clients.push(await Client.join(server, "w"));
  const [watcher, leaver] = clients;
  await until(() => watcher.people.size === 10, "everyone");
  assert.equal(new Set([...watcher.people.values()].map(({ colour }) => colour)).size, 10);
  for (const client of clients.slice(2)) client.socket.close();
  const again = await Client.join(server, "w", { person: leaver.welcome.person });
  const [first, second] = await until(() => {
    const both = [leaver, again].map(({ welcome }) => watcher.people.get(welcome.session));
    return both.every(Boolean) && both;
  }, "the second connection");
  assert.equal(second.colour, first.colour);
  for (const client of [watcher, leaver, again]) client.socket.close();
});

test("edits that a page left unsent are made once, however often they are delivered", async () => {
  await make("late");
  const { token } = await invite("late", "editor");
  const requests = [
    { type: "step", stroke: 1, op: DAB },
    { type: "step", stroke: 1, op: DAB },
    { type: "end", stroke: 1 },
    { type: "step", op: { op: "unheard-of" } },
  ];
  const texts = requests.map((request, index) => JSON.stringify({ ...request, seq: 7 + index }));
  const batch = { client: "gone", texts };
  assert.equal(countEditsIn([batch]), 2);
  const open = () => new WebSocket(`ws://127.0.0.1:${server.port}/api/v1/worlds/late/socket`);
  assert.equal(await deliver(batch, { open, identify: () => ({ token: "wrong" }) }), null);
  for (let round = 0; round < 2; round++) {
    const refusals = await deliver(batch, { open, identify: () => ({ token }) });
    assert.match(refusals.join("\n"), /^[^\n]*unheard-of[^\n]*$/);
    assert.equal((await server.ok("GET", "worlds/late")).max, 2 * DAB.amount);
  }
});

test("a duplicate of a world under edit is whole, and no link opens it", async () => {
  await make("busy", { size: [257, 257], preset: "hills" });
  const { token } = await invite("busy", "owner", { name: "Unrepeatable" });
  const hashes = new Map();
  const edit = async () => {
    await server.ok("POST", "worlds/busy/ops", DAB);
    const { revision, hash } = await server.ok("GET", "worlds/busy");
    hashes.set(revision, hash);
  };
  await edit();
  assert.equal(await status("POST", "busy/duplicate", { name: "twin" }, token), 403);
  assert.equal(await status("POST", "busy/duplicate", { name: "w" }), 409);
  assert.equal(await status("POST", "busy/duplicate", { name: "../twin" }), 400);
  const started = server.ok("POST", "worlds/busy/duplicate", { name: "twin" });
  for (let count = 0; count < 5; count++) await edit();
  assert.equal((await jobEnd(server, "busy", await started)).state, "done");

  assert.ok(!readFileSync(join(worlds, "twin.knoll"), "latin1").includes("Unrepeatable"));
  const { revision, hash } = await server.ok("POST", "worlds/twin/verify");
  assert.equal(hash, hashes.get(revision));
  assert.equal(await status("GET", "twin", undefined, token), 401);
  assert.notEqual((await listed("twin")).uid, (await listed("busy")).uid);
  await server.ok("POST", "worlds/twin/ops/1/undo");
  assert.deepEqual(
    readdirSync(worlds).filter((file) => file.includes("draft")),
    [],
  );
});

test("a world being made can be cancelled", async () => {
  const job = await server.ok("PUT", "worlds/vast?async=true", {
    size: [8193, 8193],
    preset: "hills",
  });
  await server.ok("DELETE", `worlds/vast/jobs/${job.id}`);
  assert.equal((await jobEnd(server, "vast", job)).state, "cancelled");
  assert.equal(await listed("vast"), undefined);
});

test("a renamed world keeps its edits and its links, and tells its sockets", async () => {
  await make("old");
  const { token } = await invite("old", "owner");
  const client = await Client.join(server, "old", { token });
  await client.ask({ type: "step", op: DAB });
  assert.equal(await status("POST", "old/rename", { name: "new" }, token), 403);
  assert.equal(await status("POST", "old/rename", { name: "w" }), 409);
  assert.equal(await status("POST", "absent/rename", { name: "new" }), 404);
  await server.ok("POST", "worlds/old/rename", { name: "new" });
  assert.equal(await client.closed(), 4404);
  assert.match((await client.next("error")).message, /renamed.*'new'/);
  assert.equal((await server.ok("GET", "worlds/new", undefined, { token })).revision, 1);
  assert.equal((await listed("new")).uid, client.welcome.world.uid);
  assert.deepEqual(
    readdirSync(worlds).filter((file) => file.startsWith("old")),
    [],
  );
});

test("an owner deletes and restores, and the server's token alone purges", async () => {
  await make("gone");
  const [owner, editor] = [await invite("gone", "owner"), await invite("gone", "editor")];
  const client = await Client.join(server, "gone", { token: editor.token });
  await client.ask({ type: "step", op: DAB });
  assert.equal(await status("DELETE", "gone", undefined, editor.token), 403);
  const { id } = await server.ok("DELETE", "worlds/gone", undefined, owner);
  assert.equal(await client.closed(), 4404);
  assert.match((await client.next("error")).message, /deleted/);
  const { worlds: open, trash } = await server.ok("GET", "worlds", undefined, editor);
  assert.deepEqual([open, trash[0].id, trash[0].world.role], [[], id, "editor"]);
  const stranger = await invite("w", "owner");
  assert.deepEqual((await server.ok("GET", "worlds", undefined, stranger)).trash, []);

  const restore = `gone/trash/${id}/restore`;
  assert.equal(await status("POST", restore, undefined, stranger.token), 401);
  assert.equal(await status("POST", restore, undefined, editor.token), 403);
  assert.equal(await status("POST", restore, { name: "other" }, owner.token), 403);
  assert.equal(await status("DELETE", `gone/trash/${id}`, undefined, owner.token), 403);
  await make("gone");
  assert.equal(await status("POST", restore, undefined, owner.token), 409);
  const second = await server.ok("DELETE", "worlds/gone");
  await server.ok("POST", `worlds/${restore}`, undefined, owner);
  assert.equal((await server.ok("GET", "worlds/gone", undefined, editor)).revision, 1);
  assert.equal(await status("POST", restore), 404);
  await server.ok("DELETE", `worlds/gone/trash/${second.id}`);
  assert.deepEqual(readdirSync(join(worlds, ".trash")), []);
});

test("nobody is told that a world has gone when it could not be moved", async () => {
  const folder = await smallWorlds();
  writeFileSync(join(folder, ".trash"), "in the way");
  const own = await Server.start(folder);
  const client = await Client.join(own, "w");
  assert.equal((await own.call("DELETE", "worlds/w")).status, 500);
  assert.equal(await client.closed(), 1001);
  assert.ok(!client.messages.some(({ type }) => type === "error"));
  await Client.join(own, "w");
  await own.stop();
});

test("asking for an open world by a second name leaves its log safe from others", async () => {
  const folder = await smallWorlds();
  symlinkSync("w.knoll", join(folder, "alias.knoll"));
  const own = await Server.start(folder);
  await own.ok("POST", "worlds/w/ops", DAB);
  assert.equal(await own.call("GET", "worlds/alias").then(({ body }) => body.error.code), "busy");
  // If it found no lock of SQLite's, it would take itself for the last user, and remove the log.
  await knoll(["backup", join(folder, "w.knoll"), join(folder, "copy.knoll")]);
  await own.ok("POST", "worlds/w/ops", DAB);
  await own.kill();
  assert.equal((await ask(["info", join(folder, "w.knoll")])).revision, 2);
});

test("a world that is a relative link comes back from the trash", async () => {
  const elsewhere = join(await smallWorlds("33x33"), "w.knoll");
  symlinkSync(relative(worlds, elsewhere), join(worlds, "linked.knoll"));
  await server.ok("POST", "worlds/linked/ops", DAB);
  const { id } = await server.ok("DELETE", "worlds/linked");
  await server.ok("POST", `worlds/linked/trash/${id}/restore`, {});
  assert.equal((await server.ok("GET", "worlds/linked")).revision, 1);
  assert.equal(readlinkSync(join(worlds, "linked.knoll")), realpathSync(elsewhere));
});

test("a file that is no world can be deleted", async () => {
  writeFileSync(join(worlds, "notes.knoll"), "notes");
  const { id } = await server.ok("DELETE", "worlds/notes");
  assert.equal(readFileSync(join(worlds, ".trash", `notes.${id}.knoll`), "utf8"), "notes");
});

test("edits that a crash left in the log move with the world", async () => {
  const folder = await smallWorlds();
  const crashed = await Server.start(folder);
  await crashed.ok("POST", "worlds/w/ops", DAB);
  await crashed.kill();
  assert.ok(existsSync(join(folder, "w.knoll-wal")));
  const again = await Server.start(folder);
  await again.ok("POST", "worlds/w/rename", { name: "v" });
  await again.kill();
  assert.deepEqual(readdirSync(folder), ["v.knoll"]);
  assert.equal((await ask(["info", join(folder, "v.knoll")])).revision, 1);
});

test("a thumbnail lasts only under the present hash, and leaves its world closed", async () => {
  await knoll(["new", join(worlds, "seen.knoll"), "--size", "65x33", "--preset", "hills"]);
  const { uid, hash, modified } = await listed("seen");
  const path = `worlds/seen/thumbnail?uid=${uid}&hash=${hash}`;
  const first = await server.call("GET", path);
  assert.match(first.headers["cache-control"], /immutable/);
  await until(() => !isOpen("seen"), "the world to close");
  assert.equal((await listed("seen")).modified, modified);

  await server.ok("POST", "worlds/seen/ops", { ...DAB, amount: 5 });
  const second = await server.call("GET", path);
  assert.equal(second.headers["cache-control"], "no-store");
  assert.notDeepEqual(second.body, first.body);
  assert.ok(isOpen("seen"));
});

test("a huge world's thumbnail has a pixel for each tile, and shows its hill", async () => {
  await make("huge", { size: [16385, 2049] });
  await server.ok("POST", "worlds/huge/ops", { ...DAB, at: [[3200, 640]], outer: 200, amount: 99 });
  const { width, height, data } = PNG.sync.read(await server.ok("GET", "worlds/huge/thumbnail"));
  assert.deepEqual([width, height], [257, 33]);
  const green = (x, y) => data[4 * (y * width + x) + 1];
  const contrast = (x, y) => Math.abs(green(x + 1, y + 1) - green(x - 1, y - 1));
  assert.ok(contrast(50, 10) > 20 && contrast(200, 10) < 5);
});
