import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { studio, Window } from "../rigs/browser.ts";
import { until } from "../rigs/knoll.ts";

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
  await window.field("Open at my present view").check();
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

  it("a viewer follows an editor and cannot edit", async () => {
    await rig.make("tour", { preset: "island" });
    const host = await rig.visit("tour");
    await host.type("Your name", NAME);
    const link = await share(host, "Viewer", "In 7 days");
    assert.match(link, /#token=\w+&view=orbit,/);
    await host.page.getByText("expires in 7 days").waitFor();
    await host.keepScreenshot("together-share");
    await host.button("Close").click();

    const guest = await Window.open(rig.browser, link);
    await guest.settled(0);
    await guest.page.getByText("Tell the others who you are").waitFor();
    const tools = await guest.page.getByRole("toolbar").getByRole("button").allInnerTexts();
    assert.deepEqual(tools, ["Look", "Route", "Ruler", "Markers", "Help"]);
    for (const name of ["Import", "Share"]) {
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
});
