// What a drag marks out on the ground: a box, a disc, an outline or a line.
import { distance } from "../../base/plane.ts";
import type { Point } from "../../world/grid.ts";

export type FigureKind = "box" | "disc" | "outline" | "line";

export interface Spot {
  x: number;
  y: number;
}

/** Far fewer than a layout takes, and enough for any drag. */
const MOST_CORNERS = 256;

export function lengthOf(path: Spot[]): number {
  return path.slice(1).reduce((sum, spot, index) => sum + distance(path[index], spot), 0);
}

/** To the millimetre, as scenery is kept. */
export function pairOf({ x, y }: Spot): [number, number] {
  return [Math.round(1000 * x) / 1000, Math.round(1000 * y) / 1000];
}

/** Keeps both ends. */
export function thinned<Item>(path: Item[]): Item[] {
  const stride = Math.ceil(path.length / MOST_CORNERS);
  return path.filter((_, index) => index % stride === 0 || index === path.length - 1);
}

/** The corners of the rectangle with this diagonal, and a side along `right`. */
export function boxOf(from: Spot, to: Spot, right: Spot): Spot[] {
  const share =
    ((to.x - from.x) * right.x + (to.y - from.y) * right.y) / Math.hypot(right.x, right.y) ** 2;
  const [east, south] = [share * right.x, share * right.y];
  return [from, { x: from.x + east, y: from.y + south }, to, { x: to.x - east, y: to.y - south }];
}

/** Whether a place is within a rectangle of `boxOf`. */
export function isInBox({ x, y }: Spot, [origin, across, , down]: Spot[]): boolean {
  return [across, down].every((corner) => {
    const [east, south] = [corner.x - origin.x, corner.y - origin.y];
    const share = ((x - origin.x) * east + (y - origin.y) * south) / (east ** 2 + south ** 2);
    return share >= 0 && share <= 1;
  });
}

/** The closed line through some corners, in short pieces that follow the ground. */
export function draped(corners: Spot[], heightAt: (x: number, y: number) => number): Point[] {
  const pieces = Math.ceil(64 / corners.length);
  const ring = corners.flatMap((from, index) => {
    const to = corners[(index + 1) % corners.length];
    return Array.from({ length: pieces }, (_, piece) => {
      const share = piece / pieces;
      const [x, y] = [from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)];
      return { x, y, z: heightAt(x, y) };
    });
  });
  return [...ring, ring[0]];
}
