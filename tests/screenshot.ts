// Takes the README's picture, for `make screenshot`: the real page on the demo world, at full quality.
import { writeFileSync } from "node:fs";
import { launch, Window } from "./rigs/browser.ts";
import { Client } from "./rigs/client.ts";
import { drawSkippedFrame } from "./rigs/frugal.ts";
import { folder, RELEASE, Server, TOKEN } from "./rigs/knoll.ts";

const SIZE = { width: 1440, height: 810 };
const VIEW = "view=orbit,2150,2350,60,2300,330,24&sun=250_22";
/** Pixels. */
const ROUTE = [
  [520, 560],
  [1080, 560],
];
const [OWN_BRUSH, OTHER_BRUSH] = [
  [800, 620],
  [900, 400],
];

function prepare(page) {
  return page.addInitScript(() => {
    const kept = { quality: "full", name: "North", "hint.editing": "done" };
    for (const [key, value] of Object.entries(kept)) localStorage[`knoll.${key}`] = value;
  });
}

async function arrange(window, server) {
  await window.button("Route").click();
  for (const pixel of ROUTE) await window.page.mouse.click(...pixel);
  await window.page.locator('.panel[aria-busy="false"] dl').waitFor();
  const { x, y } = await window.groundAt(OTHER_BRUSH);
  const other = await Client.join(server, "demo", { name: "South" });
  other.send({
    type: "presence",
    brush: { op: "smooth", x, y, inner: 60, outer: 150, down: false },
  });
  await window.page.locator(".labels").getByText("South").waitFor();
  await window.button("Raise").click();
  await window.type("Radius", "140");
  await window.page.mouse.move(...OWN_BRUSH);
  await window.settled();
}

async function main(path) {
  const [browser, server] = await Promise.all([
    launch(),
    Server.start(folder(), { program: RELEASE }),
  ]);
  try {
    const link = `${server.url("demo")}#token=${TOKEN}&${VIEW}`;
    const window = await Window.open(browser, link, { ...SIZE, prepare, isNewcomer: true });
    window.page.setDefaultTimeout(0);
    await window.settled();
    await arrange(window, server);
    await window.page.evaluate(drawSkippedFrame);
    writeFileSync(path, await window.page.screenshot({ type: "jpeg", quality: 86 }));
    await window.close();
  } finally {
    await browser.close();
    await server.stop();
  }
}

await main(process.argv[2]);
