// The scene's x is east, its y up and its z south, in metres; heights are multiplied to be seen.
import { Vector3 } from "three";
import type { Grid, Point } from "../world/grid.ts";
import type { Surface } from "../world/surface.ts";

/** The block under the lowest ground, as a share of the world's extent. */
const PLINTH = 0.022;

export class Space {
  constructor(readonly exaggeration: number) {}

  toScene({ x, y, z }: Point): Vector3 {
    return new Vector3(x, z * this.exaggeration, y);
  }

  toWorld({ x, y, z }: Vector3): Point {
    return { x, y: z, z: y / this.exaggeration };
  }
}

/** Mountains do not grow with the map, so a wide one looks flat unless its heights are stretched. */
export function naturalExaggeration(grid: Grid): number {
  return Math.min(Math.max(Math.round(Math.sqrt(grid.extent / 10_000)), 1), 4);
}

/** Of the underside of the world's block, in the world's metres. */
export function baseHeight({ ground, range }: Surface, space: Space): number {
  return range.min - (PLINTH * ground.grid.extent) / space.exaggeration;
}
