// An interactive floor in Chromium, with a socket client for its controller.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { studio } from "../rigs/browser.ts";
import { Client } from "../rigs/client.ts";
import { until } from "../rigs/knoll.ts";

async function middleOf(window, selector) {
  const { x, y, width, height } = await window.page.locator(selector).first().boundingBox();
  return [x + width / 2, y + height / 2];
}

async function walk(controller) {
  for (let pace = 0; pace < 7; pace++) {
    const isLeft = pace % 2 === 0;
    const at = [[0.45 + 0.3 * pace, (isLeft ? 1.05 : 1.25) + 0.1 * pace]];
    const op = { op: "footstep", at, heading: 108, side: isLeft ? "left" : "right" };
    await controller.ask({ type: "step", stroke: 1, op });
  }
  const forces = Array.from({ length: 36 }, (_, tile) => (tile === 8 ? 712 : 0));
  const feet = [{ at: [-0.15, -0.48], heading: 90 }];
  controller.send({ type: "presence", floor: { id: "main", forces, feet } });
}

describe("a floor in the editor", () => {
  const rig = studio();

  it("shows its walkers and their prints, and is wiped, moved, turned and scaled", async () => {
    await rig.make("hall", { preset: "floor", size: [769, 769] });
    const floor = (test, what) =>
      until(async () => test(await rig.server.ok("GET", "worlds/hall/floors/main")), what);
    const window = await rig.visit("hall");
    await window.button("Floor").click();
    await window.page.getByText("Floor main: offline").waitFor();
    const clean = await window.picture();

    const controller = await Client.join(rig.server, "hall");
    await walk(controller);
    await window.page.getByText("Floor main: online").waitFor();
    await window.page.getByText("712 N").waitFor();
    assert.equal(await window.page.locator(".floor .foot").count(), 1);
    await window.settled(7);
    assert.ok((await window.picture()).differences(clean).length > 500, "no prints show");
    await window.keepScreenshot("floor");

    await window.button("Wipe prints").click();
    await window.settled(8);
    assert.equal((await window.picture()).differences(clean).length, 0);
    await window.page.keyboard.press("Control+z");
    await window.settled(9);

    const [x, y] = await middleOf(window, ".handle.move");
    const [cornerX, cornerY] = await middleOf(window, ".handle.scale");
    await window.drag([cornerX, cornerY], [(x + cornerX) / 2, (y + cornerY) / 2]);
    await floor(({ scale }) => scale < 0.7, "a smaller floor");
    await window.drag(await middleOf(window, ".handle.turn"), [x + 80, y]);
    await floor(({ heading }) => heading > 45 && heading < 135, "a turned floor");
    await window.drag([x, y], [x + 60, y]);
    await floor((moved) => moved.x > 1.5, "a moved floor");
    await window.type("Scale", "1");
    await window.type("Refill in", "6000");
    await floor(({ scale, refill }) => scale === 1 && refill === 6000, "the typed numbers");

    await window.button("Zoom to it").click();
    await window.button(/^History/).click();
    await window.page.getByText("7 steps").waitFor();
    await window.settled();
    await window.keepScreenshot("floor-turned");

    await window.button("Raise").click();
    await window.drag([430, 330], [470, 330]);
    const { max } = await until(async () => {
      const world = await rig.server.ok("GET", "worlds/hall");
      return world.revision > 9 && world;
    }, "the brush's edit");
    assert.ok(max < 1, `the usual brush made a hill of ${max} m in a room`);
    controller.socket.close();
    await window.page.getByText("Floor main: offline").waitFor();
    await window.close();
  });
});
