// Where to put a camera so as to see what someone else does.
import { MathUtils, Quaternion, Vector3 } from "three";
import type { Person, Pose } from "../net/messages.ts";
import type { Viewpoint } from "../net/viewpoint.ts";
import type { Surface } from "../world/surface.ts";

/** From behind a headset and a little above it, in the metres of its wearer's room. */
const SHOULDER = { behind: 1.4, degreesAbove: 20 };
/** How far off someone is taken to look, in those metres, if it is not at the ground. */
const IDLE_GAZE = 1;

function overShoulder({ at, turn }: Pose, scale: number, surface: Surface): Viewpoint {
  const ahead = new Vector3(0, 0, -1).applyQuaternion(new Quaternion(...turn)).normalize();
  const origin = new Vector3(...at);
  const direction = new Vector3(ahead.x, ahead.z, ahead.y);
  const { x, y, z } =
    surface.pick({ origin, direction }) ??
    origin.clone().addScaledVector(direction, IDLE_GAZE * scale);
  return {
    mode: "orbit",
    x,
    y,
    z,
    distance: origin.distanceTo({ x, y, z }) + SHOULDER.behind * scale,
    heading: MathUtils.euclideanModulo(MathUtils.radToDeg(Math.atan2(ahead.x, -ahead.z)), 360),
    pitch: Math.min(MathUtils.radToDeg(Math.asin(-ahead.y)) + SHOULDER.degreesAbove, 90),
  };
}

/** Null if they show nothing of where they are. */
export function gazeOf(person: Person, surface: Surface): Partial<Viewpoint> | null {
  const { body, view, brush, pointer } = person;
  if (body?.head) return overShoulder(body.head, body.scale, surface);
  if (view) return view;
  const place = brush ?? pointer;
  return place ? { x: place.x, y: place.y, z: surface.heightAt(place.x, place.y) } : null;
}
