// One editor window for the scenery tools' tests, on a flat world that has room for a forest.
import { after } from "node:test";
import { studio } from "./browser.ts";
import { until } from "./knoll.ts";

/** Pixels on the ground, clear of the panels. */
export const [A, B, C] = [
  [480, 260],
  [640, 380],
  [620, 270],
];
const NAME = "stage";

/** Call it within a `describe`. */
export function stage() {
  let window = null;
  let welcomes = 0;
  // This comes first, so that the window closes before its browser.
  after(() => window?.close());
  const rig = studio();
  const ask = (method, path, body) => rig.server.ok(method, `worlds/${NAME}${path}`, body);
  const read = async (path) => {
    await window.settled();
    return ask("GET", path);
  };
  const objects = async () => (await read("/scenery?limit=10000")).objects;
  const groups = async () => (await read("/scenery/groups")).groups;
  const ops = async () => (await read("/history")).entries.map(({ op }) => op);
  const status = () => window.page.locator(".panel").getByRole("status");
  const press = (keys) => window.page.keyboard.press(keys);

  async function click(...names) {
    for (const name of names) {
      await window.button(name).click();
      await window.settled();
    }
  }

  function prepare(page) {
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        if (typeof payload === "string" && JSON.parse(payload).type === "welcome") welcomes++;
      }),
    );
    return page.addInitScript(() => {
      localStorage.setItem("knoll.widgets", "off");
      // The seeds that the tools draw, and so the layouts, are the same in every run.
      crypto.getRandomValues = (numbers) => numbers.fill(41);
    });
  }

  /** One window serves every test, on a world that is made anew. */
  async function begin(tool, ...earlierOps) {
    const earlier = welcomes;
    window?.expectReplacement();
    await rig.make(NAME, { size: [65, 65], cell: 3, flat: 10, force: true });
    window ??= await rig.visit(NAME, { prepare });
    await until(() => welcomes > earlier, "the page to join the new world");
    for (const op of earlierOps) await ask("POST", "/ops", op);
    await window.settled(earlierOps.length);
    await click(tool);
    return window;
  }

  const join = (options) => rig.visit(NAME, options);
  return { ask, read, objects, groups, ops, status, press, click, begin, join };
}
