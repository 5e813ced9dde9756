// The whole product, from an elevation file to a crash, as two people see it in Chromium.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { validateBytes } from "gltf-validator";
import { PNG } from "pngjs";
import { launch, SKY, Window } from "../rigs/browser.ts";
import { folder, knoll, Server } from "../rigs/knoll.ts";

const SIDE = 1201;
const NAME = "North <b>&amp;";
/** Pixels. The route runs up the screen, and the drag crosses it. */
const [START, GOAL] = [
  [520, 400],
  [520, 150],
];
const [WEST, EAST] = [
  [480, 270],
  [560, 270],
];
const CROSSING = { left: 400, top: 150, right: 640, bottom: 330 };

const isRed = ({ r, g, b }) => r > 200 && g < 70 && b < 70;

/** An SRTM tile of gentle hills: big-endian 16-bit metres. */
function writeTile(path) {
  const bytes = Buffer.alloc(2 * SIDE * SIDE);
  for (let index = 0; index < SIDE * SIDE; index++) {
    const [x, y] = [index % SIDE, Math.floor(index / SIDE)];
    const hills = 60 * Math.sin(x / 70) * Math.cos(y / 55) + 12 * Math.sin(x / 13 + y / 17);
    bytes.writeInt16BE(Math.round(400 + hills), 2 * index);
  }
  writeFileSync(path, bytes);
}

async function arrive(browser, link) {
  const window = await Window.open(browser, link);
  if (!link.includes("/w/")) await window.page.getByRole("link", { name: /^hills/ }).click();
  await window.settled(0);
  assert.doesNotMatch(window.page.url(), /token/);
  return window;
}

/** How far the red line strays to the side of the straight one, in pixels. */
function detour(picture) {
  const line = picture.find(isRed);
  assert.ok(line.length > 500, `only ${line.length} pixels are red`);
  return Math.max(...line.map(({ x }) => Math.abs(x - START[0])));
}

async function routeShown(window) {
  await window.page.locator('[aria-label="Route"][aria-busy="false"] dl').waitFor();
  await window.settled();
  return window.picture();
}

test("two people raise a mountain, walk round it, download it, and lose nothing", async (t) => {
  const worlds = folder();
  const tile = join(folder(), "N44W072.hgt");
  writeTile(tile);
  await knoll(["import", tile, join(worlds, "hills.knoll")]);
  let server = await Server.start(worlds);
  const browser = await launch();
  t.after(() => Promise.all([browser.close(), server.kill()]));
  const [a, b] = [await arrive(browser, server.link), await arrive(browser, server.link)];
  const describe = () => server.ok("GET", "worlds/hills");

  /** With A's button still down, takes the pointer off the ground until B has seen it all. */
  const pause = async () => {
    await a.page.mouse.move(...SKY);
    await a.settled();
    await b.page.getByText(NAME, { exact: true }).waitFor({ state: "hidden" });
    const { revision } = await describe();
    await Promise.all([a.settled(revision), b.settled(revision)]);
  };

  let straight = 0;
  await t.test("a route between two clicks is a red line", async () => {
    assert.deepEqual((await b.picture()).find(isRed), []);
    await b.button("Route").click();
    await b.page.mouse.click(...START);
    await b.page.mouse.click(...GOAL);
    straight = detour(await routeShown(b));
    const figures = await b.page.getByRole("region", { name: "Route" }).innerText();
    assert.match(figures, /Length\s+[\d.]+ km\s+Ascent\s+[\d.]+ k?m.*Time there\s+\d+ h \d+ min/s);
    await b.keepScreenshot("story-1-route");
  });

  await t.test("B sees the mountain grow during A's drag, under A's name", async () => {
    const plain = await b.picture();
    await a.type("Your name", NAME);
    await a.page.mouse.move(...WEST);
    await a.page.mouse.down();
    await a.page.mouse.move(...EAST, { steps: 2 });
    await pause();
    const [begun, lower] = [await b.picture(), (await describe()).max];
    assert.ok(plain.differences(begun, CROSSING).length > 3000);

    await a.page.mouse.move(...EAST);
    await a.page.mouse.move(...WEST, { steps: 2 });
    const label = b.page.locator(".labels").getByText(NAME, { exact: true });
    const { x, width } = await label.boundingBox();
    assert.ok(x + width / 2 > WEST[0] - 40 && x + width / 2 < EAST[0] + 40);
    await b.keepScreenshot("story-2-growing");
    await pause();
    assert.ok(begun.differences(await b.picture(), CROSSING).length > 1000);
    assert.ok((await describe()).max > lower + 500);

    await a.page.mouse.up();
    const { entries } = await server.ok("GET", "worlds/hills/history");
    const summary = entries.map(({ op, author }) => [op, author]);
    assert.deepEqual(summary, [["raise", NAME]]);
  });

  await t.test("the route bends round the mountain", async () => {
    const bent = detour(await routeShown(b));
    await b.keepScreenshot("story-3-bent");
    assert.ok(straight < 30 && bent > 50, `from ${straight} to ${bent} pixels`);
  });

  await t.test("a PNG and a GLB download, with the mountain in them", async () => {
    const png = await a.download("PNG");
    const { width, height, depth, data } = PNG.sync.read(png.bytes, { skipRescale: true });
    assert.deepEqual([png.name, width, height, depth], ["hills.png", SIDE, SIDE, 16]);
    // The hills that filled the whole range before are now all near the bottom of it.
    const high = data.filter((value, index) => index % 4 === 0 && value > 0x8000).length;
    assert.ok(high > 100 && high < 0.05 * SIDE * SIDE, `${high} samples are high`);

    const glb = await a.download("GLB");
    const { issues, info } = await validateBytes(new Uint8Array(glb.bytes));
    assert.deepEqual([glb.name, issues.numErrors], ["hills.glb", 0]);
    assert.ok(info.totalTriangleCount > 1000);
  });

  await t.test(
    "after kill -9 in mid-stroke, both come back to all that they had seen",
    async () => {
      await a.page.mouse.move(650, 300);
      await a.page.mouse.down();
      await a.page.mouse.move(700, 280);
      await pause();
      const seen = [await a.picture(), await routeShown(b)];
      const before = await describe();
      for (const window of [a, b]) window.expectOutage();
      await server.kill();
      for (const window of [a, b]) await window.page.getByText(/Offline/).waitFor();
      await a.keepScreenshot("story-4-offline");

      server = await Server.start(worlds, { port: server.port });
      for (const window of [a, b]) await window.settled(before.revision);
      assert.deepEqual(await describe(), before);
      assert.deepEqual(seen[0].differences(await a.picture()), []);
      assert.deepEqual(seen[1].differences(await routeShown(b)), []);

      await a.page.mouse.move(700, 280);
      await a.page.mouse.move(700, 240);
      await pause();
      await a.page.mouse.up();
      assert.ok(seen[1].differences(await b.picture()).length > 500);
    },
  );

  await a.close();
  await b.close();
  await server.stop();
});
