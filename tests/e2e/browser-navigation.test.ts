import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { parseViewpoint } from "../../client-web/net/viewpoint.ts";
import { studio, Window } from "../rigs/browser.ts";
import { folder, knoll, TOKEN, until } from "../rigs/knoll.ts";
import { assertNear } from "../rigs/near.ts";

const MIDDLE = [480, 300];
/** Metres that the ground rises for each metre east. */
const GRADE = 0.25;

/** Waits until the view in the address is one that `fits`. */
function viewOf({ page }, fits) {
  const read = () => {
    const fields = new URLSearchParams(new URL(page.url()).hash.slice(1));
    const viewpoint = parseViewpoint(fields.get("view") ?? "");
    return viewpoint && fits(viewpoint) && viewpoint;
  };
  return until(read, `the address to have ${fits}`);
}

describe("getting around", () => {
  const rig = studio();

  /** A slope 1,280 m square, on a UTM grid whose north is true north. */
  async function makeSlope(name) {
    const row = Array.from({ length: 129 }, (_, column) => 10 * column * GRADE).join(" ");
    const head = "ncols 129\nnrows 129\nxllcenter 500000\nyllcenter 0\ncellsize 10\n";
    const file = join(folder(), "slope.asc");
    writeFileSync(file, head + `${row}\n`.repeat(129));
    await knoll(["import", file, join(rig.worlds, `${name}.knoll`), "--epsg", "32631"]);
  }

  it("reads out, measures, goes by the map, walks, and keeps the view in its link", async () => {
    await makeSlope("slope");
    const link = `${rig.server.url("slope")}#token=${TOKEN}&view=top,640,640,160,1500,0,90`;
    const window = await Window.open(rig.browser, link);
    const { page } = window;
    await window.settled();
    const middle = await window.groundAt(MIDDLE);
    assert.deepEqual(middle, { x: 640, y: 640, z: 160 });
    assert.match(await page.locator(".place").innerText(), /0\.00579N 3\.00575E.*slope 14°/s);

    const bar = page.locator(".scale-bar");
    const [metres, { width }] = [Number.parseFloat(await bar.innerText()), await bar.boundingBox()];
    assertNear(640 - (await window.groundAt([480, 300 - width])).y, metres, 2);

    await window.button("Ruler").click();
    const east = await window.groundAt([680, 300]);
    await page.mouse.click(...MIDDLE);
    await page.mouse.click(680, 300);
    const figure = (name) => page.locator(`dt:text-is("${name}") + dd`).innerText();
    const length = Number.parseFloat(await figure("Over the ground"));
    assertNear(length, (east.x - 640) * Math.hypot(1, GRADE), 2);
    assert.equal(await figure("Grade"), "25.0% · 14.0°");
    assert.equal(await figure("Bearing"), "90° E");

    // Only a trackpad scrolls two ways at once.
    await page.mouse.wheel(30, 30);
    await viewOf(window, ({ x, y }) => x > 680 && y > 680);

    await window.button("Minimap").click();
    await page.locator(".minimap").click({ position: { x: 35, y: 105 } });
    const before = await viewOf(window, ({ x, y }) => Math.hypot(x - 320, y - 960) < 10);
    await window.button("On foot").click();
    await page.keyboard.press("d");
    const walker = await viewOf(window, ({ mode, x }) => mode === "walk" && x > before.x + 0.2);
    assertNear(walker.z, walker.x * GRADE + 1.7, 0.01);
    await page.locator(".stick").click({ position: { x: 46, y: 10 } });
    await viewOf(window, ({ y }) => y < walker.y - 0.2);

    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await window.button("Copy a link to this view").click();
    await page.getByText("Copied a link").waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(copied, /\/w\/slope#view=walk,[\d.,]+&heights=1$/);
    await page.reload();
    await window.settled();
    assert.equal(await window.button("On foot").getAttribute("aria-pressed"), "true");

    await page.goto(`${rig.server.url("slope")}#view=orbit,1e8,-1e8,0,-5,1e8,-400&heights=%`);
    await viewOf(window, ({ mode, x, distance }) => mode === "orbit" && x < 2000 && distance > 0);
    await window.button("Face north").click();
    await viewOf(window, ({ heading }) => heading === 0);
    await window.close();
  });

  it("adds, names, moves and removes markers, whose names are text and do not pile up", async () => {
    await rig.make("marked");
    const list = async () => (await rig.server.ok("GET", "worlds/marked/markers")).markers;
    const window = await rig.visit("marked");
    const { page } = window;
    const tags = page.locator(".marker-tags span");
    await window.button("Markers").click();
    await page.mouse.click(...MIDDLE);
    await page.locator("input:focus").waitFor();
    await page.keyboard.type("<i>Camp</i>\n");
    await tags.getByText("<i>Camp</i>").waitFor();

    const there = await window.groundAt([600, 330]);
    await window.drag(MIDDLE, [600, 330], { steps: 2 });
    await until(async () => Math.abs((await list())[0].x - there.x) < 1, "the marker to move");
    await rig.server.ok("POST", "worlds/marked/markers", { name: "Well", x: there.x, y: there.y });
    await window.button("Well").waitFor();
    assert.deepEqual(await tags.allInnerTexts(), ["<i>Camp</i>"]);

    await window.button("Well").click();
    await viewOf(window, ({ x, y }) => x === there.x && y === there.y);
    assert.deepEqual(await tags.allInnerTexts(), ["Well"]);
    await window.button("Remove").click();
    await tags.getByText("<i>Camp</i>").waitFor();
    assert.equal((await list()).length, 1);
    await window.close();
  });
});
