// What the files beside a raster say of it, as GDAL writes and reads them.
import assert from "node:assert/strict";
import { File } from "node:buffer";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { zipSync } from "fflate";
import { sortOut } from "../../client-web/ui/import/dropped.ts";
import { exported, gdal, readWithGdal, worldFrom } from "../rigs/exports.ts";
import { ask, folder, knoll, Server, smallWorlds } from "../rigs/knoll.ts";
import {
  assertNear,
  assertRefused,
  imported,
  locate,
  makeRasters,
  saved,
} from "../rigs/rasters.ts";

const { survey, mercator, depths } = makeRasters({
  survey: { type: "UInt16", span: [3, 9000], hole: 1, nodata: 1, scale: 0.25, offset: -40 },
  mercator: { crs: "EPSG:3395", transform: [0, 10, 0, 8363149, 0, -10], unread: true },
  depths: { crs: "EPSG:32633+5715", unread: true },
});
const wanted = await imported(survey.path);

/** With the statistics and the histogram that QGIS leaves in an .aux.xml. */
function translated(name, ...words) {
  const path = join(folder(), name);
  gdal("gdal_translate", "-q", ...words, survey.path, path);
  gdal("gdalinfo", "-stats", "-hist", path);
  return path;
}

function assertIsSurvey({ info }) {
  assert.deepEqual([info.hash, info.epsg], [wanted.info.hash, 32633]);
}

test("an .aux.xml gives a file its place, its scale and its voids", async () => {
  const paths = [
    translated("plain.tif", "-co", "PROFILE=BASELINE"),
    translated("ground.png"),
    translated("ground.asc", "-of", "AAIGrid"),
  ];
  const worlds = [];
  for (const path of paths) {
    const got = await imported(path);
    assertIsSurvey(got);
    assert.equal(got.notes, "");
    worlds.push(got.world);
  }
  for (const { corner } of locate(worlds)) assertNear(corner, survey.corner, 1e-8);
  assert.equal((await imported(paths[0], ["--aux", ""])).info.epsg, null);
});

test("an .aux.xml is heeded in a ZIP, by a server and in a drop", async () => {
  const path = translated("ground.png");
  const files = [path, `${path}.aux.xml`].map((each) => [basename(each), readFileSync(each)]);
  assertIsSurvey(await imported(saved("ground.zip", zipSync(Object.fromEntries(files)))));

  const server = await Server.start(await smallWorlds());
  assertIsSurvey({ info: await ask(["import", path, server.url("site")]) });
  await server.stop();

  const { values } = await sortOut(files.map(([name, bytes]) => new File([bytes], name)));
  assert.doesNotMatch(values.aux[0], /Hist|STATISTICS/);
  assertIsSurvey(await imported(saved("alone.png", files[0][1]), ["--aux", values.aux[0]]));
});

test("an .aux.xml comes before a GeoTIFF's own tags, and a damaged one is refused", async () => {
  const path = translated("ground.tif");
  const band = '<PAMRasterBand band="1"><UnitType>ft</UnitType></PAMRasterBand>';
  const other = '<PAMRasterBand band="2"><Scale>9</Scale></PAMRasterBand>';
  const place = "<SRS>EPSG:27700</SRS><GeoTransform>1000, 5, 0, 2000, 0, -5</GeoTransform>";
  writeFileSync(`${path}.aux.xml`, `<PAMDataset>${place}${band}${other}</PAMDataset>`);
  const { info, world } = await imported(path);
  assert.deepEqual(
    [info.epsg, info.cell_x, locate([world])[0].corner],
    [27700, 5, [1002.5, 1997.5]],
  );
  assertNear([info.max], [wanted.info.max * 0.3048], 0.001);

  for (const xml of [`<PAMDataset>${place}`, "<a><GeoTransform>1, 2</GeoTransform></a>"]) {
    writeFileSync(`${path}.aux.xml`, xml);
    await assertRefused(path, /aux.xml file is damaged \(--aux ''/);
  }
});

test("a projection that stretches the ground is told its true cells", async () => {
  const { info, notes } = await imported(mercator.path);
  assert.equal(info.cell_x, 10);
  // At 60 degrees, the scale of Mercator's projection of WGS 84 is 1.99497.
  assertNear(
    notes
      .match(/--cell ([\d.]+),(\d+\.\d+)/)
      .slice(1)
      .map(Number),
    [5.0126, 5.0126],
    0.001,
  );
});

test("depths are noted, and --z-scale turns them over", async () => {
  assert.match((await imported(depths.path)).notes, /depths.*--z-scale -1/);
  const { info, notes } = await imported(depths.path, ["--z-scale", "-1"]);
  assert.deepEqual([info.min, info.max, notes], [-120, -3, ""]);
});

test("an ASC goes out with its .prj, and comes back true", async () => {
  const { path } = await exported(wanted.world, "ground.asc");
  assert.match(readWithGdal(path).coordinateSystem.proj4, /\+proj=utm \+zone=33 /);
  assertIsSurvey(await imported(path));

  const nowhere = await worldFrom(saved("a.csv", "1,2\n3,4\n"));
  const bare = await exported(nowhere, "bare.asc");
  assert.ok(!existsSync(bare.path.replace(/asc$/, "prj")));
  assert.match((await knoll(["export", nowhere, path])).stderr, /ground.prj was there before/);
  const { stderr } = await knoll(["export", nowhere, join(folder(), "a.prj")], { status: 1 });
  assert.match(stderr, /the world has none/);
});

test("a sidecar in a ZIP may be UTF-16, and a damaged one is refused", async () => {
  const ground = Buffer.from("1,2\n3,4\n");
  const place = "25\n0\n0\n-25\n500000\n4000000\n";
  const zipped = (tfw) => Buffer.from(zipSync({ "a.csv": ground, "a.wld": tfw }, { level: 0 }));
  const wide = await imported(saved("a.zip", zipped(Buffer.from(`\ufeff${place}`, "utf16le"))));
  assert.equal(wide.info.cell_x, 25);
  const damaged = zipped(Buffer.from(place));
  damaged.write("7", damaged.indexOf(place));
  await assertRefused(saved("a.zip", damaged), /ZIP archive is damaged: CRC/);
});

test("ESRI's and ENVI's rasters are read by their .hdr, as GDAL writes them", async () => {
  const two = ["-b", "1", "-b", "1"];
  const paths = [
    translated("a.bil", "-of", "EHdr", "-unscale", "-ot", "Float32"),
    translated("a.bil", "-of", "EHdr", ...two),
    translated("a.dat", "-of", "ENVI", "-ot", "Int32", "-co", "INTERLEAVE=BIP", ...two),
    translated("a.raw", "-of", "ENVI", "-ot", "Float64", "-co", "SUFFIX=ADD"),
  ];
  const worlds = [];
  for (const path of paths) {
    // Only ESRI's header has no room for a scale.
    const got = await imported(path, path === paths[1] ? [] : ["--aux", ""]);
    assertIsSurvey(got);
    worlds.push(got.world);
  }
  for (const { corner } of locate(worlds)) assertNear(corner, survey.corner, 1e-8);

  const files = [paths[3], `${paths[3]}.hdr`].map((each) => [basename(each), readFileSync(each)]);
  assertIsSurvey(await imported(saved("a.zip", zipSync(Object.fromEntries(files)))));
  const { values } = await sortOut(files.map(([name, bytes]) => new File([bytes], name)));
  assertIsSurvey(await imported(saved("alone", files[0][1]), ["--hdr", values.hdr[0]]));
});

test("a .flt and a big-endian .dem go by their headers, and a misfit is refused", async () => {
  const flt = saved("a.flt", Buffer.from(new Float32Array([1.5, -9999, 3, 4]).buffer));
  await assertRefused(flt, /needs the \.hdr/);
  const header = "ncols 2 nrows 2 xllcorner 500 yllcorner 900 cellsize 5 NODATA_value -9999";
  const { info, heights } = await imported(flt, ["--hdr", `${header} byteorder LSBFIRST`]);
  assert.deepEqual([info.cell_y, ...heights], [5, 1.5, Number.NaN, 3, 4]);
  await assertRefused(flt, /truncated.*24 bytes/, ["--hdr", header.replace("nrows 2", "nrows 3")]);
  await assertRefused(flt, /has no 'nrows'/, ["--hdr", "ncols 2"]);
  const turned = "ENVI samples=2 lines=2 data type=4 map info={UTM,1,1,0,0,5,5,rotation=30}";
  await assertRefused(flt, /rotated/, ["--hdr", turned]);

  const dem = saved("W020N40.DEM", Buffer.from(new Int16Array([-5, 300, 7, 8]).buffer).swap16());
  writeFileSync(dem.replace(/DEM$/, "HDR"), "BYTEORDER M\r\nNROWS 2\r\nNCOLS 2\r\nNBITS 16\r\n");
  assert.deepEqual([...(await imported(dem)).heights], [-5, 300, 7, 8]);
});

test("a long .hdr is read to its end, or refused", async () => {
  const numbers = Buffer.from(new Int16Array([1, 2, 3, 4]).buffer).swap16();
  const path = saved("a.bil", numbers);
  const start = "ENVI\nsamples = 2\nlines = 2\ndata type = 2\n";
  const end = `byte order = 1\ndata gain values = {2${", 1.00000".repeat(500)}}\n`;
  const header = Buffer.from(`${start}description = {${"Höhe\n".repeat(40000)}}\n${end}`, "latin1");
  writeFileSync(`${path}.hdr`, header);
  const { values } = await sortOut([new File([numbers], "a.bil"), new File([header], "a.hdr")]);
  for (const got of [
    await imported(path),
    await imported(saved("a.zip", zipSync({ "a.bil": numbers, "a.hdr": header }))),
    await imported(saved("b.bil", numbers), ["--hdr", values.hdr[0]]),
  ]) {
    assert.deepEqual([...got.heights], [2, 4, 6, 8]);
  }

  const withComments = (count) => Buffer.from(start + "; a comment\n".repeat(count) + end);
  writeFileSync(`${path}.hdr`, withComments(400));
  await assertRefused(path, /\.hdr file is too long.*ZIP/);
  const huge = zipSync({ "a.bil": numbers, "a.hdr": withComments(100000) });
  await assertRefused(saved("a.zip", huge), /\.hdr file is over 1 MB/);
});

test("a TIFF with a senseless resolution unit is read, with overviews as without", async () => {
  const path = translated("a.tif", "-mo", "TIFFTAG_RESOLUTIONUNIT=2");
  gdal("gdaladdo", "-q", path, "2");
  const bytes = readFileSync(path);
  const inches = Buffer.from("28010300010000000200", "hex");
  assert.ok(bytes.includes(inches));
  for (let at = bytes.indexOf(inches); at >= 0; at = bytes.indexOf(inches)) bytes[at + 8] = 0;
  assertIsSurvey(await imported(saved("b.tif", bytes)));
});
