import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { studio } from "../rigs/browser.ts";
import { randomFrom } from "../rigs/grounds.ts";
import { until } from "../rigs/knoll.ts";

const OVERLAY = ".history-overlay";
const SURVEYOR = { headers: { "Knoll-Name": "<i>Surveyor</i>" } };
const SPOT = [480, 330];

/** Runs in the page. Counts draw calls, and lets a test stop the widgets' clock or skip ahead. */
function instrument() {
  const probe = { draws: 0, widgetDraws: 0, stoppedAt: null, skipped: 0 };
  const now = performance.now.bind(performance);
  performance.now = () => (probe.stoppedAt ?? now()) + probe.skipped;
  const gl = WebGL2RenderingContext.prototype;
  const { clear, drawElementsInstanced } = gl;
  gl.clear = function (mask) {
    probe.draws++;
    if (this.canvas.closest(".widgets")) probe.widgetDraws = 0;
    clear.call(this, mask);
  };
  gl.drawElementsInstanced = function (...words) {
    if (this.canvas.closest(".widgets")) probe.widgetDraws++;
    drawElementsInstanced.apply(this, words);
  };
  globalThis.probe = probe;
}

const isYellow = ({ r, g, b }) => r > 190 && g > 150 && b < 110 && r > g;
const isCrossRed = ({ r, g, b }) => r > 130 && g < 70 && b < 70;
const isGlowing = ({ r, g, b }) => Math.min(r, g) > 200 && b > 170;

function boundsOf(places) {
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  return { left, right, top, bottom, middle: [(left + right) / 2, (top + bottom) / 2] };
}

// The tests share one window and one world, and each goes on from the last.
describe("widgets", () => {
  const rig = studio();
  const entries = async () => (await rig.server.ok("GET", "worlds/w/history")).entries;
  const edit = (op) => rig.server.ok("POST", "worlds/w/ops", op, SURVEYOR);
  const tooltip = () => window.page.getByRole("tooltip");
  let window = null;
  let place = null;
  /** The bounds of the first edit's widget. */
  let standing = null;

  before(async () => {
    await rig.make("w");
    window = await rig.visit("w", {
      animated: true,
      prepare: (page) => page.addInitScript(instrument),
    });
    const { x, y } = await window.groundAt(SPOT);
    place = [x, y];
    await window.standBack();
  });
  after(() => window.close());

  async function caughtUp() {
    await window.settled();
    await window.settled((await rig.server.ok("GET", "worlds/w")).revision);
    await window.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async function comeToRest() {
    await caughtUp();
    await window.page.evaluate(() => {
      probe.stoppedAt = null;
      probe.skipped += 10_000;
    });
    await window.page.locator(".widgets [data-moving=false]").waitFor({ state: "attached" });
  }

  /** The picture with the widgets, and the pixels that they cover. */
  async function look() {
    const [bare, picture] = [await window.picture(), await window.picture(OVERLAY)];
    const covered = bare.differences(picture);
    const count = (test) => covered.filter(({ x, y }) => test(picture.at(x, y))).length;
    return { bare, picture, covered, count };
  }

  async function hover({ middle } = standing) {
    await window.page.mouse.move(...middle);
    await tooltip().waitFor();
  }

  async function click(button) {
    await window.page.mouse.down({ button });
    await window.page.mouse.up({ button });
  }

  it("stands on someone else's edit, in its tool's colour, and fades", async () => {
    await window.page.evaluate(() => {
      probe.stoppedAt = performance.now();
    });
    await edit({ op: "raise", at: [place], outer: 17, amount: 9 });
    await caughtUp();
    const fresh = await look();
    assert.ok(fresh.count(isYellow) > 200, `${fresh.count(isYellow)} yellow pixels`);
    standing = boundsOf(fresh.covered);
    const { bottom, middle } = standing;
    assert.ok(Math.abs(middle[0] - SPOT[0]) < 4 && bottom < SPOT[1] - 15, "it is not on the hill");

    await window.page.evaluate(() => {
      probe.stoppedAt += 500;
    });
    const hasGrown = async () => fresh.picture.differences(await window.picture(OVERLAY))[0];
    assert.ok((await until(hasGrown, "the head to move")).y < middle[1]);

    await comeToRest();
    const faded = await look();
    assert.equal(faded.count(isYellow), 0);
    assert.ok(faded.covered.length > 200);
  });

  it("returns on hover, says who, what and when, and then draws no more", async () => {
    await hover();
    assert.match(await tooltip().innerText(), /Raise radius 17 m\s+<i>Surveyor<\/i> · \d+:\d\d/);
    await comeToRest();
    const { count } = await look();
    assert.ok(count(isYellow) > 200 && count(isGlowing) < 100);
    await window.keepScreenshot("widgets-hover");
    const [drawn, later] = await window.page.evaluate(async () => {
      const first = probe.draws;
      for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
      return [first, probe.draws];
    });
    assert.ok(drawn > 0 && later === drawn);
  });

  it("takes over the edit's tool and settings on a left click", async () => {
    await window.button("Smooth").click();
    await hover();
    await click("left");
    await until(async () => (await window.field("Radius").inputValue()) === "17", "the radius");
    assert.equal(await window.button("Raise").getAttribute("aria-pressed"), "true");
    assert.equal(await window.field("Amount").inputValue(), "9");
    assert.equal((await entries()).length, 1);
  });

  it("locks and unlocks on a middle click, and a locked edit stays", async () => {
    await hover();
    await click("middle");
    await tooltip().getByText("unlocks").waitFor();
    assert.equal((await entries())[0].locked, true);
    await click("right");
    await window.page.getByText("Passed over 1 edit under a lock.").waitFor();
    await comeToRest();
    assert.ok(boundsOf((await look()).covered).top < standing.top - 12, "there is no padlock");
    await click("middle");
    await until(async () => !(await entries())[0].locked, "the unlock");
  });

  it("undoes on a right click, sinks with the ground, and redoes on another", async () => {
    await hover();
    await click("right");
    await until(async () => !(await entries())[0].active, "the undo");
    await caughtUp();
    await hover({ middle: [SPOT[0], SPOT[1] - 15] });
    await window.page.evaluate(() => new Promise(requestAnimationFrame));
    const undone = await look();
    assert.ok(Math.abs(boundsOf(undone.covered).bottom - SPOT[1]) < 4);
    await window.keepScreenshot("widgets-undone");
    assert.ok(undone.count(isCrossRed) > 30 && undone.count(isYellow) === 0);
    await click("right");
    await until(async () => (await entries())[0].active, "the redo");
    assert.equal((await entries()).length, 1);
  });

  it("glows while its row is selected, and can be switched off", async () => {
    await window.button("History").click();
    await window.page.getByRole("treeitem").click();
    await comeToRest();
    const selected = await look();
    await window.keepScreenshot("widgets-selected");
    assert.ok(selected.count(isGlowing) > 600, `${selected.count(isGlowing)} pixels glow`);
    const { left, right } = boundsOf(selected.covered);
    assert.ok(right - left > 120, "its brush is not outlined");

    await window.page.keyboard.press("Escape");
    await window.field("Widgets").uncheck();
    await comeToRest();
    assert.deepEqual((await look()).covered, []);
    await window.field("Widgets").check();
    await window.button("Close").click();
  });

  it("leaves a drag that begins on it to the tool", async () => {
    const { middle } = standing;
    await hover();
    await window.drag(middle, [middle[0] + 120, middle[1]], { steps: 2 });
    await caughtUp();
    const ops = (await entries()).map(({ op }) => op);
    assert.deepEqual(ops, ["raise", "raise"]);
  });

  it("never takes the next click at a spot, even if it has come under the pointer", async () => {
    const spot = [620, 380];
    await window.page.mouse.click(...spot);
    await caughtUp();
    const [{ path }] = (await entries()).slice(-1);
    // Ground that ends a little below the plain puts the figure squarely on the spot.
    await edit({ op: "level", at: path, inner: 8, outer: 12, height: -4 });
    await comeToRest();
    const { covered } = await look();
    assert.ok(covered.some(({ x, y }) => Math.hypot(x - spot[0], y - spot[1]) < 3));
    const count = (await entries()).length;
    await window.page.mouse.move(spot[0] + 1, spot[1] + 1);
    await comeToRest();
    await click("left");
    await caughtUp();
    assert.equal((await entries()).length, count + 1);
  });

  it("leaves the terrain in sight under a thousand entries, for few draw calls", async () => {
    const random = randomFrom(3);
    const kinds = [{ op: "raise", amount: 0.5 }, { op: "smooth" }, { op: "level", height: 1 }];
    const ops = Array.from({ length: 1000 }, (_, index) => {
      return { ...kinds[index % 3], at: [[128 * random(), 128 * random()]], outer: 4 };
    });
    await rig.server.ok("POST", "worlds/w/batch", { ops });
    await window.button("History").click();
    await window.page.getByRole("treeitem").getByText("radius 4 m").first().waitFor();
    await window.page.getByRole("tree").press("Control+a");
    await comeToRest();
    await window.keepScreenshot("widgets-thousand-selected");
    assert.ok((await window.page.evaluate(() => probe.widgetDraws)) <= 11);

    await window.button("Close").click();
    await comeToRest();
    await window.keepScreenshot("widgets-thousand");
    const { bare, covered } = await look();
    const ground = bare.find(({ g, b }) => g > b).length;
    assert.ok(covered.length > 2000 && covered.length < ground / 10, `${covered.length} covered`);
  });
});
