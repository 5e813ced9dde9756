// Places on a plane: the ground's, in metres, or the screen's, in pixels.

type Place = { x: number; y: number };
type Pair = [x: number, y: number];

export function distance(a: Place, b: Place): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** A share of the way from one to the other. */
export function between([x0, y0]: Pair, [x1, y1]: Pair, share: number): Pair {
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}
