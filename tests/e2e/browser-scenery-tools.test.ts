import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, it } from "node:test";
import { studio } from "../rigs/browser.ts";
import { assertNear } from "../rigs/easel.ts";
import { until } from "../rigs/knoll.ts";

/** Pixels on the ground, clear of the panels. */
const [A, B, C] = [
  [480, 260],
  [640, 380],
  [620, 270],
];
const NAME = "stage";
const BUILDING = { op: "place", recipes: [{ model: "building" }], objects: [[20, 20]] };

describe("the scenery tools in the browser", () => {
  let window = null;
  let welcomes = 0;
  // This comes first, so that the window closes before its browser.
  after(() => window?.close());
  const rig = studio();
  const ask = (method, path, body) => rig.server.ok(method, `worlds/${NAME}${path}`, body);
  const read = async (path) => {
    await window.settled();
    return ask("GET", path);
  };
  const objects = async () => (await read("/scenery?limit=10000")).objects;
  const groups = async () => (await read("/scenery/groups")).groups;
  const ops = async () => (await read("/history")).entries.map(({ op }) => op);
  const status = () => window.page.locator(".panel").getByRole("status");
  const press = (keys) => window.page.keyboard.press(keys);

  async function click(...names) {
    for (const name of names) {
      await window.button(name).click();
      await window.settled();
    }
  }

  function prepare(page) {
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        if (typeof payload === "string" && JSON.parse(payload).type === "welcome") welcomes++;
      }),
    );
    return page.addInitScript(() => {
      localStorage.setItem("knoll.widgets", "off");
      // The seeds that the tools draw, and so the layouts, are the same in every run.
      crypto.getRandomValues = (numbers) => numbers.fill(41);
    });
  }

  /** One window serves every test, on a world that is made anew. */
  async function begin(tool, ...earlierOps) {
    const earlier = welcomes;
    await rig.make(NAME, { size: [65, 65], cell: 3, flat: 10, force: true });
    window ??= await rig.visit(NAME, { prepare });
    await until(() => welcomes > earlier, "the page to join the new world");
    for (const op of earlierOps) await ask("POST", "/ops", op);
    await window.settled(earlierOps.length);
    await click(tool);
  }

  it("places the tree that it previews, which another person sees grow again", async () => {
    await begin("Scenery");
    await click("Poplar");
    await window.page.locator(".library img[src]").last().waitFor();
    const pictures = await window.page.$$eval(".library img", (all) => all.map(({ src }) => src));
    assert.equal(new Set(pictures).size, pictures.length);
    await window.type("Height", "30 to 40");
    await window.settled();
    const bare = await window.picture();
    const ground = await window.groundAt(B);
    const crown = { left: B[0] - 30, right: B[0] + 30, top: B[1] - 90, bottom: B[1] - 30 };
    const isPreviewed = async () => bare.differences(await window.picture(), crown).length > 200;
    await until(isPreviewed, "a preview above the pointer");
    await window.keepScreenshot("scenery-library");
    await window.page.mouse.click(...B);
    const [{ at, recipe }] = await objects();
    assertNear(at[0], ground.x, 1);
    assert.deepEqual([recipe.species, recipe.height], ["poplar", [30, 40]]);

    const other = await rig.visit(NAME, { width: 400, height: 300 });
    const summer = await other.picture();
    await click("Arrange");
    await window.page.mouse.click(B[0], B[1] - 40);
    assert.match(await status().innerText(), /^Poplar, 3\d/);
    await click("Taller", "Fuller", "Autumn");
    assert.equal(await window.field("Height").inputValue(), "37.5–50");
    await window.keepScreenshot("scenery-inspector");
    const [grown] = await objects();
    assert.deepEqual([grown.recipe.season, grown.recipe.fullness], ["autumn", 1.5]);
    await other.settled(4);
    assert.ok(summer.differences(await other.picture()).length > 100);
    await other.close();
  });

  it("edits the selection's parameters, with one entry for a slider's drag", async () => {
    await begin("Arrange", BUILDING);
    await press("Enter");
    const { x, y, width } = await window.field("Width slider").boundingBox();
    await window.drag([x + 8, y + 8], [x + width / 2, y + 8]);
    await window.field("Roof colour").fill("#204080");
    await click("Re-roll", "Turn right", "Larger");
    const [{ recipe, turn, scale }] = await objects();
    assert.equal(recipe.width, Number(await window.field("Width").inputValue()));
    assert.deepEqual([recipe.roof_colour, turn, scale], ["#204080", 15, 1.25]);
    assert.ok(recipe.seed > 1);
    assert.deepEqual(await ops(), ["place", "regrow", "regrow", "regrow", "move", "move"]);
    await click("The usual roof colour");
    assert.equal((await objects())[0].recipe.roof_colour, undefined);
    await press("Control+z");
    await window.settled();
    assert.equal(await window.field("Roof colour").inputValue(), "#204080");
    await press("Shift+ArrowRight");
    const [{ at }] = await objects();
    assertNear(Math.hypot(at[0] - 20, at[1] - 20), 10, 0.01);
  });

  it("selects a group, then one of it, then one more, and deletes just those", async () => {
    const barn = { recipes: [{ model: "building", kind: "barn" }], op: "plant" };
    await begin("Arrange");
    const places = [await window.groundAt(A), await window.groundAt(B), await window.groundAt(C)];
    const row = places.map(({ x, y }) => [x, y]);
    await ask("POST", "/ops", { ...barn, recipe: { model: "farm" }, objects: row });
    await window.settled(1);
    await window.page.mouse.click(...A);
    assert.equal(await status().innerText(), "Farm, 3 objects");
    await window.page.mouse.click(...A);
    assert.match(await status().innerText(), /^Barn/);
    await window.page.keyboard.down("Control");
    await window.page.mouse.click(...B);
    await window.page.keyboard.up("Control");
    assert.equal(await status().innerText(), "2 objects");
    await window.page.mouse.move(...B);
    await window.page.mouse.down();
    await window.page.mouse.move(B[0] - 70, B[1]);
    await window.page
      .locator(".labels")
      .getByText(/^[\d.]+ m$/)
      .waitFor();
    await window.keepScreenshot("scenery-move");
    await press("Escape");
    await window.page.mouse.up();
    await press("Delete");
    assert.deepEqual(
      (await objects()).map(({ at }) => at),
      [row[2]],
    );
    assert.deepEqual(await ops(), ["plant", "erase"]);
  });

  it("brushes many and erases them, in one entry for each drag", async () => {
    await begin("Scenery");
    await click("Many", "Autumn", "Bush");
    await window.drag(A, B);
    const all = await objects();
    assert.ok(all.length > 10 && all.every(({ recipe }) => recipe.model === "bush"));
    assert.equal(all[0].recipe.season, "autumn");
    await click("Erase");
    await window.drag(A, [(A[0] + B[0]) / 2, (A[1] + B[1]) / 2]);
    const left = await objects();
    assert.ok(left.length > 0 && left.length < all.length);
    await window.page.mouse.click(...A);
    assert.deepEqual(await ops(), ["forest", "erase"]);
    await press("Control+z");
    assert.deepEqual(await objects(), all);
    await press("Control+z");
    assert.deepEqual(await objects(), []);
  });

  it("lays out a forest, moves it, lays it out again, and words all that", async () => {
    await begin("Layout");
    await window.field("Add a species").selectOption("pine");
    await window.drag(A, B);
    const [planted] = await groups();
    assert.equal(planted.recipe.species, "oak 3, birch 2, maple 1, pine 1");
    await window.keepScreenshot("scenery-layout");
    await click("Arrange");
    const middle = [(A[0] + B[0]) / 2, (A[1] + B[1]) / 2];
    const [from, to] = [await window.groundAt(middle), await window.groundAt([600, 330])];
    await window.drag(middle, [600, 330], { steps: 2 });
    assertNear((await groups())[0].moved[0], to.x - from.x, 2);
    await click("Winter");
    await window.type("Density", "0,3");
    const [{ recipe, objects: count }] = await groups();
    assert.deepEqual([recipe.density, recipe.season], [0.3, "winter"]);
    assert.ok(count < planted.objects);
    assert.equal(await status().innerText(), `Forest, ${count} objects`);
    await click("History");
    await window.page.locator(".history").getByText("laid out again").waitFor();
    const rows = await window.page.locator(".history .rows").innerText();
    assert.match(rows, /Forest laid out again.*Regrow winter.*Move by \d.*Forest \d+ objects/s);
    await window.keepScreenshot("scenery-group");
    await window.page.locator(".history header button").last().click();

    await press("Escape");
    await window.drag([400, 150], [900, 470], { steps: 2 });
    assert.equal(await status().innerText(), `${count} objects`);
    await press("Delete");
    assert.deepEqual(await objects(), []);
  });

  it("drags out the other layouts, and says so when one has no room", async () => {
    await begin("Layout");
    await click("Village");
    await window.type("Houses", "4");
    await window.page.mouse.click(...A);
    await click("Field");
    await window.drag([560, 330], [680, 400], { steps: 2 });
    const kinds = new Set((await objects()).map(({ recipe }) => recipe.model));
    assert.ok(kinds.has("building") && kinds.has("crop"));
    await press("Control+z");
    await press("Control+z");
    await click("Mountain");
    await window.drag(C, [C[0] + 50, C[1]], { steps: 2 });
    await click("Range");
    await window.drag(A, [A[0], 400], { steps: 2 });
    assert.deepEqual(await ops(), ["village", "field", "mountain", "range"]);
    assert.ok((await read("")).max > 15);

    await ask("POST", "/ops", { op: "water", level: 500 });
    window.expectComplaint(/status of 409/);
    await click("Forest", "Cover the whole world");
    await window.page.getByText(/found no ground that is dry/).waitFor();
  });

  it("marks a script's faulty line, runs it when mended, and cancels an endless one", async () => {
    await begin("Script");
    const code = window.field("Lua");
    await code.fill('print("<b>begun</b>")\nfor i = 1, 3 do\n');
    await press("Tab");
    await window.page.keyboard.insertText('tree{species = "popler", at = {30 * i, 90}}');
    await press("Enter");
    await press("Shift+Tab");
    await window.page.keyboard.insertText("end");
    const draft = await code.inputValue();
    assert.match(draft, /do\n {2}tree.*\nend$/);
    await press("Control+Enter");
    assert.match(
      await window.page.locator(".panel").getByRole("alert").innerText(),
      /^Line 3: .*'poplar'/,
    );
    assert.equal(await window.field("Printed").innerText(), "<b>begun</b>");
    const [box, mark] = [
      await code.boundingBox(),
      await window.page.locator(".fault").boundingBox(),
    ];
    assert.equal(Math.floor((mark.y - box.y) / mark.height) + 1, 3);
    await window.keepScreenshot("scenery-script");

    await window.field("Examples").selectOption("village");
    assert.match(await code.inputValue(), /village\{/);
    await click("Bring back my draft");
    const saving = window.page.waitForEvent("download");
    await click("Save");
    assert.equal(readFileSync(await (await saving).path(), "utf8"), draft);
    const mended = draft.replace("popler", "poplar");
    const buffer = Buffer.from(`\ufeff${mended.replaceAll("\n", "\r\n")}`, "utf16le");
    await window.field("Open").setInputFiles({ name: "row.lua", mimeType: "text/plain", buffer });
    await until(async () => (await code.inputValue()) === mended, "the file to be read");
    await click("Run");
    await status().getByText("Done. Undo takes it back.").waitFor();
    assert.equal((await objects()).length, 3);
    await press("Control+z");
    assert.deepEqual(await objects(), []);

    const endless = 'rock{at = {9, 9}} print("spinning") while true do end';
    await code.fill(endless);
    await click("Run");
    await window.field("Printed").getByText("spinning").waitFor();
    await click("Cancel");
    await status().getByText("Cancelled. Nothing was changed.").waitFor();
    assert.deepEqual(await ops(), ["script"]);
    await begin("Script");
    assert.equal(await code.inputValue(), endless);
  });

  it("moves the sun by pointer and by key, with no edit", async () => {
    await begin("Look", { op: "raise", at: [[96, 96]], outer: 60, amount: 40 });
    const afternoon = await window.picture();
    await click("Move the sun");
    await window.page.locator(".sun svg").click({ position: { x: 118, y: 72 } });
    const height = window.page.getByRole("slider", { name: "Height" });
    const low = Number(await height.inputValue());
    assertNear(low, 16, 2);
    await height.press("ArrowRight");
    assert.equal(Number(await height.inputValue()), low + 1);
    await window.settled(1);
    await window.keepScreenshot("scenery-sun");
    assert.ok(afternoon.differences(await window.picture()).length > 5000);
  });
});
