// The scales of the views that are read as charts, which the shaders and the legends share.
import { TILE } from "../net/frame.ts";
import type { Patch } from "../world/detail.ts";
import type { Range } from "../world/grid.ts";
import type { Ground } from "../world/ground.ts";

export interface ChartScale {
  /** Metres from one contour to the next. */
  interval: number;
  /** Metres between the samples on show, over most of the view. */
  spacing: number;
}

/** Every so many contours, one is bold. */
export const INDEX_EVERY = 5;
/** Between contours, on ground that falls evenly across a patch. Real ground crowds them more. */
const CONTOUR_PIXELS = 11;
/** Under this share of the size that splits it, most of a patch looks as the level above does. */
const BLENDED = 0.65;

/** The next of 1, 2, 5, 10, 20 and so on. */
export function roundInterval(metres: number): number {
  const decade = 10 ** Math.floor(Math.log10(metres));
  const factor = [1, 2, 5].find((each) => each * decade >= metres) ?? 10;
  return Number((factor * decade).toPrecision(1));
}

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b)[Math.floor(share * values.length)] ?? 0;
}

/**
 * Goes by the steeper part of what is seen, so that a hill on a plain is not drawn solid. `split`
 * is the patches' `splitPixels`.
 */
export function chartScale(
  ground: Ground,
  patches: Patch[],
  heights: Range,
  split: number,
): ChartScale {
  const { cell, shape, extent, root } = ground.grid;
  const risesPerPixel = patches.map((patch) => {
    const { min, max } = ground.rangeOf(patch) ?? { min: 0, max: 0 };
    return (max - min) / (Math.min(TILE, extent / cell) * patch.pixelsPerSample);
  });
  const uneven = risesPerPixel.filter((rise) => rise > 0);
  const least = Math.max(shape.step, (heights.max - heights.min) / 5000);
  const levels = patches.map(({ level, pixelsPerSample }) =>
    pixelsPerSample < BLENDED * split ? Math.min(level + 1, root.level) : level,
  );
  return {
    interval: roundInterval(Math.max(CONTOUR_PIXELS * quantile(uneven, 0.7), least)),
    spacing: cell * 2 ** quantile(levels, 0.5),
  };
}
