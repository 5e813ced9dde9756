// Many copies of one solid, each with its own size and colour, in a single draw call.

import {
  BackSide,
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  type Matrix4,
  NoBlending,
  ShaderMaterial,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { bytesOf } from "../colour.ts";
import fragmentShader from "../shaders/widget.fragment.glsl";
import vertexShader from "../shaders/widget.vertex.glsl";
import { MOST_SHOWN } from "./layout.ts";
import type { Solid } from "./shapes.ts";

/** No widget has more parts of one solid than this. */
const CAPACITY = 8 * MOST_SHOWN;

/** Each is one unit wide and high, about the origin. */
export const SOLIDS: Record<Solid, () => BufferGeometry> = {
  cylinder: () => new CylinderGeometry(0.5, 0.5, 1, 20),
  cone: () => new ConeGeometry(0.5, 1, 20),
  ball: () => new SphereGeometry(0.5, 16, 10),
  box: () => new BoxGeometry(),
  ring: () => new TorusGeometry(0.39, 0.11, 6, 20),
};

/**
 * Bodies and edges do not blend: the nearest writes its own opacity, and the page lays the canvas
 * over the terrain. So a faint widget does not show its insides, and nothing needs sorting.
 */
export function makeMaterials(): Record<"body" | "edge" | "glow", ShaderMaterial> {
  const shaders = { vertexShader, fragmentShader };
  const solid = { ...shaders, blending: NoBlending };
  const soft = { ...shaders, transparent: true, premultipliedAlpha: true, depthWrite: false };
  return {
    body: new ShaderMaterial(solid),
    edge: new ShaderMaterial({ ...solid, defines: { EDGE: true }, side: BackSide }),
    glow: new ShaderMaterial({ ...soft, defines: { GLOW: true } }),
  };
}

export class Batch {
  readonly mesh: InstancedMesh;
  private readonly tints = new InstancedBufferAttribute(new Float32Array(4 * CAPACITY), 4);

  constructor(geometry: BufferGeometry, material: ShaderMaterial) {
    this.mesh = new InstancedMesh(geometry.setAttribute("tint", this.tints), material, CAPACITY);
    this.mesh.frustumCulled = false;
  }

  clear(): void {
    this.mesh.count = 0;
    this.mesh.visible = false;
  }

  /** `colour` is #rrggbb. */
  add(matrix: Matrix4, colour: string, opacity: number): void {
    const [r, g, b] = bytesOf(colour).map((byte) => byte / 255);
    this.tints.setXYZW(this.mesh.count, r, g, b, opacity);
    this.mesh.setMatrixAt(this.mesh.count++, matrix);
    this.mesh.visible = true;
    this.mesh.instanceMatrix.needsUpdate = true;
    this.tints.needsUpdate = true;
  }
}
