// `make install` and `make uninstall`, for the server. install.long.test.ts has the packages.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { before, describe, test } from "node:test";
import { assertServesAlone, run } from "../rigs/installed.ts";
import { BUILD, folder, knoll, RELEASE, ROOT, smallWorlds } from "../rigs/knoll.ts";

describe("an installed server", () => {
  const stage = join(folder(), "a stage");
  const prefix = join(stage, "opt/knoll");
  const read = (path) => readFileSync(join(prefix, path), "utf8");
  const build = relative(ROOT, BUILD);
  // Other suites are running the program, so it must not be linked again.
  const settings = [`--old-file=${build}/knoll`, `BUILD=${build}`, "PREFIX=/opt/knoll"];
  const make = (goal) => run(ROOT, "make", goal, ...settings, `DESTDIR=${stage}`);
  before(() => make("install-server"));

  test("serves the editor and runs jobs with no checkout", async () => {
    await assertServesAlone(join(prefix, "bin/knoll"), await smallWorlds());
  });

  test("has a man page for every command, with every option", async () => {
    const help = async (...words) =>
      (await knoll([...words, "--help"], { program: RELEASE })).stdout;
    const commands = [...(await help()).matchAll(/^ {2}([a-z-]+) /gm)].map((match) => match[1]);
    assert.ok(commands.length > 20);
    for (const command of commands) {
      assert.ok(read("share/man/man1/knoll.1").includes(`knoll-${command}(1)`));
      const page = read(`share/man/man1/knoll-${command}.1`).replaceAll("\\-", "-");
      for (const [flag] of (await help(command)).matchAll(/--[a-z-]+/g)) {
        assert.ok(page.includes(flag), `${command} ${flag}`);
      }
    }
  });

  test("has a unit that names its program, and the licence of all that it bundles", () => {
    assert.match(read("lib/systemd/system/knoll.service"), /^ExecStart=\/opt\/knoll\/bin\/knoll /m);
    const { dependencies } = JSON.parse(
      readFileSync(join(ROOT, "client-web/package.json"), "utf8"),
    );
    const notices = read("share/doc/knoll/notices.txt");
    for (const [name, version] of Object.entries(dependencies)) {
      const licence = readFileSync(join(ROOT, "client-web/node_modules", name, "LICENSE"), "utf8");
      assert.ok(notices.includes(`${name} ${version}`) && notices.includes(licence.trim()), name);
    }
  });

  test("leaves no file behind when it is uninstalled", async () => {
    assert.ok(existsSync(join(prefix, "share/knoll/study.ini")));
    await make("uninstall");
    const left = readdirSync(stage, { recursive: true }).filter((path) =>
      /knoll.*knoll/.test(path),
    );
    assert.deepEqual(left, []);
    assert.equal(await run(stage, "find", ".", "-type", "f"), "");
  });
});
