// The part of the map that a camera sees.
import type { Ray } from "../world/surface.ts";
import type { Spot } from "./measure.ts";

/** Where each ray comes down to `height`; but no further over the map than `reach`. */
export function footprintOf(corners: Ray[], height: number, reach: number): Spot[] {
  return corners.map(({ origin, direction }) => {
    const toGround = (height - origin.z) / direction.z;
    const toReach = reach / (Math.hypot(direction.x, direction.y) || 1);
    const along = toGround > 0 ? Math.min(toGround, toReach) : toReach;
    return { x: origin.x + along * direction.x, y: origin.y + along * direction.y };
  });
}
