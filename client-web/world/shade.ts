// The shadows that the ground casts. The light is swept across each page from its sunward edges,
// which it takes from the tiles beyond them or, where those are not held, from the level above.
// So a shadow is as fine as the ground that it lies on, and an edit redoes only what it darkens.
import { TILE } from "../net/frame.ts";
import { type Grid, keyOf, parentOf, type TileId, VOID } from "./grid.ts";
import { PAGE, type Pages } from "./pages.ts";
import type { Surface } from "./surface.ts";

/** The way to the sun: a metre east and south, and how many metres up. */
export interface Sunward {
  east: number;
  south: number;
  rise: number;
}

/** Samples along the side of a page of shade, which has no border. */
export const SHADE_SIDE = TILE + 1;
const AREA = SHADE_SIDE * SHADE_SIDE;
/** A shadow's edge is blurred over these shares of its length and of a sample's spacing. */
const BLUR = { length: 0.09, spacing: 0.9 };

/** Both are in metres, for each sample. */
export interface ShadePage {
  /** How far the shadow's top is above the ground; negative in the sun. */
  depths: Float32Array;
  /** The depth at which it is wholly dark. */
  blurs: Float32Array;
}

interface Entry {
  shade: ShadePage;
  heights: Int32Array;
  sources: (ShadePage | null)[];
}

/** A way across a page, away from the sun. */
interface Axis {
  /** The column or row of the sunward edge, and the way from there: 1 or -1. */
  first: number;
  way: number;
  /** From one sample to the next in a page. */
  step: number;
  /** Samples crossed by a metre of the sun's ray, at level 0. */
  pace: number;
  /** The tile beyond the sunward edge. */
  dx: number;
  dy: number;
}

/** First the axis that the light runs more nearly along. */
function axesOf({ east, south }: Sunward, { shape }: Grid): Axis[] {
  const axis = (pace: number, step: number) => {
    const [first, way] = pace > 0 ? [TILE, -1] : [0, 1];
    const [dx, dy] = step === 1 ? [-way, 0] : [0, -way];
    return { first, way, step, pace: Math.abs(pace), dx, dy };
  };
  const axes = [axis(east / shape.cell_x, 1), axis(south / shape.cell_y, SHADE_SIDE)];
  return axes.sort((a, b) => b.pace - a.pace);
}

/** The mean of a page's values round a place that is given in half samples. */
function between(values: Float32Array, halfColumn: number, halfRow: number): number {
  const at = (halfRow >> 1) * SHADE_SIDE + (halfColumn >> 1);
  return (values[at] + values[at + (halfColumn & 1) + (halfRow & 1) * SHADE_SIDE]) / 2;
}

/** Tiles that hold the hills, out of sight, whose shadows may fall on these. Coarser with distance. */
export function tilesSunwardOf(grid: Grid, ids: TileId[], sunward: Sunward): TileId[] {
  const found = new Map<number, TileId>();
  const [a, b] = axesOf(sunward, grid);
  for (const id of ids) {
    for (let at = parentOf(parentOf(id)); at.level < grid.root.level; at = parentOf(at)) {
      for (const [dx, dy] of [
        [a.dx, a.dy],
        [b.dx, b.dy],
        [a.dx + b.dx, a.dy + b.dy],
      ]) {
        const beyond = { level: at.level, x: at.x + dx, y: at.y + dy };
        if (grid.hasCells(beyond)) found.set(keyOf(beyond), beyond);
      }
    }
  }
  return [...found.values()];
}

export class Shade {
  private readonly entries = new Map<number, Entry>();
  private readonly earlier: ReadonlyMap<number, Entry>;
  private readonly grid: Grid;
  private readonly axes: Axis[];
  /** All but the heights that a page depends on. */
  private readonly setting: string;

  /** A page that has not changed since `earlier` is the very same object. */
  constructor(
    private readonly surface: Surface,
    private readonly heights: Pages,
    private readonly sunward: Sunward,
    earlier?: Shade,
  ) {
    this.grid = surface.ground.grid;
    this.axes = axesOf(sunward, this.grid);
    this.setting = JSON.stringify([sunward, surface.water]);
    const isAlike = earlier?.grid === this.grid && earlier.setting === this.setting;
    this.earlier = isAlike ? earlier.entries : new Map();
  }

  get(id: TileId): ShadePage {
    const entry = this.entries.get(keyOf(id)) ?? this.refresh(id);
    this.entries.set(keyOf(id), entry);
    return entry.shade;
  }

  private refresh(id: TileId): Entry {
    const heights = this.heights.get(id);
    const sourceIds = this.axes.map((axis) => this.sourceOf(id, axis));
    const sources = sourceIds.map((source) => source && this.get(source));
    const earlier = this.earlier.get(keyOf(id));
    const old = earlier?.heights === heights ? earlier : undefined;
    if (old?.sources.every((source, index) => source === sources[index])) return old;

    const shade = { depths: new Float32Array(AREA), blurs: new Float32Array(AREA) };
    const edges = sourceIds.flatMap((source, index) => this.fillEdge(shade, id, index, source));
    const isAsBefore = (at: number) =>
      old?.shade.depths[at] === shade.depths[at] && old.shade.blurs[at] === shade.blurs[at];
    if (old && edges.every(isAsBefore)) return { shade: old.shade, heights, sources };
    this.sweep(shade, this.topsOf(id, heights), id.level);
    return { shade, heights, sources };
  }

  /** The tile that tells what light comes over an edge; null at the edge of the world. */
  private sourceOf(id: TileId, { dx, dy }: Axis): TileId | null {
    const beyond = { level: id.level, x: id.x + dx, y: id.y + dy };
    if (!this.grid.hasCells(beyond)) return null;
    return this.surface.ground.tile(beyond) ? beyond : parentOf(id);
  }

  /** Gives the places that it has filled. */
  private fillEdge(shade: ShadePage, id: TileId, axis: number, source: TileId | null): number[] {
    const [{ first, way, step }, side] = [this.axes[axis], this.axes[1 - axis]];
    const places = Array.from({ length: SHADE_SIDE }, (_, at) => first * step + at * side.step);
    if (!source) return places;
    const from = this.get(source);
    for (const part of ["depths", "blurs"] as const) {
      for (const at of places) {
        const halfColumn = (id.x & 1) * TILE + (at % SHADE_SIDE);
        const halfRow = (id.y & 1) * TILE + Math.floor(at / SHADE_SIDE);
        shade[part][at] =
          source.level === id.level
            ? from[part][at + TILE * way * step]
            : between(from[part], halfColumn, halfRow);
      }
    }
    return places;
  }

  /** The surface in metres. Voids, and what lies beyond the world, cast no shadow. */
  private topsOf({ level, x, y }: TileId, heights: Int32Array): Float64Array {
    const tops = new Float64Array(AREA).fill(this.surface.range.min);
    const columns = Math.min(this.grid.lastColumn(level) + 1 - x * TILE, TILE);
    const rows = Math.min(this.grid.lastRow(level) + 1 - y * TILE, TILE);
    const [water, { step }] = [this.surface.water ?? -Infinity, this.grid.shape];
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const sample = heights[(row + 1) * PAGE + column + 1];
        if (sample !== VOID) tops[row * SHADE_SIDE + column] = Math.max(sample * step, water);
      }
    }
    return tops;
  }

  /** Each sample looks one row towards the sun, between the two samples that its ray passes. */
  private sweep({ depths, blurs }: ShadePage, tops: Float64Array, level: number): void {
    const [main, side] = this.axes;
    const [ahead, aside] = [main.way * main.step, side.way * side.step];
    const corner = main.first * main.step + side.first * side.step;
    const slant = side.pace / main.pace;
    const drop = (this.sunward.rise * 2 ** level) / main.pace;
    const [least, widening] = [BLUR.spacing * drop, BLUR.length * drop];
    for (let row = 1; row <= TILE; row++) {
      for (let column = 1; column <= TILE; column++) {
        const at = corner + row * ahead + column * aside;
        const near = at - ahead;
        const far = near - aside;
        const nearTop = tops[near] + Math.max(depths[near], 0);
        const farTop = tops[far] + Math.max(depths[far], 0);
        const nearBlur = depths[near] > 0 ? blurs[near] : least;
        const farBlur = depths[far] > 0 ? blurs[far] : least;
        depths[at] = nearTop + (farTop - nearTop) * slant - drop - tops[at];
        blurs[at] = nearBlur + (farBlur - nearBlur) * slant + widening;
      }
    }
  }
}
