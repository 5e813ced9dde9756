// Draws the chosen patches: a surface for each, and a wall where it ends the world.
import { type BufferGeometry, Group, Mesh, type ShaderMaterial } from "three";
import { TILE } from "../net/frame.ts";
import type { Patch } from "../world/detail.ts";
import { type Grid, keyOf } from "../world/grid.ts";
import { HEIGHT_LAYER, LAYERS } from "../world/ground.ts";
import { Pages } from "../world/pages.ts";
import type { Surface } from "../world/surface.ts";
import type { Materials } from "./materials.ts";
import { type Overlay, OverlayTextures } from "./overlay.ts";
import { PageTextures } from "./page-textures.ts";
import { fitPalette } from "./palette.ts";
import { surfaceGeometry, wallGeometry } from "./patch-geometry.ts";
import { type Ring, Rings } from "./rings.ts";
import type { DrawnPatch } from "./scenery/footing.ts";
import type { Space } from "./space.ts";

/** The block under the lowest ground, as a share of the world's extent. */
const PLINTH = 0.022;
/** Below any height, and finite so that shaders can compute with it. */
const NO_WATER = -1e9;

export function baseHeight({ ground, range }: Surface, space: Space): number {
  return range.min - (PLINTH * ground.grid.extent) / space.exaggeration;
}

export class Terrain {
  readonly group = new Group();
  /** Whether scenery casts shadows on it. Set it before an update. */
  isShaded = false;
  /** What the last update chose. */
  drawn: DrawnPatch[] = [];
  triangles = 0;
  private readonly geometries = new Map(
    [1, 2, 4].map((stride) => [stride, [surfaceGeometry(stride), wallGeometry(stride)]]),
  );
  private textures = new Map<number, PageTextures>();
  private readonly rings: Rings;
  private readonly overlay: OverlayTextures;
  private isOverlaid = false;
  /** By layer. */
  private pages: Pages[] = [];
  private grid?: Grid;

  constructor(private readonly materials: Materials) {
    this.rings = new Rings(materials.uniforms);
    this.overlay = new OverlayTextures(materials.uniforms);
  }

  update(
    surface: Surface,
    space: Space,
    patches: Patch[],
    rings: Ring[],
    overlay: Overlay | null,
  ): void {
    const { grid } = surface.ground;
    if (grid !== this.grid) this.keepTextures(new Map());
    this.grid = grid;
    this.pages = LAYERS.map((layer) => new Pages(surface.ground, this.pages[layer], layer));
    this.rings.update(rings);
    this.overlay.update(overlay, grid);
    this.isOverlaid = overlay !== null;
    this.setWorldUniforms(surface, space);
    this.group.clear();
    this.triangles = 0;
    this.drawn = patches.map((patch) => ({ patch, page: this.pages[HEIGHT_LAYER].get(patch) }));
    const used = new Map<number, PageTextures>();
    for (const patch of patches) {
      const textures = this.textures.get(keyOf(patch)) ?? new PageTextures(grid.shape, patch.level);
      textures.show(
        this.pages.map((pages) => pages.get(patch)),
        surface.water,
      );
      used.set(keyOf(patch), textures);
      this.addPatch(grid, patch, textures);
    }
    this.keepTextures(used);
  }

  private keepTextures(used: Map<number, PageTextures>): void {
    for (const [key, textures] of this.textures) {
      if (!used.has(key)) textures.dispose();
    }
    this.textures = used;
  }

  private addPatch(grid: Grid, patch: Patch, textures: PageTextures): void {
    const area = grid.areaOf(patch);
    const prepare = () => {
      this.setPatchUniforms(grid, patch, textures);
      this.rings.prepare(area);
    };
    const [surface, wall] = this.geometries.get(patch.stride) ?? [];
    const isPainted = textures.paint.some(({ texture }) => texture !== null);
    this.addMesh(
      surface,
      this.materials.surface(isPainted, this.isOverlaid, this.isShaded),
      prepare,
    );
    const sides = ["west", "north", "east", "south"] as const;
    if (sides.some((side) => area[side] === grid.area[side])) {
      this.addMesh(wall, this.materials.wall, prepare);
    }
  }

  private addMesh(geometry: BufferGeometry, material: ShaderMaterial, prepare: () => void): void {
    const mesh = new Mesh(geometry, material);
    mesh.frustumCulled = false;
    mesh.onBeforeRender = () => {
      prepare();
      material.uniformsNeedUpdate = true;
    };
    this.group.add(mesh);
    this.triangles += (geometry.index?.count ?? 0) / 3;
  }

  private setWorldUniforms(surface: Surface, space: Space): void {
    const { uniforms } = this.materials;
    const { shape, area, extent, cell } = surface.ground.grid;
    const palette = fitPalette(surface);
    uniforms.cell.value.set(shape.cell_x, shape.cell_y);
    uniforms.worldSize.value.set(area.east, area.south);
    uniforms.heightStep.value = shape.step;
    uniforms.lowest.value = surface.range.min;
    uniforms.baseHeight.value = baseHeight(surface, space);
    uniforms.water.value = surface.water ?? NO_WATER;
    uniforms.isWet.value = surface.water !== null;
    uniforms.shoreHeight.value = palette.shore;
    uniforms.relief.value = palette.relief;
    uniforms.noiseSpan.value = Math.min(extent, 2048 * cell) * 0.7;
    uniforms.exaggeration.value = space.exaggeration;
  }

  private setPatchUniforms(grid: Grid, patch: Patch, textures: PageTextures): void {
    const { uniforms } = this.materials;
    const [column, row] = [patch.x, patch.y].map((tile) => (tile * TILE) << patch.level);
    uniforms.samples.value = textures.samples;
    uniforms.shading.value = textures.shading;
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
