// The images that the stamp offers without a file.
import { clamp } from "../../base/numbers.ts";

/** A height from 0 to 1 at a distance from the middle, 1 being the edge, and a bearing. */
type Shape = (radius: number, bearing: number) => number;

export const SHAPE_SIDE = 257;

function ease(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** From about -1 to 1 round the compass, in more folds with each octave. */
function folds(bearing: number, radius: number): number {
  const waves = [2, 3, 5, 9, 16, 27];
  const parts = waves.map(
    (count) => Math.sin(count * (bearing + 1.3) + 5 * Math.sin(count + radius)) / count,
  );
  return parts.reduce((sum, part) => sum + part);
}

const mountain: Shape = (radius, bearing) => {
  const spurs = 1 - Math.abs(Math.sin(2.5 * bearing + 0.9 * folds(bearing, radius)));
  return Math.max(1 - radius * (1.5 - 0.5 * spurs), 0) ** 1.5;
};

const volcano: Shape = (radius, bearing) => {
  const cone = Math.max(1 - radius * (1.1 + 0.1 * folds(bearing, radius)), 0) ** 1.7;
  return Math.min(cone, 0.5 + 6 * radius * radius);
};

const mesa: Shape = (radius, bearing) => {
  const reach = radius * (1 + 0.22 * folds(bearing, radius));
  return 0.6 * ease(0.52, 0.44, reach) + 0.4 * ease(0.95, 0.3, reach);
};

const ridge: Shape = (radius, bearing) => {
  const [along, across] = [radius * Math.cos(bearing), radius * Math.sin(bearing)];
  const offCrest = Math.abs(across - 0.07 * Math.sin(6 * along));
  const width = 0.5 + 0.06 * Math.sin(17 * along) + 0.03 * Math.sin(37 * along + 9 * across);
  return Math.max(1 - offCrest / width, 0) ** 1.4 * ease(1, 0.25, radius);
};

export const SHAPES = new Map(Object.entries({ mountain, volcano, mesa, ridge }));

/** Row by row from the north-west. */
export function heightsOf(shape: Shape): Float32Array<ArrayBuffer> {
  const half = (SHAPE_SIDE - 1) / 2;
  return new Float32Array(SHAPE_SIDE * SHAPE_SIDE).map((_, index) => {
    const east = (index % SHAPE_SIDE) / half - 1;
    const south = Math.floor(index / SHAPE_SIDE) / half - 1;
    return shape(Math.hypot(east, south), Math.atan2(south, east));
  });
}
