// A floor's geometry. Its own places are metres east and south of its centre, as if it faced north.
import type { Floor, Foot } from "../net/floors.ts";
import type { Spot } from "../net/history.ts";
import type { Grid } from "./grid.ts";

/** Half a sole's outline from heel to toe, in its lengths: along it, and across. */
const HALF_SOLE: Spot[] = [
  [-0.5, 0.04],
  [-0.45, 0.11],
  [-0.35, 0.135],
  [-0.1, 0.12],
  [0.17, 0.185],
  [0.35, 0.165],
  [0.46, 0.1],
  [0.5, 0.03],
];

export function defaultFloor({ area }: Grid): Floor {
  const layout = { columns: 6, rows: 6, tile: 0.305 };
  const centre = { x: area.east / 2, y: area.south / 2 };
  return { id: "main", ...centre, heading: 0, scale: 1, refill: 0, ...layout };
}

/** Clockwise, seen from above. */
function turned([east, south]: Spot, degrees: number): Spot {
  const radians = (degrees * Math.PI) / 180;
  const [sine, cosine] = [Math.sin(radians), Math.cos(radians)];
  return [east * cosine - south * sine, east * sine + south * cosine];
}

export function toWorld(floor: Floor, place: Spot): Spot {
  const [east, south] = turned(place, floor.heading);
  return [floor.x + east * floor.scale, floor.y + south * floor.scale];
}

/** The place so many tiles from its north-west corner. */
export function atTiles({ columns, rows, tile }: Floor, column: number, row: number): Spot {
  return [(column - columns / 2) * tile, (row - rows / 2) * tile];
}

export function cornersOf(floor: Floor): Spot[] {
  const { columns, rows } = floor;
  return [
    atTiles(floor, 0, 0),
    atTiles(floor, columns, 0),
    atTiles(floor, columns, rows),
    atTiles(floor, 0, rows),
  ];
}

export function soleOf({ at, heading, length }: Foot): Spot[] {
  const otherHalf = HALF_SOLE.map(([along, across]) => [along, -across]).reverse();
  return [...HALF_SOLE, ...otherHalf].map(([along, across]) => {
    const [east, south] = turned([across * length, -along * length], heading);
    return [at[0] + east, at[1] + south];
  });
}
