// A wood and a village under Monado, on the table and at life size. The tests share one session.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Client } from "../rigs/client.ts";
import { EYES, Monado, WITH_MONADO } from "../rigs/monado.ts";
import { Visit } from "../rigs/visit.ts";
import { ROW, Wearer } from "../rigs/wearer.ts";

const HEAD = [0, 1.6, 0.2];
const EACH_EYE = [{ right: EYES.width / 2 }, { left: EYES.width / 2, right: EYES.width }];

let visit: Visit;
let monado: Monado;
let wearer: Wearer;

const isAutumn = ({ r, g, b }) => r > g + 35 && g > b + 20;

function eachEyeSees(what, passes) {
  return visit.screen.shows(what, (picture) =>
    EACH_EYE.every((eye) => passes(picture.find(isAutumn, eye).length)),
  );
}

if (!WITH_MONADO.skip) {
  before(async () => {
    const { server, watcher, screen } = await Visit.prepare(EYES.width, EYES.height);
    watcher.socket.close();
    await server.ok("PUT", "worlds/w", { size: [129, 129], cell: 4, flat: 0, force: true });
    await server.ok("POST", "worlds/w/ops", {
      op: "raise",
      at: [[150, 130]],
      outer: 170,
      amount: 50,
    });
    for (const layout of [
      { model: "village", at: [400, 400], radius: 80 },
      { model: "forest", box: [0, 0, 512, 340], species: "maple 2, spruce", season: "autumn" },
    ]) {
      await server.ok("POST", "worlds/w/layouts", layout);
    }
    visit = new Visit(server, await Client.join(server, "w"), screen);
    monado = await Monado.start(screen);
    wearer = new Wearer(visit, monado);
    await visit.enter(["--no-mirror"], Monado.env);
    await wearer.look(HEAD, -30);
  });

  after(async () => {
    await monado?.stop();
    await visit?.end();
  });
}

test("both eyes see the wood on the table", WITH_MONADO, async () => {
  await eachEyeSees("a wood on the table", (pixels) => pixels > 1500);
});

test("it stands round one at life size, until the menu hides it", WITH_MONADO, async () => {
  await wearer.choose(Array(7).fill(ROW.buttons), 3, 1, 2);
  await wearer.press([0, 0.89, -0.45]);
  assert.equal(visit.body.scale, 1);
  await wearer.look(HEAD, 0);
  await eachEyeSees("a wood at life size", (pixels) => pixels > 15_000);
  await wearer.choose([2 * ROW.line, ROW.buttons], 1, 1, 2);
  await eachEyeSees("a hidden wood", (pixels) => pixels < 500);
  await visit.leave();
});
