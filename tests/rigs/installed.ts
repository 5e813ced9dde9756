// For the tests of installing and deploying.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { jobEnd } from "./client.ts";
import { Server, TOKEN } from "./knoll.ts";

/** Debian keeps HAProxy off an ordinary user's PATH. */
export const PATH = `${process.env.PATH}:/usr/sbin`;

/** Runs a program in a folder as from a fresh shell, requires success, and gives its output. */
export async function run(cwd, program, ...words) {
  const { MAKEFLAGS, MAKELEVEL, MFLAGS, BUILD, ...inherited } = process.env;
  const env = { ...inherited, PATH, KNOLL_TOKEN: TOKEN };
  return (await promisify(execFile)(program, words, { cwd, env, maxBuffer: 1 << 26 })).stdout;
}

/** Uses what needs files, libraries loaded late, or child processes: pages, PROJ and scripts. */
export async function assertWorks(server) {
  assert.match(String(await server.ok("GET", "/")), /app\.js/);
  assert.ok((await server.ok("GET", "/app.js")).length > 100_000);
  assert.match(String(await server.ok("GET", "/notices.txt")), /three\.js authors/);

  const finish = async (path, body) => {
    const job = await jobEnd(server, "map", await server.ok("POST", `worlds/map/${path}`, body));
    assert.equal(job.state, "done", JSON.stringify(job.error));
    return job;
  };
  const grid = "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 5000000\ncellsize 30\n1 2\n3 4\n";
  await finish("import?filename=map.asc&epsg=32632", Buffer.from(grid));
  await finish("exports", { format: "tif" });
  assert.deepEqual((await finish("scripts", { source: "print(6 * 7)" })).printed, ["42"]);
  await server.ok("POST", "worlds/map/ops", { op: "raise", at: [[0, 0]], outer: 50, amount: 1 });
}

export async function assertServesAlone(program, worlds) {
  const here = process.cwd();
  process.chdir(worlds);
  const starting = Server.start(".", { program });
  process.chdir(here);
  const server = await starting;
  await assertWorks(server);
  await server.stop();
}
