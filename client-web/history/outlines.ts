// Lines on the ground, in metres, that show where an entry or a lock lies.

import { clamp } from "../base/numbers.ts";
import { between } from "../base/plane.ts";
import type { Box, Entry, Spot } from "../net/history.ts";
import type { Grid } from "../world/grid.ts";
import { sweptEdge } from "./sweep.ts";
import { radiusOf } from "./widgets.ts";

/** About how many points a line has, so that it can follow the ground. */
const POINTS = 48;

function subdivided(corners: Spot[]): Spot[] {
  const steps = Math.ceil(POINTS / corners.length);
  const side = (to: Spot, index: number) =>
    Array.from({ length: steps }, (_, step) => between(corners[index], to, (step + 1) / steps));
  return [corners[0], ...corners.slice(1).flatMap(side)];
}

/** Takes opposite corners in either order. */
export function border([x0, y0, x1, y1]: Box): Spot[] {
  return subdivided([
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
    [x0, y0],
  ]);
}

/** The edge of what its brush covered; with no path, its area. None leaves the world. */
function trace(entry: Entry, { area }: Grid): Spot[][] {
  const [{ path }, radius] = [entry, radiusOf(entry)];
  if (path.length === 0) return [border(entry.area ?? [0, 0, area.east, area.south])];
  const lines = radius > 0 ? sweptEdge(path, radius) : [subdivided(path)];
  const within = ([x, y]: Spot): Spot => [clamp(x, 0, area.east), clamp(y, 0, area.south)];
  return lines.map((line) => line.map(within));
}

const traced = new WeakMap<Entry, Spot[][]>();

/** Asked for at every frame, and so traced only once. */
export function outlinesOf(entry: Entry, grid: Grid): Spot[][] {
  const lines = traced.get(entry) ?? trace(entry, grid);
  traced.set(entry, lines);
  return lines;
}
