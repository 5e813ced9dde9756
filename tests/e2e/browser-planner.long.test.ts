// The route planner in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { gpxOf, importAlps, inDegrees } from "../rigs/alps.ts";
import { studio } from "../rigs/browser.ts";
import { until } from "../rigs/knoll.ts";

const [START, MIDDLE, END] = [
  [420, 260],
  [550, 260],
  [680, 260],
];

const isRed = ({ r, g, b }) => r > 200 && g < 60 && b < 60;
const isBlue = ({ r, g, b }) => r < 60 && g < 120 && b > 220;
const panelOf = (window) => window.page.getByRole("region", { name: "Route" });
const unfold = (window, title) => panelOf(window).locator("summary", { hasText: title }).click();

/** The figures on show once they are other than `before`, and nothing is being planned. */
function figures(window, before = "") {
  const list = window.page.locator('.panel[aria-busy="false"] dl');
  return until(async () => {
    const text = (await list.allTextContents()).join();
    return text !== before && text;
  }, "a new route");
}

async function plan(window) {
  await window.button("Route").click();
  for (const pixel of [START, END]) await window.page.mouse.click(...pixel);
  return figures(window);
}

async function look(window, test) {
  await window.settled();
  return (await window.picture()).find(test);
}

describe("the route planner", () => {
  const rig = studio();

  it("plans, follows an edit in a second window, and gets the first route back on undo", async () => {
    await rig.make("plain");
    const [planner, sculptor] = [await rig.visit("plain"), await rig.visit("plain")];
    const first = await plan(planner);
    assert.match(first, /^Length[\d.]+ mAscent0 mDescent0 mSteepest0.0%Time there(.+)Time back\1$/);
    await unfold(planner, "Saved routes");
    await planner.type("Route name", "<b>Over</b>");
    await sculptor.page.locator(".labels", { hasText: "<b>Over</b>" }).waitFor();
    assert.ok((await look(sculptor, isBlue)).length > 300);
    await planner.standBack();
    const line = await look(planner, isRed);
    assert.ok(line.length > 800 && line.every(({ y }) => Math.abs(y - START[1]) < 30));

    await sculptor.page.mouse.click(...MIDDLE);
    await sculptor.standBack();
    const second = await figures(planner, first);
    await planner.keepScreenshot("planner-edited");
    await sculptor.page.keyboard.press("Control+z");
    assert.equal(await figures(planner, second), first);
    await sculptor.close();
    await until(async () => (await planner.page.locator(".labels > span").count()) === 0, "quiet");
    assert.deepEqual(await look(planner, isRed), line);
    await planner.close();
  });

  it("plans as pins are dragged, round zones, and with overlays and files", async () => {
    await importAlps(join(rig.worlds, "alps.knoll"));
    const window = await rig.visit("alps");
    const { page } = window;
    const first = await plan(window);

    await window.button("End pin").hover();
    await page.mouse.down();
    await page.mouse.move(END[0], END[1] + 40);
    const dragged = await figures(window, first);
    await page.mouse.up();

    const chart = page.getByRole("slider", { name: "Place along the route" });
    const pin = await window.button("End pin").boundingBox();
    await chart.press("ArrowRight");
    await window.settled();
    assert.deepEqual(await window.button("End pin").boundingBox(), pin, "the camera moved");
    await chart.hover();
    assert.match(await page.locator("figcaption").innerText(), /^At .* km · height .* · grade/);
    const marker = await page.locator(".pins .marker").boundingBox();
    const onLine = [marker.x + marker.width / 2, marker.y + marker.height / 2];
    const line = await look(window, isRed);
    assert.ok(line.some(({ x, y }) => Math.hypot(x - onLine[0], y - onLine[1]) < 4));
    await window.keepScreenshot("planner-profile");
    await window.drag(onLine, [onLine[0], onLine[1] + 70], { steps: 1 });
    const byVia = await figures(window, dragged);
    await window.button("Via 1 pin").press("Delete");
    assert.equal(await figures(window, byVia), dragged);

    await unfold(window, "No-go zones");
    await window.button("Draw a zone").click();
    for (const [right, down] of [
      [-25, -30],
      [25, -30],
      [25, 30],
      [-25, 30],
    ]) {
      await page.mouse.click(onLine[0] + right, onLine[1] + down);
    }
    await window.keepScreenshot("planner-drawing");
    await page.keyboard.press("Enter");
    const round = await figures(window, dragged);
    await window.settled();
    const bare = await window.picture();
    for (const [overlay, legend] of [
      ["Reach", /1 h2 h4 h/],
      ["Slope", /5%10%20%/],
    ]) {
      await window.button(overlay).click();
      await page.locator('.legend[aria-busy="false"]', { hasText: legend }).waitFor();
      await window.settled();
      assert.ok(bare.differences(await window.picture()).length > 20_000, overlay);
      await window.keepScreenshot(`planner-${overlay}`);
    }
    await window.type("Zone 1", "1");
    assert.equal(await figures(window, round), dragged);

    const [start, end] = inDegrees([
      [3000, 4000],
      [9000, 4000],
    ]);
    await unfold(window, "Points");
    await window.type("Start", `${start[1]}, ${start[0]}`);
    const typed = await figures(window, dragged);
    await unfold(window, "Files");
    const started = page.waitForEvent("download");
    await window.button("CSV").click();
    assert.match(readFileSync(await (await started).path(), "utf8"), /time\r\n3000,4000,/);
    const exported = page.waitForEvent("download");
    await window.button("Reach as GeoJSON").click();
    const { features } = JSON.parse(readFileSync(await (await exported).path(), "utf8"));
    assert.deepEqual(
      features.map(({ properties }) => properties.hours),
      [4, 2, 1],
    );
    await window.keepScreenshot("planner-points");

    const buffer = Buffer.from(gpxOf([start, end], "Sunday"));
    await page
      .getByLabel("Measure a GPX track")
      .setInputFiles({ name: "a.gpx", mimeType: "text/xml", buffer });
    assert.match(await figures(window, typed), /^Length6\.\d+ km/);
    assert.equal(await panelOf(window).getByRole("heading", { level: 3 }).innerText(), "Sunday");
    await window.button("Zoom to the route").click();
    const track = await look(window, isRed);
    assert.ok(track.some(({ x, y }) => Math.hypot(x - 480, y - 300) < 30));
    await window.close();
  });

  it("shows that a slow route is on its way, and cancels it without losing the pins", async () => {
    await rig.make("slow");
    const window = await rig.visit("slow");
    const first = await plan(window);
    await window.page.route("**/routes", () => {}, { times: 1 });
    await window.page.mouse.click(MIDDLE[0], 380);
    await window.page.getByRole("progressbar", { name: "Planning" }).waitFor();
    const hungUp = window.page.waitForEvent("requestfailed");
    await window.button("Cancel").click();
    await hungUp;
    await panelOf(window).getByText("Cancelled. Move a pin").waitFor();
    await window.button("Reverse").click();
    await figures(window, first);
    assert.equal(await window.page.locator(".pin").count(), 3);
    await window.close();
  });

  it("keeps Build on while someone else's edits have the road surveyed again", async () => {
    await rig.make("works");
    const window = await rig.visit("works");
    await plan(window);
    await window.button("Build this route").click();
    await window.page.locator("button:enabled", { hasText: /^Build$/ }).waitFor();
    await window.page.route("**/roads", () => {});
    const askedAgain = window.page.waitForRequest("**/roads");
    await rig.server.ok("POST", "worlds/works/ops", {
      op: "raise",
      at: [[9, 9]],
      outer: 9,
      amount: 1,
    });
    await askedAgain;
    await window.button("Build").click();
    await window.settled(2);
    await window.close();
  });
});
