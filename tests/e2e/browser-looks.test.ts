// The View panel and the sun, judged by the pixels of one round hill on a plain.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { studio } from "../rigs/browser.ts";
import { folder, knoll } from "../rigs/knoll.ts";

const SIDE = 129;
/** A cone in the middle of the world, in metres. */
const HILL = { centre: 64, radius: 20, height: 20 };
/** A row of pixels that crosses the hill, and is clear of the panels. */
const ROW = Array.from({ length: 36 }, (_, step) => [300 + 10 * step, 215]);
/** From the plain up the front of the hill. */
const COLUMN = Array.from({ length: 14 }, (_, step) => [505, 280 - 10 * step]);

const fromTop = ({ x, y }) => Math.hypot(x - HILL.centre, y - HILL.centre);
const brightness = ({ r, g, b }) => r + g + b;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

describe("the looks of the ground", () => {
  // This comes first, so that the window closes before its browser.
  after(() => window?.close());
  const rig = studio();
  let window = null;
  /** For each pixel that was surveyed, the ground that is there. */
  let places = [];

  async function survey(pixels = ROW) {
    await window.settled();
    places = [];
    for (const pixel of pixels) places.push({ pixel, ...(await window.groundAt(pixel)) });
  }

  /** The colours where the ground passes `test`. */
  function coloursWhere(picture, test) {
    const colours = places.filter(test).map(({ pixel }) => picture.at(...pixel));
    assert.ok(colours.length > 1, `no such ground was surveyed: ${test}`);
    return colours;
  }

  async function picture() {
    await window.standBack();
    await window.settled();
    return window.picture();
  }

  async function inPanel(work) {
    await window.button("View").click();
    await work();
    await window.button("View").click();
  }

  const legend = () => window.page.getByRole("region", { name: "Legend" }).innerText();

  before(async () => {
    const file = join(folder(), "hill.r32");
    const heights = new Float32Array(SIDE * SIDE).map((_, at) => {
      const away = fromTop({ x: at % SIDE, y: Math.floor(at / SIDE) });
      return HILL.height * Math.max(1 - away / HILL.radius, 0);
    });
    writeFileSync(file, new Uint8Array(heights.buffer));
    await knoll(["import", file, join(rig.worlds, "hill.knoll"), "--size", `${SIDE}x${SIDE}`]);
    window = await rig.visit("hill");
    await window.button("Look").click();
    await survey();
  });

  it("casts a hill's shadow away from the sun, until it is levelled", async () => {
    const isBeside = (place) => fromTop(place) > 22 && fromTop(place) < 32;
    const lightFrom = async (bearing) => {
      await window.button("Move the sun").click();
      await window.page.getByRole("slider", { name: "Height" }).fill("15");
      await window.page.getByRole("slider", { name: "Direction" }).fill(String(bearing));
      await window.button("Move the sun").click();
      const shown = await picture();
      const sides = [(x) => x < HILL.centre, (x) => x > HILL.centre];
      const [west, east] = sides.map((isOnSide) =>
        mean(coloursWhere(shown, (place) => isBeside(place) && isOnSide(place.x)).map(brightness)),
      );
      return east / west;
    };
    const [first, last] = [places[0], places.at(-1)];
    const alongRow = Math.round((Math.atan2(last.x - first.x, first.y - last.y) * 180) / Math.PI);
    assert.ok((await lightFrom(alongRow)) > 1.2);
    assert.ok((await lightFrom(alongRow + 180)) < 0.83);

    const level = { op: "level", at: [[64, 64]], inner: 40, outer: 41, height: 0 };
    const { id, revision } = await rig.server.ok("POST", "worlds/hill/ops", level);
    await window.settled(revision);
    assert.ok(Math.abs((await lightFrom(alongRow + 180)) - 1) < 0.12);
    const undone = await rig.server.ok("POST", "worlds/hill/history/undo", { ids: [id] });
    await window.settled(undone.revision);
  });

  it("changes colour where a band is set to end, and picks right with heights stretched", async () => {
    await inPanel(async () => {
      for (const name of ["Bands", "Hard"]) await window.button(name).click();
      for (const band of [6, 5, 4, 3, 2]) await window.button(`Remove band ${band}`).click();
      await window.field("Band 1 colour").fill("#0000ff");
      await window.field("Band 2 colour").fill("#ff0000");
      // Key by key, since "2" is a shortcut too.
      await window.field("Band 1 ends at, in percent of the heights").selectText();
      await window.page.keyboard.type("27,5\n");
    });
    assert.match(await legend(), /5\.5 m\s+20\.0 m/);
    for (const factor of ["1", "3"]) {
      await inPanel(() => window.field("Vertical exaggeration").selectOption(factor));
      await survey(COLUMN);
      const shown = await picture();
      assert.ok(coloursWhere(shown, ({ z }) => z < 4.8).every(({ r, b }) => b > r + 50));
      assert.ok(coloursWhere(shown, ({ z }) => z > 6.2).every(({ r, b }) => r > b + 50));
    }
    await window.keepScreenshot("looks-bands");
  });

  it("draws contours on the hill alone, as often as the legend says", async () => {
    await inPanel(async () => {
      await window.field("Vertical exaggeration").selectOption("1");
      await window.button("Map").click();
    });
    await survey();
    const shown = await picture();
    const interval = Number((await legend()).match(/Contours every ([\d.]+) m/)[1]);
    const isInk = (x) => {
      const [left, own, right] = [x - 2, x, x + 2].map((at) => shown.at(at, ROW[0][1]).g);
      return own < Math.min(left, right) - 6;
    };
    const onRow = ROW.flatMap(([x]) => Array.from({ length: 10 }, (_, step) => x + step));
    const lines = onRow.filter((x) => isInk(x) && !isInk(x - 1)).length;
    const crossed = 2 * Math.floor(Math.max(...places.map(({ z }) => z)) / interval);
    assert.ok(crossed >= 4 && Math.abs(lines - crossed) <= 2, `${lines} lines, not ${crossed}`);
    const labels = await window.page.locator(".contour-labels text").allTextContents();
    assert.ok(
      labels.length > 0 && labels.every((text) => text > 0 && text % interval === 0),
      labels,
    );
  });

  it("colours what is steep, and says how it is measured", async () => {
    await inPanel(() => window.button("Slope").click());
    const shown = await picture();
    const isGrey = ({ r, b }) => Math.abs(r - b) < 12;
    assert.ok(coloursWhere(shown, (place) => fromTop(place) > 24).every(isGrey));
    assert.ok(!coloursWhere(shown, ({ z }) => z > 3).some(isGrey));
    assert.match(await legend(), /Measured between samples 1 m apart\./);
  });

  it("is on Fast without a GPU, and remembers another choice", async () => {
    await window.button("View").click();
    await window.button("Wire").click();
    const notice = window.page.getByText("This device draws slowly");
    await notice.waitFor();
    await window.button("Full").click();
    await notice.waitFor({ state: "detached" });
    await window.button("Natural").click();
    await window.settled();
    await window.page.reload();
    await window.button("View").click();
    assert.equal(await window.button("Full").getAttribute("aria-pressed"), "true");
  });
});
