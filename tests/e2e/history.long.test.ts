// unit/history_test.c in full: several games, and longer ones.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { BUILD, start } from "../rigs/knoll.ts";

test("any flips leave what a full replay would", async () => {
  const program = join(BUILD, "checked/tests/unit/history_test");
  const running = start([], { program, env: { SEEDS: "3" } });
  assert.equal(await running.ended, 0, running.stdout + running.stderr);
});
