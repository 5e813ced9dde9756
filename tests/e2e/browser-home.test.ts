import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { studio, Window } from "../rigs/browser.ts";
import { TOKEN } from "../rigs/knoll.ts";
import { seriousFindings } from "../rigs/page-checks.ts";

describe("the list of worlds, and who may come in", () => {
  const rig = studio();
  const home = (fragment = `#token=${TOKEN}`, options = {}) =>
    Window.open(rig.browser, `http://127.0.0.1:${rig.server.port}/${fragment}`, options);
  const rowOf = (window, name) => window.page.getByRole("listitem").filter({ hasText: name });

  it("makes a world and opens it, and says so if the name is taken", async () => {
    const window = await home();
    await window.button("New world").click();
    await window.field("Width (samples)").fill("200");
    await window.field("Height (samples)").fill("90");
    await window.type("Name", "first");
    await window.page.getByText("There is already a world named “first”.").waitFor();
    await window.keepScreenshot("home-new");

    await window.type("Name", "second");
    await window.settled(0);
    const { width, height, cell_x, min, max } = await rig.server.ok("GET", "worlds/second");
    assert.deepEqual([width, height, cell_x], [200, 90, 4]);
    assert.ok(max > min);
    await window.page.getByRole("link", { name: "Knoll" }).click();
    assert.match(await rowOf(window, "second").innerText(), /796 m × 356 m · 200 × 90 samples/);
    await window.keepScreenshot("home");
    await window.close();
  });

  it("duplicates, renames, deletes and restores, by the keyboard", async () => {
    await rig.make("isle", { preset: "island", cell: 16 });
    await rig.make("peaks", { preset: "mountains", cell: 30, size: [257, 129] });
    const window = await home();
    const { keyboard } = window.page;
    const act = async (group, verb, typed, news) => {
      await group.getByRole("button", { name: verb, exact: true }).press("Enter");
      await window.page.getByRole("dialog").waitFor();
      await keyboard.type(typed);
      await keyboard.press("Enter");
      await window.page.getByText(news).waitFor();
      await window.page.getByRole("dialog").waitFor({ state: "hidden" });
    };
    const card = (name) => window.page.getByRole("group", { name, exact: true });
    await act(card("isle"), "Duplicate", "", "Made “isle-copy”.");
    const pictureOf = (name) => rowOf(window, name).locator("img").last();
    // A picture that was asked for under the old name would be refused, which Chromium logs.
    await pictureOf("isle-copy").waitFor();
    await act(card("isle-copy"), "Rename", "far isle", "Renamed it “far-isle”.");
    await pictureOf("far-isle").evaluate((image) => image.decode());
    assert.equal(await pictureOf("far-isle").evaluate((image) => image.naturalWidth), 129);

    await act(card("far-isle"), "Delete", "", /is in the trash/);
    assert.equal(await card("far-isle").count(), 0);
    await window.keepScreenshot("home-cards");
    await window.page.getByText("Trash (1)").press("Enter");
    await window.keepScreenshot("home-trash");
    assert.deepEqual(await seriousFindings(window), []);
    await act(window.page.getByRole("list", { name: "Trash" }), "Restore", "", /Restored/);
    await card("far-isle").waitFor();
    const hashOf = async (name) => (await rig.server.ok("GET", `worlds/${name}`)).hash;
    assert.equal(await hashOf("far-isle"), await hashOf("isle"));

    await window.page.setViewportSize({ width: 360, height: 700 });
    assert.equal(await window.page.evaluate(() => document.documentElement.scrollWidth), 360);
    await window.keepScreenshot("home-phone");
    await window.close();
  });

  it("cancels a download that is stuck", async () => {
    const window = await home();
    await window.page.route(/\/result$/, () => {});
    await rowOf(window, "first").getByRole("button", { name: "Download" }).click();
    const stuck = window.page.waitForRequest(/result$/);
    await window.button(/^Save /).click();
    const result = new URL((await stuck).url()).pathname;
    await window.keepScreenshot("home-download");
    assert.equal((await rig.server.call("GET", result)).status, 200);
    await window.button("Cancel").click();
    await window.page.getByRole("progressbar").waitFor({ state: "hidden" });
    assert.notEqual((await rig.server.call("GET", result)).status, 200);
    await window.close();
  });

  it("asks for a link, refuses a wrong token, and remembers a right one", async () => {
    const window = await home("");
    window.expectComplaint(/401/);
    await window.type("Link or token", "not-the-token");
    await window.page.getByText(/not valid/).waitFor();
    await window.keepScreenshot("home-gate");
    await window.type("Link or token", ` ${rig.server.url("first")}#token=${TOKEN} `);
    await window.settled();
    await window.page.goto(rig.server.url("missing"));
    await window.page.getByText("There is no world of that name.").waitFor();
    await window.close();
  });

  it("says so when the world's socket does not get through", async () => {
    const misdirect = () => {
      globalThis.WebSocket = WebSocket.bind(null, `ws://${location.host}/nowhere`, []);
    };
    const prepare = (page) => page.addInitScript(misdirect);
    const window = await home(`w/first#token=${TOKEN}`, { prepare });
    window.expectOutage();
    await window.page.getByText(/blocking WebSockets/).waitFor();
    await window.keepScreenshot("home-no-socket");
    await window.close();
  });

  it("says so where there is no WebGL 2", async () => {
    const withoutWebGL = () => {
      HTMLCanvasElement.prototype.getContext = () => null;
    };
    const prepare = (page) => page.addInitScript(withoutWebGL);
    const window = await home(`w/first#token=${TOKEN}`, { prepare });
    await window.page.getByText(/needs WebGL 2/).waitFor();
    await window.close();
  });
});
