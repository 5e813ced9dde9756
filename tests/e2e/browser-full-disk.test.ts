import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, Window } from "../rigs/browser.ts";
import { FaultyDisk } from "../rigs/disk.ts";
import { knoll, Server } from "../rigs/knoll.ts";

test("the page tells of a full disk, whoever's edit found it, until an edit is saved", async (t) => {
  const disk = new FaultyDisk();
  await knoll(["new", disk.path("w"), "--size", "65x65"], disk.options);
  const [browser, server] = await Promise.all([launch(), Server.start(disk.worlds, disk.options)]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  disk.fail("full");
  const window = await Window.open(browser, server.link);
  await window.settled(0);
  const stroke = () => window.drag([480, 300], [500, 300], { steps: 2 });

  await server.call("POST", "worlds/w/ops", { op: "water", level: 1 });
  const banner = window.page.getByRole("region", { name: "Not saved" });
  assert.match(await banner.textContent(), /could not save.*disk .* is full/);
  await stroke();
  await window.page
    .getByRole("alert")
    .getByText(/is full/)
    .waitFor();
  await window.settled(0);
  await window.keepScreenshot("full-disk");

  disk.mend();
  await stroke();
  await banner.waitFor({ state: "hidden" });
  await window.close();
});
