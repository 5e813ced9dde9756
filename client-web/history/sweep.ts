// The edge of the ground that a round brush covers as it follows a path.
import { clamp } from "../base/numbers.ts";
import { between } from "../base/plane.ts";
import type { Spot } from "../net/history.ts";

type Leg = [Spot, Spot];

/** Points on each round end of a leg's edge. Its straight sides have them as close together. */
const HALF_TURN = 24;
const MOST_ALONG_SIDE = 48;
/** The share of the radius within which a point is covered. The edges of two legs can coincide. */
const INSIDE = 0.995;

function distanceTo([from, to]: Leg, [x, y]: Spot): number {
  const [east, south] = [to[0] - from[0], to[1] - from[1]];
  const along = ((x - from[0]) * east + (y - from[1]) * south) / (east ** 2 + south ** 2 || 1);
  const nearest = between(from, to, clamp(along, 0, 1));
  return Math.hypot(x - nearest[0], y - nearest[1]);
}

function halfCircle([x, y]: Spot, radius: number, facing: number): Spot[] {
  return Array.from({ length: HALF_TURN + 1 }, (_, step) => {
    const angle = facing + Math.PI * (step / HALF_TURN - 0.5);
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** A closed line round one leg. */
function edgeOfLeg([from, to]: Leg, radius: number): Spot[] {
  const [east, south] = [to[0] - from[0], to[1] - from[1]];
  const heading = Math.atan2(south, east);
  const [head, tail] = [
    halfCircle(to, radius, heading),
    halfCircle(from, radius, heading + Math.PI),
  ];
  const spacing = (Math.PI * radius) / HALF_TURN;
  const steps = Math.min(Math.floor(Math.hypot(east, south) / spacing), MOST_ALONG_SIDE);
  const side = (a: Spot, b: Spot) =>
    Array.from({ length: steps }, (_, step) => between(a, b, (step + 1) / (steps + 1)));
  const [there, back] = [side(head[HALF_TURN], tail[0]), side(tail[HALF_TURN], head[0])];
  return [...head, ...there, ...tail, ...back, head[0]];
}

/** The last open point on the way from an open one to a covered one. */
function brink(open: Spot, covered: Spot, isOpen: (spot: Spot) => boolean): Spot {
  let [near, far] = [open, covered];
  for (let round = 0; round < 6; round++) {
    const middle = between(near, far, 0.5);
    if (isOpen(middle)) near = middle;
    else far = middle;
  }
  return near;
}

function openParts(line: Spot[], isOpen: (spot: Spot) => boolean): Spot[][] {
  const open = line.map(isOpen);
  const parts: Spot[][] = [];
  for (const [index, spot] of line.entries()) {
    if (!open[index]) continue;
    if (index === 0) parts.push([]);
    else if (!open[index - 1]) parts.push([brink(spot, line[index - 1], isOpen)]);
    const part = parts[parts.length - 1];
    part.push(spot);
    if (open[index + 1] === false) part.push(brink(spot, line[index + 1], isOpen));
  }
  return parts;
}

/** In pieces, and in no order. The path has at least one point, and the radius is positive. */
export function sweptEdge(path: Spot[], radius: number): Spot[][] {
  const ends = path.length > 1 ? path.slice(1) : path;
  const legs = ends.map((end, index): Leg => [path[index], end]);
  return legs.flatMap((leg) => {
    const isOpen = (spot: Spot) =>
      legs.every((other) => other === leg || distanceTo(other, spot) >= INSIDE * radius);
    return openParts(edgeOfLeg(leg, radius), isOpen);
  });
}
