// Takes the README's picture, for `make screenshot`: the real page on the demo world, at full quality.
import { writeFileSync } from "node:fs";
import { launch, Window } from "./rigs/browser.ts";
import { Client } from "./rigs/client.ts";
import { drawSkippedFrame } from "./rigs/frugal.ts";
import { folder, RELEASE, Server, TOKEN } from "./rigs/knoll.ts";

const SIZE = { width: 1440, height: 810 };
const VIEW = "view=orbit,2000,2750,170,1350,0,13&sun=248_19";
const ROUTE = ["1830, 3010", "2600, 2880"];
const OTHER_BRUSH = { op: "smooth", x: 2320, y: 2810, inner: 45, outer: 110, down: false };
const POINTER = [830, 630];

function prepare(page) {
  return page.addInitScript(() => {
    const kept = { quality: "full", name: "North", "hint.editing": "done" };
    for (const [key, value] of Object.entries(kept)) localStorage[`knoll.${key}`] = value;
  });
}

async function arrange(window, server) {
  await window.button("Route").click();
  await window.page.locator("summary", { hasText: "Points" }).click();
  for (const [index, name] of ["Start", "End"].entries()) {
    await window.type("Next point", ROUTE[index]);
    await window.button(`${name} pin`).waitFor();
  }
  await window.page.locator('.panel[aria-busy="false"] dl').waitFor();
  const other = await Client.join(server, "demo", { name: "South" });
  other.send({ type: "presence", brush: OTHER_BRUSH });
  await window.page.locator(".labels").getByText("South").waitFor();
  await window.button("Raise").click();
  await window.type("Inner radius", "30");
  await window.type("Radius", "70");
  await window.page.mouse.move(...POINTER);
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
