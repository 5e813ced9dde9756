// An eased move of the camera.
import { MathUtils } from "three";
import type { Pose } from "./orbit.ts";

/** Distance eases by ratio, but not below this share of the longer one: a walker's is 0. */
const SOFTENING = 0.05;

/** The turn, of at most half a circle either way, from one heading to another. */
function turnBetween(from: number, to: number): number {
  return MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;
}

export function poseBetween(from: Pose, to: Pose, share: number): Pose {
  const soft = SOFTENING * Math.max(from.distance, to.distance);
  const growth = soft > 0 ? (to.distance + soft) / (from.distance + soft) : 1;
  // The target keeps pace with the distance, so that the place flown to never leaves the screen.
  const travel = Math.abs(growth - 1) < 1e-6 ? share : (growth ** share - 1) / (growth - 1);
  return {
    target: from.target.clone().lerp(to.target, travel),
    distance: MathUtils.lerp(from.distance, to.distance, travel),
    heading: from.heading + share * turnBetween(from.heading, to.heading),
    pitch: MathUtils.lerp(from.pitch, to.pitch, share),
    fieldOfView: MathUtils.lerp(from.fieldOfView, to.fieldOfView, share),
  };
}

export class Flight {
  private readonly start = performance.now();

  /** One that takes over from another is under way already, and so does not start slowly. */
  constructor(
    readonly from: Pose,
    readonly to: Pose,
    private readonly ms: number,
    private readonly isUnderWay: boolean,
  ) {}

  /** Null once it has arrived. */
  poseAt(now: number): Pose | null {
    const time = (now - this.start) / this.ms;
    if (time >= 1) return null;
    const share = this.isUnderWay ? 1 - (1 - time) ** 2 : MathUtils.smoothstep(time, 0, 1);
    return poseBetween(this.from, this.to, share);
  }
}
