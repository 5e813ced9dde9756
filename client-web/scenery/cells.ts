// The spatial index: objects in the order of a Hilbert curve, cut into runs. Neighbours on that
// curve are neighbours on the ground, so the runs are compact however unevenly a world is planted.
import type { Area } from "../world/grid.ts";
import type { SceneryObject } from "./wire.ts";

/** Objects in each cell but the last. */
export const CELL = 64;

/** Its area holds the whole of each object. */
export interface Cell extends Area {
  index: number;
  /** Its objects are from `first` up to but not including `end`. */
  first: number;
  end: number;
  /** Of its objects, in metres: the highest top, and the greatest `sizeOf`. */
  top: number;
  size: number;
}

const CURVE_SIDE = 2 ** 15;
/** A place on the curve and an index below this fit together in a double. */
const INDICES = 2 ** 22;

/** Its height or its width, whichever is greater. */
export function sizeOf({ recipe, scale }: SceneryObject): number {
  return Math.max(recipe.top, 2 * recipe.radius) * scale;
}

export function overlaps(a: Area, b: Area): boolean {
  return a.west <= b.east && b.west <= a.east && a.north <= b.south && b.north <= a.south;
}

function alongCurve(column: number, row: number): number {
  let [x, y, distance] = [column, row, 0];
  for (let half = CURVE_SIDE / 2; half > 0; half >>= 1) {
    const isRight = (x & half) !== 0;
    if ((y & half) !== 0) {
      distance += half * half * (isRight ? 2 : 1);
      continue;
    }
    if (isRight) distance += 3 * half * half;
    const turned = isRight ? ~y : y;
    y = isRight ? ~x : x;
    x = turned;
  }
  return distance;
}

function cellOf(objects: SceneryObject[], first: number, end: number): Cell {
  const area = { west: Infinity, north: Infinity, east: -Infinity, south: -Infinity };
  const cell = { ...area, index: first / CELL, first, end, top: 0, size: 0 };
  for (let index = first; index < end; index++) {
    const { x, y, scale, recipe } = objects[index];
    const radius = recipe.radius * scale;
    cell.west = Math.min(cell.west, x - radius);
    cell.east = Math.max(cell.east, x + radius);
    cell.north = Math.min(cell.north, y - radius);
    cell.south = Math.max(cell.south, y + radius);
    cell.top = Math.max(cell.top, recipe.top * scale);
    cell.size = Math.max(cell.size, sizeOf(objects[index]));
  }
  return cell;
}

export function inCurveOrder(objects: SceneryObject[]): SceneryObject[] {
  const { west, north, east, south } = cellOf(objects, 0, objects.length);
  const perMetre = (CURVE_SIDE - 1) / Math.max(east - west, south - north, 1);
  const keys = new Float64Array(objects.length);
  for (let index = 0; index < keys.length; index++) {
    const { x, y } = objects[index];
    const distance = alongCurve(((x - west) * perMetre) | 0, ((y - north) * perMetre) | 0);
    keys[index] = distance * INDICES + index;
  }
  keys.sort();
  return objects.map((_, index) => objects[keys[index] % INDICES]);
}

export function cellsOf(ordered: SceneryObject[]): Cell[] {
  return Array.from({ length: Math.ceil(ordered.length / CELL) }, (_, index) =>
    cellOf(ordered, index * CELL, Math.min((index + 1) * CELL, ordered.length)),
  );
}
