// Tells the choice of detail what a camera sees, and how large.
import { Box3, Frustum, Matrix4 } from "three";
import type { Lens } from "../world/detail.ts";
import type { Area, Range } from "../world/grid.ts";
import type { Surface } from "../world/surface.ts";
import type { Orbit } from "./orbit.ts";
import { baseHeight, type Space } from "./space.ts";

export function boxOf(space: Space, area: Area, { min, max }: Range): Box3 {
  return new Box3(
    space.toScene({ x: area.west, y: area.north, z: min }),
    space.toScene({ x: area.east, y: area.south, z: max }),
  );
}

export function makeLens(orbit: Orbit, screenHeight: number, space: Space, surface: Surface): Lens {
  const { camera } = orbit;
  const { ground, water } = surface;
  const toScreen = new Matrix4().multiplyMatrices(
    camera.projectionMatrix,
    camera.matrixWorldInverse,
  );
  const frustum = new Frustum().setFromProjectionMatrix(toScreen);
  // A coarse tile can miss a spire, so only the whole world's range is safe to cull by.
  const anyHeight = { min: baseHeight(surface, space), max: surface.range.max };
  return {
    sees: (area) => frustum.intersectsBox(boxOf(space, area, anyHeight)),
    pixelsPerMetre(id) {
      const { min, max } = ground.rangeOf(id) ?? surface.range;
      const box = boxOf(space, ground.grid.areaOf(id), { min, max: Math.max(max, water ?? max) });
      const range = Math.max(box.distanceToPoint(camera.position), camera.near);
      return screenHeight / (orbit.screenHeightAtOneMetre * range);
    },
  };
}
