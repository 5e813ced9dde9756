// Draws the chosen patches: a surface for each, and a wall where it ends the world.

import {
  type BufferGeometry,
  Group,
  MathUtils,
  Mesh,
  type ShaderMaterial,
  type WebGLRenderer,
} from "three";
import { TILE } from "../net/frame.ts";
import type { Patch } from "../world/detail.ts";
import { type Grid, keyOf, parentOf, type TileId } from "../world/grid.ts";
import { HEIGHT_LAYER, LAYERS } from "../world/ground.ts";
import { Pages } from "../world/pages.ts";
import { Shade } from "../world/shade.ts";
import type { Surface } from "../world/surface.ts";
import type { Look } from "./look.ts";
import type { Features, Materials } from "./materials.ts";
import { type Overlay, OverlayTextures } from "./overlay.ts";
import { PageTextures } from "./page-textures.ts";
import { fitPalette } from "./palette.ts";
import { surfaceGeometry, wallGeometry } from "./patch-geometry.ts";
import { type Ring, Rings } from "./rings.ts";
import type { DrawnPatch } from "./scenery/footing.ts";
import { baseHeight, type Space } from "./space.ts";
import { prefersStillness } from "./stillness.ts";
import { sunwardOf } from "./sun.ts";

/** Below any height, and finite so that shaders can compute with it. */
const NO_WATER = -1e9;
/** Milliseconds over which a tile that has just come takes the place of the level above. */
const ARRIVAL = 350;

export interface TerrainFrame {
  surface: Surface;
  space: Space;
  look: Look;
  patches: Patch[];
  rings: Ring[];
  overlay: Overlay | null;
}

/** A patch's textures, and those of the level above that it fades from, if it does. */
interface Blend {
  own: PageTextures;
  parent: PageTextures | null;
  youth: number;
}

export class Terrain {
  readonly group = new Group();
  /** Whether scenery casts shadows on it. Set it before an update. */
  isShaded = false;
  /** What the last update chose. */
  drawn: DrawnPatch[] = [];
  draws = 0;
  triangles = 0;
  /** A tile is still fading in, so another frame is due. */
  isMoving = false;
  private readonly geometries = new Map(
    [1, 2, 4].map((stride) => [stride, [surfaceGeometry(stride), wallGeometry(stride)]]),
  );
  private readonly textures = new Map<number, PageTextures>();
  /** Kept from frame to frame, the spare ones unseen. The first `draws` are in use. */
  private readonly meshes: Mesh[] = [];
  private readonly rings: Rings;
  private readonly overlay: OverlayTextures;
  private shade?: Shade;
  /** By layer. */
  private pages: Pages[] = [];
  private grid?: Grid;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly materials: Materials,
  ) {
    renderer.domElement.addEventListener("webglcontextrestored", () => this.textures.clear());
    this.rings = new Rings(materials.uniforms);
    this.overlay = new OverlayTextures(materials.uniforms);
  }

  update({ surface, space, look, patches, rings, overlay }: TerrainFrame): void {
    const { grid } = surface.ground;
    this.keepTextures(grid === this.grid ? [...patches, ...patches.map(parentOf)] : []);
    this.grid = grid;
    this.pages = LAYERS.map((layer) => new Pages(surface.ground, this.pages[layer], layer));
    const heights = this.pages[HEIGHT_LAYER];
    const shade = new Shade(surface, heights, sunwardOf(look.sun, space.exaggeration), this.shade);
    this.shade = shade;
    this.rings.update(rings);
    this.overlay.update(overlay, grid);
    this.setWorldUniforms(surface, space);
    this.draws = 0;
    this.triangles = 0;
    this.isMoving = false;
    this.drawn = patches.map((patch) => ({
      patch,
      page: heights.get(patch),
      shade: shade.get(patch),
    }));

    const texturesOf = (id: TileId, layers: Pages[]) => {
      const textures =
        this.textures.get(keyOf(id)) ?? new PageTextures(this.renderer, grid.shape, id.level);
      textures.show(
        layers.map((pages) => pages.get(id)),
        surface.water,
      );
      textures.showShade(shade.get(id));
      this.textures.set(keyOf(id), textures);
      return textures;
    };
    const features = {
      style: look.style,
      isWet: surface.water !== null,
      isOverlaid: overlay !== null,
      isShaded: this.isShaded,
    };
    for (const patch of patches) {
      const own = texturesOf(patch, this.pages);
      const isBlended = patch.level < grid.root.level;
      const parent = isBlended ? texturesOf(parentOf(patch), [heights]) : null;
      const youth = isBlended ? this.youthOf(own, !!surface.ground.tile(patch)) : 0;
      this.addPatch(grid, patch, { own, parent, youth }, features);
    }
    for (const [index, mesh] of this.meshes.entries()) mesh.visible = index < this.draws;
  }

  private youthOf(textures: PageTextures, hasTile: boolean): number {
    const now = performance.now();
    if (!hasTile) textures.lackedAt = Infinity;
    else if (textures.lackedAt > now) textures.lackedAt = now;
    const youth = prefersStillness()
      ? 0
      : MathUtils.clamp(1 - (now - textures.lackedAt) / ARRIVAL, 0, 1);
    this.isMoving ||= hasTile && youth > 0;
    return youth;
  }

  private keepTextures(ids: TileId[]): void {
    const kept = new Set(ids.map(keyOf));
    for (const [key, textures] of this.textures) {
      if (kept.has(key)) continue;
      textures.dispose();
      this.textures.delete(key);
    }
  }

  private addPatch(
    grid: Grid,
    patch: Patch,
    blend: Blend,
    features: Omit<Features, "isPainted">,
  ): void {
    const area = grid.areaOf(patch);
    const prepare = () => {
      this.setPatchUniforms(grid, patch, blend.own);
      this.setBlendUniforms(patch, blend);
      this.rings.prepare(area);
    };
    const [surface, wall] = this.geometries.get(patch.stride) ?? [];
    const isPainted = blend.own.paint.some(({ texture }) => texture !== null);
    this.addMesh(surface, this.materials.surface({ ...features, isPainted }), prepare);
    const sides = ["west", "north", "east", "south"] as const;
    if (sides.some((side) => area[side] === grid.area[side])) {
      this.addMesh(wall, this.materials.wall, prepare);
    }
  }

  private addMesh(geometry: BufferGeometry, material: ShaderMaterial, prepare: () => void): void {
    const mesh = this.meshes[this.draws++] ?? this.newMesh();
    mesh.geometry = geometry;
    mesh.material = material;
    mesh.onBeforeRender = () => {
      prepare();
      material.uniformsNeedUpdate = true;
    };
    this.triangles += (geometry.index?.count ?? 0) / 3;
  }

  private newMesh(): Mesh {
    const mesh = Object.assign(new Mesh(), { frustumCulled: false, matrixAutoUpdate: false });
    this.meshes.push(mesh);
    this.group.add(mesh);
    return mesh;
  }

  private setWorldUniforms(surface: Surface, space: Space): void {
    const { uniforms } = this.materials;
    const { shape, area } = surface.ground.grid;
    const palette = fitPalette(surface);
    uniforms.cell.value.set(shape.cell_x, shape.cell_y);
    uniforms.worldSize.value.set(area.east, area.south);
    uniforms.heightStep.value = shape.step;
    uniforms.lowest.value = surface.range.min;
    uniforms.highest.value = surface.range.max;
    uniforms.baseHeight.value = baseHeight(surface, space);
    uniforms.water.value = surface.water ?? NO_WATER;
    uniforms.isWet.value = surface.water !== null;
    uniforms.shoreHeight.value = palette.shore;
    uniforms.relief.value = palette.relief;
    uniforms.noiseSpan.value = palette.grainSpan;
    uniforms.exaggeration.value = space.exaggeration;
  }

  private setBlendUniforms({ x, y }: Patch, { own, parent, youth }: Blend): void {
    const { uniforms } = this.materials;
    uniforms.parentShading.value = (parent ?? own).shading;
    uniforms.parentShade.value = (parent ?? own).shade;
    uniforms.inParent.value = parent ? [x, y].map((tile) => ((tile & 1) * TILE) / 2) : [-1, -1];
    uniforms.youth.value = youth;
  }

  private setPatchUniforms(grid: Grid, patch: Patch, textures: PageTextures): void {
    const { uniforms } = this.materials;
    const [column, row] = [patch.x, patch.y].map((tile) => (tile * TILE) << patch.level);
    uniforms.samples.value = textures.samples;
    uniforms.shading.value = textures.shading;
    uniforms.shade.value = textures.shade;
    const paint = textures.paint.map(({ texture }) => texture);
    [uniforms.paintA.value, uniforms.paintB.value] = paint;
    uniforms.isPainted.value = paint.map((texture) => Number(texture !== null));
    uniforms.origin.value = [column, row];
    uniforms.last.value = [grid.lastColumn(0) - column, grid.lastRow(0) - row];
    uniforms.level.value = patch.level;
    uniforms.stride.value = patch.stride;
    uniforms.edgeStrides.value = patch.edgeStrides;
  }
}
