import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { PNG } from "pngjs";
import { assertNear, easel, FLAT } from "../rigs/easel.ts";
import { until } from "../rigs/knoll.ts";

/** Pixels on the ground, clear of the panels. */
const [A, B] = [
  [450, 280],
  [640, 280],
];
/** A plane that rises 16 m from west to east. */
const TILT = { op: "ramp", from: [0, 32, FLAT - 8], to: [64, 32, FLAT + 8], inner: 99, outer: 99 };
const spotOf = ({ at: [[x, y]] }) => ({ x, y });

describe("the brushes in the browser", () => {
  const rig = easel();
  const ops = async () => (await rig.entries()).map(({ op }) => op);

  it("the left button raises, and the right one lowers", async () => {
    const window = await rig.begin();
    const [a, b] = [await window.groundAt(A), await window.groundAt(B)];
    await window.drag(A, [A[0] + 60, A[1]], { steps: 1 });
    await window.drag(B, [B[0] + 60, B[1]], { steps: 1, button: "right" });
    const heights = await rig.heights();
    assert.ok(heights.at(a) > FLAT + 0.5 && heights.at(b) < FLAT - 0.5);
    const [up, down] = await rig.entries();
    assert.ok(up.dabs > 4 && down.dabs > 4);
    assert.deepEqual(down.settings, { ...up.settings, amount: -up.settings.amount });
    assert.match(await window.page.locator(".hint").innerText(), /Ctrl lowers\s+Shift smooths/);
  });

  it("Ctrl inverts a brush, and Shift smooths at the size that ] gave it", async () => {
    const window = await rig.begin();
    const { keyboard } = window.page;
    const spot = await window.groundAt(A);
    const clickWith = async (key) => {
      await keyboard.down(key);
      await window.page.mouse.click(...A);
      await keyboard.up(key);
      return (await rig.heights()).at(spot);
    };
    const dug = await clickWith("Control");
    await keyboard.press("]");
    assert.ok(dug < FLAT && (await clickWith("Shift")) > dug);
    const [lowering, smoothing] = (await rig.entries()).map(({ settings }) => settings);
    assert.equal(smoothing.op, "smooth");
    assertNear(smoothing.outer, 1.25 * lowering.outer, 0.2);
  });

  it("a pen's pressure scales its dabs", async () => {
    const window = await rig.begin();
    await window.button("Stamp").click();
    await window.page.locator('.panel[aria-busy="false"]').waitFor();
    const devTools = await window.page.context().newCDPSession(window.page);
    for (const [[x, y], force] of [
      [A, 1],
      [B, 0.25],
    ]) {
      for (const type of ["mousePressed", "mouseReleased"]) {
        const pen = { x, y, force, button: "left", pointerType: "pen", clickCount: 1 };
        const buttons = type === "mousePressed" ? 1 : 0;
        await devTools.send("Input.dispatchMouseEvent", { type, buttons, ...pen });
      }
    }
    const heights = await rig.heights();
    assert.deepEqual(
      rig.steps.map(({ at }) => at[0][2]),
      [undefined, 0.25],
    );
    const [full, light] = rig.steps.map((step) => heights.at(spotOf(step)) - FLAT);
    assertNear(light / full, 0.25, 0.04);
  });

  it("a selected sample takes one dab from the button, and another brush's from Enter", async () => {
    const window = await rig.begin();
    await window.button("Select").click();
    await window.type("Amount", "3");
    assert.equal(await window.button("Apply").isDisabled(), true);
    await window.page.mouse.click(...A);
    assert.deepEqual(await ops(), []);
    await window.button("Apply").click();
    await window.button("Lower").click();
    await window.type("Amount", "1");
    await window.page.keyboard.press("Enter");
    const heights = await rig.heights();
    const spot = spotOf(rig.steps[0]);
    assert.ok(Number.isInteger(spot.x) && Number.isInteger(spot.y));
    assert.deepEqual([heights.at(spot), heights.max], [FLAT + 2, FLAT + 2]);
    assert.deepEqual(
      (await rig.entries()).map(({ total_amount }) => total_amount),
      [3, -1],
    );
  });

  it("dragging up and down on a spot sets the amount, live and as one entry", async () => {
    const window = await rig.begin();
    const { mouse } = window.page;
    await window.button("Up/down").click();
    await mouse.move(...A);
    await mouse.down();
    await mouse.move(A[0] + 40, A[1] - 90);
    const peak = await until(async () => (await rig.info()).max - FLAT, "the ground to rise");
    await mouse.move(A[0], A[1] + 30);
    await mouse.up();
    const heights = await rig.heights();
    assertNear(heights.at(spotOf(rig.steps[0])), FLAT - peak / 3, 0.005);
    assertNear(heights.max, FLAT, 0.002);
    assert.deepEqual(await ops(), ["raise"]);

    await window.button("Level").click();
    await window.drag(B, [B[0], B[1] - 40], { steps: 2 });
    assert.ok((await rig.heights()).at(spotOf(rig.steps.at(-1))) > FLAT + 2);
    await window.button("Smooth").click();
    await window.drag(A, [A[0], A[1] - 55], { steps: 1 });
    assert.ok((await rig.heights()).min > heights.min);
    assert.deepEqual(await ops(), ["raise", "level", "smooth"]);
    assert.equal((await rig.entries())[2].dabs, 5);
  });

  it("levels to the start, to the ground under each dab, or to a picked height", async () => {
    const window = await rig.begin(TILT);
    const [a, b] = [await window.groundAt(A), await window.groundAt(B)];
    await window.button("Level").click();
    await window.button("Follow").click();
    await window.drag(A, B, { steps: 1 });
    await window.settled();
    assert.ok(rig.steps.length > 10);
    for (const step of rig.steps.splice(0))
      assertNear(step.height, FLAT - 8 + step.at[0][0] / 4, 0.01);
    await window.page.keyboard.press("Control+z");
    await window.settled();

    await window.button("Pick").click();
    await window.page.mouse.click(...B);
    assertNear(Number(await window.field("Height").inputValue()), b.z, 0.06);
    await window.page.mouse.click(...A);
    assertNear((await rig.heights()).at(a), b.z, 0.06);
    await window.page.keyboard.press("Control+z");
    await window.settled();
    await window.page.mouse.click(...A, { button: "right" });
    assertNear(Number(await window.field("Height").inputValue()), a.z, 0.06);

    await window.button("Start").click();
    await window.drag(B, A, { steps: 1 });
    assertNear((await rig.heights()).at({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }), b.z, 0.06);
  });

  it("terraces, roughens and sharpens, and the right button undoes noise and smooths", async () => {
    const window = await rig.begin(TILT);
    await window.button("Terrace").click();
    await window.type("Inner radius", "9");
    await window.type("Spacing", "4");
    await window.type("Sharpness", "1");
    await window.page.mouse.click(...A);
    const terraced = await rig.heights();
    assert.equal(terraced.at(spotOf(rig.steps[0])) % 4, 0);

    await window.button("Noise").click();
    await window.page.mouse.click(...B);
    assert.ok(
      (await rig.heights()).all.some((height, at) => Math.abs(height - terraced.all[at]) > 0.02),
    );
    await window.page.mouse.click(...B, { button: "right" });
    await window.button("Sharpen").click();
    await window.page.mouse.click(...A);
    await window.page.mouse.click(...A, { button: "right" });
    const entries = await rig.entries();
    assert.deepEqual(await ops(), ["ramp", "terrace", "noise", "noise", "sharpen", "smooth"]);
    assert.equal(entries[3].settings.amount, -entries[2].settings.amount);
  });

  it("stamps a file's image at an angle, and says why a file will not do", async () => {
    const window = await rig.begin();
    await window.button("Stamp").click();
    const northIsWhite = new PNG({ width: 16, height: 16 });
    northIsWhite.data.fill(255).fill(Buffer.from([0, 0, 0, 255]), northIsWhite.data.length / 2);
    const choose = (name, buffer) =>
      window.page
        .locator("input[type=file]")
        .setInputFiles({ name, buffer, mimeType: "image/png" });
    await choose("<half>.png", PNG.sync.write(northIsWhite));
    await window.page.locator('[title="<half>.png"][aria-pressed="true"] img').waitFor();
    window.expectComplaint(/status of 4\d\d/);
    await choose("broken.png", Buffer.from("no picture"));
    assert.match(await window.page.getByRole("alert").locator("p").innerText(), /PNG/i);
    await window.type("Angle", "90");
    await window.type("Amount", "2");

    await window.page.mouse.move(...B);
    await window.settled();
    await window.keepScreenshot("brushes-stamp");
    await window.page.mouse.click(...B);
    const heights = await rig.heights();
    const { x, y } = spotOf(rig.steps[0]);
    assert.deepEqual([heights.at({ x: x + 3, y }), heights.at({ x: x - 3, y })], [FLAT + 2, FLAT]);
  });

  it("paints within its limits, shows each material in its colour, and wipes", async () => {
    const window = await rig.begin();
    const natural = await rig.bare();
    await window.button("Paint").click();
    await window.type("Inner radius", "4");
    await window.button("Snow").click();
    await window.page.mouse.click(...A);
    await window.button("Dirt").click();
    await window.page.mouse.click(...B);
    const painted = await rig.bare();
    await window.keepScreenshot("brushes-paint");
    const [snow, dirt] = [painted.at(...A), painted.at(...B)];
    assert.ok(Math.min(snow.r, snow.g, snow.b) > 210, JSON.stringify(snow));
    assert.ok(dirt.r > dirt.g + 10 && dirt.g > dirt.b + 10, JSON.stringify(dirt));
    assert.deepEqual(painted.at(545, 280), natural.at(545, 280));

    await window.type("Slope from", "20");
    await window.page.mouse.click(545, 340);
    await window.type("Slope from", "0");
    await window.type("Height to", "5");
    await window.page.mouse.click(545, 340);
    await window.type("Height to", "");
    await window.page.mouse.click(...A, { button: "right" });
    const wiped = await rig.bare();
    assert.deepEqual(wiped.at(545, 340), natural.at(545, 340));
    assert.deepEqual([wiped.at(...A), wiped.at(...B)], [natural.at(...A), dirt]);
    assert.deepEqual(await ops(), Array(5).fill("paint"));
  });

  it("drapes an opaque inner ring, a faint outer one and the nearest samples", async () => {
    const window = await rig.begin();
    const bare = await rig.bare();
    await window.button("Lower").click();
    await window.type("Inner radius", "5");
    await window.type("Radius", "10");
    await window.button("Select").click();
    await window.page.mouse.click(540, 300);
    const picture = await rig.bare();
    await window.keepScreenshot("brushes-rings");
    const isOwnColour = ({ r, g, b }) => Math.hypot(r - 0x6f, g - 0xd3, b - 0xff) < 12;
    const width = (places) =>
      Math.max(...places.map(({ x }) => x)) - Math.min(...places.map(({ x }) => x));
    const [inner, outer] = [width(picture.find(isOwnColour)), width(bare.differences(picture))];
    assertNear(inner / outer, 0.5, 0.04);
    const middle = { left: 518, top: 286, right: 562, bottom: 314 };
    const cross = width(picture.find(isOwnColour, middle));
    assertNear(cross / inner, 0.2, 0.06);
  });

  it("one double slider sets both radii from the keyboard, and keeps them in order", async () => {
    const window = await rig.begin();
    const radii = () =>
      Promise.all(
        ["Inner radius", "Radius"].map(async (name) =>
          Number(await window.field(name).inputValue()),
        ),
      );
    const [inner, outer] = await radii();
    await window.field("Inner radius slider").press("PageUp");
    await window.field("Radius slider").press("PageUp");
    const grown = await radii();
    assert.ok(grown[0] > inner && grown[1] > outer);
    await window.field("Inner radius slider").press("End");
    assert.deepEqual(await radii(), [32, 32]);
    await window.page.keyboard.press("[");
    await window.page.mouse.click(...A);
    const [{ settings }] = await rig.entries();
    assert.deepEqual([settings.inner, settings.outer], [26, 26]);
  });
});
