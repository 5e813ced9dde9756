// A world file of every format that there has been must keep opening, whole.
import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { record, SAMPLES } from "../formats/record.ts";
import { ask, folder, ROOT, Server } from "../rigs/knoll.ts";

const FORMATS = join(ROOT, "tests/formats");
const formats = readdirSync(FORMATS).filter((name) => /^\d+$/.test(name));
assert.ok(formats.includes("1"));

for (const format of formats) {
  test(`the worlds of format ${format} open with their hash, history and undo`, async () => {
    const worlds = folder();
    const kept = (file) => join(FORMATS, format, file);
    for (const name of SAMPLES) copyFileSync(kept(`${name}.knoll`), join(worlds, `${name}.knoll`));
    const server = await Server.start(worlds);
    const { worlds: listed } = await server.ok("GET", "worlds");
    for (const name of SAMPLES) {
      const expected = JSON.parse(readFileSync(kept(`${name}.json`), "utf8"));
      const path = join(worlds, `${name}.knoll`);
      assert.equal(listed.find((world) => world.name === name).revision, expected.world.revision);
      assert.equal((await ask(["verify", path])).hash, expected.world.hash);
      assert.ok(
        readFileSync(path).equals(readFileSync(kept(`${name}.knoll`))),
        "reading changed it",
      );
      assert.deepEqual(await record(server, name), expected);
    }
    await server.stop();
  });
}
