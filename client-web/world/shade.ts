// The shadows that the ground casts. The light is swept across each page from its sunward edges,
// which it takes from the tiles beyond them or, where those are not held, from the level above.
// So a shadow is as fine as the ground that it lies on, and an edit redoes only what it darkens.
import { TILE } from "../net/frame.ts";
import { type Grid, keyOf, parentOf, type TileId } from "./grid.ts";
import {
  type Axis,
  axesOf,
  newShadow,
  SHADE_SIDE,
  type Shadow,
  type Sunward,
  Sweep,
} from "./light-sweep.ts";
import { isSame, type Pages } from "./pages.ts";
import type { Surface } from "./surface.ts";

/** The rows and columns of a page at which another can begin: a neighbour, or one of its quarters. */
const SEAMS = [0, TILE / 2, TILE];
/** A seam is a depth and a blur for each of its samples. */
const SEAM_LENGTH = 2 * SHADE_SIDE;

interface Entry {
  shade: ShadePage;
  sources: (ShadePage | null)[];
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

/** Where the seam that lies so many samples along an axis begins, among those of a page. */
function seamAt(axis: number, samples: number): number {
  return (SEAMS.length * axis + SEAMS.indexOf(samples)) * SEAM_LENGTH;
}

const scratch = newShadow();
const edges = [0, 1].map(() => new Float32Array(SEAM_LENGTH));

/** A view has hundreds, so each keeps only what is drawn and what other pages begin from. */
export class ShadePage {
  /** Up to 127 is in the sun, and 255 is dark. Both sides are kept, so edges fall between samples. */
  readonly darkness = new Uint8Array(SHADE_SIDE * SHADE_SIDE);
  /** See `seamAt`. */
  readonly seams = new Float32Array(2 * SEAMS.length * SEAM_LENGTH);

  /** `entering` is the seam at the sunward end of each axis. */
  constructor(
    private readonly sweep: Sweep,
    private readonly id: TileId,
    readonly heights: Int32Array,
    entering: Float32Array[],
  ) {
    const { depths, blurs } = this.cast(scratch, entering);
    for (let at = 0; at < depths.length; at++) {
      const darkness = blurs[at] > 0 ? depths[at] / blurs[at] : 0;
      this.darkness[at] = 127.5 + 127.5 * Math.min(Math.max(darkness, -1), 1);
    }
    for (const axis of [0, 1]) this.keepSeams(scratch, axis);
    for (const axis of [0, 1]) this.entering(axis).set(entering[axis]);
  }

  entering(axis: number): Float32Array {
    const start = seamAt(axis, this.sweep.axes[axis].first);
    return this.seams.subarray(start, start + SEAM_LENGTH);
  }

  /** All of it, worked out anew. */
  shadow(): Shadow {
    return this.cast(newShadow(), [this.entering(0), this.entering(1)]);
  }

  private cast(shadow: Shadow, entering: Float32Array[]): Shadow {
    const { axes } = this.sweep;
    for (const [axis, { first, step }] of axes.entries()) {
      for (let along = 0; along < SHADE_SIDE; along++) {
        const at = first * step + along * axes[1 - axis].step;
        shadow.depths[at] = entering[axis][2 * along];
        shadow.blurs[at] = entering[axis][2 * along + 1];
      }
    }
    this.sweep.across(shadow, this.id, this.heights);
    return shadow;
  }

  private keepSeams({ depths, blurs }: Shadow, axis: number): void {
    const { axes } = this.sweep;
    for (const samples of SEAMS) {
      const start = seamAt(axis, samples);
      for (let along = 0; along < SHADE_SIDE; along++) {
        const at = samples * axes[axis].step + along * axes[1 - axis].step;
        this.seams[start + 2 * along] = depths[at];
        this.seams[start + 2 * along + 1] = blurs[at];
      }
    }
  }
}

export class Shade {
  private readonly entries = new Map<number, Entry>();
  private readonly earlier: ReadonlyMap<number, Entry>;
  private readonly grid: Grid;
  private readonly sweep: Sweep;
  /** All but the heights that a page depends on. */
  private readonly setting: string;

  /** A page that has not changed since `earlier` is the very same object. */
  constructor(
    private readonly surface: Surface,
    private readonly heights: Pages,
    sunward: Sunward,
    earlier?: Shade,
  ) {
    this.grid = surface.ground.grid;
    this.sweep = new Sweep(surface, sunward);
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
    const sourceIds = this.sweep.axes.map((axis) => this.sourceOf(id, axis));
    const sources = sourceIds.map((source) => source && this.get(source));
    const earlier = this.earlier.get(keyOf(id));
    const old = earlier?.shade.heights === heights ? earlier : undefined;
    if (old && isSame(old.sources, sources)) return old;

    for (const [axis, source] of sourceIds.entries()) this.findEdge(id, axis, source);
    const isAsBefore = old && edges.every((edge, axis) => isSame(edge, old.shade.entering(axis)));
    return {
      shade: isAsBefore ? old.shade : new ShadePage(this.sweep, id, heights, edges),
      sources,
    };
  }

  /** The tile that tells what light comes over an edge; null at the edge of the world. */
  private sourceOf(id: TileId, { dx, dy }: Axis): TileId | null {
    const beyond = { level: id.level, x: id.x + dx, y: id.y + dy };
    if (!this.grid.hasCells(beyond)) return null;
    return this.surface.ground.tile(beyond) ? beyond : parentOf(id);
  }

  /** Fills `edges[axis]` from a page that has been made already. */
  private findEdge(id: TileId, axis: number, source: TileId | null): void {
    const edge = edges[axis].fill(0);
    if (!source) return;
    const { first, step } = this.sweep.axes[axis];
    const { seams } = this.get(source);
    if (source.level === id.level) {
      const start = seamAt(axis, TILE - first);
      edge.set(seams.subarray(start, start + SEAM_LENGTH));
      return;
    }
    const [ahead, aside] = step === 1 ? [id.x & 1, id.y & 1] : [id.y & 1, id.x & 1];
    const start = seamAt(axis, (ahead * TILE + first) / 2) + aside * TILE;
    for (let along = 0; along < SHADE_SIDE; along++) {
      const before = start + 2 * (along >> 1);
      const after = before + 2 * (along & 1);
      edge[2 * along] = (seams[before] + seams[after]) / 2;
      edge[2 * along + 1] = (seams[before + 1] + seams[after + 1]) / 2;
    }
  }
}
