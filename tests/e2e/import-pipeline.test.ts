// What follows the readers: resampling, laying a file into a world, uploads and previews.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { heightsOf, readFloats } from "../rigs/exports.ts";
import { ask, folder, knoll, Server, smallWorlds, until } from "../rigs/knoll.ts";
import { apply, DAB, inBothPlaces } from "../rigs/places.ts";
import { assertNear, heightsByGdal, imported, makeRasters, saved } from "../rigs/rasters.ts";

function floats(width, height, heightAt) {
  return Float32Array.from({ length: width * height }, (_, i) =>
    heightAt(i % width, Math.floor(i / width)),
  );
}

/** Unlike any of its mirror images. */
const slope = (x, y) => 10 + x / 4 + y;
const SLOPE = floats(17, 9, slope);
const slopeFile = () => [saved("slope.r32", SLOPE), "--size", "17x9"];

inBothPlaces({
  async "resample keeps the ground and the water, and starts a fresh history"(place) {
    const [world, finer] = [place.unused(), place.unused()];
    await knoll(["import", ...slopeFile(), world, "--cell", "2"]);
    await apply(world, { op: "water", level: 12 });
    const made = await ask(["resample", world, finer, "--size", "33x33"]);
    assert.deepEqual([made.cell_x, made.cell_y, made.water, made.revision], [1, 0.5, 12, 0]);
    const wanted = floats(33, 33, (x, y) => slope(x / 2, y / 4));
    assertNear(await heightsOf(finer), wanted, 0.001);

    const again = ["resample", world, finer, "--size", "9x5"];
    assert.match((await knoll(again, { status: 1 })).stderr, /exists already; --force/);
    assert.equal((await ask([...again, "--force"])).width, 9);
    const onItself = ["resample", world, world, "--size", "9x5", "--force"];
    assert.match((await knoll(onItself, { status: 1 })).stderr, /the world itself/);
    const file = join(folder(), "copy.knoll");
    const copy = await ask(["resample", world, file, "--size", "17x9"]);
    assert.equal(copy.hash, (await ask(["info", world])).hash);
    assert.deepEqual(readdirSync(dirname(file)), ["copy.knoll"]);
  },

  async "a file is laid in as one entry, which an earlier undo replays"(place) {
    const world = await place.flat();
    const start = await ask(["info", world]);
    const [hill] = await apply(world, DAB);
    const blend = ["--at", "28,64", "--feather", "0", "--offset", "-3"];
    const { id } = await ask(["import", ...slopeFile(), "--into", world, "--cell", "2", ...blend]);
    await knoll(["undo", world, hill]);
    const wanted = floats(65, 65, (x, y) =>
      x >= 12 && x <= 44 && y >= 56 ? slope((x - 12) / 2, (y - 56) / 2) - 3 : 0,
    );
    assertNear(await heightsOf(world), wanted, 0.001);
    await knoll(["verify", world]);
    await knoll(["undo", world, id]);
    assert.equal((await ask(["info", world])).hash, start.hash);
  },
});

test("an inlay that cannot be made says why, and changes nothing", async () => {
  const world = join(folder(), "w.knoll");
  const before = await ask(["new", world, "--size", "65x65", "--bounds", "-15,15"]);
  const into = ["import", ...slopeFile(), world];
  for (const [words, status, cause] of [
    [["--into"], 1, /bound/],
    [["--into", "--at", "500,0"], 1, /no ground on this world's cells/],
    [["--feather", "2"], 2, /--feather goes with --into/],
    [["--into", "--force"], 2, /--force would replace it/],
  ]) {
    assert.match((await knoll([...into, ...words], { status })).stderr, cause);
  }
  assert.deepEqual(await ask(["info", world]), before);
  assert.match((await knoll([...into, "--into", "--offset", "-9"])).stderr, /in the middle/);
});

test("a crop of a TIFF has the samples that GDAL finds there", async () => {
  const rasters = makeRasters({
    tiled: { mask: "own", options: "TILED=YES BLOCKXSIZE=32 BLOCKYSIZE=16 COMPRESS=DEFLATE" },
    southFirst: { transform: [500000, 2, 0, 4000000, 0, 3], options: "COMPRESS=LZW" },
  });
  for (const raster of Object.values(rasters)) {
    const { heights } = await imported(raster.path, ["--crop", "50,35,70,20"]);
    const whole = heightsByGdal(raster);
    assertNear(
      heights,
      floats(70, 20, (x, y) => whole[(35 + y) * 150 + 50 + x]),
      0.001,
    );
  }
});

describe("a file with a place on Earth", () => {
  const rasters = makeRasters({
    world: { size: [120, 100], span: [-9, -8], transform: [500000, 10, 0, 5500000, 0, -10] },
    near: { size: [30, 20], span: [50, 90], transform: [500200, 10, 0, 5499700, 0, -10] },
    far: { size: [30, 20], transform: [600000, 10, 0, 5499700, 0, -10] },
    // Its grid is turned by over four degrees against the world's.
    turned: { span: [50, 90], crs: "EPSG:32632", transform: [933100, 4, 0, 5517000, 0, -4] },
    wide: { size: [480, 240], crs: "EPSG:4326", transform: [-180, 0.75, 0, 90, 0, -0.75] },
  });
  const newWorld = async () => (await imported(rasters.world.path)).world;
  const lay = (raster, world, options = {}) =>
    knoll(["import", raster.path, "--into", world, "--feather", "0"], options);

  /** On the world's grid, with NaN where the raster does not reach. */
  function warpedByGdal(raster, method) {
    const path = join(folder(), "warped.r32");
    const grid = "-t_srs EPSG:32633 -te 500000 5499000 501200 5500000 -tr 10 10 -et 0";
    const words = `-q -of ENVI -ot Float32 -dstnodata nan -r ${method} ${grid}`.split(" ");
    execFileSync("gdalwarp", [...words, raster.path, path]);
    return readFloats(path);
  }

  test("goes where its coordinates say, or is refused", async () => {
    const { world, heights } = await imported(rasters.world.path);
    assert.match((await lay(rasters.far, world, { status: 1 })).stderr, /its coordinates.*--at/);
    await lay(rasters.near, world);
    const wanted = warpedByGdal(rasters.near, "near").map((z, i) => z || heights[i]);
    assertNear(await heightsOf(world), wanted, 0.002);
  });

  test("is reprojected from another system, as GDAL does it", async () => {
    const world = await newWorld();
    assert.match((await lay(rasters.turned, world)).stderr, /Reprojected/);
    const [got, wanted] = [await heightsOf(world), warpedByGdal(rasters.turned, "bilinear")];
    const isLaid = (_, i) => got[i] > 0;
    assertNear(got.filter(isLaid), wanted.filter(isLaid), 0.25);
    // GDAL goes on for half a cell beyond the outermost samples.
    const [laid, covered] = [got, wanted].map((all) => all.filter((z) => z > 0).length);
    assert.ok(covered > 1500 && laid > 0.97 * covered, `${laid} of ${covered}`);
  });

  test("may be as wide as the Earth", async () => {
    const world = await newWorld();
    await lay(rasters.wide, world);
    assertNear(await heightsOf(world), warpedByGdal(rasters.wide, "cubic"), 0.01);
  });
});

describe("uploads and previews", () => {
  const BODY = Buffer.from(SLOPE.buffer);
  const OPTIONS = "filename=slope.r32&size=17x9";
  let server: Server;
  before(async () => {
    server = await Server.start(await smallWorlds());
  });
  after(() => server.stop());

  const upload = async (options = {}) =>
    (await server.ok("POST", "worlds/w/uploads", BODY, options)).id;
  const invite = async (role) => ({
    token: (await server.ok("POST", "worlds/w/invites", { role, name: role })).token,
  });

  async function finish(world, route, options = {}) {
    const { id } = await server.ok("POST", `worlds/${world}/${route}`, undefined, options);
    const path = `worlds/${world}/jobs/${id}`;
    return until(async () => {
      const job = await server.ok("GET", path, undefined, options);
      return !["queued", "running"].includes(job.state) && { ...job, path };
    }, "the job");
  }

  test("one upload is previewed with several options, and then imported", async () => {
    const source = `upload=${await upload()}`;
    const unsized = await finish("new", `import/preview?${source}&filename=slope.r32`);
    assert.match(unsized.error.message, /'size' WxH/);
    const job = await finish("new", `import/preview?${source}&${OPTIONS}&crop=4,0,9,3`);
    assert.match(job.notes.join(), /'cell'/);
    const { picture, ...facts } = await server.ok("GET", `${job.path}/result`);
    assert.deepEqual([facts.file_size, facts.width, facts.min, facts.max], [[17, 9], 9, 11, 15]);
    assert.deepEqual([picture.width, picture.height], [320, 80]);
    const corners = [0, 319, 79 * 320, 80 * 320 - 1].map((index) => picture.levels[index]);
    assert.deepEqual(corners, [0, 32768, 32768, 65535]);
    assert.equal((await server.call("GET", "worlds/new")).status, 404);
    await finish("new", `import?${source}&${OPTIONS}`);
    assert.deepEqual(await heightsOf(server.url("new")), SLOPE);
  });

  test("an editor previews an inlay, and applies it once however often it is sent", async () => {
    const editor = await invite("editor");
    const query = `upload=${await upload(editor)}&${OPTIONS}&at=0,30`;
    const { path } = await finish("w", `inlay/preview?${query}`, editor);
    const { placement } = await server.ok("GET", `${path}/result`);
    assert.deepEqual([placement.area, placement.min], [[0, 26, 8, 34], 12]);
    assert.equal((await server.call("POST", `${path}/apply`, {})).status, 400);

    const job = await finish("w", `inlay?${query}`, editor);
    assert.equal((await server.ok("GET", "worlds/w")).revision, 0);
    const once = { ...editor, headers: { "idempotency-key": "k" } };
    for (const _ of [1, 2]) {
      assert.deepEqual(await server.ok("POST", `${job.path}/apply`, {}, once), {
        id: 1,
        revision: 1,
      });
    }
  });

  test("each route needs its role, and an upload serves its sender alone", async () => {
    const [viewer, editor] = [await invite("viewer"), await invite("editor")];
    const statusOf = async (route, body, who) =>
      (await server.call("POST", `worlds/w/${route}`, body, who)).status;
    for (const route of ["uploads", "inlay", "inlay/preview"]) {
      assert.equal(await statusOf(route, BODY, viewer), 403, route);
    }
    assert.equal(await statusOf("resample", { size: [9, 9] }, viewer), 403);
    assert.equal(await statusOf("resample", { size: [9, 9], name: "mine" }, editor), 403);
    assert.equal(await statusOf("import/preview", BODY, editor), 401);
    assert.equal(await statusOf(`inlay?upload=${await upload()}`, undefined, editor), 404);
  });

  test("a token keeps only its latest uploads", async () => {
    const editor = await invite("editor");
    const ids = [];
    while (ids.length < 9) ids.push(await upload(editor));
    const use = (id) =>
      server.call("POST", `worlds/w/inlay/preview?upload=${id}`, undefined, editor);
    assert.deepEqual([(await use(ids[0])).status, (await use(ids[1])).status], [404, 202]);
  });
});
