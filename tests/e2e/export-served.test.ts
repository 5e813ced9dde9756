// Exports and thumbnails over HTTP.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { jobEnd } from "../rigs/client.ts";
import { exported } from "../rigs/exports.ts";
import { Server, smallWorlds } from "../rigs/knoll.ts";

const server = await Server.start(await smallWorlds());
after(() => server.stop());

async function resultOf(world, job) {
  await jobEnd(server, world, job);
  return server.call("GET", `worlds/${world}/jobs/${job.id}/result`);
}

test("an export shows the revision at which it was asked for, however long it waits", async () => {
  await server.ok("PUT", "worlds/rising", { size: [200, 100], flat: 0 });
  const lift = { op: "raise", at: [[0, 0]], inner: 500, outer: 500, amount: 1 };
  const jobs = [];
  for (let lifts = 0; lifts < 4; lifts++) {
    jobs.push(await server.ok("POST", "worlds/rising/exports", { format: "r32" }));
    await server.ok("POST", "worlds/rising/ops", lift);
  }
  for (const [lifts, job] of jobs.entries()) {
    const { body } = await resultOf("rising", job);
    assert.deepEqual(body, Buffer.from(new Float32Array(200 * 100).fill(lifts).buffer));
  }
});

test("each kind of file comes with its media type and its extension", async () => {
  for (const [options, type] of [
    [{ format: "tif" }, "image/tiff"],
    [{ format: "stl", print_size: 100 }, "model/stl"],
    [{ format: "zip", for: "godot" }, "application/zip"],
  ]) {
    const { headers } = await resultOf("w", await server.ok("POST", "worlds/w/exports", options));
    assert.equal(headers["content-type"], type);
    assert.match(headers["content-disposition"], new RegExp(`w\\.${options.format}`));
  }
});

test("a small world's thumbnail is its shaded map, and a large one's is every other sample", async () => {
  await server.ok("PUT", "worlds/isle", { size: [120, 70], preset: "island" });
  const { headers, body } = await server.call("GET", "worlds/isle/thumbnail");
  assert.equal(headers["content-type"], "image/png");
  assert.deepEqual(body, (await exported(server.url("isle"), "a.png", ["--map", "shaded"])).bytes);

  await server.ok("PUT", "worlds/wide", { size: [1001, 41], flat: 0 });
  const snow = { op: "paint", at: [[900, 10]], inner: 6, outer: 6, material: "snow" };
  await server.ok("POST", "worlds/wide/ops", snow);
  const { width, height, data } = PNG.sync.read(await server.ok("GET", "worlds/wide/thumbnail"));
  const isWhite = (x, y) => data[4 * (y * width + x) + 2] > 200;
  assert.deepEqual([width, height], [501, 21]);
  assert.deepEqual([isWhite(450, 5), isWhite(450, 15), isWhite(50, 5)], [true, false, false]);
});
