// Scenery, from the server's models to the page's pixels.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { studio } from "../rigs/browser.ts";

const isAutumnal = ({ r, g, b }) => r > g + 20 && g > b;
const middleRow = (places) => places.reduce((sum, { y }) => sum + y, 0) / places.length;

describe("scenery in the browser", () => {
  const shared = studio();

  test("a tree appears, turns, rises with the ground, outlives the context, and is undone", async () => {
    await shared.make("grove", { size: [65, 65], cell: 1, flat: 0 });
    const window = await shared.visit("grove", { width: 480, height: 320 });
    let revision = await window.revision();
    const after = async (path, body) => {
      await shared.server.ok("POST", `worlds/grove/${path}`, body);
      await window.settled(++revision);
      return window.picture();
    };
    const bare = await window.picture();
    const recipes = [{ model: "tree", species: "maple", height: 14 }];
    const green = await after("ops", { op: "place", recipes, objects: [[32, 32]] });
    assert.ok(green.differences(bare).length > 500);

    const ids = (await shared.server.ok("GET", "worlds/grove/scenery")).objects.map(({ id }) => id);
    const red = await after("ops", { op: "regrow", ids, set: { colour: "#e03010" } });
    const crown = (picture) => picture.find(({ r, g }) => r > 2 * g);
    assert.ok(red.find(isAutumnal).length > green.find(isAutumnal).length + 200);

    const raised = await after("ops", { op: "raise", at: [[32, 32]], outer: 12, amount: 6 });
    assert.ok(middleRow(crown(raised)) < middleRow(crown(red)) - 8);

    await window.page.evaluate(async () => {
      const canvas = document.querySelector(".editor > canvas");
      const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      canvas.addEventListener("webglcontextlost", () => setTimeout(() => loser.restoreContext()));
      loser.loseContext();
      await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve));
    });
    await window.settled();
    assert.ok((await window.picture()).differences(raised).length < 30);

    const gone = await after("ops/1/undo", {});
    assert.equal(crown(gone).length, 0);

    // Scenery that is out of sight leaves the shadow maps nothing to be fitted to.
    await window.page.mouse.move(240, 250);
    await window.page.mouse.wheel(0, -2000);
    await after("ops", { op: "place", recipes: [{ model: "stump" }], objects: [[1, 1]] });
    await window.close();
  });
});
