// The page's copy of a world, against the real server and with no browser.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import WebSocket from "ws";
import { LiveWorld } from "../../client-web/world/live-world.ts";
import { folder, Server, smallWorlds, TOKEN, until } from "../rigs/knoll.ts";

test("a world finishes loading when it comes back as an older copy of its file", async (t) => {
  const [worlds, copies] = [await smallWorlds(), folder()];
  copyFileSync(join(worlds, "w.knoll"), join(copies, "w.knoll"));
  let server = await Server.start(worlds);
  const world = new LiveWorld({
    open: () => new WebSocket(`ws://127.0.0.1:${server.port}/api/v1/worlds/w/socket`),
    token: TOKEN,
    name: "North",
    onRefusal: assert.fail,
  });
  t.after(() => {
    world.close();
    return server.stop();
  });
  const showing = (revision) =>
    until(() => world.revision.value === revision && !world.loading.value, `revision ${revision}`);
  await showing(0);
  await world.edit(
    server.ok("POST", "worlds/w/ops", { op: "raise", at: [[9, 9]], outer: 5, amount: 1 }),
  );
  await showing(1);

  const first = server;
  server = await Server.start(copies);
  await first.stop();
  await showing(0);
});
