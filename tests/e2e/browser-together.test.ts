import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { studio, Window } from "../rigs/browser.ts";
import { Client } from "../rigs/client.ts";
import { Server, until } from "../rigs/knoll.ts";

const NAME = "<b>Zoë</b> & co";
const [LEFT, RIGHT] = [
  [470, 330],
  [560, 330],
];

/** Makes a link in the Share dialog, which it leaves open. */
async function share(window, role, expires = "Never") {
  await window.button("Share").click();
  await window.page.getByRole("radio", { name: role }).check();
  await window.page.getByLabel("Expires").selectOption(expires);
  await window.button("Make and copy a link").click();
  await window.button("Copied").waitFor();
  return window.field(`Address of ${role} link`).inputValue();
}

/** Whether two windows of one size show the same ground at two pixels. */
async function showSame(a, b) {
  for (const pixel of [LEFT, RIGHT]) {
    const [here, there] = [await a.groundAt(pixel), await b.groundAt(pixel)];
    if (!here || !there || Math.hypot(here.x - there.x, here.y - there.y) > 1.5) return false;
  }
  return true;
}

describe("people in one world", () => {
  const rig = studio();
  const entries = async (name) => (await rig.server.ok("GET", `worlds/${name}/history`)).entries;
  const invite = (name, role, more = {}) =>
    rig.server.ok("POST", `worlds/${name}/invites`, { role, ...more });

  it("a viewer follows an editor and cannot edit", async () => {
    await rig.make("tour", { preset: "island" });
    const host = await rig.visit("tour");
    await host.type("Your name", NAME);
    const link = await share(host, "Viewer", "In 7 days");
    await host.page.getByText("expires in 7 days").waitFor();
    await host.keepScreenshot("together-share");
    await host.button("Close").click();

    const guest = await Window.open(rig.browser, link);
    await guest.settled(0);
    await guest.page.getByText("Tell the others who you are").waitFor();
    for (const name of ["Raise", "Paint", "Undo", "Import", "Share"]) {
      assert.equal(await guest.button(name).count(), 0, name);
    }
    await guest.button(`Follow ${NAME}`).click();
    await host.page.getByText("viewer is following you").waitFor();
    const overview = await guest.groundAt(RIGHT);
    await host.button("Look").click();
    await host.drag(LEFT, [620, 380], { steps: 2 });
    await until(() => showSame(host, guest), "the guest's view to follow");
    assert.notDeepEqual(await guest.groundAt(RIGHT), overview);
    await host.page.locator(".pointer").getByText("viewer").waitFor();

    await host.button("Raise").click();
    await host.drag(LEFT, RIGHT, { steps: 2 });
    await host.settled();
    await guest.settled(await host.revision());
    await guest.page.locator(".labels").getByText(NAME).waitFor();
    await guest.keepScreenshot("together-following");

    await guest.drag(LEFT, [380, 300], { steps: 2 });
    await host.page.getByText("is following you").waitFor({ state: "hidden" });
    assert.ok(!(await showSame(host, guest)));
    assert.deepEqual(
      (await entries("tour")).map(({ author }) => author),
      [NAME],
    );

    await guest.button("Ping a place").click();
    await guest.page.mouse.click(...RIGHT);
    await host.page.locator(".beacon").waitFor({ state: "attached" });
    await host.button("Go there").click();
    const [pinged, middle] = [await guest.groundAt(RIGHT), await host.groundAt([480, 300])];
    assert.ok(Math.hypot(pinged.x - middle.x, pinged.y - middle.y) < 3);
    await host.keepScreenshot("together-ping");

    guest.expectComplaint(/401/);
    await host.button("Share").click();
    await host.button("Revoke: Viewer link").click();
    await host.button("Revoke for good: Viewer link").click();
    await guest.page.getByText(/was revoked; ask an owner/).waitFor();
    for (const window of [host, guest]) await window.close();
  });

  it("follows someone in a headset, chosen from a crowd, on a phone", async () => {
    await rig.make("lab");
    const window = await rig.visit("lab", { width: 360, height: 640 });
    const crowd = [];
    for (const name of ["North", "South", "East", "West", "Wearer"]) {
      crowd.push(await Client.join(rig.server, "lab", { name }));
    }
    // They face east and 45 degrees down, from 30 m up.
    const head = { at: [40, 90, 30], turn: [-0.2706, -0.6533, -0.2706, 0.6533] };
    crowd[4].send({ type: "presence", body: { scale: 40, head } });
    await window.button("People here: 6").click();
    await window.keepScreenshot("together-people");
    await window.page.getByText("in a headset").waitFor();
    await window.button("Follow Wearer").click();
    const { view } = await until(() => {
      const page = [...crowd[0].people.values()].find(({ following }) => following);
      return Math.abs(page?.view?.heading - 90) < 1 && page;
    }, "the page to look east");
    assert.ok(Math.hypot(view.x - 70, view.y - 90) < 1, JSON.stringify(view));
    await window.keepScreenshot("together-phone");
    const { x, width } = await window.button("Share").boundingBox();
    assert.ok(x + width <= 360);
    crowd[4].socket.close();
    await window.page.getByText("Wearer has left.").waitFor();
    for (const client of crowd) client.socket.close();
    await window.close();
  });

  it("follows a world that is renamed, and says that it was deleted", async () => {
    await rig.make("before");
    const { url } = await invite("before", "editor");
    const window = await Window.open(rig.browser, url);
    await window.settled();
    await window.drag(LEFT, RIGHT, { steps: 2 });
    await window.settled();
    await rig.server.ok("POST", "worlds/before/rename", { name: "after" });
    await window.page.getByText("“before” is now called “after”.").waitFor();
    await window.settled();
    await window.button("Undo").click();
    await until(async () => !(await entries("after"))[0].active, "the undo");

    await window.page.evaluate(() => localStorage.clear());
    await window.page.goto(url);
    await window.page.getByRole("heading", { name: "after" }).waitFor();
    assert.equal(new URL(window.page.url()).pathname, "/w/after");
    await window.settled();
    await rig.server.ok("DELETE", "worlds/after");
    await window.page.getByText(/It was deleted just now. Ask an owner to restore it/).waitFor();
    await window.close();
  });

  it("says that a link has expired", async () => {
    const { url, expires } = await invite("first", "viewer", { expires: "1s" });
    await until(() => Date.now() > Date.parse(expires), "the link to expire");
    const window = await Window.open(rig.browser, url);
    window.expectComplaint(/401/);
    await window.page.getByText("The link has expired; ask an owner for a new one.").waitFor();
    await window.close();
  });

  it("sends, on the next visit, what was drawn offline in a page that was left", async () => {
    await rig.make("train");
    const window = await rig.visit("train");
    window.expectOutage();
    await rig.server.stop();
    await window.page.getByText("The server is out of reach").waitFor();
    await window.drag(LEFT, RIGHT, { steps: 2 });
    await window.page.getByText(/Your edits will be sent/).waitFor();
    await window.keepScreenshot("together-offline");
    const warnings = [];
    window.page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
    await window.page.goto("about:blank");
    assert.deepEqual(warnings, ["beforeunload"]);

    rig.server = await Server.start(rig.worlds, { port: rig.server.port });
    await window.page.goto(rig.server.url("train"));
    await window.page.getByText(/^1 edit that you made .* has now been sent/).waitFor();
    assert.equal((await entries("train")).length, 1);
    await window.button("Undo").click();
    await until(async () => !(await entries("train"))[0].active, "the undo");
    await window.close();
  });
});
