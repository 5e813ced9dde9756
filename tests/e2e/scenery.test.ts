// Scenery as part of a world: in its file, on its server, and through a crash.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client, seeded } from "../rigs/client.ts";
import { ask, folder, knoll, Server, start, TOKEN, until } from "../rigs/knoll.ts";

const OAK = { model: "tree", version: 1, height: 12 };
const PINE = { model: "tree", version: 1, species: "pine", height: [10, 20], seed: 2 };
const TREE = { op: "place", recipes: [OAK], objects: [[50, 60.5, -90, 2]] };

function forest(count) {
  const random = seeded(count);
  const objects = Array.from({ length: count }, (_, i) => [
    ...[256 * random(), 256 * random(), 360 * random(), 0.5 + random()],
    i % 2,
  ]);
  return { op: "plant", recipe: { model: "forest", gap: 0.1 }, recipes: [OAK, PINE], objects };
}

async function worldWith(ops, path = join(folder(), "w.knoll")) {
  await knoll(["new", path, "--size", "65x65", "--cell", "4"]);
  await knoll(["apply", path, "-"], { input: ops.map((op) => JSON.stringify(op)).join("\n") });
  return path;
}

test("equal scenery hashes equal whatever its ids, and goes through a resampling", async () => {
  const first = await worldWith([forest(300), TREE]);
  const second = await worldWith([TREE, { op: "erase", ids: [1e7] }, TREE, forest(300)]);
  const { hash, objects } = await ask(["info", first]);
  assert.deepEqual([objects, (await ask(["info", second])).hash], [301, hash]);

  const copy = join(folder(), "copy.knoll");
  await knoll(["resample", first, copy, "--size", "65x65"]);
  assert.equal((await ask(["info", copy])).hash, hash);
  const edits = [forest(300), { op: "erase", groups: [1] }];
  await knoll(["apply", copy, "-"], { input: edits.map((op) => JSON.stringify(op)).join("\n") });
  assert.equal((await ask(["info", copy])).hash, hash);
  await knoll(["verify", copy]);
});

test("a served world's scenery is edited, read, watched, and outlives a crash", async () => {
  const worlds = folder();
  const path = await worldWith([TREE], join(worlds, "w.knoll"));
  const sizeBefore = statSync(path).size;
  let server = await Server.start(worlds);
  const read = (what) => server.ok("GET", `worlds/w/scenery${what}`);
  const edit = (op) => server.ok("POST", "worlds/w/ops", op);
  const watch = start(["watch", server.url("w"), "--until", "6"], { env: { KNOLL_TOKEN: TOKEN } });
  await until(() => watch.stdout.includes("\n"), "the first line");

  // Too large for `ops`.
  const { first } = await server.ok("POST", "worlds/w/entries", { ops: [forest(15000)] });
  assert.deepEqual(first, [2e7]);
  const tree = { id: 1e7, group: null, at: [50, 60.5], turn: 270, scale: 2, recipe: OAK };
  assert.deepEqual(await read("/10000000"), tree);
  await edit({ op: "regrow", groups: first, species: "pine", taller: 1.5, set: { seed: null } });
  await edit({ op: "move", ids: [1e7], groups: first, by: [1, -2], turn: 100, scale: 0.25 });
  const moved = { ...tree, at: [51, 58.5], turn: 10, scale: 0.5 };
  assert.deepEqual(await read("/10000000"), moved);
  const page = await read("?group=20000000&limit=2");
  const { seed: _, ...unseeded } = PINE;
  assert.deepEqual(
    page.objects.map(({ recipe }) => recipe),
    [OAK, { ...unseeded, height: [15, 30] }],
  );
  assert.equal((await read(`?limit=1&after=${page.next}`)).objects[0].id, 2e7 + 3);

  const near = (await read("?area=150,150,250,250&limit=10000")).objects;
  const under = near.filter(({ at }) => Math.hypot(at[0] - 200, at[1] - 200) <= 30).length;
  const client = await Client.join(server, "w");
  await client.ask({ type: "step", op: { op: "erase", at: [[200, 200]], outer: 30 } });
  assert.equal((await client.ask({ type: "step", op: TREE })).first, 6e7);
  const [group] = (await read("/groups")).groups;
  assert.deepEqual([group.objects, group.moved], [15000 - under, [1, -2]]);
  assert.deepEqual(group.recipe, forest(1).recipe);
  assert.equal((await server.call("GET", "worlds/w/scenery/5")).status, 404);
  const { entries } = await server.ok("GET", "worlds/w/history");
  assert.deepEqual(entries[0].area, [48, 60, 52, 64]);
  assert.ok(JSON.stringify(entries).length < 5000);

  const { hash } = await server.ok("GET", "worlds/w");
  assert.equal(await watch.ended, 0, watch.stderr);
  assert.deepEqual(JSON.parse(watch.stdout.trim().split("\n").at(-1)), { revision: 6, hash });
  await server.kill();
  server = await Server.start(worlds);
  const late = await knoll(["watch", server.url("w"), "--until", "6"], {
    env: { KNOLL_TOKEN: TOKEN },
  });
  assert.equal(JSON.parse(late.stdout).hash, hash);

  await server.ok("POST", "worlds/w/locks", { from: [50, 58], to: [52, 60] });
  assert.equal((await server.call("POST", "worlds/w/ops/1/undo")).body.error.code, "locked");
  await server.ok("POST", "worlds/w/ops/5/undo");
  assert.equal((await server.ok("GET", "worlds/w")).objects, 15002);
  await server.stop();
  await knoll(["verify", path]);
  assert.ok((statSync(path).size - sizeBefore) / 15000 < 200);
});

test("an entry that is malformed or refused leaves nothing", async () => {
  const worlds = folder();
  await worldWith([TREE], join(worlds, "w.knoll"));
  const server = await Server.start(worlds);
  const pit = { op: "raise", at: [[9, 9]], outer: 9, amount: -30000 };
  for (const [query, body, status, words] of [
    ["", { ops: [TREE, pit] }, 409, /operation 2: raise would/],
    ["", { ops: [TREE, { op: "fell" }] }, 400, /operation 2: unknown operation/],
    ["", { ops: [] }, 400, /1 to 10000 operations/],
    ["", Buffer.alloc(0), 400, /malformed JSON/],
    ["?label=<b>", { ops: [TREE] }, 400, /'label'/],
  ]) {
    const reply = await server.call("POST", `worlds/w/entries${encodeURI(query)}`, body);
    assert.equal(reply.status, status);
    assert.match(reply.body.error.message, words);
  }
  const { revision, objects } = await server.ok("GET", "worlds/w");
  assert.deepEqual([revision, objects], [1, 1]);
  await server.stop();
});

test("a mesh is served for any sound recipe, and may be cached if that has a version", async () => {
  const worlds = folder();
  await worldWith([TREE], join(worlds, "w.knoll"));
  const server = await Server.start(worlds);
  const get = (query) => server.call("GET", `worlds/w/mesh?${new URLSearchParams(query)}`);
  const post = (body) => server.call("POST", "worlds/w/meshes", body);
  const rock = { model: "rock", seed: 2 };
  const lasting = await get({ recipe: JSON.stringify({ ...rock, version: 1 }) });
  const newest = await get({ recipe: JSON.stringify(rock) });
  assert.match(lasting.headers["cache-control"], /immutable/);
  assert.doesNotMatch(newest.headers["cache-control"], /immutable/);
  assert.deepEqual(lasting.body, newest.body);
  const pair = await post({ recipes: [rock, rock] });
  assert.deepEqual(pair.body, Buffer.concat([newest.body, newest.body]));

  for (const [asked, words] of [
    [get({}), /give a 'recipe'/],
    [get({ recipe: "{" }), /malformed JSON/],
    [get({ recipe: '{"model":"dragon","version":1}' }), /dragon/],
    [get({ recipe: JSON.stringify(rock), level: "fine" }), /full, middle or coarse/],
    [post({ recipes: [rock], lod: 1 }), /unknown field 'lod'/],
    [post({ recipes: Array(65).fill(rock) }), /1 to 64/],
    [post({ recipes: [rock, { model: "tree", height: -1 }] }), /'height'/],
  ]) {
    const { status, headers, body } = await asked;
    assert.equal(status, 400);
    assert.match(body.error.message, words);
    assert.doesNotMatch(headers["cache-control"], /immutable/);
  }
  await server.stop();
});
