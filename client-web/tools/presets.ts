// Fits the generator's presets to a world.

import { rounded } from "../base/numbers.ts";
import type { Preset } from "../net/api.ts";
import type { Operation } from "../net/messages.ts";
import { naturalExaggeration } from "../scene/space.ts";
import type { Grid } from "../world/grid.ts";

const HEIGHTS = ["min", "max", "water"];
/** Metres. Mountains stop growing with the world at about the height of the Earth's. */
const LARGEST_HEIGHT_SCALE = 50_000;

/** What a preset's heights are shares of. */
export function heightScale(grid: Grid): number {
  return Math.min(grid.extent / naturalExaggeration(grid), LARGEST_HEIGHT_SCALE);
}

export function fitPreset({ op }: Preset, grid: Grid): Operation {
  const fitted = { ...op };
  for (const name of ["wavelength", ...HEIGHTS]) {
    const scale = HEIGHTS.includes(name) ? heightScale(grid) : grid.extent;
    if (typeof op[name] === "number") fitted[name] = rounded(op[name] * scale);
  }
  return fitted;
}
