// How places on the ground look from a view's camera.
import type { Point } from "../world/grid.ts";
import { along, type Surface } from "../world/surface.ts";
import type { View } from "./view.ts";

/** A place on the ground as the camera sees it. */
export interface Sight {
  x: number;
  y: number;
  pixelsPerMetre: number;
  /** Whether a hill hides even the top of something so many pixels tall. */
  isHidden: (pixels: number) => boolean;
}

/** Points tried along a line of sight. They crowd towards its far end, where it nears the ground. */
const PROBES = 16;

function isBlocked(surface: Surface, origin: Point, eye: Point): boolean {
  const { east, south } = surface.ground.grid.area;
  const direction = { x: eye.x - origin.x, y: eye.y - origin.y, z: eye.z - origin.z };
  const belowSummit = eye.z > surface.range.max ? (surface.range.max - origin.z) / direction.z : 1;
  for (let step = 1; step < PROBES && belowSummit > 0; step++) {
    const { x, y, z } = along({ origin, direction }, belowSummit * (step / PROBES) ** 2);
    const isOverWorld = x >= 0 && y >= 0 && x <= east && y <= south;
    if (isOverWorld && z < surface.heightAt(x, y)) return true;
  }
  return false;
}

/** Null if the place is off the screen. */
export function sightOf(view: View, x: number, y: number): Sight | null {
  const { clientWidth, clientHeight } = view.canvas;
  const [surface, at] = [view.surface.peek(), view.project(x, y)];
  if (!surface || !at || at.x < 0 || at.y < 0 || at.x > clientWidth || at.y > clientHeight) {
    return null;
  }
  const { position: eye, projectionMatrix } = view.camera;
  const space = view.space.peek();
  const z = surface.heightAt(x, y);
  const focalLength = projectionMatrix.elements[5];
  const pixelsPerMetre =
    (focalLength * clientHeight) / 2 / space.toScene({ x, y, z }).distanceTo(eye);
  const isHidden = (pixels: number) => {
    const top = { x, y, z: z + pixels / pixelsPerMetre / space.exaggeration };
    return isBlocked(surface, top, space.toWorld(eye));
  };
  return { ...at, pixelsPerMetre, isHidden };
}
