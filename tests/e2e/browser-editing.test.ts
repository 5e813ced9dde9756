import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { studio } from "../rigs/browser.ts";
import { Server, until } from "../rigs/knoll.ts";

/** Pixels on the ground, and boxes round what a brush does there. */
const [LEFT, RIGHT] = [
  [380, 300],
  [640, 300],
];
const around = ([x, y]) => ({ left: x - 70, top: y - 90, right: x + 70, bottom: y + 50 });
const beside = ([x, y]) => [x + 30, y];

describe("editing in the browser", () => {
  const rig = studio();
  const info = (name) => rig.server.ok("GET", `worlds/${name}`);
  const history = async (name) => (await rig.server.ok("GET", `worlds/${name}/history`)).entries;

  async function stroke(window, at) {
    await window.drag(at, beside(at), { steps: 2 });
    await window.standBack();
    await window.settled();
  }

  it("Ctrl+Z undoes only one's own edits, even after a reload", async () => {
    await rig.make("shared");
    const [a, b] = [await rig.visit("shared"), await rig.visit("shared")];
    const flat = await a.picture();
    await stroke(a, LEFT);
    await stroke(b, RIGHT);
    const hillsSeen = async () => {
      await a.settled();
      await a.page.locator(".labels > *").waitFor({ state: "hidden" });
      await a.settled((await info("shared")).revision);
      const picture = await a.picture();
      return [LEFT, RIGHT].map((at) => flat.differences(picture, around(at)).length > 800);
    };
    assert.deepEqual(await hillsSeen(), [true, true]);
    await a.keepScreenshot("editing-two-hills");

    await a.page.keyboard.press("Control+z");
    assert.deepEqual(await hillsSeen(), [false, true]);
    await a.page.keyboard.press("Meta+z");
    await a.page.getByText(/nothing .*to undo/i).waitFor();
    await a.page.keyboard.press("Control+Shift+z");
    assert.deepEqual(await hillsSeen(), [true, true]);

    await b.page.reload();
    await b.settled();
    const active = async () => (await history("shared")).map((entry) => entry.active);
    await b.button("Undo").click();
    await b.settled();
    assert.deepEqual(await active(), [true, false]);
    await b.button("Redo").click();
    await b.settled();
    assert.deepEqual(await active(), [true, true]);
    await Promise.all([a.close(), b.close()]);
  });

  it("sends what was drawn while the server was away", async () => {
    await rig.make("patient");
    const window = await rig.visit("patient");
    window.expectOutage();
    await rig.server.stop();
    await window.page.getByText(/Offline/).waitFor();
    await window.drag(LEFT, RIGHT, { steps: 2 });
    await window.page.getByText(/Your edits will be sent/).waitFor();

    rig.server = await Server.start(rig.worlds, { port: rig.server.port });
    await window.settled();
    assert.equal((await history("patient")).length, 1);
    const middle = await window.groundAt([(LEFT[0] + RIGHT[0]) / 2, LEFT[1]]);
    assert.ok(middle.z > 2, `the ridge is ${middle.z} m high`);
    await window.close();
  });

  it("follows a world that is replaced by one of another size", async () => {
    await rig.make("changing");
    const window = await rig.visit("changing");
    window.expectReplacement();
    await rig.make("changing", { size: [300, 200], cell: 10, flat: 77, force: true });
    await until(async () => (await window.field("Radius").inputValue()) > 100, "a larger brush");
    await window.settled();
    assert.equal((await window.groundAt(RIGHT)).z, 77);
    await window.close();
  });
});
