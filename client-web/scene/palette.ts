// Fits the ground's colours to a world, as common/look/palette.c does.
import { VOID } from "../world/grid.ts";
import type { Surface } from "../world/surface.ts";
import { naturalExaggeration } from "./space.ts";

export interface Palette {
  /** Metres: where the lowest colour lies, and how far above that the summits are. */
  shore: number;
  relief: number;
  /** Metres after which the grain repeats. */
  grainSpan: number;
}

/** The least relief, as a share of the world's extent: the first bump on a plain gets no snow. */
const LEAST_RELIEF = 0.06;
const MOST_GRAIN_CELLS = 2048;

/** Goes by the bulk of the coarsest tile, so that one pit or spire does not repaint the world. */
export function fitPalette({ ground, water }: Surface): Palette {
  const { grid } = ground;
  const heights = ground.tile(grid.root)?.samples.filter((sample) => sample !== VOID) ?? [];
  heights.sort();
  const quantile = (share: number) =>
    (heights[Math.floor(share * (heights.length - 1))] ?? 0) * grid.shape.step;
  const shore = water ?? quantile(0.1);
  const least = (LEAST_RELIEF * grid.extent) / naturalExaggeration(grid);
  const longerCell = Math.max(grid.shape.cell_x, grid.shape.cell_y);
  return {
    shore,
    relief: Math.max(1.1 * (quantile(0.995) - shore), least),
    grainSpan: 0.7 * Math.min(grid.extent, MOST_GRAIN_CELLS * longerCell),
  };
}
