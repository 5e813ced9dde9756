// Where the sun is, and the light that it gives.
import { MathUtils, Vector3 } from "three";
import type { Sunward } from "../world/light-sweep.ts";

export interface Sun {
  /** Degrees clockwise from north, and up from the horizon. */
  bearing: number;
  elevation: number;
}

/** As air.glsl has it where the sun cannot be moved. */
export const AFTERNOON: Sun = { bearing: 245.5, elevation: 36.2 };

/** The way to it in the scene, of length 1. */
export function towards({ bearing, elevation }: Sun): Vector3 {
  const [fromZenith, fromSouth] = [90 - elevation, 180 - bearing].map(MathUtils.degToRad);
  return new Vector3().setFromSphericalCoords(1, fromZenith, fromSouth);
}

/** The same for the world's own heights, which are drawn `exaggeration` times as large. */
export function sunwardOf(sun: Sun, exaggeration: number): Sunward {
  const bearing = MathUtils.degToRad(sun.bearing);
  const elevation = MathUtils.degToRad(MathUtils.clamp(sun.elevation, 0.5, 89));
  const rise = Math.tan(elevation) / exaggeration;
  return { east: Math.sin(bearing), south: -Math.cos(bearing), rise };
}

/** The colours of the air, in the afternoon (as air.glsl has them) and as the sun sets. */
const AIRS = {
  skylight: [new Vector3(0.33, 0.41, 0.55), new Vector3(0.38, 0.41, 0.6)],
  haze: [new Vector3(0.66, 0.76, 0.87), new Vector3(0.52, 0.47, 0.54)],
  zenith: [new Vector3(0.1, 0.26, 0.64), new Vector3(0.06, 0.12, 0.33)],
  glow: [new Vector3(0.22, 0.16, 0.06), new Vector3(1.1, 0.42, -0.12)],
};
const AFTERNOON_SUNLIGHT = [1.3, 1.19, 1];
/** How much red, green and blue is lost on the way straight down through the air. */
const SCATTERING = [0.02, 0.085, 0.18];

/** As air.glsl and atmosphere.glsl declare them. */
export type Light = Record<"sun" | "sunlight" | keyof typeof AIRS, Vector3>;

/** A low sun is red, for its longer way through the air; and the eye makes up for a dim one. */
export function lightOf(sun: Sun): Light {
  const [height, usual] = [sun, AFTERNOON].map((each) => Math.max(towards(each).y, 0));
  const moreAir = 1 / (height + 0.04) - 1 / (usual + 0.04);
  const exposure = (usual + 0.3) / (height + 0.3);
  const sunlight = AFTERNOON_SUNLIGHT.map((part, at) => part * Math.exp(-SCATTERING[at] * moreAir));
  const dusk = 1 - MathUtils.smoothstep(sun.elevation, 0, 28);
  const air = ([day, evening]: Vector3[]) => day.clone().lerp(evening, dusk);
  return {
    sun: towards(sun),
    sunlight: new Vector3().fromArray(sunlight).multiplyScalar(exposure),
    skylight: air(AIRS.skylight),
    haze: air(AIRS.haze),
    zenith: air(AIRS.zenith),
    glow: air(AIRS.glow),
  };
}
