// A page on the GPU: its samples, which displace the mesh, and what shading needs at each of them.
import {
  DataTexture,
  DataUtils,
  HalfFloatType,
  IntType,
  LinearFilter,
  RedFormat,
  RedIntegerFormat,
  RGBAFormat,
  type WebGLRenderer,
} from "three";
import { TILE } from "../net/frame.ts";
import type { WorldShape } from "../net/messages.ts";
import { VOID } from "../world/grid.ts";
import { PAINT_LAYERS } from "../world/ground.ts";
import { PAGE } from "../world/pages.ts";
import type { ShadePage } from "../world/shade.ts";
import { PaintTexture } from "./paint-texture.ts";

/** In place of a void's hollowness, which is otherwise from -1 to 1. */
export const VOID_MARK = 8;
const SIDE = TILE + 1;
const LARGEST_HALF = 65504;
/** Every page's shading passes through here to the GPU, so none outlasts a lost context. */
const texels = new Uint16Array(SIDE * SIDE * 4);

function half(value: number, limit = LARGEST_HALF): number {
  return DataUtils.toHalfFloat(Math.min(Math.max(value, -limit), limit));
}

export class PageTextures {
  readonly samples = new DataTexture(null, PAGE, PAGE, RedIntegerFormat, IntType);
  /** Half floats, because every WebGL2 device can interpolate them. */
  readonly shading = new DataTexture(texels, SIDE, SIDE, RGBAFormat, HalfFloatType);
  readonly paint = PAINT_LAYERS.map(() => new PaintTexture());
  readonly shade = new DataTexture(null, SIDE, SIDE, RedFormat);
  /** When it last lacked its own tile, in milliseconds; infinite while it still does. */
  lackedAt = -Infinity;
  private water: number | null = null;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly shape: WorldShape,
    private readonly level: number,
  ) {
    for (const texture of [this.shading, this.shade]) {
      texture.magFilter = LinearFilter;
      texture.minFilter = LinearFilter;
    }
  }

  /** Takes a page of each layer, or of the heights alone. */
  show([page, ...paint]: Int32Array[], water: number | null): void {
    for (const [index, weights] of paint.entries()) this.paint[index].show(weights);
    if (page === this.samples.image.data && water === this.water) return;
    this.water = water;
    this.samples.image.data = page;
    this.fill(page);
    this.samples.needsUpdate = true;
    this.shading.needsUpdate = true;
    this.renderer.initTexture(this.shading);
  }

  showShade({ darkness }: ShadePage): void {
    if (darkness === this.shade.image.data) return;
    this.shade.image.data = darkness;
    this.shade.needsUpdate = true;
  }

  dispose(): void {
    this.samples.dispose();
    this.shading.dispose();
    this.shade.dispose();
    for (const texture of this.paint) texture.dispose();
  }

  private fill(page: Int32Array): void {
    const { shape } = this;
    const gradeEast = shape.step / (shape.cell_x * 2 ** this.level);
    const gradeSouth = shape.step / (shape.cell_y * 2 ** this.level);
    for (let texel = 0; texel < SIDE * SIDE; texel++) {
      const at = (Math.floor(texel / SIDE) + 1) * PAGE + (texel % SIDE) + 1;
      const west = rise(page, at, -1) * gradeEast;
      const east = rise(page, at, 1) * gradeEast;
      const north = rise(page, at, -PAGE) * gradeSouth;
      const south = rise(page, at, PAGE) * gradeSouth;
      const isVoid = page[at] === VOID;
      texels[4 * texel] = half((east - west) / 2);
      texels[4 * texel + 1] = half((south - north) / 2);
      texels[4 * texel + 2] = half(isVoid ? 0 : page[at] * shape.step - (this.water ?? 0));
      texels[4 * texel + 3] = isVoid ? half(VOID_MARK) : half((west + east + north + south) / 2, 1);
    }
  }
}

/** How much higher a neighbour is, in height steps; a void counts as level. */
function rise(page: Int32Array, at: number, offset: number): number {
  return page[at] === VOID || page[at + offset] === VOID ? 0 : page[at + offset] - page[at];
}
