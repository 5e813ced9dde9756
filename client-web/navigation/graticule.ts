// Longitude and latitude anywhere in a world, from those that the server gave for a lattice.
import type { Place } from "../net/routes.ts";
import type { Area } from "../world/grid.ts";
import type { Spot } from "./measure.ts";

const SIDE = 17;
const RADIANS = Math.PI / 180;

/** Row by row. */
export function latticeOf({ east, south }: Area): Place[] {
  return Array.from({ length: SIDE * SIDE }, (_, index) => [
    ((index % SIDE) / (SIDE - 1)) * east,
    (Math.floor(index / SIDE) / (SIDE - 1)) * south,
  ]);
}

/** The three nearest nodes along one axis, each with its weight in the parabola through them. */
function nodesAt(share: number): [node: number, weight: number][] {
  const place = share * (SIDE - 1);
  const middle = Math.min(Math.max(Math.round(place), 1), SIDE - 2);
  const off = place - middle;
  return [
    [middle - 1, (off * (off - 1)) / 2],
    [middle, 1 - off * off],
    [middle + 1, (off * (off + 1)) / 2],
  ];
}

export class Graticule {
  /** From the Earth's centre: unlike degrees, these are smooth at the date line and the poles. */
  private readonly directions: number[][];

  /** Takes the longitude and latitude of each place of `latticeOf`. */
  constructor(
    private readonly area: Area,
    degrees: Place[],
  ) {
    this.directions = degrees.map((angles) => {
      const [lon, lat] = angles.map((angle) => angle * RADIANS);
      return [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)];
    });
  }

  degreesAt({ x, y }: Spot): Place {
    let sum = [0, 0, 0];
    for (const [row, down] of nodesAt(y / this.area.south)) {
      for (const [column, across] of nodesAt(x / this.area.east)) {
        const direction = this.directions[row * SIDE + column];
        sum = sum.map((part, axis) => part + down * across * direction[axis]);
      }
    }
    const [a, b, c] = sum;
    return [Math.atan2(b, a) / RADIANS, Math.atan2(c, Math.hypot(a, b)) / RADIANS];
  }
}
