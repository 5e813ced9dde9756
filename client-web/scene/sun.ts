// Where the sun is.
import { MathUtils, Vector3 } from "three";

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
