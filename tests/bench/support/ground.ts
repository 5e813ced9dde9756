// Worlds to measure.
import { knoll, RELEASE } from "../../rigs/knoll.ts";

/** For `knoll`, `ask` and `Server.start`: the build that users run. */
export const release = { program: RELEASE };

/** Makes a square world's file, and applies operations to it. */
export async function makeWorld(file: string, side: number, cell: number, ...ops: object[]) {
  await knoll(["new", file, "--size", `${side}x${side}`, "--cell", cell], release);
  if (ops.length > 0) {
    const input = ops.map((op) => JSON.stringify(op)).join("\n");
    await knoll(["apply", file, "-"], { ...release, input });
  }
}
