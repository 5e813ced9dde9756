import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { assertNear } from "../rigs/easel.ts";
import { A, B, C, stage } from "../rigs/stage.ts";

const BUILDING = { op: "place", recipes: [{ model: "building" }], objects: [[20, 20]] };

describe("more of the scenery tools in the browser", () => {
  const { ask, read, objects, ops, status, press, click, begin } = stage();

  it("edits the selection's parameters, with one entry for a slider's drag", async () => {
    const window = await begin("Arrange", BUILDING);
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
    const window = await begin("Arrange");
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
    const window = await begin("Scenery");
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
    assert.deepEqual(await ops(), ["plant", "erase"]);
    await press("Control+z");
    assert.deepEqual(await objects(), all);
    await press("Control+z");
    assert.deepEqual(await objects(), []);
  });

  it("drags out the other layouts, and says so when one has no room", async () => {
    const window = await begin("Layout");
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

  it("moves the sun by pointer and by key, with no edit", async () => {
    const window = await begin("Look", { op: "raise", at: [[96, 96]], outer: 60, amount: 40 });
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
