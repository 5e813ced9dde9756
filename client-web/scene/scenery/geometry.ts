// Scenery's triangles on the GPU.
import { BufferAttribute, InstancedBufferGeometry, Mesh, type ShaderMaterial } from "three";
import { CELL } from "../../scenery/cells.ts";
import type { Shape } from "../../scenery/mesh.ts";

export const CELL_TRIANGLES = 2 * CELL;

export function shapeGeometry(shape: Shape): InstancedBufferGeometry {
  return new InstancedBufferGeometry()
    .setIndex(new BufferAttribute(shape.indices, 1))
    .setAttribute("position", new BufferAttribute(shape.positions, 3))
    .setAttribute("facing", new BufferAttribute(shape.normals, 4, true))
    .setAttribute("colour", new BufferAttribute(shape.colours, 4, true));
}

/** A card for each object of a cell. */
export function cardsGeometry(): InstancedBufferGeometry {
  const cards = Array.from({ length: CELL }, (_, card) => card);
  const corners = cards.flatMap((card) => [-1, -1, card, 1, -1, card, 1, 1, card, -1, 1, card]);
  return new InstancedBufferGeometry()
    .setIndex(cards.flatMap((card) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * card + corner)))
    .setAttribute("position", new BufferAttribute(new Float32Array(corners), 3));
}

/** One draw call, before which `prepare` sets its uniforms. */
export function instances(
  geometry: InstancedBufferGeometry,
  count: number,
  material: ShaderMaterial,
  prepare: () => void,
): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.frustumCulled = false;
  mesh.onBeforeRender = () => {
    geometry.instanceCount = count;
    prepare();
    material.uniformsNeedUpdate = true;
  };
  return mesh;
}
