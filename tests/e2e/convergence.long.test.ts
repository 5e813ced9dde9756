// Twenty unruly clients, some of whom stall until the server stops sending them diffs.
import { test } from "node:test";
import { converge } from "../rigs/convergence.ts";
import { summed } from "../rigs/crowd.ts";

test("clients at one revision hold the same bits", async (t) => {
  const runs = [];
  for (let seed = 1; seed <= 3; seed++) {
    runs.push(await converge(seed, 2000, { leavesSomeBehind: true }));
  }
  t.diagnostic(JSON.stringify(summed(runs)));
});
