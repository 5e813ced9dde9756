// A page is what drawing one tile takes: its samples, the next tiles' first row and column, and a
// border of one more for slopes. Whatever is not held at its level is interpolated from the level
// above, so any tile can be drawn at any time, and two pages agree on every sample that they share.
import { TILE } from "../net/frame.ts";
import { keyOf, parentOf, type TileId, VOID } from "./grid.ts";
import { type Ground, HEIGHT_LAYER, type Tile } from "./ground.ts";
import { meanPaint } from "./paint.ts";

/** Samples along a page's side. The tile's own first sample is at (1, 1). */
export const PAGE = TILE + 3;
/** Stands for every page whose tiles are all 0. */
export const BLANK_PAGE: Int32Array = new Int32Array(PAGE * PAGE);

/** Most pages that are filled again come out as they were, and then nothing need be allocated. */
const scratch = new Int32Array(PAGE * PAGE);

interface Entry {
  samples: Int32Array;
  /** The tile and its eight neighbours, row by row. */
  tiles: (Tile | undefined)[];
  parent: Int32Array | null;
}

export function isSame<T>(a: ArrayLike<T>, b: ArrayLike<T>): boolean {
  for (let index = 0; index < a.length; index++) {
    if (a[index] !== b[index]) return false;
  }
  return true;
}

/** The pages of one layer of a Ground. With not even the root tile held, they are blank. */
export class Pages {
  private readonly entries = new Map<number, Entry>();
  private readonly earlier: ReadonlyMap<number, Entry>;

  /** A page that has not changed since `earlier` is the very same array. */
  constructor(
    private readonly ground: Ground,
    earlier?: Pages,
    private readonly layer = HEIGHT_LAYER,
  ) {
    this.earlier = earlier?.ground.grid === ground.grid ? earlier.entries : new Map();
  }

  get(id: TileId): Int32Array {
    const entry = this.entries.get(keyOf(id)) ?? this.refresh(id);
    this.entries.set(keyOf(id), entry);
    return entry.samples;
  }

  private refresh(id: TileId): Entry {
    const { ground } = this;
    const tiles: Entry["tiles"] = [];
    let hasGaps = false;
    for (let index = 0; index < 9; index++) {
      const near = {
        level: id.level,
        x: id.x + (index % 3) - 1,
        y: id.y + Math.floor(index / 3) - 1,
      };
      const isInWorld = ground.grid.has(near);
      tiles.push(isInWorld ? ground.tile(near, this.layer) : undefined);
      hasGaps ||= isInWorld && !tiles[index];
    }
    const parent = hasGaps ? this.get(parentOf(id)) : null;
    const old = this.earlier.get(keyOf(id));
    if (old && old.parent === parent && isSame(old.tiles, tiles)) return old;
    const isBlank =
      (parent ?? BLANK_PAGE) === BLANK_PAGE && tiles.every((tile) => tile?.isBlank ?? true);
    if (isBlank) return { tiles, parent, samples: BLANK_PAGE };
    this.fill(scratch, id, tiles, parent);
    const isAsBefore = old && isSame(old.samples, scratch);
    return { tiles, parent, samples: isAsBefore ? old.samples : scratch.slice() };
  }

  /** Beyond the world's edge, the level's last sample repeats. */
  private fill(
    samples: Int32Array,
    id: TileId,
    tiles: Entry["tiles"],
    parent: Entry["parent"],
  ): void {
    const columns = offsets(id.x, this.ground.grid.lastColumn(id.level));
    const rows = offsets(id.y, this.ground.grid.lastRow(id.level));
    const mean = this.layer === HEIGHT_LAYER ? meanHeight : meanOfPaint;
    let index = 0;
    for (const row of rows) {
      for (const column of columns) {
        const tile = tiles[3 * Math.floor(row / TILE) + Math.floor(column / TILE) + 4];
        if (tile) {
          samples[index] = tile.samples[(row & (TILE - 1)) * tile.width + (column & (TILE - 1))];
        } else if (parent) {
          samples[index] = between(
            parent,
            (id.x & 1) * TILE + column,
            (id.y & 1) * TILE + row,
            mean,
          );
        }
        index++;
      }
    }
  }
}

/** Along one axis, how far each of a page's samples is from its tile's first. */
function offsets(tile: number, last: number): number[] {
  const first = tile * TILE;
  return Array.from({ length: PAGE }, (_, index) => {
    return Math.min(Math.max(first + index - 1, 0), last) - first;
  });
}

type Mean = (a: number, b: number, c: number, d: number) => number;

const meanHeight: Mean = (a, b, c, d) =>
  Math.min(a, b, c, d) === VOID ? a : Math.round((a + b + c + d) / 4);

const meanOfPaint: Mean = (a, b, c, d) => meanPaint(meanPaint(a, b), meanPaint(c, d));

/** A page's value at a place given in half samples from its tile's first. */
function between(page: Int32Array, halfColumn: number, halfRow: number, mean: Mean): number {
  const at = ((halfRow >> 1) + 1) * PAGE + (halfColumn >> 1) + 1;
  const east = halfColumn & 1;
  const south = (halfRow & 1) * PAGE;
  return mean(page[at], page[at + east], page[at + south], page[at + south + east]);
}
