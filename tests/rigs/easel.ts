// One editor window for a whole suite, whose world is made anew for each test. That gives it new
// tools too, and is much quicker than loading a page.
import { after } from "node:test";
import { studio } from "./browser.ts";
import { servedHeights } from "./client.ts";
import { until } from "./knoll.ts";

export { assertNear } from "./near.ts";

export const SIDE = 65;
export const FLAT = 10;
const NAME = "easel";

/** A world's heights in metres. Its cells are 1 m. */
export class Heights {
  constructor(readonly all) {}

  at({ x, y }) {
    return this.all[Math.round(y) * SIDE + Math.round(x)];
  }

  get max() {
    return Math.max(...this.all);
  }

  get min() {
    return Math.min(...this.all);
  }

  get sum() {
    return this.all.reduce((sum, height) => sum + height, 0);
  }

  /** The largest rise from a sample to the next one south. */
  get steepest() {
    return Math.max(...this.all.slice(SIDE).map((height, at) => Math.abs(height - this.all[at])));
  }
}

/** Call it within a `describe`. */
export function easel() {
  // This comes first, so that the window closes before its browser.
  after(() => shared.window?.close());
  const rig = studio();
  const ask = (method, path, body) => rig.server.ok(method, `worlds/${NAME}${path}`, body);
  const make = () => rig.make(NAME, { size: [SIDE, SIDE], flat: FLAT, force: true });
  let welcomes = 0;
  const shared = {
    window: null,
    /** The operations that the page has sent since the test began. */
    steps: [],
    info: () => ask("GET", ""),

    /** Gives the window on flat ground, with these operations applied by someone else. */
    async begin(...ops) {
      const earlier = welcomes;
      await shared.window?.standBack();
      shared.window?.expectReplacement();
      await make();
      shared.window ??= await rig.visit(NAME, { prepare });
      await until(() => welcomes > earlier, "the page to join the new world");
      for (const op of ops) await ask("POST", "/ops", op);
      await shared.window.settled(ops.length);
      shared.steps.length = 0;
      return shared.window;
    },

    /** Once the page's edits have all been answered. */
    async heights() {
      await shared.window.settled();
      return new Heights(await servedHeights(rig.server, NAME));
    },

    async entries() {
      await shared.window.settled();
      return (await ask("GET", "/history")).entries;
    },

    /** The terrain as it is now, with no brush on it. */
    async bare() {
      await shared.window.standBack();
      await shared.window.settled();
      return shared.window.picture();
    },
  };

  const listen = (socket) => {
    socket.on("framereceived", ({ payload }) => {
      if (typeof payload === "string" && JSON.parse(payload).type === "welcome") welcomes++;
    });
    socket.on("framesent", ({ payload }) => {
      const { type, op } = JSON.parse(payload);
      if (type === "step") shared.steps.push(op);
    });
  };
  const prepare = (page) => {
    page.on("websocket", listen);
    // A click on an earlier edit's widget would not reach the tool.
    return page.addInitScript(() => localStorage.setItem("knoll.widgets", "off"));
  };
  return shared;
}
