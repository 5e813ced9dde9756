// Scenery where it is about to be: under the pointer, or at the end of a move.
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  MathUtils,
  Mesh,
  ShaderMaterial,
} from "three";
import type { Shape } from "../scenery/mesh.ts";
import type { Point } from "../world/grid.ts";
import fragmentShader from "./shaders/preview.fragment.glsl";
import vertexShader from "./shaders/preview.vertex.glsl";
import type { Space } from "./space.ts";

export interface ModelsShape {
  shape: "models";
  /** `turn` is in degrees clockwise. */
  models: { mesh: Shape; at: Point; turn: number; scale: number }[];
}

function geometryOf({ positions, normals, colours, indices }: Shape): BufferGeometry {
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("facing", new BufferAttribute(normals, 4, true))
    .setAttribute("tint", new BufferAttribute(colours, 4, true))
    .setIndex(new BufferAttribute(indices, 1));
}

export class Previews {
  readonly group = new Group();
  private readonly material = new ShaderMaterial({
    vertexShader,
    fragmentShader,
    side: DoubleSide,
    transparent: true,
    forceSinglePass: true,
  });
  private geometries = new Map<Shape, BufferGeometry>();

  update({ models }: ModelsShape, space: Space): void {
    const [earlier, used] = [this.geometries, new Map<Shape, BufferGeometry>()];
    this.group.clear();
    for (const { mesh, at, turn, scale } of models) {
      const geometry = used.get(mesh) ?? earlier.get(mesh) ?? geometryOf(mesh);
      used.set(mesh, geometry);
      const object = new Mesh(geometry, this.material);
      object.position.copy(space.toScene(at));
      object.rotation.y = -MathUtils.degToRad(turn);
      object.scale.setScalar(scale);
      this.group.add(object);
    }
    for (const [mesh, geometry] of earlier) if (!used.has(mesh)) geometry.dispose();
    this.geometries = used;
  }
}
