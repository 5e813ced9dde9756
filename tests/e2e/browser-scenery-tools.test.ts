import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { assertNear } from "../rigs/easel.ts";
import { until } from "../rigs/knoll.ts";
import { seriousFindings } from "../rigs/page-checks.ts";
import { A, B, stage } from "../rigs/stage.ts";

describe("the scenery tools in the browser", () => {
  const { objects, groups, ops, status, press, click, begin, join } = stage();

  it("places the tree that it previews, which another person sees grow again", async () => {
    const window = await begin("Scenery");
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

    const other = await join({ width: 400, height: 300 });
    const summer = await other.picture();
    await click("Arrange");
    await window.page.mouse.click(B[0], B[1] - 40);
    assert.match(await status().innerText(), /^Poplar, 3\d/);
    await click("Taller", "Fuller", "Autumn");
    assert.equal(await window.field("Height").inputValue(), "37.5–50");
    await window.keepScreenshot("scenery-inspector");
    assert.deepEqual(await seriousFindings(window, ".panels"), []);
    const [grown] = await objects();
    assert.deepEqual([grown.recipe.season, grown.recipe.fullness], ["autumn", 1.5]);
    await other.settled(4);
    assert.ok(summer.differences(await other.picture()).length > 100);
    await other.close();
  });

  it("lays out a forest, moves it, lays it out again, and words all that", async () => {
    const window = await begin("Layout");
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
    await click("Fuller", "Winter");
    await window.type("Density", "0,3");
    const [{ recipe, objects: count }] = await groups();
    assert.deepEqual([recipe.density, recipe.season], [0.3, "winter"]);
    assert.ok(count < planted.objects);
    const trees = (await objects()).filter(({ recipe }) => recipe.model === "tree");
    assert.deepEqual([...new Set(trees.map(({ recipe }) => recipe.fullness))], [1.5]);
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
    await window.field("Group").selectOption("1. Forest");
    await window.field("Group").press("Delete");
    assert.deepEqual(await groups(), []);
  });

  it("cancels a layout that is slow to come, with no complaint", async () => {
    const window = await begin("Layout");
    await window.page.route("**/layouts", () => {}, { times: 1 });
    await window.drag(A, B, { steps: 1 });
    const hungUp = window.page.waitForEvent("requestfailed");
    await click("Cancel");
    await hungUp;
    assert.deepEqual(await ops(), []);
    assert.equal(await window.page.locator(".notices p, progress").count(), 0);
  });

  it("marks a script's faulty line, runs it when mended, and cancels an endless one", async () => {
    const window = await begin("Script");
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
});
