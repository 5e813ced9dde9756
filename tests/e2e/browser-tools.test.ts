import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { assertNear, easel, FLAT } from "../rigs/easel.ts";

/** Pixels on the ground, clear of the panels. */
const [A, B] = [
  [450, 280],
  [640, 280],
];
const TOWER = { op: "raise", at: [[32, 32]], inner: 6, outer: 7, amount: 12 };
const pointOf = ([x, y, z]) => ({ x, y, z });

describe("ramps, gestures and whole-world tools in the browser", () => {
  const rig = easel();
  const ops = async () => (await rig.entries()).map(({ op }) => op);

  /** `meanwhile` runs at the end of the drag, with the button still down. */
  async function drag({ page }, from, to, meanwhile = async () => {}) {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to);
    await meanwhile();
    await page.mouse.up();
  }

  async function previewed(window) {
    await window.page.locator('.panel[aria-busy="false"]').waitFor();
    return rig.bare();
  }

  it("shows a ramp while it is dragged, lays it at the release, and drops it on Escape", async () => {
    const window = await rig.begin();
    const { keyboard, mouse } = window.page;
    await window.button("Ramp").click();
    await window.type("Radius", "10");
    await window.type("Inner radius", "3");
    await drag(window, A, B, () => keyboard.press("Escape"));
    await drag(window, A, B, async () => {
      await mouse.wheel(0, -300);
      await keyboard.press("ArrowUp");
      await window.page.getByText(/ m at [\d.]+%/).waitFor();
      assert.deepEqual(await ops(), []);
      const isAmber = ({ r, g, b }) => r > 170 && r > g + 15 && b < 90;
      const between = { left: 530, top: 245, right: 560, bottom: 275 };
      assert.ok((await window.picture()).find(isAmber, between).length > 500);
      await window.keepScreenshot("tools-ramp");
    });
    const heights = await rig.heights();
    assert.deepEqual(await ops(), ["ramp"]);
    const [from, to] = [rig.steps[0].from, rig.steps[0].to].map(pointOf);
    assert.deepEqual([from.z, to.z], [FLAT, FLAT + 4]);
    assertNear(heights.at({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }), FLAT + 2, 0.15);
  });

  it("pulls the ground up after a translucent sphere", async () => {
    const window = await rig.begin();
    const bare = await rig.bare();
    await window.button("Pull").click();
    const top = [B[0], B[1] - 90];
    await drag(window, B, top, async () => {
      await window.settled();
      const [seen, behind] = [(await window.picture()).at(...top), bare.at(...top)];
      assert.ok(seen.g > behind.g + 15 && seen.g < 250, JSON.stringify([seen, behind]));
      await window.keepScreenshot("tools-pull");
    });
    const heights = await rig.heights();
    const [from, to] = [rig.steps[0].from, rig.steps[0].to].map(pointOf);
    assert.deepEqual([await ops(), to.x, to.y], [["pull"], from.x, from.y]);
    assert.ok(to.z > FLAT + 5);
    assertNear(heights.max, to.z, 0.3);
  });

  it("pushes, or carries if the sphere ends above the ground, and keeps the volume", async () => {
    const window = await rig.begin();
    const { sum } = await rig.heights();
    const below = ([x, y], pixels) => [x, y + pixels];
    await window.button("Push").click();
    await drag(window, below(A, -60), below(B, -60));
    await drag(window, A, B, () => window.page.mouse.wheel(0, -100));
    await window.button("Carry").click();
    await drag(window, below(A, 70), below(B, 70));
    const heights = await rig.heights();
    assert.deepEqual(await ops(), ["push", "carry", "carry"]);
    for (const { from } of rig.steps) assert.ok(heights.at(pointOf(from)) < FLAT - 0.5);
    for (const { to } of rig.steps.slice(1)) assert.ok(heights.at(pointOf(to)) > FLAT + 0.5);
    assert.equal(heights.sum, sum);
  });

  it("takes one finger for the tool, and two for the camera", async () => {
    const window = await rig.begin();
    const devTools = await window.page.context().newCDPSession(window.page);
    const touch = async (...moments) => {
      for (const [index, fingers] of [...moments, []].entries()) {
        const type = index === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
        const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
        await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    };
    const [a, b] = [await window.groundAt(A), await window.groundAt(B)];
    const [newA, newB] = [
      [A[0] - 50, A[1] + 30],
      [B[0] + 50, B[1] + 30],
    ];
    await touch([A, B], [newA, newB]);
    const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
    assert.ok(apart(await window.groundAt(newA), a) < 3, "the ground slipped from the left finger");
    assert.ok(apart(await window.groundAt(newB), b) < 3, "the ground slipped from the right one");
    assert.deepEqual(await ops(), []);

    await touch([newA]);
    await touch([newB], [B]);
    const heights = await rig.heights();
    assert.ok(heights.at(a) > FLAT && heights.at(b) > FLAT);
    assert.deepEqual(await ops(), ["raise", "raise"]);
  });

  it("folds a tool's panel away, and undoes while a list has the focus", async () => {
    const window = await rig.begin();
    await window.button("Settings").click();
    await window.field("Amount").waitFor({ state: "hidden" });
    await window.page.mouse.click(300, 220);
    assert.ok((await rig.heights()).max > FLAT);
    await window.button("Settings").click();
    await window.field("Amount").waitFor();
    await window.button("View").click();
    await window.field("Vertical exaggeration").press("Control+z");
    assert.equal((await rig.heights()).max, FLAT);
    await window.button("View").click();
  });

  for (const name of ["Settle", "Erode"]) {
    it(`${name} works as a brush, and on the whole world`, async () => {
      const window = await rig.begin({ op: "generate", min: 0, max: 25 }, TOWER);
      const before = await rig.heights();
      const changed = async () =>
        (await rig.heights()).all.filter((height, at) => height !== before.all[at]).length;
      await window.button(name).click();
      await window.page.mouse.click(540, 260);
      const byBrush = await changed();
      assert.ok(byBrush > 10 && byBrush < 200, `${byBrush} samples`);
      await window.button("Whole world").click();
      assert.ok((await changed()) > 1000);
      assert.ok((await rig.heights()).steepest < before.steepest);
      const entries = (await rig.entries()).slice(2);
      const op = name.toLowerCase();
      assert.deepEqual(
        entries.map((entry) => [entry.op, entry.dabs]),
        [
          [op, 1],
          [op, 0],
        ],
      );
    });
  }

  it("previews a water level before it is applied, and drains it", async () => {
    const window = await rig.begin(TOWER);
    const isBlue = ({ r, g, b }) => b > r + 30 && b > g;
    await window.button("Water").click();
    await window.type("Water level", "14");
    assert.ok(isBlue((await rig.bare()).at(...B)));
    assert.equal((await rig.info()).water, null);
    await window.page.keyboard.press("Escape");
    assert.ok(!isBlue((await rig.bare()).at(...B)));

    const { z } = await window.groundAt([480, 250]);
    await window.page.mouse.click(480, 250);
    await window.page.keyboard.press("Enter");
    await window.settled(2);
    assertNear((await rig.info()).water, z, 0.06);
    await window.button("Drain").click();
    await window.settled(3);
    assert.equal((await rig.info()).water, null);
  });

  it("sets the height bounds, and shows what they refuse", async () => {
    const window = await rig.begin();
    const alert = window.page.getByRole("alert");
    await window.button("Bounds").click();
    await window.type("Highest", "9");
    await window.button("Apply").click();
    await alert.locator("p").waitFor();
    await window.type("Highest", "14");
    await window.button("Apply").click();
    await window.settled(1);
    assert.equal((await rig.info()).bounds[1], 14);

    await window.button("Raise").click();
    await window.button("Up/down").click();
    await drag(window, B, [B[0], B[1] - 150], async () => {
      await alert.getByText(/14 m/).waitFor();
      await window.page.mouse.move(B[0], B[1] - 15);
    });
    const { max } = await rig.heights();
    assert.ok(max > FLAT + 1 && max < FLAT + 3, `${max} m`);
  });

  it("previews presets and sliders without editing, then dismisses or commits", async () => {
    const window = await rig.begin();
    const flat = await rig.bare();
    await window.button("Generate").click();
    await window.button("Mountains").click();
    const mountains = await previewed(window);
    assert.ok(flat.differences(mountains).length > 30_000);
    for (const key of ["PageUp", "PageUp", "End"]) await window.field("Island slider").press(key);
    const island = await previewed(window);
    assert.ok(mountains.differences(island).length > 30_000);
    await window.keepScreenshot("tools-generate");
    await window.button("Cancel").click();
    assert.deepEqual(flat.differences(await rig.bare()), []);
    assert.deepEqual(await ops(), []);

    await window.button("Generate").click();
    await window.button("Replace the terrain").click();
    await window.page.locator('[aria-pressed="true"]', { hasText: "Raise" }).waitFor();
    await window.settled(1);
    assert.deepEqual(island.differences(await rig.bare()), []);
    assert.deepEqual([await ops(), rig.steps[0].island], [["generate"], 1]);
    await window.page.keyboard.press("Control+z");
    assert.equal((await rig.heights()).max, FLAT);
  });
});
