// What a camera sees of the scenery, and how large.
import { Box3, Frustum, Matrix4, type PerspectiveCamera, Sphere, Vector3 } from "three";
import { type Cell, sizeOf } from "../../scenery/cells.ts";
import type { Scenery } from "../../scenery/scenery.ts";
import type { SceneryObject } from "../../scenery/wire.ts";
import type { Range } from "../../world/grid.ts";
import { type Footing, NO_GROUND } from "./footing.ts";

export interface SeenCell {
  cell: Cell;
  /** Metres to its nearest place, and the most that an object in it can measure on the screen. */
  distance: number;
  pixels: number;
}

export interface SeenObject {
  object: SceneryObject;
  index: number;
  pixels: number;
}

const LEAST_PIXELS = 0.3;
/** The objects of more cells than this are never looked at one by one. */
const MOST_NEAR_CELLS = 96;

export function boxOfCell(cell: Cell, { min, max }: Range, box: Box3): Box3 {
  box.min.set(cell.west, min, cell.north);
  box.max.set(cell.east, max, cell.south);
  return box;
}

export class Sight {
  /** The largest first. */
  readonly cells: SeenCell[] = [];
  private readonly frustum = new Frustum();

  /** `pixelAngle` is the radians across a pixel. */
  constructor(
    private readonly scenery: Scenery,
    private readonly footing: Footing,
    private readonly camera: PerspectiveCamera,
    private readonly pixelAngle: number,
  ) {
    const { projectionMatrix, matrixWorldInverse } = camera;
    const toScreen = new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(toScreen);
    const box = new Box3();
    for (const cell of scenery.cells) {
      boxOfCell(cell, footing.ranges[cell.index], box);
      if (box.isEmpty() || !this.frustum.intersectsBox(box)) continue;
      const distance = Math.max(box.distanceToPoint(camera.position), 1);
      const pixels = cell.size / distance / pixelAngle;
      if (pixels >= LEAST_PIXELS) this.cells.push({ cell, distance, pixels });
    }
    this.cells.sort((a, b) => b.pixels - a.pixels);
  }

  /** The largest first. */
  objectsOver(leastPixels: number): SeenObject[] {
    const seen: SeenObject[] = [];
    const sphere = new Sphere(new Vector3());
    const near = this.cells.slice(0, MOST_NEAR_CELLS).filter(({ pixels }) => pixels > leastPixels);
    for (const { cell } of near) {
      for (let index = cell.first; index < cell.end; index++) {
        const [object, foot] = [this.scenery.objects[index], this.footing.feet[index]];
        const half = (object.recipe.top * object.scale) / 2;
        sphere.center.set(object.x, foot + half, object.y);
        sphere.radius = Math.hypot(half, object.recipe.radius * object.scale);
        const distance = sphere.center.distanceTo(this.camera.position);
        const pixels = sizeOf(object) / distance / this.pixelAngle;
        if (pixels > leastPixels && foot > NO_GROUND && this.frustum.intersectsSphere(sphere)) {
          seen.push({ object, index, pixels });
        }
      }
    }
    return seen.sort((a, b) => b.pixels - a.pixels);
  }
}
