// Whole jobs, done as newcomers would do them: from the server's link to a file, by clicks alone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { alpsGrid, EPSG, heightAt, inDegrees } from "../rigs/alps.ts";
import { studio, Window } from "../rigs/browser.ts";
import { servedHeights } from "../rigs/client.ts";
import { assertNear } from "../rigs/easel.ts";
import { gdal } from "../rigs/exports.ts";
import { folder, TOKEN } from "../rigs/knoll.ts";

const NEWCOMER = { isNewcomer: true };
const [HILL, HOLLOW, BEACH, WOOD] = [
  [420, 240],
  [620, 260],
  [560, 380],
  [430, 370],
];
/** A size that Godot takes as it is, so that each sample can be compared. */
const [SIDE, CELL] = [128, 4];

async function click(window, ...names) {
  for (const name of names) await window.button(name).click();
}

/** Gives the ground where it began. */
async function stroke(window, [x, y]) {
  const ground = await window.groundAt([x, y]);
  await window.drag([x, y], [x + 25, y], { steps: 1 });
  await window.settled();
  return ground;
}

describe("from start to finish", () => {
  const rig = studio();
  const arrive = () =>
    Window.open(rig.browser, `http://127.0.0.1:${rig.server.port}/#token=${TOKEN}`, NEWCOMER);

  it("two people block out a level and download a Godot bundle", async () => {
    const host = await arrive();
    await click(host, "New world");
    await host.page.getByRole("radio", { name: "Flat" }).check();
    for (const side of ["Width", "Height"]) await host.field(`${side} (samples)`).fill(`${SIDE}`);
    await click(host, "Create");
    await host.settled(0);
    const hint = host.page.getByText("Drag on the ground to raise a hill.");
    await hint.waitFor();
    await host.keepScreenshot("jobs-first-sight");
    await click(host, "Share");
    await host.page.getByRole("radio", { name: "Editor" }).check();
    await click(host, "Make and copy a link");
    const link = await host.field("Address of Editor link").inputValue();
    await click(host, "Close");
    const guest = await Window.open(rig.browser, link, NEWCOMER);
    await guest.settled(0);

    const hill = await stroke(host, HILL);
    await hint.waitFor({ state: "detached" });
    await click(guest, "Lower");
    const hollow = await stroke(guest, HOLLOW);
    await click(host, "Decorate", "Paint", "Snow");
    await stroke(host, HOLLOW);
    await click(guest, "Decorate", "Paint", "Sand");
    const beach = await stroke(guest, BEACH);
    await click(guest, "Scenery", "Many");
    const wood = await stroke(guest, WOOD);
    await host.settled(await guest.revision());
    await host.keepScreenshot("jobs-level");
    const files = unzipSync((await host.download("Godot")).bytes);

    const text = (name) => Buffer.from(files[name]).toString();
    const { min, max, width } = JSON.parse(text("terrain.json"));
    const levels = new Uint16Array(files["heights.r16"].slice().buffer);
    const heights = Array.from(levels, (level) => min + (level / 65535) * (max - min));
    const served = await servedHeights(rig.server, "world");
    assert.deepEqual([width, heights.length], [SIDE, served.length]);
    for (const [at, height] of heights.entries()) assertNear(height, served[at], 0.01);
    const sampleAt = ({ x, y }) => Math.round(y / CELL) * SIDE + Math.round(x / CELL);
    assert.ok(heights[sampleAt(hill)] > 3 && heights[sampleAt(hollow)] < -3);
    // Its channels are grass, rock, sand and snow.
    const weights = PNG.sync.read(Buffer.from(files["splat0.png"])).data;
    assert.ok(weights[4 * sampleAt(beach) + 2] > 128 && weights[4 * sampleAt(hollow) + 3] > 128);
    const trees = text("scenery.csv").trim().split(/\r?\n/).slice(1);
    assert.ok(trees.length > 3);
    for (const [, mesh, east, , south] of trees.map((line) => line.split(","))) {
      assert.ok(files[`scenery/${mesh}.glb`], mesh);
      assert.ok(Math.hypot(east - wood.x, south - wood.y) < 100);
    }
    const { entries } = await rig.server.ok("GET", "worlds/world/history");
    assert.equal(new Set(entries.map(({ author }) => author)).size, 2);
    for (const window of [host, guest]) await window.close();
  });

  it("a planner drops in a GeoTIFF and downloads a GPX", async () => {
    const tiff = join(folder(), "valley.tif");
    gdal("gdal_translate", "-q", "-ot", "Int16", "-a_srs", `EPSG:${EPSG}`, alpsGrid(), tiff);
    const planner = await arrive();
    const { page } = planner;
    await planner.button("Import").waitFor();
    await planner.drop({ "valley.tif": readFileSync(tiff) });
    await click(planner, "Make the world");
    await planner.settled(0);
    await click(planner, "Route");
    const ends = [];
    for (const pixel of [HILL, BEACH]) {
      ends.push(await planner.groundAt(pixel));
      await page.mouse.click(...pixel);
    }
    await page.locator("summary", { hasText: "Files" }).click();
    const started = page.waitForEvent("download");
    await click(planner, "GPX");
    const download = await started;
    await planner.keepScreenshot("jobs-route");

    assert.match(download.suggestedFilename(), /\.gpx$/);
    const read = ["-f", "GeoJSON", "/vsistdout/", await download.path(), "track_points"];
    const { features } = JSON.parse(gdal("ogr2ogr", ...read));
    assert.ok(features.length > 10);
    const degrees = inDegrees(ends.map(({ x, y }) => [x, y]));
    for (const [index, { geometry, properties }] of [features[0], features.at(-1)].entries()) {
      // A thousandth of a degree is about a cell.
      for (const axis of [0, 1]) assertNear(geometry.coordinates[axis], degrees[index][axis], 1e-3);
      assertNear(properties.ele, heightAt(ends[index].x, ends[index].y), 20);
    }
    await planner.close();
  });
});
