// The tiles that a client holds at one moment. It never changes, so a tool may keep one.
import { TILE } from "../net/frame.ts";
import { type Grid, keyOf, parentOf, type Range, type TileId, VOID } from "./grid.ts";

export interface Tile {
  readonly width: number;
  readonly samples: Int32Array;
  /** In height steps; null if all void. */
  readonly range: Range | null;
  /** All its samples are 0. */
  readonly isBlank: boolean;
}

/** Most paint is blank, and all of it shares these samples. */
const ZEROS = new Int32Array(TILE * TILE);

export function makeTile(width: number, samples: Int32Array): Tile {
  let [min, max, allBits] = [Infinity, -Infinity, 0];
  for (let at = 0; at < samples.length; at++) {
    allBits |= samples[at];
    if (samples[at] === VOID) continue;
    min = Math.min(min, samples[at]);
    max = Math.max(max, samples[at]);
  }
  const isBlank = allBits === 0;
  const range = min <= max ? { min, max } : null;
  return { width, samples: isBlank ? ZEROS.subarray(0, samples.length) : samples, range, isBlank };
}

/** By `keyOf`. */
export type Tiles = ReadonlyMap<number, Tile>;

/** The wire's layers. A sample of paint is four weights, a byte each. */
export const HEIGHT_LAYER = 0;
export const PAINT_LAYERS = [1, 2];
export const LAYERS = [HEIGHT_LAYER, ...PAINT_LAYERS];

export class Ground {
  readonly layers: Tiles[];

  constructor(
    readonly grid: Grid,
    ...layers: Tiles[]
  ) {
    this.layers = LAYERS.map((layer) => layers[layer] ?? new Map());
  }

  /** Those of the heights. */
  get tiles(): Tiles {
    return this.layers[HEIGHT_LAYER];
  }

  tile(id: TileId, layer = HEIGHT_LAYER): Tile | undefined {
    return this.layers[layer].get(keyOf(id));
  }

  /** The heights of a tile in metres, as far as it or its nearest held ancestor tells. */
  rangeOf(id: TileId): Range | null {
    const tile = this.tile(id);
    if (!tile) return id.level < this.grid.root.level ? this.rangeOf(parentOf(id)) : null;
    const { step } = this.grid.shape;
    return tile.range && { min: tile.range.min * step, max: tile.range.max * step };
  }

  /** Metres, from the finest tile held there; null over a void. Outside, the nearest edge's. */
  heightAt(x: number, y: number): number | null {
    const { grid } = this;
    const column = Math.min(Math.max(x / grid.shape.cell_x, 0), grid.lastColumn(0));
    const row = Math.min(Math.max(y / grid.shape.cell_y, 0), grid.lastRow(0));
    for (let level = 0; level <= grid.root.level; level++) {
      const span = TILE << level;
      if (this.tile({ level, x: Math.floor(column / span), y: Math.floor(row / span) })) {
        return this.interpolate(level, column / 2 ** level, row / 2 ** level);
      }
    }
    return null;
  }

  private interpolate(level: number, column: number, row: number): number | null {
    const west = Math.floor(column);
    const north = Math.floor(row);
    const east = Math.min(Math.ceil(column), this.grid.lastColumn(level));
    const south = Math.min(Math.ceil(row), this.grid.lastRow(level));
    const nw = this.sample(level, west, north);
    const ne = this.sample(level, east, north);
    const sw = this.sample(level, west, south);
    const se = this.sample(level, east, south);
    if (Math.min(nw, ne, sw, se) === VOID) return null;
    const upper = nw + (ne - nw) * (column - west);
    const lower = sw + (se - sw) * (column - west);
    return (upper + (lower - upper) * (row - north)) * this.grid.shape.step;
  }

  private sample(level: number, column: number, row: number): number {
    const tile = this.tile({ level, x: Math.floor(column / TILE), y: Math.floor(row / TILE) });
    if (tile) return tile.samples[(row % TILE) * tile.width + (column % TILE)];
    return level < this.grid.root.level ? this.sample(level + 1, column >> 1, row >> 1) : VOID;
  }
}
