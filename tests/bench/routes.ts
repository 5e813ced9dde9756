// Routes beside GRASS r.walk, by its own cost and with its eight neighbours. All times are the
// processor's.
import { join } from "node:path";
import { ask, folder, knoll, RELEASE, Server } from "../rigs/knoll.ts";
import { Grass, type Place } from "./peers/grass.ts";
import { makeWorld, release } from "./support/ground.ts";
import { growth, sideOfTenth, verdict } from "./support/row.ts";
import { secondsOf } from "./support/timing.ts";

const SIDES = [2049, 4097];
const CELL = 10;
const LIKE_R_WALK = { cost: "langmuir", neighbours: 8 };
const ROUNDS = 3;
const PEER_ROUNDS = 2;
const SERVED_ROUNDS = 10;
const LEAST_COMMAND_SPEEDUP = 12;
const LEAST_SERVED_SPEEDUP = 100;
const COST_TOLERANCE = 1e-6;

interface Ends {
  from: Place;
  to: Place;
}

/** The mean time of some routes, and the cost of each. */
interface Run {
  seconds: number;
  costs: number[];
}

function row(work: string, ours: Run, tenth: Run, theirs: Run, least: number) {
  const speedup = theirs.seconds / ours.seconds;
  const alike = ours.costs.every(
    (cost, i) => Math.abs(cost / theirs.costs[i] - 1) <= COST_TOLERANCE,
  );
  return {
    work,
    measured: `${(ours.seconds * 1000).toFixed(1)} ms, ${alike ? "at the same" : "at another"} cost`,
    beside: `r.walk: ${(theirs.seconds * 1000).toFixed(0)} ms, ${speedup.toFixed(1)} times as long; at least ${least}`,
    verdict: verdict(alike && speedup >= least),
    growth: growth("time", tenth.seconds, ours.seconds, "samples"),
  };
}

/** Both programs import the same file. */
async function makeGround(side: number) {
  const [source, tiff] = [join(folder(), "source.knoll"), join(folder(), "w.tif")];
  const worlds = folder();
  await makeWorld(source, side, CELL, { op: "generate", octaves: 10, min: 0, max: 1500 });
  await knoll(["export", source, tiff], release);
  await knoll(["import", tiff, join(worlds, "w.knoll")], release);
  return { worlds, tiff, span: (side - 1) * CELL };
}

async function runCommand({ worlds, span }): Promise<Run> {
  const options = Object.entries(LIKE_R_WALK).flatMap(([name, value]) => [`--${name}`, value]);
  const ends = ["--from", "0,0", "--to", `${span},${span}`];
  const words = ["route", join(worlds, "w.knoll"), ...ends, ...options];
  const { cost } = await ask(words, release);
  const times = Array.from({ length: ROUNDS }, () => secondsOf([RELEASE, ...words, "--json"]));
  return { seconds: Math.min(...times), costs: [cost] };
}

/** From the middle, a quarter of the world's side in each of four directions. */
function quarterRoutes(span: number): Ends[] {
  const snap = (share: number) => CELL * Math.round((span / 2 + (share * span) / 4) / CELL);
  return [0, 110, 225, 290].map((degrees) => {
    const angle = (degrees * Math.PI) / 180;
    return { from: [snap(0), snap(0)], to: [snap(Math.cos(angle)), snap(Math.sin(angle))] };
  });
}

/** The server has seen each route once, so its tiles are in memory. */
async function runServed({ worlds, span }): Promise<Run> {
  const routes = quarterRoutes(span);
  const run: Run = { seconds: 0, costs: [] };
  const server = await Server.start(worlds, release);
  try {
    for (const ends of routes) {
      const plan = () => server.ok("POST", "worlds/w/routes", { ...ends, ...LIKE_R_WALK });
      run.costs.push((await plan()).cost);
      const before = server.secondsWorked();
      for (let round = 0; round < SERVED_ROUNDS; round++) await plan();
      run.seconds += (server.secondsWorked() - before) / SERVED_ROUNDS / routes.length;
    }
  } finally {
    await server.stop();
  }
  return run;
}

function runGrass(grass: Grass, routes: Ends[], rounds: number): Run {
  const run: Run = { seconds: 0, costs: [] };
  for (const { from, to } of routes) {
    const walks = Array.from({ length: rounds }, () => grass.walk(from, to));
    run.seconds += Math.min(...walks.map((walk) => walk.seconds)) / routes.length;
    run.costs.push(walks[0].cost);
  }
  return run;
}

async function rowsFor(side: number) {
  const [ground, tenth] = [await makeGround(side), await makeGround(sideOfTenth(side))];
  const grass = new Grass(ground.tiff);
  const corners: Ends = { from: [0, 0], to: [ground.span, ground.span] };
  return [
    row(
      `Route across ${side}x${side}, corner to corner: the command`,
      await runCommand(ground),
      await runCommand(tenth),
      runGrass(grass, [corners], PEER_ROUNDS),
      LEAST_COMMAND_SPEEDUP,
    ),
    row(
      `Route across a quarter of ${side}x${side}: a served request`,
      await runServed(ground),
      await runServed(tenth),
      runGrass(grass, quarterRoutes(ground.span), 1),
      LEAST_SERVED_SPEEDUP,
    ),
  ];
}

export async function routes() {
  const rows = [];
  for (const side of SIDES) rows.push(...(await rowsFor(side)));
  return rows;
}
