// The commands that edit and inspect a world, on files and on served worlds alike.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ask, folder, knoll } from "../rigs/knoll.ts";
import { apply, DAB, inBothPlaces, jsonLines } from "../rigs/places.ts";

async function states(world) {
  return (await ask(["history", world])).map((entry) => [entry.active, entry.locked]);
}

inBothPlaces({
  async "new takes its options in either form, and info gives them back"(place) {
    const world = place.unused();
    const words = ["--size=70x40", "--cell", "2,3", "--flat", "-12.5", "--bounds", "-50,60"];
    assert.match((await knoll(["new", ...words, world])).stdout, /^Made .*70 x 40/);
    const { name, hash, revision, step, ...rest } = await ask(["info", world]);
    assert.deepEqual(rest, {
      ...{ width: 70, height: 40, cell_x: 2, cell_y: 3, epsg: null, nodata_cells: 0, objects: 0 },
      ...{
        min: -12.5,
        max: -12.5,
        mean: -12.5,
        water: null,
        bounds: [-50, 60],
        is_on_earth: false,
      },
    });
    assert.deepEqual([revision, step], [0, 2 ** -12]);
    const { stdout } = await knoll(["info", world]);
    for (const fact of [name, hash, "138 x 117 m", "-50 to 60 m"]) assert.ok(stdout.includes(fact));
  },

  async "new replaces a world only with --force, and only with a good one"(place) {
    const world = await place.flat("--flat", 5);
    assert.match((await knoll(["new", world], { status: 1 })).stderr, /exists.*--force/);
    const bad = await knoll(["new", world, "--force", "--size", "1x9"], { status: 1 });
    assert.match(bad.stderr, /'size' must be from 2/);
    assert.equal((await ask(["info", world])).max, 5);
    const made = await ask(["new", world, "--force", "--size", "9x9", "--preset", "hills"]);
    assert.deepEqual(made, await ask(["info", world]));
    assert.ok(made.width === 9 && made.max > made.min);
  },

  async "--force moves the old world to the trash, history and all"(place) {
    const [world, other] = [await place.flat(), await place.flat()];
    const [heights, plan] = [join(folder(), "a.csv"), join(folder(), "study.ini")];
    writeFileSync(heights, "1,2\n3,4\n");
    writeFileSync(plan, "[target]\npreset = hills\nsize = 33x33\n");
    const trash = join(place.folder, ".trash");
    for (const words of [
      ["new", world, "--size", "9x9"],
      ["import", heights, world],
      ["resample", other, world, "--size", "9x9"],
      ["study", plan, world],
    ]) {
      await apply(world, { ...DAB, at: [[0, 0]] });
      const { hash } = await ask(["info", world]);
      assert.match((await knoll([...words, "--force"])).stderr, /is in the trash/, words[0]);
      const name = basename(world, ".knoll");
      const kept = readdirSync(trash).filter((file) => file.startsWith(`${name}.`));
      const old = await ask(["info", join(trash, kept.sort().at(-1))]);
      assert.deepEqual([old.hash, old.revision], [hash, 1], words[0]);
    }
    assert.equal((await knoll(["new", place.unused(), "--size", "9x9", "--force"])).stderr, "");
  },

  async "a script and an inlay bear their --author"(place) {
    const [world, heights] = [await place.flat(), join(folder(), "a.csv")];
    writeFileSync(heights, "1,2\n3,4\n");
    const input = "raise{at = {9, 9}, outer = 5, amount = 1}";
    await knoll(["script", world, "-", "--author", "North"], { input });
    await knoll(["import", heights, "--into", world, "--author", "South"]);
    const authors = (await ask(["history", world])).map(({ author }) => author);
    assert.deepEqual(authors, ["North", "South"]);
  },

  async "apply makes an entry of each line, and history lists them"(place) {
    const world = await place.flat();
    assert.equal((await knoll(["history", world])).stdout, "No edits yet\n");
    const input = jsonLines(DAB, { op: "smooth", at: [[32, 32]], outer: 9 });
    const author = "Höhe 100% \u001b[2J";
    assert.deepEqual(await ask(["apply", world, "-", "--author", author], { input }), [
      { id: 1, revision: 1 },
      { id: 2, revision: 2 },
    ]);
    assert.match((await knoll(["apply", world, "-"], { input })).stdout, /2 operations.*entry 4/);
    const entries = await ask(["history", world]);
    assert.deepEqual(
      entries.map((entry) => `${entry.id} ${entry.op} ${entry.author}`),
      ["1 raise Höhe 100% ?[2J", "2 smooth Höhe 100% ?[2J", "3 raise owner", "4 smooth owner"],
    );
    assert.match(
      (await knoll(["history", world])).stdout,
      /^ +2 +20\d\d.* smooth +1 +active +Höhe/m,
    );
    assert.deepEqual(await ask(["apply", world, "-"], { input: "\n" }), []);
  },

  async "apply reads lines however they were saved"(place) {
    const line = JSON.stringify(DAB);
    const utf16 = Buffer.from(`\ufeff${line}\r\n${line}\r\n`, "utf16le");
    const saved = [
      `\ufeff${line}\r\n\r\n \t${line} `,
      `${line}\r${line}\r`,
      `\ufeff${line}\n\ufeff${line}\n\u001a`,
      utf16,
      utf16.subarray(2),
      Buffer.from(utf16).swap16(),
    ];
    const [world, file] = [await place.flat(), join(folder(), "ops.jsonl")];
    for (const bytes of saved) {
      writeFileSync(file, bytes);
      assert.equal((await ask(["apply", world, file])).length, 2);
    }
    assert.equal((await ask(["info", world])).max, saved.length * 2 * DAB.amount);
  },

  async "apply names a bad line, and applies nothing"(place) {
    const world = await place.flat();
    const good = `${JSON.stringify(DAB)}\r\n\r\n`;
    const refusals = [
      [`${good}{"op": "raise"`, /line 3: malformed JSON/],
      [good + jsonLines({ ...DAB, outer: 1e300 }), /line 3: raise: 'outer' must be/],
      [good + jsonLines({ ...DAB, amuont: 1 }), /line 3: .*'amuont'/],
      [good + jsonLines([DAB]), /line 3: each line must be one JSON object/],
      [Buffer.from(good, "utf16le").subarray(0, -1), /UTF-16 is broken/],
    ];
    for (const [input, complaint] of refusals) {
      const refused = await knoll(["apply", world, "-", "--json"], { input, status: 1 });
      assert.match(refused.stderr, complaint);
      assert.equal(refused.stdout, "");
    }
    const missing = await knoll(["apply", world, join(folder(), "none")], { status: 1 });
    assert.match(missing.stderr, /cannot read .*none/);
    assert.deepEqual(await states(world), []);
  },

  async "apply stops at a refusal, and says how far it got"(place) {
    const world = await place.flat("--bounds", "-10,10");
    const input = `\n${jsonLines(DAB, DAB, DAB, { ...DAB, amount: -1 })}`;
    const partly = await knoll(["apply", world, "-", "--json"], { input, status: 3 });
    assert.equal(JSON.parse(partly.stdout).length, 2);
    assert.match(partly.stderr, /after 2 of 4 operations: line 4: .*bound/);
    const wholly = await knoll(["apply", world, "-"], { input, status: 1 });
    assert.match(wholly.stderr, /line 2: .*bound/);
    assert.equal((await ask(["info", world])).max, 8);
  },

  async "apply and history go past one request's worth"(place) {
    const world = await place.flat("--bounds", "-10,10");
    const outside = Array.from({ length: 4000 }, (_, i) => [-100 - i / 7, -100 - i / 7]);
    const large = Array(10).fill({ ...DAB, at: outside });
    const small = Array(1100).fill({ ...DAB, outer: 1, amount: 2 ** -10 });
    const input = jsonLines(...large, ...small, { ...DAB, amount: 11 });
    const { stdout, stderr } = await knoll(["apply", world, "-", "--json"], { input, status: 3 });
    assert.match(stderr, /line 1111: /);
    const ids = Array.from({ length: 1110 }, (_, i) => i + 1);
    for (const listed of [JSON.parse(stdout), await ask(["history", world])]) {
      assert.deepEqual(
        listed.map((entry) => entry.id),
        ids,
      );
    }
    assert.equal((await ask(["info", world])).max, 1100 / 1024);
  },

  async "undo and redo take any entries, and verify agrees"(place) {
    const world = await place.flat();
    const ids = await apply(world, ...[1, 2, 4].map((amount) => ({ ...DAB, amount })));
    assert.deepEqual(await ask(["undo", world, ids[2], ids[0]]), [
      { id: ids[2], revision: 4, skipped: [] },
      { id: ids[0], revision: 5, skipped: [] },
    ]);
    assert.equal((await ask(["info", world])).max, 2);
    assert.equal((await knoll(["redo", world, ids[0]])).stdout, "Redid entry 1; revision 6\n");
    const about = await ask(["info", world]);
    assert.equal(about.max, 3);
    assert.equal((await ask(["verify", world])).hash, about.hash);
    assert.ok((await knoll(["verify", world])).stdout.includes(about.hash));
  },

  async "undo says which entries it could not undo"(place) {
    const world = await place.flat();
    await apply(world, DAB, DAB);
    await knoll(["lock", world, 1]);
    assert.match((await knoll(["undo", world, 1], { status: 1 })).stderr, /lock/);
    await knoll(["undo", world, 1, 99], { status: 1 });
    await knoll(["undo", world, 2, "x"], { status: 2 });
    assert.deepEqual(await states(world), [
      [true, true],
      [true, false],
    ]);
    const partly = await knoll(["undo", world, 1, 99, 2], { status: 3 });
    assert.match(partly.stdout, /^Undid entry 2;/);
    assert.match(partly.stderr, /entry 1: .*lock.*\n.*entry 99: .*\n.*2 of the 3/);
    await knoll(["unlock", world, 1]);
    await knoll(["undo", world, 1]);
    assert.deepEqual(await states(world), [
      [false, false],
      [false, false],
    ]);
  },

  async "undo says when the replay skipped a step"(place) {
    const world = await place.flat("--bounds", "-10,10");
    const [pit, hill] = await apply(world, { ...DAB, amount: -8 }, { ...DAB, amount: 15 });
    const { stderr } = await knoll(["undo", world, pit]);
    assert.match(stderr, new RegExp(`skipped a step of entry ${hill}\\b`));
    assert.match((await knoll(["history", world])).stdout, /undone.*\n.*skipped/);
  },

  async "route passes its points, and says when there is no way"(place) {
    const world = await place.flat();
    const ends = ["route", world, "--from", "0,0", "--to", "60,0"];
    const route = await ask([...ends, "--via", "0,10", "--via=60,10", "--cost", "distance"]);
    assert.deepEqual([route.cost, route.path.length, route.path[10]], [80, 81, [0, 10, 0]]);
    assert.match((await knoll(ends)).stdout, /Length +60\.0 m.*On foot +0 h 00 min 43 s/s);
    await apply(world, { ...DAB, at: [[60, 0]], inner: 3, outer: 4, amount: 50 });
    assert.match((await knoll([...ends, "--max-grade", 10], { status: 1 })).stderr, /no route/);
    assert.match((await knoll([...ends, "--cost", "fuel"], { status: 1 })).stderr, /'fuel'/);
  },

  async "a world that does not exist is an error, once"(place) {
    const world = place.unused();
    const commands = [
      ["info"],
      ["history"],
      ["verify"],
      ["apply", "-"],
      ["undo", 1, 2],
      ["invite", "--role", "viewer"],
      ["route", "--from", "0,0", "--to", "1,1"],
    ];
    for (const [name, ...words] of commands) {
      const { stdout, stderr } = await knoll([name, world, ...words, "--json"], { status: 1 });
      assert.equal(stdout, "");
      assert.match(stderr, new RegExp(`^knoll ${name}: .*\\bw\\d+.*\\n$`));
    }
    await knoll(["new", world, "--size", "2x2"]);
  },
});
