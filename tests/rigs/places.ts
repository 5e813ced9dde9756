// Where the commands' worlds can be: in files, or on a server. One table of cases runs on both.
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { ask, folder, knoll, Server } from "./knoll.ts";

export const DAB = { op: "raise", at: [[32, 32]], outer: 12, amount: 4 };

export function jsonLines(...ops) {
  return ops.map((op) => `${JSON.stringify(op)}\n`).join("");
}

/** Applies operations, and returns their entries' ids. */
export async function apply(world, ...ops) {
  const applied = await ask(["apply", world, "-"], { input: jsonLines(...ops) });
  return applied.map((entry) => entry.id);
}

export class Place {
  readonly folder = folder();
  server = null;
  #count = 0;

  /** What to call a world that does not exist yet. */
  unused() {
    const name = `w${++this.#count}`;
    return this.server?.url(name) ?? join(this.folder, `${name}.knoll`);
  }

  /** A new flat world of 65x65 samples. */
  async flat(...words) {
    const world = this.unused();
    await knoll(["new", world, "--size", "65x65", ...words]);
    return world;
  }
}

/** Runs each of `cases`, functions of a Place by their titles, on files and on served worlds. */
export function inBothPlaces(cases) {
  for (const where of ["on a file", "on a served world"]) {
    describe(where, () => {
      const place = new Place();
      before(async () => {
        if (where === "on a file") return;
        // In an empty folder the server would first make its demo.
        await place.flat();
        place.server = await Server.start(place.folder);
      });
      after(() => place.server?.stop());
      for (const [title, check] of Object.entries(cases)) test(title, () => check(place));
    });
  }
}
