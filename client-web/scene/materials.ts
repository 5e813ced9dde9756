// The shaders, and the uniforms that they share.
import { Matrix3, Matrix4, ShaderMaterial, type Texture, Vector2, Vector3, Vector4 } from "three";
import air from "../../common/look/shaders/air.glsl";
import land from "../../common/look/shaders/land.glsl";
import paint from "../../common/look/shaders/paint.glsl";
import water from "../../common/look/shaders/water.glsl";
import { TILE } from "../net/frame.ts";
import { MATERIAL_COLOURS } from "../world/paint.ts";
import { makeNoise } from "./noise.ts";
import { REACH_COLOURS, SLOPE_CLASSES, ZONE_COLOURS } from "./overlay-colours.ts";
import { VOID_MARK } from "./page-textures.ts";
import shadow from "./scenery/shaders/shadow.glsl";
import overlay from "./shaders/overlay.glsl";
import patch from "./shaders/patch.glsl";
import rings from "./shaders/rings.glsl";
import skyFragment from "./shaders/sky.fragment.glsl";
import skyVertex from "./shaders/sky.vertex.glsl";
import surfaceFragment from "./shaders/surface.fragment.glsl";
import surfaceVertex from "./shaders/surface.vertex.glsl";
import wallFragment from "./shaders/wall.fragment.glsl";
import wallVertex from "./shaders/wall.vertex.glsl";

/** On one patch. */
export const MAX_RINGS = 16;

export const AIR = `#define MOVABLE_SUN\n${air}`;
const SURFACE = [AIR, shadow, water, land, rings, paint, overlay, surfaceFragment];

/** From #rrggbb to the squares that the shaders mix. */
export function shaderColour(hex: string): number[] {
  return [1, 3, 5].map((at) => (Number.parseInt(hex.slice(at, at + 2), 16) / 255) ** 2);
}

export class Materials {
  /** Each is described where a shader declares it. */
  readonly uniforms = {
    // Of the world
    cell: { value: new Vector2() },
    worldSize: { value: new Vector2() },
    heightStep: { value: 1 },
    lowest: { value: 0 },
    baseHeight: { value: 0 },
    water: { value: 0 },
    isWet: { value: false },
    shoreHeight: { value: 0 },
    relief: { value: 1 },
    noise: { value: makeNoise() },
    noiseSpan: { value: 1 },
    materialColours: { value: [...MATERIAL_COLOURS.values()].flatMap(shaderColour) },
    // Of the view
    image: { value: null as Texture | null },
    exaggeration: { value: 1 },
    pixelAngle: { value: 1 },
    hazeDistance: { value: 1 },
    screenToScene: { value: new Matrix4() },
    sun: { value: new Vector3() },
    // Of the scenery's shadows
    shadowMap: { value: null as Texture | null },
    sunAxes: { value: new Matrix3() },
    shadowSquares: { value: [0, 0, 1, 0, 0, 1] },
    shadowDepths: { value: [0, 1] },
    shadowTexel: { value: 1 },
    // Of the overlay
    reach: { value: null as Texture | null },
    reachBox: { value: new Vector4() },
    reachColours: { value: REACH_COLOURS.flatMap(shaderColour) },
    showsSlope: { value: false },
    slopeClasses: {
      value: SLOPE_CLASSES.flatMap(({ from, colour }) => [...shaderColour(colour), from]),
    },
    zones: { value: null as Texture | null },
    zonesBox: { value: new Vector4() },
    zoneColours: { value: Object.values(ZONE_COLOURS).flatMap(shaderColour) },
    // Of the patch being drawn
    samples: { value: null as Texture | null },
    shading: { value: null as Texture | null },
    paintA: { value: null as Texture | null },
    paintB: { value: null as Texture | null },
    isPainted: { value: [0, 0] },
    origin: { value: [0, 0] },
    last: { value: [0, 0] },
    level: { value: 0 },
    stride: { value: 1 },
    edgeStrides: { value: [1, 1, 1, 1] },
    ringCount: { value: 0 },
    rings: { value: new Float32Array(4 * MAX_RINGS) },
    ringSweeps: { value: new Float32Array(2 * MAX_RINGS) },
    imageTurn: { value: [0, 0] },
    ringColours: { value: new Float32Array(4 * MAX_RINGS) },
  };

  /** Shaders of their own, because without a GPU a branch costs as much untaken as taken. */
  private readonly surfaces = ["", "#define PAINTED"].map((painted) =>
    ["", "#define OVERLAID"].map((overlaid) =>
      ["", "#define SHADED"].map((shaded) =>
        this.link([patch, surfaceVertex], [painted, overlaid, shaded, ...SURFACE]),
      ),
    ),
  );
  readonly wall = this.link([patch, wallVertex], [AIR, water, land, wallFragment]);
  readonly sky = this.link([skyVertex], [AIR, skyFragment]);

  surface(isPainted: boolean, isOverlaid: boolean, isShaded: boolean): ShaderMaterial {
    return this.surfaces[Number(isPainted)][Number(isOverlaid)][Number(isShaded)];
  }

  private link(vertex: string[], fragment: string[]): ShaderMaterial {
    return new ShaderMaterial({
      uniforms: this.uniforms,
      defines: {
        TILE,
        MAX_RINGS,
        SLOPE_CLASS_COUNT: SLOPE_CLASSES.length,
        VOID_MARK: VOID_MARK.toFixed(1),
      },
      vertexShader: vertex.join("\n"),
      fragmentShader: fragment.join("\n"),
    });
  }
}
