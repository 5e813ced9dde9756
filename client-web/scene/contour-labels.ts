// Where the map's contours get their heights written. A label is found from a fixed place in a
// patch, so it keeps its spot on the ground while the camera moves.
import { TILE } from "../net/frame.ts";
import type { Place } from "../net/messages.ts";
import type { Patch } from "../world/detail.ts";
import { keyOf, type Point } from "../world/grid.ts";
import type { Ground } from "../world/ground.ts";
import type { Surface } from "../world/surface.ts";
import { INDEX_EVERY } from "./chart.ts";
import type { Pixel } from "./view.ts";

export interface ContourLabel extends Pixel {
  height: number;
  /** Degrees clockwise, at most 90 either way. */
  angle: number;
}

export interface MapSight {
  /** Null behind the eye. */
  pixelOf(point: Point): Pixel | null;
  isSeen(point: Point): boolean;
}

/** Where a search begins, and the metres in one pixel and in one of its steps. */
interface Seed extends Place {
  pixel: number;
  step: number;
}

/** In pixels: between seeds, from a label's middle to its end, and between its contour and the next. */
const [SEED_GAP, HALF_LABEL, LEAST_ROOM] = [50, 14, 10];
const MOST_SEEDS_A_SIDE = 16;
const SEARCH_STEPS = 6;
/** Bold contours come first. A thin one is labelled only far from any other label. */
const KINDS = [
  { every: INDEX_EVERY, pixelsApart: 110 },
  { every: 1, pixelsApart: 190 },
];

function seedsOf({ grid }: Ground, patch: Patch): Seed[] {
  const { west, north, east, south } = grid.areaOf(patch);
  const room = (TILE * patch.pixelsPerSample) / SEED_GAP;
  const side = Math.min(2 ** Math.max(Math.floor(Math.log2(room)), 0), MOST_SEEDS_A_SIDE);
  return Array.from({ length: side * side }, (_, index) => ({
    x: west + ((east - west) * ((index % side) + 0.5)) / side,
    y: north + ((south - north) * (Math.floor(index / side) + 0.5)) / side,
    pixel: (grid.cell * 2 ** patch.level) / patch.pixelsPerSample,
    step: (east - west) / side / SEARCH_STEPS,
  }));
}

function heightAt(ground: Ground, x: number, y: number): number {
  return ground.heightAt(x, y) ?? Number.NaN;
}

/** The rise in a metre east, and in one south, as measured `reach` to either side. */
function gradientAt(ground: Ground, { x, y }: Place, reach: number): Place {
  return {
    x: (heightAt(ground, x + reach, y) - heightAt(ground, x - reach, y)) / (2 * reach),
    y: (heightAt(ground, x, y + reach) - heightAt(ground, x, y - reach)) / (2 * reach),
  };
}

/** Goes up or down the slope to the nearest height that is a multiple of `interval`. */
function findContour(ground: Ground, seed: Seed, interval: number): Point | null {
  const z = Math.round(heightAt(ground, seed.x, seed.y) / interval) * interval;
  const at = { x: seed.x, y: seed.y, z };
  for (let count = 0; count < SEARCH_STEPS; count++) {
    const rise = gradientAt(ground, at, seed.step / 2);
    const grade = Math.hypot(rise.x, rise.y);
    const away = (z - heightAt(ground, at.x, at.y)) / grade;
    if (!Number.isFinite(away)) return null;
    if (Math.abs(away) < seed.pixel / 2) return at;
    const metres = Math.min(Math.max(away, -seed.step), seed.step);
    at.x += (metres * rise.x) / grade;
    at.y += (metres * rise.y) / grade;
  }
  return null;
}

/** Null where the contour bends or is crowded, so that it would be unclear which line is meant. */
function labelAt(
  ground: Ground,
  sight: MapSight,
  at: Point,
  seed: Seed,
  interval: number,
): ContourLabel | null {
  const reach = HALF_LABEL * seed.pixel;
  const rise = gradientAt(ground, at, reach / 2);
  const grade = Math.hypot(rise.x, rise.y);
  const ends = [-reach / grade, reach / grade].map((by) => {
    return { x: at.x + by * rise.y, y: at.y - by * rise.x, z: at.z };
  });
  const leeway = Math.min(interval / 5, (grade * reach) / 3);
  if (!(grade > 0) || !ends.every(({ x, y, z }) => Math.abs(heightAt(ground, x, y) - z) < leeway))
    return null;
  const toNext = interval / grade ** 2;
  const next = { x: at.x + toNext * rise.x, y: at.y + toNext * rise.y, z: at.z + interval };
  const [middle, from, to, above] = [at, ...ends, next].map((point) => sight.pixelOf(point));
  if (!middle || !from || !to || !above) return null;
  const angle = Math.atan((to.y - from.y) / (to.x - from.x));
  const room = (above.y - middle.y) * Math.cos(angle) - (above.x - middle.x) * Math.sin(angle);
  if (!(Math.abs(room) >= LEAST_ROOM)) return null;
  return { ...middle, height: at.z, angle: (angle * 180) / Math.PI };
}

/** `interval` is the metres from one contour to the next. */
export function labelContours(
  { ground, water, range }: Surface,
  patches: Patch[],
  interval: number,
  sight: MapSight,
): ContourLabel[] {
  const inFixedOrder = [...patches].sort((a, b) => keyOf(a) - keyOf(b));
  const seeds = inFixedOrder.flatMap((patch) => seedsOf(ground, patch));
  const { east, south } = ground.grid.area;
  const lowest = Math.max(water ?? -Infinity, range.min);
  const isOnLand = ({ x, y, z }: Point) => x > 0 && y > 0 && x < east && y < south && z > lowest;
  const labels: ContourLabel[] = [];
  for (const { every, pixelsApart } of KINDS) {
    const isClear = (at: Pixel | null) =>
      at && labels.every(({ x, y }) => Math.hypot(at.x - x, at.y - y) >= pixelsApart);
    for (const seed of seeds) {
      const at = findContour(ground, seed, every * interval);
      if (!at || !isOnLand(at) || !isClear(sight.pixelOf(at))) continue;
      const label = labelAt(ground, sight, at, seed, every * interval);
      if (label && sight.isSeen(at)) labels.push(label);
    }
  }
  return labels;
}
