// The editor by keyboard and screen reader, on any screen, and with markup for names.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { studio, Window } from "../rigs/browser.ts";
import { Client } from "../rigs/client.ts";
import { collisions, seriousFindings } from "../rigs/page-checks.ts";

const markup = (what) => `<img src=x onerror=alert(1)>${what}`;
const SCREENS = [
  [360, 640],
  [640, 360],
  [768, 1024],
  [1280, 720],
];

describe("the editor, for everyone", () => {
  let [window, page, other] = [null, null, null];
  after(() => {
    other.socket.close();
    return window.close();
  });
  const rig = studio();
  const post = (path, body) => rig.server.ok("POST", `worlds/all/${path}`, body);
  const press = (keys) => page.keyboard.press(keys);
  const focused = () => page.locator(":focus").innerText();
  const findings = [];
  const audit = async (selector) => findings.push(...(await seriousFindings(window, selector)));

  async function auditDialog(opener, within = page) {
    await within.getByRole("button", { name: opener }).first().click();
    await audit("dialog");
    await press("Escape");
  }

  before(async () => {
    await rig.make("all", { size: [65, 65], cell: 8, preset: "hills" });
    await post("markers", { name: markup("marker"), x: 250, y: 250 });
    await post("checkpoints", { name: markup("checkpoint") });
    await post("invites", { role: "viewer", name: markup("invite") });
    other = await Client.join(rig.server, "all", { name: markup("person") });
    other.send({ type: "presence", pointer: { x: 300, y: 200 } });
    window = await rig.visit("all", { isNewcomer: true });
    page = window.page;
  });

  it("lists the keys on ?, and each tool's key takes it up and opens its group", async () => {
    await press("?");
    await window.keepScreenshot("everyone-help");
    const rows = await page.locator("h3:text-is('Tools') + dl > div").allInnerTexts();
    await window.button("Close").click();
    assert.ok(rows.length > 15);
    for (const [label, key] of rows.map((row) => row.split("\n"))) {
      await press(key.toLowerCase());
      assert.equal(await page.locator(".tool[aria-pressed=true]:visible").innerText(), label);
    }
  });

  it("is worked by the keyboard, which never loses its place", async () => {
    await press("r");
    await window.button("Markers").focus();
    for (const key of ["ArrowDown", "Enter", "ArrowDown", "Enter", "ArrowDown"]) await press(key);
    assert.equal(await focused(), "Ramp");
    assert.match(await page.getByRole("tooltip").innerText(), /^Ramp A\nDrag/);
    await window.keepScreenshot("everyone-tip");
    await window.button("History").press("Enter");
    await press("ArrowLeft");
    assert.equal(await focused(), "Checkpoints");
    await window.button("Close").press("Enter");
    assert.equal((await focused()).trim(), "History");
  });

  it("shows markup in names as text, and would run no script from it", async () => {
    await window.button("Route").click();
    for (const x of [430, 600]) await page.mouse.click(x, 280);
    // Esc ends one thing at a time, so the route outlasts both of these.
    for (const opener of ["Ping a place", "View"]) {
      await window.button(opener).click();
      await press("Escape");
    }
    assert.equal(await page.locator(".sights, .view-panel").count(), 0);
    await page.locator("summary", { hasText: "Saved routes" }).click();
    await window.type("Route name", markup("route"));
    await window.button("History").click();
    await page.getByRole("tab", { name: "Checkpoints" }).click();
    for (const what of ["person", "marker", "route", "checkpoint"]) {
      await page.getByText(markup(what)).first().waitFor();
    }
    assert.equal(await page.locator("img[onerror]").count(), 0);
    await window.button("Close").click();

    window.expectComplaint(/Content Security Policy/);
    await page.addScriptTag({ content: "globalThis.hasRun = true" }).catch(() => {});
    assert.equal(await page.evaluate(() => globalThis.hasRun), undefined);
  });

  it("keeps its panels apart, from a phone to a large screen", async () => {
    await post("ops", { op: "raise", at: [[100, 100]], outer: 50, amount: 9 });
    await window.button(`Follow ${markup("person")}`).click();
    await window.button("Minimap").click();
    const found = [];
    const check = async (state) => {
      found.push(...(await collisions(window)).map((line) => `${state}: ${line}`));
      await window.keepScreenshot(`everyone-${state}`);
    };
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      await check(`${width}-route`);
      await window.button("Settings").click();
      await check(`${width}-folded`);
      await window.button("Settings").click();
      await window.button("History").click();
      await check(`${width}-history`);
      await window.button("Close").click();
    }
    await page.setViewportSize({ width: 960, height: 600 });
    assert.deepEqual(found, []);
  });

  it("has no serious axe-core finding in any of the editor's panels and dialogs", async () => {
    for (const summary of await page.locator("details:not([open]) > summary").elementHandles()) {
      await summary.click();
    }
    await window.button("Reach").click();
    await window.button("Move the sun").click();
    await audit();
    await window.button("Move the sun").click();
    await window.button("Clear").click();
    await window.button("View").click();
    await window.button("Bands").click();
    await audit(".footer");
    await window.button("View").click();
    await window.button("History").click();
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await audit(".history");
    }
    await window.button("Close").click();
    await window.button("All tools").click();
    for (const tool of await page.locator(".tool-list .tool:not(:text-is('Look'))").all()) {
      await tool.dispatchEvent("click");
      await page.locator('.panel:not([aria-busy="true"])').waitFor();
      await audit(".panels");
    }
    await window.button("Download").click();
    await page.getByAltText("The world, north up").waitFor();
    await window.keepScreenshot("everyone-download");
    assert.ok(await page.getByRole("dialog").evaluate((it) => it.scrollHeight <= it.clientHeight));
    await press("Escape");
    for (const opener of ["Help", "Share", "Download", "Target"]) await auditDialog(opener);
    await window.drop({
      "a.asc": "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 9\n1 2\n3 4\n",
    });
    await page.locator('dialog [aria-busy="false"]').waitFor();
    await audit("dialog");
    await press("Escape");
    await page.setViewportSize({ width: 360, height: 640 });
    await audit();
    await auditDialog(/^People/);
    assert.deepEqual(findings.splice(0), []);
  });

  it("says that its graphics were lost, until they are back", async () => {
    const loser = await page.evaluateHandle(() => {
      const gl = document.querySelector(".editor > canvas").getContext("webgl2");
      return gl.getExtension("WEBGL_lose_context");
    });
    await press("v");
    await window.settled();
    const before = await window.picture();
    await loser.evaluate((it) => it.loseContext());
    await window.button("Reload").waitFor();
    await window.keepScreenshot("everyone-lost");
    await loser.evaluate((it) => it.restoreContext());
    await window.button("Reload").waitFor({ state: "detached" });
    await window.settled();
    assert.ok((await window.picture()).differences(before).length < 30);
  });

  it("takes a first stroke from a finger on a phone", async () => {
    const phone = await rig.visit("all", {
      width: 360,
      height: 640,
      hasTouch: true,
      isNewcomer: true,
    });
    const hint = phone.page.getByText("Two fingers move and zoom.");
    await hint.waitFor();
    assert.deepEqual(await collisions(phone), []);
    await phone.keepScreenshot("everyone-phone");
    const revision = await phone.revision();
    await phone.page.touchscreen.tap(180, 300);
    await hint.waitFor({ state: "detached" });
    await phone.settled();
    // On a busy machine a tap may linger, and make more steps.
    assert.ok((await phone.revision()) > revision);
    await phone.close();
  });

  it("has no serious finding on the other pages, and a world's name is no way in for markup", async () => {
    await page.getByRole("link", { name: "Knoll" }).click();
    for (const opener of ["New world", "Duplicate", "Rename", "Delete"]) await auditDialog(opener);
    await audit();
    await window.button("New world").click();
    await window.field("Name").fill(markup("world"));
    assert.ok(await window.field("Name").evaluate((box) => !box.validity.valid));
    const name = encodeURIComponent(markup("world"));
    assert.ok((await rig.server.call("PUT", `worlds/${name}`, { size: [9, 9] })).status >= 400);
    assert.equal((await rig.server.call("GET", `/w/${name}`)).status, 404);
    const stranger = await Window.open(rig.browser, rig.server.url("all"));
    await stranger.field("Link or token").waitFor();
    findings.push(...(await seriousFindings(stranger)));
    await stranger.close();
    assert.deepEqual(findings.splice(0), []);
  });
});
