// The shaders, and the uniforms that they share.

import { Matrix3, Matrix4, ShaderMaterial, type Texture, Vector2, Vector3, Vector4 } from "three";
import air from "../../common/look/shaders/air.glsl";
import land from "../../common/look/shaders/land.glsl";
import paint from "../../common/look/shaders/paint.glsl";
import water from "../../common/look/shaders/water.glsl";
import { TILE } from "../net/frame.ts";
import { MATERIAL_COLOURS } from "../world/paint.ts";
import { INDEX_EVERY } from "./chart.ts";
import { shaderColour } from "./colour.ts";
import { BAND_COUNTS, type Style } from "./look.ts";
import { makeNoise, NOISE_FILTERS } from "./noise.ts";
import { REACH_COLOURS, SLOPE_CLASSES, ZONE_COLOURS } from "./overlay-colours.ts";
import { VOID_MARK } from "./page-textures.ts";
import shadow from "./scenery/shaders/shadow.glsl";
import atmosphere from "./shaders/atmosphere.glsl";
import charts from "./shaders/charts.glsl";
import lie from "./shaders/lie.glsl";
import natural from "./shaders/natural.glsl";
import overlay from "./shaders/overlay.glsl";
import patch from "./shaders/patch.glsl";
import rings from "./shaders/rings.glsl";
import sea from "./shaders/sea.glsl";
import skyFragment from "./shaders/sky.fragment.glsl";
import skyVertex from "./shaders/sky.vertex.glsl";
import surfaceFragment from "./shaders/surface.fragment.glsl";
import surfaceVertex from "./shaders/surface.vertex.glsl";
import textures from "./shaders/textures.glsl";
import wallFragment from "./shaders/wall.fragment.glsl";
import wallVertex from "./shaders/wall.vertex.glsl";
import { makeTextures } from "./textures.ts";

/** On one patch. */
export const MAX_RINGS = 16;

export const AIR = `#define MOVABLE_SUN\n${air}\n${atmosphere}`;
const GROUND = [AIR, shadow, water, land, rings, lie, overlay];

/** Each makes a shader of its own, because without a GPU a branch costs as much untaken as taken. */
export interface Features {
  style: Style;
  isWet: boolean;
  isPainted: boolean;
  isOverlaid: boolean;
  /** By scenery. */
  isShaded: boolean;
}

export class Materials {
  /** Each is described where a shader declares it. */
  readonly uniforms = {
    // Of the world
    cell: { value: new Vector2() },
    worldSize: { value: new Vector2() },
    heightStep: { value: 1 },
    lowest: { value: 0 },
    highest: { value: 0 },
    baseHeight: { value: 0 },
    water: { value: 0 },
    isWet: { value: false },
    shoreHeight: { value: 0 },
    relief: { value: 1 },
    noise: { value: makeNoise() },
    textures: { value: null as Texture | null },
    noiseSpan: { value: 1 },
    materialColours: { value: [...MATERIAL_COLOURS.values()].flatMap(shaderColour) },
    // Of the view
    image: { value: null as Texture | null },
    exaggeration: { value: 1 },
    pixelAngle: { value: 1 },
    hazeDistance: { value: 1 },
    screenToScene: { value: new Matrix4() },
    splitRange: { value: 1 },
    usualStride: { value: 1 },
    // Of the light
    sun: { value: new Vector3() },
    sunlight: { value: new Vector3() },
    skylight: { value: new Vector3() },
    haze: { value: new Vector3() },
    zenith: { value: new Vector3() },
    glow: { value: new Vector3() },
    // Of the charts
    bands: { value: new Float32Array(4 * BAND_COUNTS.most) },
    bandCount: { value: 0 },
    isBlended: { value: false },
    contourInterval: { value: 1 },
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
    shade: { value: null as Texture | null },
    parentShading: { value: null as Texture | null },
    parentShade: { value: null as Texture | null },
    inParent: { value: [0, 0] },
    youth: { value: 0 },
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

  private readonly linked = new Map<string, ShaderMaterial>();
  private full = false;

  /** Whether the shaders have close-up textures and clouds. */
  get isFull(): boolean {
    return this.full;
  }

  set isFull(isFull: boolean) {
    if (isFull === this.full) return;
    this.full = isFull;
    const { noise, textures } = this.uniforms;
    if (isFull) textures.value ??= makeTextures();
    noise.value.minFilter = isFull ? NOISE_FILTERS.smooth : NOISE_FILTERS.fast;
    noise.value.anisotropy = isFull ? 8 : 1;
    noise.value.needsUpdate = true;
  }

  get wall(): ShaderMaterial {
    return this.link(["WALL"], [patch, wallVertex], [AIR, water, land, wallFragment]);
  }

  get sky(): ShaderMaterial {
    return Object.assign(this.link(["SKY"], [skyVertex], [AIR, skyFragment]), {
      depthWrite: false,
    });
  }

  surface({ style, isWet, isPainted, isOverlaid, isShaded }: Features): ShaderMaterial {
    const isNatural = style === "natural";
    const names = [
      style.toUpperCase(),
      isNatural && isWet && "WET",
      isNatural && isPainted && "PAINTED",
      isOverlaid && "OVERLAID",
      isShaded && "SHADED",
    ].filter((name) => name !== false);
    const colouring = isNatural ? [paint, textures, sea, natural] : [charts];
    return this.link(names, [patch, surfaceVertex], [...GROUND, ...colouring, surfaceFragment]);
  }

  /** The names, which tell it from every other, are defined in its source. */
  private link(own: string[], vertex: string[], fragment: string[]): ShaderMaterial {
    const names = this.full ? [...own, "FULL"] : own;
    const material =
      this.linked.get(String(names)) ??
      new ShaderMaterial({
        uniforms: this.uniforms,
        defines: {
          ...Object.fromEntries(names.map((name) => [name, 1])),
          TILE,
          MAX_RINGS,
          MAX_BANDS: BAND_COUNTS.most,
          INDEX_EVERY,
          SLOPE_CLASS_COUNT: SLOPE_CLASSES.length,
          VOID_MARK: VOID_MARK.toFixed(1),
        },
        vertexShader: vertex.join("\n"),
        fragmentShader: fragment.join("\n"),
      });
    this.linked.set(String(names), material);
    return material;
  }
}
