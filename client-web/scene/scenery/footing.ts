// Stands objects on the ground as it is drawn: on the triangles of its patches, at their detail.
import { TILE } from "../../net/frame.ts";
import { type Cell, overlaps } from "../../scenery/cells.ts";
import { kinOf } from "../../scenery/kin.ts";
import type { Scenery } from "../../scenery/scenery.ts";
import type { Patch } from "../../world/detail.ts";
import { type Area, type Grid, keyOf, type Range, VOID } from "../../world/grid.ts";
import type { Ground } from "../../world/ground.ts";
import { SHADE_SIDE, type Shadow } from "../../world/light-sweep.ts";
import { PAGE } from "../../world/pages.ts";
import type { ShadePage } from "../../world/shade.ts";

/** The foot of what is over a void or off the world, and so not drawn. */
export const NO_GROUND = -1e9;

export interface DrawnPatch {
  patch: Patch;
  page: Int32Array;
  shade?: ShadePage;
}

interface Floor extends DrawnPatch {
  area: Area;
}

function holds({ west, north, east, south }: Area, x: number, y: number): boolean {
  return x >= west && x <= east && y >= north && y <= south;
}

/** Metres, on the triangles of `surfaceGeometry`; null by a void. */
function heightOn({ patch, page, area }: Floor, grid: Grid, x: number, y: number): number | null {
  const { stride, level } = patch;
  const u = (x - area.west) / (grid.shape.cell_x * (stride << level));
  const v = (y - area.north) / (grid.shape.cell_y * (stride << level));
  const column = Math.min(Math.floor(u), TILE / stride - 1);
  const row = Math.min(Math.floor(v), TILE / stride - 1);
  const [east, south] = [u - column, v - row];
  const at = (row * stride + 1) * PAGE + column * stride + 1;
  const first = page[at];
  const side = page[at + (east > south ? stride : stride * PAGE)];
  const last = page[at + stride * (PAGE + 1)];
  if (Math.min(first, side, last) === VOID) return null;
  const rise = (side - first) * Math.max(east, south) + (last - side) * Math.min(east, south);
  return (first + rise) * grid.shape.step;
}

/** Metres, where no patch need be drawn; null by a void and off the world. */
function heightAmong(floors: Floor[], ground: Ground, x: number, y: number): number | null {
  const floor = floors.find(({ area }) => holds(area, x, y));
  if (floor) return heightOn(floor, ground.grid, x, y);
  return holds(ground.grid.area, x, y) ? ground.heightAt(x, y) : null;
}

export class Footing {
  /** For each cell, the heights in the scene between which its objects lie. */
  ranges: Range[] = [];
  private floors = new Map<number, Floor>();
  private exaggeration = 1;
  /** Those that this update has needed. */
  private readonly shadows = new Map<ShadePage, Shadow>();

  /** For each object, `feet` gets its height in the scene, and `lies` what placing.glsl reads. */
  constructor(
    private readonly scenery: Scenery,
    readonly feet: Float32Array,
    private readonly lies = new Float32Array(4 * feet.length),
  ) {}

  /** Looks only at the cells under patches that have changed, and says whether there were any. */
  update(ground: Ground, drawn: DrawnPatch[], exaggeration: number): boolean {
    const floors = drawn.map((each) => ({ ...each, area: ground.grid.areaOf(each.patch) }));
    const changed = floors.filter(({ patch, page, shade }) => {
      const old = this.floors.get(keyOf(patch));
      return old?.page !== page || old.shade !== shade || old.patch.stride !== patch.stride;
    });
    const isAllStale = this.ranges.length === 0 || exaggeration !== this.exaggeration;
    this.exaggeration = exaggeration;
    this.floors = new Map(floors.map((floor) => [keyOf(floor.patch), floor]));
    const stale = this.scenery.cells.filter(
      (cell) => isAllStale || changed.some(({ area }) => overlaps(area, cell)),
    );
    for (const cell of stale) {
      const under = floors.filter(({ area }) => overlaps(area, cell));
      this.ranges[cell.index] = this.stand(cell, ground, under);
    }
    this.shadows.clear();
    return stale.length > 0;
  }

  private shadeObject(index: number, { patch, area, shade }: Floor, { shape }: Grid): void {
    if (!shade) return;
    const shadow = this.shadows.get(shade) ?? shade.shadow();
    this.shadows.set(shade, shadow);
    const { x, y } = this.scenery.objects[index];
    const column = Math.round((x - area.west) / (shape.cell_x * 2 ** patch.level));
    const row = Math.round((y - area.north) / (shape.cell_y * 2 ** patch.level));
    this.lies[4 * index] = shadow.depths[row * SHADE_SIDE + column] * this.exaggeration;
    this.lies[4 * index + 1] = shadow.blurs[row * SHADE_SIDE + column] * this.exaggeration;
  }

  /** A patch of a crop follows the slope, so that a field has no steps. Gives how far that lifts it. */
  private lean(index: number, ground: Ground, floors: Floor[]): number {
    const { x, y, scale, recipe } = this.scenery.objects[index];
    const reach = (recipe.radius * scale) / Math.SQRT2;
    const riseTo = (east: number, south: number) => {
      const ahead = heightAmong(floors, ground, x + east, y + south);
      const behind = heightAmong(floors, ground, x - east, y - south);
      return ahead === null || behind === null ? 0 : ((ahead - behind) / 2) * this.exaggeration;
    };
    const [east, south] = [riseTo(reach, 0), riseTo(0, reach)];
    this.lies[4 * index + 2] = east / reach;
    this.lies[4 * index + 3] = south / reach;
    return Math.abs(east) + Math.abs(south);
  }

  private stand(cell: Cell, ground: Ground, floors: Floor[]): Range {
    const range = { min: Infinity, max: -Infinity };
    for (let index = cell.first; index < cell.end; index++) {
      const { x, y, recipe } = this.scenery.objects[index];
      const height = heightAmong(floors, ground, x, y);
      this.feet[index] = height === null ? NO_GROUND : height * this.exaggeration;
      if (height === null) continue;
      const floor = floors.find(({ area }) => holds(area, x, y));
      if (floor) this.shadeObject(index, floor, ground.grid);
      const lift = kinOf(recipe).model === "crop" ? this.lean(index, ground, floors) : 0;
      range.min = Math.min(range.min, this.feet[index] - lift);
      range.max = Math.max(range.max, this.feet[index] + lift + cell.top);
    }
    return range;
  }
}
