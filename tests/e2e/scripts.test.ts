// Lua scripts, through `knoll script` and over HTTP, and the routes for layouts.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { saved } from "../rigs/exports.ts";
import { ask, knoll, RELEASE, ROOT, Server, smallWorlds, until } from "../rigs/knoll.ts";
import { inBothPlaces } from "../rigs/places.ts";
import { newWorld } from "../rigs/served.ts";

const PLANT = 'tree{species = "poplar", at = {20, 20}}\n';

inBothPlaces({
  async "a script is one entry that undoes whole, or else is nothing"(place) {
    const world = await place.flat();
    const { hash } = await ask(["info", world]);
    const source = `${PLANT}raise{at = {9, 9}, outer = 8, amount = 2}\nprint("so", "far")\n`;
    const failed = await knoll(["script", world, saved("scene.lua", `${source}tre{}`)], {
      status: 1,
    });
    assert.match(failed.stderr, /^so far\n.*scene\.lua, line 4: .*did you mean 'tree'\?\n$/);

    assert.deepEqual(await ask(["script", world, saved("scene.lua", source)]), {
      id: 1,
      revision: 2,
    });
    const [entry, ...others] = await ask(["history", world]);
    assert.deepEqual([entry.op, others], ["script", []]);
    const { objects, max } = await ask(["info", world]);
    assert.deepEqual([objects, max], [1, 2]);
    await knoll(["undo", world, 1]);
    assert.equal((await ask(["info", world])).hash, hash);
  },
});

it("reads a script however it was saved, and still names the right line", async () => {
  const world = join(await smallWorlds(), "w.knoll");
  const text = '\n\nprint("café")\n-- a note\nerror("here")\n';
  const windows = text.replaceAll("\n", "\r\n");
  const forms = [
    `\ufeff${windows}`,
    text.replaceAll("\n", "\r"),
    `#!/usr/bin/env lua${text}`,
    Buffer.from(text, "latin1"),
    Buffer.from(`\ufeff${windows}`, "utf16le"),
    Buffer.from(`\ufeff${windows}`, "utf16le").swap16(),
  ];
  for (const form of forms) {
    const { stderr } = await knoll(["script", world, saved("scene.lua", form)], { status: 1 });
    assert.match(stderr, /^café\n.*line 5: here\n$/);
  }
  assert.deepEqual(await ask(["script", world, saved("scene.lua", "")]), { id: null, revision: 0 });
});

it("stops a script that takes too much memory or places too many objects", async () => {
  const world = join(await smallWorlds("2049x2049"), "w.knoll");
  const faults = [
    ["local s = ('x'):rep(1e7) while true do s = s .. s end", /line 2: .*over 256 MB/],
    ["pcall(forest, {spacing = 2, scale = 0.05})", /over 250000 objects in one group/],
  ];
  for (const [source, cause] of faults) {
    const words = ["script", world, saved("scene.lua", PLANT + source), "--seconds", 300];
    assert.match((await knoll(words, { status: 1, program: RELEASE })).stderr, cause);
  }
  assert.deepEqual(await ask(["history", world]), []);
});

describe("on a server", () => {
  let server = null;
  before(async () => {
    server = await Server.start(await smallWorlds());
  });
  after(() => server.stop());

  async function flat(size = 129, cell = 4) {
    return (await newWorld(server, { size: [size, size], cell })).path;
  }

  const jobOnce = (world, id, condition) =>
    until(async () => {
      const job = await server.ok("GET", `${world}/jobs/${id}`);
      return condition(job) && job;
    }, "the script");

  /** Gives the job as it ended. */
  async function attempt(world, source, options = {}) {
    const { id } = await server.ok("POST", `${world}/scripts`, {
      source,
      seconds: 300,
      ...options,
    });
    return jobOnce(world, id, ({ state }) => !["queued", "running"].includes(state));
  }

  /** Applies it too, and gives what it printed. */
  async function run(world, source, options = {}) {
    const job = await attempt(world, source, options);
    assert.equal(job.error, null);
    await server.ok("POST", `${world}/jobs/${job.id}/apply`, {});
    return job.printed;
  }

  const objectsOf = async (world) =>
    (await server.ok("GET", `${world}/scenery?limit=10000`)).objects;

  it("runs every example, and every one in the manual", async () => {
    const { examples } = await server.ok("GET", "scripts", undefined, { token: "" });
    assert.equal(examples.length, 5);
    const manual = ["scripts.md", "layouts.md"].map((page) =>
      readFileSync(join(ROOT, "docs", page)),
    );
    const shown = [...manual.join("").matchAll(/```lua\n(.*?)```/gs)].map((match) => match[1]);
    assert.ok(shown.length > 0);
    for (const source of [...examples.map((example) => example.source), ...shown]) {
      const world = await flat(129, 8);
      assert.doesNotMatch((await run(world, source)).join(), /found no ground/);
      assert.ok((await server.ok("GET", world)).objects >= 5, source);
    }
  });

  it("sees the ground, with its own edits, and gets the extents of what it makes", async () => {
    const source = `
      assert(terrain.size_x == 512 and terrain.cell_y == 4 and terrain.water() == nil)
      local peak = mountain{at = {300, 300}, height = 90, radius = 100}
      assert(peak.x0 == 200 and peak.y1 == 400 and peak.top == 90)
      assert(terrain.height(300, 300) == 90 and terrain.height(-1, 0) == nil)
      ramp{from = {0, 0, -20}, to = {40, 0, 20}, inner = 30, outer = 31}
      assert(terrain.slope(21, 1) == 45 and terrain.height_range() == -20)
      water{level = -5}
      assert(terrain.is_wet(2, 2) and not terrain.is_wet(30, 2) and not terrain.is_free(2, 2))
      paint{at = {100, 100}, inner = 9, outer = 10, material = "sand"}
      assert(terrain.material(100, 100) == "sand" and terrain.material(150, 100) == "natural")
      erode{at = {100, 400}, outer = 90} -- which starts threads

      assert(terrain.is_free(300, 300, 3))
      local pair = model(function(x)
        tree{at = {x, 300}, height = 12}
        rock{at = {x + 150, 300}}
      end)(300)
      assert(pair.objects == 2 and pair.x0 < 300 and pair.x1 > 450 and pair.top == 102)
      assert(not terrain.is_free(300, 300, 3))
      assert(forest{at = {2, 2}, radius = 5} == nil)`;
    assert.match((await run(await flat(), source)).join(), /^line 21: the forest found no ground/);
  });

  it("gives the same world for the same seed, and another for another", async () => {
    const source = `
      local spots, list = {}, {}
      for i = 1, 300 do spots["spot " .. i], spots[{}], list[i] = i, i, {rank = i % 3, x = i} end
      table.sort(list, function(a, b) return a.rank < b.rank end)
      assert(list[1].x == 3 and list[100].x == 300 and list[101].x == 1)
      local y = 0
      for key, i in pairs(spots) do
        y = y + 0.5
        rock{at = {list[i].x + perlin(i / 9, 0), y}, turn = math.random(360), scale = random(1, 2.0)}
      end
      local seen = 0
      for key in next, spots do
        spots[key], seen = nil, seen + 1
        if seen % 100 == 0 then print(key, ("%s"):format(print), coroutine.running()) end
      end
      assert(seen == 600 and next(spots) == nil)`;
    const results = [];
    for (const seed of [5, 5, 6]) {
      const world = await flat();
      const printed = await run(world, source, { seed });
      results.push({ printed, hash: (await server.ok("GET", world)).hash });
    }
    assert.deepEqual(results[1], results[0]);
    assert.notEqual(results[2].hash, results[0].hash);
  });

  it("names the line of a fault, and what was meant", async () => {
    const faults = [
      ["x = = 1", /unexpected symbol/],
      ["tree{at = {1, 1}, hieght = 3}", /tree: unknown field 'hieght'; did you mean 'height'\?/],
      ["tree{at = {1, 1}, species = 'popler'}", /did you mean 'poplar'\?/],
      ["forest{species = {'oak', 'teak'}}", /unknown species 'teak'; choose from oak, /],
      ["field{season = 'fall'}", /unknown season 'fall'; choose from spring, /],
      ["terrain.heigth(1, 1)", /did you mean 'height'\?/],
      ["local width = 3 print(widht + 1)", /did you mean 'width'\?/],
      ["rock{at = {1, 9999}}", /\(1, 9999\) lies outside the world/],
      ["rock{1, 2}", /needs a name for every value/],
      ["rock{at = {0/0, 1}}", /'at' must not be infinite or NaN/],
      ["local t = {} t[1] = t rock{at = t}", /'at' is too large, or holds itself/],
      ["raise{at = {9, 9}, outer = 9, amount = 1e5}", /height bounds/],
      ["random(3, 1)", /a lower number and a higher/],
      ["coroutine.wrap(function() error{} end)()", /is a table/],
      ['tree{species = "oak\\0wood", at = {9, 9}}', /'species' must be a short text/],
      ["io.open('notes.txt')", /scripts have no 'io'/],
      ["assert(os or package or debug or require or load or dofile or string.dump)", /assertion/],
    ];
    const world = await flat();
    for (const [source, cause] of faults) {
      const { error } = await attempt(world, PLANT + source);
      assert.match(error.message, /^line 2: /);
      assert.match(error.message, cause);
    }
    assert.match((await attempt(world, "\x1bLuaT")).error.message, /binary chunk/);
  });

  it("stops a script in time, wherever it is held up", async () => {
    const world = await flat();
    const endless = [
      "while true do pcall(function() while true do end end) end",
      "coroutine.wrap(function() while true do end end)()",
      "string.find(('a'):rep(999), ('a*'):rep(30) .. 'b')",
    ];
    for (const source of endless) {
      const { error } = await attempt(world, source, { seconds: 0.1 });
      assert.match(error.message, /the script was stopped after 0.1 s$/);
    }
  });

  it("shows progress and bounded printing while it runs, and can be cancelled", async () => {
    const world = await flat();
    const source = `${PLANT}for i = 1, 9999 do print("\\27\\255", i) end progress(0.25) while true do end`;
    const { id } = await server.ok("POST", `${world}/scripts`, { source, seconds: 300 });
    const { printed } = await jobOnce(world, id, ({ progress }) => progress === 0.25);
    assert.deepEqual([printed[0], printed.at(-1)], ["?? 1", "(the rest is left out)"]);
    assert.ok(printed.length < 3000);
    assert.equal((await server.ok("DELETE", `${world}/jobs/${id}`)).state, "cancelled");
    assert.ok((await server.call("POST", `${world}/jobs/${id}/apply`, {})).status >= 400);
    assert.equal((await server.ok("GET", world)).revision, 0);
  });

  it("keeps a forest off the roads of earlier entries, until they are undone", async () => {
    const world = await flat(33);
    await run(world, "road{path = {{0, 64}, {128, 64}}, width = 30}");
    const onRoad = async () =>
      (await objectsOf(world)).filter(({ at }) => Math.abs(at[1] - 64) < 15);
    await run(world, "forest{box = {0, 0, 64, 128}}");
    await server.ok("POST", `${world}/layouts`, { model: "forest", box: [64, 0, 128, 128] });
    assert.ok((await objectsOf(world)).length > 40);
    assert.deepEqual(await onRoad(), []);
    await server.ok("POST", `${world}/ops/1/undo`);
    await server.ok("POST", `${world}/layouts`, { model: "forest" });
    assert.ok((await onRoad()).length > 10);
  });

  it("applies a job once, however often it is asked to", async () => {
    const world = await flat(33);
    const { id } = await attempt(world, PLANT);
    const apply = () => server.ok("POST", `${world}/jobs/${id}/apply`, {});
    const [first, second] = await Promise.all([apply(), apply()]);
    assert.deepEqual([second, await apply()], [first, first]);
    assert.equal((await objectsOf(world)).length, 1);
  });

  it("knows what its own `place` covers, and keeps a forest off that", async () => {
    const world = await flat(33);
    const printed = await run(
      world,
      `local barn = place{recipes = {{model = "building", kind = "barn"}}, objects = {{64, 64, 0, 3}}}
       print(barn.objects, barn.x0 < 50, terrain.is_free(64, 64), terrain.is_free(5, 5))
       forest{}`,
    );
    assert.deepEqual(printed, ["1 true false true"]);
    const trees = (await objectsOf(world)).filter(({ group }) => group);
    assert.ok(trees.length > 10);
    assert.ok(trees.every(({ at }) => Math.hypot(at[0] - 64, at[1] - 64) > 10));
  });

  it("keeps a regrown group's season and size when it is laid out again", async () => {
    const world = await flat(33);
    const { first } = await server.ok("POST", `${world}/layouts`, { model: "forest" });
    const regrow = async (fields) => {
      await server.ok("POST", `${world}/ops`, { op: "regrow", groups: first, ...fields });
      const { recipe } = await server.ok("GET", `${world}/scenery/${first[0]}`);
      return [recipe.season, recipe.scale];
    };
    assert.deepEqual(await regrow({ set: { season: "winter" }, taller: 99 }), ["winter", 20]);
    assert.deepEqual(await regrow({ set: { season: null }, taller: 0.06 }), ["summer", 1.2]);
    assert.deepEqual(await regrow({ set: { season: "autumn" } }), ["autumn", 1.2]);
    assert.deepEqual(await regrow({ species: "oak", set: { season: "spring" } }), ["autumn", 1.2]);
    await server.ok("POST", `${world}/scenery/${first[0]}/layout`, { seed: 2 });
    const trees = (await objectsOf(world)).filter(({ recipe }) => recipe.model === "tree");
    assert.deepEqual([...new Set(trees.map(({ recipe }) => recipe.season))], ["autumn"]);
  });

  it("keeps what was done to all of a kind when a village or a field is laid out again", async () => {
    const world = await flat();
    const valuesOf = async (model, field) => {
      const objects = (await objectsOf(world)).filter(({ recipe }) => recipe.model === model);
      return [...new Set(objects.map(({ recipe }) => recipe[field]))];
    };
    const regrow = (fields) => server.ok("POST", `${world}/ops`, { op: "regrow", ...fields });
    const groups = [];
    for (const layout of [
      { model: "village", at: [120, 120], houses: 12, gardens: 1 },
      { model: "field", box: [350, 350, 400, 400] },
    ]) {
      groups.push((await server.ok("POST", `${world}/layouts`, layout)).first.at(-1));
    }
    await regrow({ groups, fuller: 2, set: { roof_colour: "#204080" } });
    await regrow({ groups, model: "crop", set: { colour: "#ff0000", size: 9 } });
    const bush = (await objectsOf(world)).find(({ recipe }) => recipe.model === "bush");
    await regrow({ ids: [bush.id], set: { colour: "#0000ff" } });
    for (const id of groups) {
      await server.ok("POST", `${world}/scenery/${id}/layout`, { season: "autumn" });
    }
    assert.deepEqual(await valuesOf("building", "roof_colour"), ["#204080"]);
    assert.deepEqual(await valuesOf("crop", "colour"), ["#ff0000"]);
    assert.deepEqual(await valuesOf("crop", "size"), [undefined]);
    assert.deepEqual(await valuesOf("bush", "fullness"), [2]);
    assert.deepEqual(await valuesOf("bush", "colour"), [undefined]);
    assert.deepEqual(await valuesOf("bush", "season"), ["autumn"]);
  });

  it("calls it a forest in the history only if it has trees", async () => {
    const world = await flat(17);
    const lay = (fields) => server.ok("POST", `${world}/layouts`, { model: "forest", ...fields });
    await lay({ species: "rock", box: [0, 0, 20, 64] });
    await lay({ species: "pine", box: [20, 0, 64, 64] });
    const { entries } = await server.ok("GET", `${world}/history`);
    assert.deepEqual(
      entries.map(({ op }) => op),
      ["plant", "forest"],
    );
  });

  it("lays a group out again where it now stands, with a species of the script's own", async () => {
    const world = await flat();
    await run(
      world,
      `species{name = "blue", species = "pine", colour = "#0000ff"}
       forest{at = {100, 100}, radius = 60, species = "blue", undergrowth = 0}`,
    );
    const [{ id, objects }] = (await server.ok("GET", `${world}/scenery/groups`)).groups;
    await server.ok("POST", `${world}/ops`, { op: "move", groups: [id], by: [200, 0] });
    await server.ok("POST", `${world}/scenery/${id}/layout`, { radius: 90, season: "autumn" });
    const trees = await objectsOf(world);
    assert.ok(trees.length > 1.5 * objects);
    for (const { group, at, recipe } of trees) {
      assert.deepEqual([group, recipe.colour, recipe.season], [id, "#0000ff", "autumn"]);
      assert.ok(Math.hypot(at[0] - 300, at[1] - 100) <= 90);
    }
    const refusals = [
      [`scenery/${id}/layout`, { min_height: 50 }, 409],
      [`scenery/${id}/layout`, { model: "field" }, 400],
      [`scenery/${trees[0].id}/layout`, {}, 404],
      ["layouts", { model: "forest", at: [1, 1] }, 400],
      ["layouts", { model: "jungle" }, 400],
    ];
    for (const [path, body, status] of refusals) {
      assert.equal((await server.call("POST", `${world}/${path}`, body)).status, status);
    }
    assert.equal((await server.ok("GET", world)).objects, trees.length);
  });
});
