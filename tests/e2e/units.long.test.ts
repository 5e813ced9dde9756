// The systemd units, as far as they can be checked without running systemd.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { saved } from "../rigs/exports.ts";
import { floorOptions, snowField, visits } from "../rigs/floor.ts";
import { assertWorks, run } from "../rigs/installed.ts";
import { Jack } from "../rigs/jack.ts";
import { BUILD, folder, RELEASE, ROOT, Server, smallWorlds, start, until } from "../rigs/knoll.ts";
import { PATIENCE, Screen, stop } from "../rigs/screen.ts";

const UNITS = join(ROOT, "deploy/systemd");

function setting(unit, name) {
  const text = readFileSync(join(UNITS, unit), "utf8");
  return text.match(new RegExp(`^${name}=(.*)`, "m"))[1].split(" ");
}

async function callsOf(word) {
  if (!word.startsWith("@")) return [word];
  const listing = await run(ROOT, "systemd-analyze", "syscall-filter", word);
  const members = [...listing.matchAll(/^ +(@?[\w-]+)$/gm)].map((match) => callsOf(match[1]));
  return (await Promise.all(members)).flat();
}

/** A stand-in for a program, which keeps a trace of it and of its children. */
function traced(program) {
  const [script, log] = ["traced", "log"].map((name) => join(folder(), name));
  const words = `strace --daemonize --follow-forks --output='${log}' '${program}' "$@"`;
  writeFileSync(script, `#!/bin/sh\nexec ${words}\n`, { mode: 0o755 });
  return { program: script, read: () => readFileSync(log, "utf8") };
}

async function assertAllowed(unit, trace) {
  const used = (pattern) => [...new Set([...trace.matchAll(pattern)].map((match) => match[1]))];
  const calls = (await Promise.all(setting(unit, "SystemCallFilter").map(callsOf))).flat();
  const families = setting(unit, "RestrictAddressFamilies");
  const refused = [
    ...used(/^\d+ +(\w+)\(/gm).filter((call) => !calls.includes(call)),
    ...used(/ socket\((\w+)/g).filter((family) => !families.includes(family)),
  ];
  assert.deepEqual(refused, []);
  assert.match(trace, /execve\("\/proc\/self\/exe"/);
  assert.match(trace, /memfd_create/);
}

test("systemd finds no fault in them, and little exposure", async () => {
  const copies = folder();
  const units = readdirSync(UNITS).filter((name) => name.endsWith(".service"));
  for (const unit of units) {
    const text = readFileSync(join(UNITS, unit), "utf8");
    writeFileSync(join(copies, unit), text.replace(/^ExecStart=\S+/m, "ExecStart=/bin/true"));
  }
  const verify = "systemd-analyze verify --man=no ./*.service 2>&1";
  assert.equal(await run(copies, "sh", "-c", verify), "");
  for (const unit of ["./knoll.service", "./knoll-floor.service"]) {
    await run(copies, "systemd-analyze", "security", "--offline=true", "--threshold=25", unit);
  }
});

test("the server's unit allows all that it and its jobs do", async () => {
  const { program, read } = traced(RELEASE);
  const server = await Server.start(await smallWorlds(), { program });
  await assertWorks(server);
  await server.stop();
  await assertAllowed("knoll.service", read());
  assert.match(read(), / seccomp\(SECCOMP_SET_MODE_FILTER/);
  assert.doesNotMatch(read(), /PROT_WRITE\|PROT_EXEC|mprotect\(.*PROT_EXEC/);
});

test("the floor's unit allows its serial port, sound and picture", async (t) => {
  const server = await Server.start(await smallWorlds());
  const screen = await Screen.start(160, 120);
  const jack = await Jack.start({ channels: 36, period: 4096 });
  const port = join(folder(), "board");
  const rig = join(BUILD, "release/tests/rigs/floor/board");
  const board = spawn(rig, [join(BUILD, "firmware/sensors.elf"), "1", port]);
  t.after(() => Promise.all([board.stdin.end(), jack.stop(), screen.stop(), server.stop()]));
  await once(board.stdout, "data");

  const { program, read } = traced(join(BUILD, "knoll-floor"));
  const config = saved("floor.ini", `[sensors]\ndevices = ${port}\n[output]\ndevice = system\n`);
  const words = [await snowField(server, "hall"), "--config", config];
  const floor = start(words, { ...floorOptions({ ...jack.env, ...screen.env }), program });
  await until(() => floor.stderr.includes("board 1 is on"), "the board", PATIENCE);
  await jack.ports(36);
  const isLit = ({ r }) => r > 150;
  await screen.shows("snow", (picture) => picture.find(isLit).length > 999, "kiosk");
  board.stdin.write("newtons 8 700\n");
  await until(async () => (await visits(server, "hall")).length, "the footfall", PATIENCE);
  assert.equal(await stop(floor), 0);
  await assertAllowed("knoll-floor.service", read());
});
