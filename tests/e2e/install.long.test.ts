// The Debian packages, made from a fresh clone of what has been committed.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertServesAlone, run } from "../rigs/installed.ts";
import { folder, ROOT } from "../rigs/knoll.ts";

describe("the packages", () => {
  const [root, control] = [folder(), folder()];
  const needs = (name) =>
    readFileSync(join(control, name, "control"), "utf8")
      .match(/^Depends: (.*)/m)[1]
      .split(", ")
      .map((dependency) => dependency.split(" ")[0]);

  before(async () => {
    const clone = folder();
    await run(clone, "git", "clone", "--quiet", pathToFileURL(ROOT).href, ".");
    await run(clone, "make", "deb");
    const made = join(clone, "build/deb");
    for (const file of readdirSync(made).filter((name) => name.endsWith(".deb"))) {
      await run(made, "dpkg-deb", "--extract", file, root);
      await run(made, "dpkg-deb", "--control", file, join(control, file.split("_")[0]));
    }
    rmSync(clone, { recursive: true });
  });

  test("serve a demo with no checkout", () =>
    assertServesAlone(join(root, "usr/bin/knoll"), folder()));

  test("hold each program with its man page, the units and the firmware", async () => {
    for (const program of ["knoll", "knoll-vr", "knoll-floor"]) {
      assert.match(await run(root, `usr/bin/${program}`, "--version"), /^knoll\S* \d/);
      assert.ok(existsSync(join(root, `usr/share/man/man1/${program}.1.gz`)), program);
    }
    assert.equal(readdirSync(join(root, "lib/systemd/system")).length, 3);
    assert.ok(existsSync(join(root, "usr/share/knoll/firmware/sensors.hex")));
    assert.ok(existsSync(join(root, "usr/share/doc/knoll/history.md")));
  });

  test("give the server what it loads at run time, and no graphics or audio", () => {
    const all = needs("knoll").join(" ");
    for (const library of [/evlib-uv/, /libproj/, /libgeotiff/]) assert.match(all, library);
    assert.doesNotMatch(all, /libgl|libx11|epoxy|openxr|audio|sndfile|asound/);
  });

  test("make a user, stop the service when removed, and delete no world", () => {
    const script = (name) => readFileSync(join(control, "knoll", name), "utf8");
    assert.match(script("postinst"), /systemd-sysusers/);
    assert.match(script("prerm"), /stop 'knoll.service'/);
    assert.doesNotMatch(script("postrm"), /\brm\b|\/var\/lib\/knoll/);
  });

  test("need no library that the container lacks", () => {
    const words = readFileSync(join(ROOT, "deploy/container/Dockerfile"), "utf8").split(/\s+/);
    const libraries = needs("knoll").filter((name) => /^(lib|zlib)/.test(name) && name !== "libc6");
    assert.deepEqual(
      libraries.filter((name) => !words.includes(name)),
      [],
    );
  });
});
