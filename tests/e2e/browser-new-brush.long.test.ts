// A brush that the page has never heard of. It is a real one, whose name is struck from the script.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { studio } from "../rigs/browser.ts";

function forgetNoise(page) {
  return page.route("**/app.js", async (route) => {
    const response = await route.fetch();
    const script = await response.text();
    assert.ok(script.includes('"noise"'));
    const body = script.replaceAll('"noise"', '"unheard"');
    await route.fulfill({ contentType: "text/javascript", body });
  });
}

describe("a new brush", () => {
  const rig = studio();

  it("gets a button, settings, an inverse, and words and a widget in the history", async () => {
    await rig.make("new", { size: [65, 65] });
    const { ops } = await rig.server.ok("GET", "ops");
    const { summary, params } = ops.find(({ name }) => name === "noise");
    const window = await rig.visit("new", { prepare: forgetNoise });
    const { page } = window;
    await window.button("Noise").click();
    assert.ok((await page.locator(".hint").innerText()).startsWith(summary));
    assert.equal(await page.locator(".panel .setting").count(), params.length - 1);

    await window.type("Radius", "9");
    await window.type("Amount", "2");
    await page.mouse.click(560, 300, { button: "right" });
    await window.settled(1);
    const [{ op, settings }] = (await rig.server.ok("GET", "worlds/new/history")).entries;
    assert.deepEqual([op, settings.outer, settings.amount], ["noise", 9, -2]);

    await window.button("Look").click();
    await window.button("History").click();
    await page.getByRole("treeitem", { name: /^Noise radius 9 m/ }).waitFor();
    await window.standBack();
    const widget = (await window.picture(".history-overlay")).differences(await window.picture());
    assert.ok(widget.length > 50);
    await window.keepScreenshot("new-brush");
    await window.close();
  });
});
