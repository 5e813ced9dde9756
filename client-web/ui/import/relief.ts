// Small grids of heights, and shaded maps of them.
import { type Heights, type Placement, TOP_LEVEL } from "../../net/upload.ts";
import type { Ground } from "../../world/ground.ts";

/** Metres on square cells, north row first, with NaN for a void. */
export interface Relief {
  width: number;
  height: number;
  metres: Float32Array;
}

/** Samples along the longer side of a world's plan. */
const PLAN_SIDE = 320;
/** From the lowest ground to the highest. */
const TINTS = [
  [92, 140, 96],
  [168, 186, 122],
  [214, 194, 142],
  [176, 142, 114],
  [244, 242, 238],
];

export function reliefOf({ min, max, picture: { width, height, levels } }: Heights): Relief {
  const [low, span] = [min ?? 0, (max ?? 0) - (min ?? 0)];
  const metres = Float32Array.from(levels, (level) => low + ((level ?? NaN) / TOP_LEVEL) * span);
  return { width, height, metres };
}

/** NaN off the grid too. */
function heightAt({ width, height, metres }: Relief, x: number, y: number): number {
  return x >= 0 && x < width && y >= 0 && y < height ? metres[y * width + x] : NaN;
}

function mapCells(
  { width, height }: Omit<Relief, "metres">,
  value: (x: number, y: number) => number,
): Float32Array {
  return new Float32Array(width * height).map((_, i) => value(i % width, Math.floor(i / width)));
}

/** Of those that are numbers; 0 if none is. */
function meanOf(values: Float32Array): number {
  const known = values.filter((value) => !Number.isNaN(value));
  return known.reduce((sum, value) => sum + value, 0) / (known.length || 1);
}

/** The world from above, with a file where it would lie, and raised by `offset`. */
export function planOf(
  ground: Ground,
  placement: Placement | undefined,
  offset: number,
  side = PLAN_SIDE,
): Relief {
  const { area, extent } = ground.grid;
  const [width, height] = [area.east, area.south].map((length) =>
    Math.max(Math.round((side * length) / extent), 2),
  );
  const patch = placement && reliefOf(placement);
  const [west, north, east, south] = placement?.area ?? [0, 0, 0, 0];
  const metres = mapCells({ width, height }, (column, row) => {
    const [x, y] = [(column / (width - 1)) * area.east, (row / (height - 1)) * area.south];
    const old = ground.heightAt(x, y) ?? NaN;
    if (!patch || Number.isNaN(old)) return old;
    const across = Math.round(((x - west) / (east - west)) * (patch.width - 1));
    const down = Math.round(((y - north) / (south - north)) * (patch.height - 1));
    const laid = heightAt(patch, across, down) + offset;
    return Number.isNaN(laid) ? old : laid;
  });
  return { width, height, metres };
}

/** What to add to a file's heights, for its rim to be as high as the ground there, on average. */
export function offsetToMeet(ground: Ground, placement: Placement): number {
  const patch = reliefOf(placement);
  const [west, north, east, south] = placement.area;
  const at = (x: number, y: number) => heightAt(patch, x, y);
  const gaps = mapCells(patch, (column, row) => {
    const around =
      at(column - 1, row) + at(column + 1, row) + at(column, row - 1) + at(column, row + 1);
    if (!Number.isNaN(around)) return NaN;
    const x = west + (column / (patch.width - 1)) * (east - west);
    const y = north + (row / (patch.height - 1)) * (south - north);
    return (ground.heightAt(x, y) ?? NaN) - at(column, row);
  });
  return meanOf(gaps);
}

function tintOf(share: number): number[] {
  const place = share * (TINTS.length - 1);
  const index = Math.min(Math.floor(place), TINTS.length - 2);
  return TINTS[index].map((low, i) => low + (TINTS[index + 1][i] - low) * (place - index));
}

/**
 * RGBA, with voids clear. It is lit from the north-west, as strongly as its own slopes need, so that
 * a plain shows its shape as well as a mountain does.
 */
export function shade(relief: Relief): Uint8ClampedArray {
  const known = relief.metres.filter((metres) => !Number.isNaN(metres));
  const low = known.reduce((a, b) => Math.min(a, b), Infinity);
  const high = known.reduce((a, b) => Math.max(a, b), -Infinity);
  const rises = mapCells(
    relief,
    (x, y) => heightAt(relief, x + 1, y + 1) - heightAt(relief, x - 1, y - 1),
  );
  const usualRise = meanOf(rises.map(Math.abs));
  const pixels = new Uint8ClampedArray(4 * relief.metres.length);
  relief.metres.forEach((metres, index) => {
    if (Number.isNaN(metres)) return;
    const light = 0.86 + 0.36 * Math.tanh(rises[index] / (2.5 * usualRise) || 0);
    const tint = tintOf((metres - low) / (high - low) || 0);
    pixels.set([...tint.map((channel) => channel * light), 255], 4 * index);
  });
  return pixels;
}
