import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { studio, Window } from "../rigs/browser.ts";
import { Client } from "../rigs/client.ts";
import { Server, until } from "../rigs/knoll.ts";

const [LEFT, RIGHT] = [
  [470, 330],
  [560, 330],
];

describe("a crowd, and a world or a link that goes away", () => {
  const rig = studio();
  const entries = async (name) => (await rig.server.ok("GET", `worlds/${name}/history`)).entries;
  const invite = (name, role, more = {}) =>
    rig.server.ok("POST", `worlds/${name}/invites`, { role, ...more });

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
