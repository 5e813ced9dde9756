// GRASS r.walk on one elevation model, with its settings at their fastest.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "../../rigs/knoll.ts";
import { secondsOf } from "../support/timing.ts";

export type Place = [x: number, y: number];

export class Grass {
  private readonly env: Record<string, string>;

  /** The GeoTIFF is an export of a world with no place on Earth. */
  constructor(tiff: string) {
    const home = folder();
    const grass = (...words: string[]) =>
      execFileSync("grass", words, {
        encoding: "utf8",
        stdio: "pipe",
        env: { ...process.env, HOME: home },
      }).trim();
    grass("-c", "XY", join(home, "place"), "-e");
    // Its modules then run on their own, so that the time of its Python launcher is not counted.
    const base = grass("--config", "path");
    const settings = join(home, "settings");
    const lines = [`GISDBASE: ${home}`, "LOCATION_NAME: place", "MAPSET: PERMANENT"];
    writeFileSync(settings, `${lines.join("\n")}\n`);
    this.env = {
      GISBASE: base,
      GISRC: settings,
      GRASS_COMPRESSOR: "LZ4",
      GRASS_OVERWRITE: "1",
      GRASS_VERBOSE: "0",
      LD_LIBRARY_PATH: join(base, "lib"),
      PATH: `${join(base, "bin")}:${process.env.PATH}`,
    };
    this.run("r.in.gdal", "-o", `input=${tiff}`, "output=ground");
    this.run("g.region", "raster=ground");
    this.run("r.mapcalc", "friction = 0.0");
  }

  private run(module: string, ...words: string[]): string {
    const env = { ...process.env, ...this.env };
    return execFileSync(module, words, { encoding: "utf8", stdio: "pipe", env });
  }

  /** It stops at the goal, and the time leaves out importing the ground and tracing the path. */
  walk(from: Place, to: Place): { seconds: number; cost: number } {
    const [start, goal] = [from, to].map(([x, y]) => `${x},${-y}`);
    const maps = ["elevation=ground", "friction=friction", "output=cost", "memory=4000"];
    const ends = [`start_coordinates=${start}`, `stop_coordinates=${goal}`];
    const seconds = secondsOf(["r.walk", ...maps, ...ends], this.env);
    const found = this.run("r.what", "map=cost", `coordinates=${goal}`);
    return { seconds, cost: Number(found.split("|").at(-1)) };
  }
}
