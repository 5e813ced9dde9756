// `import` and `export`, and the care that commands take of the files around them.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask, folder, knoll, openFilesOf, start, until } from "../rigs/knoll.ts";
import { inBothPlaces, Place } from "../rigs/places.ts";

const hasFileOpenIn = (pid, place) => openFilesOf(pid).some((path) => path.startsWith(place));

/** Heights that every world's step holds exactly, and more of them than a socket buffers. */
function rawFile(name, width = 700, height = 500) {
  const heights = Float32Array.from({ length: width * height }, (_, i) => ((i * 7919) % 4001) / 8);
  const path = join(folder(), name);
  fs.writeFileSync(path, heights);
  return path;
}

inBothPlaces({
  async "a file comes in and goes out unchanged"(place) {
    const [source, world] = [rawFile("Höhe & 100% #1.r32"), place.unused()];
    const made = await ask(["import", source, world, "--size", "700x500", "--cell=2,3"]);
    assert.deepEqual([made.width, made.height, made.cell_x, made.cell_y], [700, 500, 2, 3]);
    const copy = join(folder(), "copy.R32");
    assert.deepEqual(await ask(["export", world, copy]), { format: "r32", bytes: 1400000 });
    assert.ok(fs.readFileSync(copy).equals(fs.readFileSync(source)));
  },

  async "import notes what it assumed, and replaces a world only with --force"(place) {
    const [source, world] = [rawFile("big.r32", 2000, 2000), await place.flat()];
    assert.match((await knoll(["import", source, world], { status: 1 })).stderr, /exists.*--force/);
    const { stdout, stderr } = await knoll(["import", rawFile("a.r32", 9, 9), world, "--force"]);
    assert.match(stdout, /^Made .*9 x 9/);
    assert.match(stderr, /^Note: /);
  },

  async "a bad file makes no world, and harms none"(place) {
    const [source, fresh, old] = [rawFile("cut.r32", 9, 9), place.unused(), await place.flat()];
    const before = await ask(["info", old]);
    for (const words of [[fresh], [old, "--force"]]) {
      const refused = await knoll(["import", source, ...words, "--size", "10x10"], { status: 1 });
      assert.match(refused.stderr, /bytes/);
    }
    assert.match((await knoll(["import", folder(), fresh], { status: 1 })).stderr, /ordinary file/);
    assert.match((await knoll(["import", `${source}x`, fresh], { status: 1 })).stderr, /No such/);
    fs.writeFileSync(source, "");
    assert.match((await knoll(["import", source, fresh], { status: 1 })).stderr, /empty/);
    await knoll(["info", fresh], { status: 1 });
    assert.deepEqual(await ask(["info", old]), before);
  },

  async "export writes the format that the extension names"(place) {
    const [world, out] = [await place.flat("--preset", "hills"), folder()];
    await knoll(["export", world, join(out, "a.png"), "--range", "-100,100"]);
    await knoll(["export", world, join(out, "b.Glb"), "--max-error", "0.1"]);
    assert.equal(fs.readFileSync(join(out, "a.png")).toString("latin1", 1, 4), "PNG");
    assert.equal(fs.readFileSync(join(out, "b.Glb")).toString("latin1", 0, 4), "glTF");
    const unknown = await knoll(["export", world, join(out, "c.doc")], { status: 2 });
    assert.match(unknown.stderr, /must end in one of .*\.png/);
    assert.deepEqual(fs.readdirSync(out), ["a.png", "b.Glb"]);
  },

  async "export replaces a file only with a whole one, through a link and in its mode"(place) {
    const [world, out] = [await place.flat(), folder()];
    const [file, link] = [join(out, "kept.r32"), join(out, "link.r32")];
    fs.writeFileSync(file, "old", { mode: 0o600 });
    fs.symlinkSync(file, link);
    assert.match(
      (await knoll(["export", world, link, "--range=1,2"], { status: 1 })).stderr,
      /range/,
    );
    await knoll(["export", place.unused(), link], { status: 1 });
    await knoll(["export", world, join(out, "none", "a.r32")], { status: 1 });
    assert.equal(fs.readFileSync(file, "utf8"), "old");
    await knoll(["export", world, link]);
    assert.deepEqual(
      [fs.statSync(file).size, fs.statSync(file).mode & 0o777],
      [65 * 65 * 4, 0o600],
    );
    assert.deepEqual(fs.readdirSync(out), ["kept.r32", "link.r32"]);
  },

  async "Ctrl+C or kill -9 during an export leaves nothing behind"(place) {
    const [world, out] = [place.unused(), folder()];
    await knoll(["import", rawFile("rough.r32", 2000, 2000), world]);
    for (const signal of ["SIGINT", "SIGKILL"]) {
      const running = start(["export", world, join(out, "a.glb"), "--max-error", 0]);
      await until(() => hasFileOpenIn(running.child.pid, out), "the export to begin");
      running.child.kill(signal);
      assert.equal(await running.ended, signal);
      if (signal === "SIGINT") assert.match(running.stderr, /cancelled/);
      assert.deepEqual(fs.readdirSync(out), []);
    }
  },

  async "kill -9 during a resample leaves nothing behind"(place) {
    const [world, out] = [await place.flat(), folder()];
    const running = start(["resample", world, join(out, "a.knoll"), "--size", "8193x8193"]);
    await until(() => hasFileOpenIn(running.child.pid, out), "the resample to begin");
    running.child.kill("SIGKILL");
    assert.equal(await running.ended, "SIGKILL");
    assert.deepEqual(fs.readdirSync(out), []);
  },
});

test("making a world clears away the drafts that a crash left long ago", async () => {
  const here = folder();
  for (const name of ["old", "fresh"]) fs.writeFileSync(join(here, `.knoll-draft-${name}`), "");
  fs.utimesSync(join(here, ".knoll-draft-old"), 1e9, 1e9);
  await knoll(["new", join(here, "a.knoll"), "--size", "9x9"]);
  assert.deepEqual(fs.readdirSync(here), [".knoll-draft-fresh", "a.knoll"]);
});

test("a world is never written over by its export, nor a file by its import", async () => {
  const world = await new Place().flat();
  const link = join(folder(), "link.png");
  fs.symlinkSync(world, link);
  assert.match((await knoll(["export", world, link], { status: 1 })).stderr, /world itself/);
  await knoll(["verify", world]);
  const source = rawFile("a.r32", 9, 9);
  await knoll(["import", source, source, "--force"], { status: 1 });
  assert.equal(fs.statSync(source).size, 9 * 9 * 4);
});

test("a missing or foreign world file is an error that touches nothing", async () => {
  const here = folder();
  fs.writeFileSync(join(here, "notes.knoll"), "my notes");
  fs.writeFileSync(join(here, "empty.knoll"), "");
  for (const name of ["notes.knoll", "empty.knoll", "none.knoll", "none/w.knoll"]) {
    for (const [command, ...words] of [["info"], ["undo", 1], ["export", join(here, "a.png")]]) {
      await knoll([command, join(here, name), ...words], { status: 1 });
    }
  }
  await knoll(["new", join(here, "notes.knoll")], { status: 1 });
  for (const command of ["info", "new"]) {
    const { stderr } = await knoll([command, join(here, "none/w.knoll")], { status: 1 });
    assert.match(stderr, /none\/w\.knoll: .*no such/i);
  }
  assert.deepEqual(fs.readdirSync(here), ["empty.knoll", "notes.knoll"]);
  assert.equal(fs.readFileSync(join(here, "notes.knoll"), "utf8"), "my notes");
  assert.equal(fs.statSync(join(here, "empty.knoll")).size, 0);
});
