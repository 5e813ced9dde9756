// Lengths, slopes and directions on the ground, in metres and degrees.
import type { Point } from "../world/grid.ts";
import type { Ground } from "../world/ground.ts";

export type Spot = Pick<Point, "x" | "y">;

/** Those that depend on heights are null where they would need a void's. */
export interface Measures {
  /** As on a map. */
  level: number;
  /** Through the air, from point to point. */
  straight: number | null;
  /** Up and down with the ground. */
  overGround: number | null;
  /** From the first point to the last, as is the bearing. */
  rise: number | null;
  /** The rise as a share of the level length. */
  grade: number | null;
  bearing: number;
}

const DEGREES = 180 / Math.PI;
const MOST_PIECES = 2048;
const WINDS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/** Clockwise from north. */
function bearingOf(from: Spot, to: Spot): number {
  return (Math.atan2(to.x - from.x, from.y - to.y) * DEGREES + 360) % 360;
}

export function formatBearing(degrees: number): string {
  return `${Math.round(degrees) % 360}° ${WINDS[Math.round(degrees / 45) % WINDS.length]}`;
}

/** The steepest, over a cell to either side; null beside a void. */
export function slopeAt(ground: Ground, { x, y }: Spot): number | null {
  const { shape, area } = ground.grid;
  const [west, east] = [Math.max(x - shape.cell_x, 0), Math.min(x + shape.cell_x, area.east)];
  const [north, south] = [Math.max(y - shape.cell_y, 0), Math.min(y + shape.cell_y, area.south)];
  const height = (atX: number, atY: number) => ground.heightAt(atX, atY) ?? Number.NaN;
  const across = (height(east, y) - height(west, y)) / (east - west);
  const down = (height(x, south) - height(x, north)) / (south - north);
  return known(Math.atan(Math.hypot(across, down)) * DEGREES);
}

/** Evenly from one to the other, with both ends. */
export function spotsAlong(from: Spot, to: Spot, pieces: number): Spot[] {
  return Array.from({ length: pieces + 1 }, (_, piece) => ({
    x: from.x + ((to.x - from.x) * piece) / pieces,
    y: from.y + ((to.y - from.y) * piece) / pieces,
  }));
}

/** Of a line through one or more spots. */
export function measure(ground: Ground, spots: Spot[]): Measures {
  const lift = ({ x, y }: Spot) => ({ x, y, z: ground.heightAt(x, y) ?? Number.NaN });
  const draped = spots.slice(1).flatMap((to, leg) => {
    const from = spots[leg];
    const halfCells = (2 * Math.hypot(to.x - from.x, to.y - from.y)) / ground.grid.cell;
    return spotsAlong(from, to, Math.min(Math.ceil(halfCells) || 1, MOST_PIECES));
  });
  const [first, last] = [lift(spots[0]), lift(spots[spots.length - 1])];
  const level = lengthOf(spots.map((spot) => ({ ...spot, z: 0 })));
  return {
    level,
    straight: known(lengthOf(spots.map(lift))),
    overGround: known(lengthOf(draped.map(lift))),
    rise: known(last.z - first.z),
    grade: known((last.z - first.z) / level),
    bearing: bearingOf(first, last),
  };
}

/** The longest of 1, 2, 5, 10, 20... that is no more than `most`. */
export function roundLength(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([5, 2].find((digit) => digit * power <= most) ?? 1);
}

function lengthOf(points: Point[]): number {
  return points.slice(1).reduce((sum, { x, y, z }, index) => {
    const from = points[index];
    return sum + Math.hypot(x - from.x, y - from.y, z - from.z);
  }, 0);
}

function known(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}
