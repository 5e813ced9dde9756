// unit/power_cut_test.c in full: many worlds, and a power cut before every write and sync.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { BUILD, start } from "../rigs/knoll.ts";

test("no power cut, at any write or sync, loses what has been seen", async (t) => {
  const program = join(BUILD, "release/tests/unit/power_cut_test");
  const running = start([], { program, env: { TRIALS: "8" } });
  assert.equal(await running.ended, 0, running.stdout + running.stderr);
  for (const line of running.stdout.match(/synchronous=.*/g)) t.diagnostic(line);
});
