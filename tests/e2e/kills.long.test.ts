// A hundred kills under load. Each world's whole history is verified after each, so there are ten.
import { test } from "node:test";
import { summed } from "../rigs/crowd.ts";
import { killUnderLoad } from "../rigs/kills.ts";

test("whatever anyone has seen survives a hundred kills", async (t) => {
  const runs = [];
  for (let seed = 1; seed <= 10; seed++) runs.push(await killUnderLoad(seed, 10));
  t.diagnostic(JSON.stringify(summed(runs)));
});
