// `knoll-floor`, and the worlds and files that it is run with.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { saved } from "./exports.ts";
import { BUILD, folder, start, until } from "./knoll.ts";
import { PATIENCE, SANITIZER } from "./screen.ts";

/** Built with ASan and UBSan. */
export const FLOOR = join(BUILD, "checked", "knoll-floor");
export const TILE = 0.305;
/** A world of these cells that the floor just covers has this many samples a side. */
export const [CELL, SIDE] = [0.01, 184];

/** It finds none of the machine's settings, display or usual sound devices. */
export function floorOptions(env = {}) {
  const nothing = join(folder(), "nothing");
  const alone = {
    XDG_CONFIG_HOME: folder(),
    DISPLAY: "",
    ALSA_CARD: "absent",
    PULSE_SERVER: `unix:${nothing}`,
    JACK_DEFAULT_SERVER: "knoll-absent",
    JACK_NO_START_SERVER: "1",
  };
  return { program: FLOOR, env: { ...alone, ...SANITIZER, ...env } };
}

export function startFloor(words, env = {}) {
  const running = start(words, floorOptions(env));
  const says = (text) =>
    until(
      () => {
        if (running.stderr.includes(text)) return true;
        if (running.child.exitCode !== null) throw new Error(`it ended: ${running.stderr}`);
      },
      `the floor to say "${text}"`,
      PATIENCE,
    );
  return Object.assign(running, { says });
}

/** The real firmware under simavr, on a pseudo-terminal at `port`. */
export async function startBoard(number) {
  const port = join(folder(), "board");
  const rig = join(BUILD, "release/tests/rigs/floor/board");
  const board = spawn(rig, [join(BUILD, "firmware/sensors.elf"), `${number}`, port]);
  await once(board.stdout, "data");
  return {
    port,
    /** Loads the middle of one of its four tiles, and resolves once the sensors feel that. */
    async weigh(place, newtons) {
      const lines = [0, 1, 2, 3].map((corner) => `newtons ${4 * place + corner} ${newtons / 4}\n`);
      board.stdin.write(`${lines.join("")}wait 0.01\nsay done\n`);
      await once(board.stdout, "data");
    },
    unplug: () => board.stdin.end(),
  };
}

/** A recording of half-second steps, each `[time, tile]`. */
export function forcesOf(...steps) {
  const rows = steps.flatMap(([time, tile]) =>
    [40, 90, 140, 175, 0].map((corner, i) => {
      const at = time + (corner ? 0.02 * i : 0.5);
      return [at.toFixed(3), tile, corner, corner, corner, corner].join(",");
    }),
  );
  return saved("forces.csv", ["time,tile,nw,ne,sw,se", ...rows, ""].join("\n"));
}

export function cover(server, name, material) {
  const op = { op: "paint", at: [[1, 1]], inner: 2, outer: 3, material };
  return server.ok("POST", `worlds/${name}/ops`, op);
}

/** Level at 1 m. */
export async function snowField(server, name) {
  await server.ok("PUT", `worlds/${name}`, { size: [SIDE, SIDE], cell: CELL, flat: 1 });
  await cover(server, name, "snow");
  return server.url(name);
}

export async function visits(server, name) {
  const { entries } = await server.ok("GET", `worlds/${name}/history`);
  return entries.filter((entry) => entry.op === "footstep");
}

/** The tile that a place in such a world lies under. */
export function tileAt(x, y) {
  return 6 * Math.floor(y / TILE) + Math.floor(x / TILE);
}
