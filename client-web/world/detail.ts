// Chooses which tiles to draw for a view, and how their meshes meet.
import { type Area, type Grid, keyOf, parentOf, type TileId } from "./grid.ts";

export interface Lens {
  sees(area: Area): boolean;
  /** How large a metre looks at the nearest place in the tile. */
  pixelsPerMetre(id: TileId): number;
}

export interface Quality {
  /** A tile is split when its samples are further apart than this on the screen. */
  pixelsPerSample: number;
  /** Samples between a mesh's vertices: 1, 2 or 4. Shading uses every sample regardless. */
  stride: number;
  /** Splitting for detail stops at this many patches. */
  patches: number;
}

interface Leaf extends TileId {
  /** Where it is nearest. */
  pixelsPerSample: number;
}

export interface Patch extends Leaf {
  stride: number;
  /**
   * The stride along the north, east, south and west edges: its own, or a coarser neighbour's, in
   * this level's samples. Both sides of an edge so use the same vertices, and nothing can crack.
   */
  edgeStrides: number[];
}

/** A coarse neighbour must have a vertex at each corner of a patch: 4 << 3 divides 64. */
const MAX_LEVEL_JUMP = 3;
const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** The visible tiles that cover the world without overlapping. */
class Cover {
  readonly leaves = new Map<number, Leaf>();

  constructor(
    private readonly grid: Grid,
    private readonly lens: Lens,
  ) {
    this.add(grid.root);
  }

  split(leaf: Leaf): void {
    this.leaves.delete(keyOf(leaf));
    for (const child of this.grid.childrenOf(leaf)) this.add(child);
  }

  /** On each side, the neighbouring leaf if it is of the same level or coarser. */
  neighbours({ level, x, y }: TileId): (Leaf | undefined)[] {
    return SIDES.map(([dx, dy]) => {
      let id = { level, x: x + dx, y: y + dy };
      if (!this.grid.hasCells(id)) return undefined;
      while (id.level < this.grid.root.level && !this.leaves.has(keyOf(id))) id = parentOf(id);
      return this.leaves.get(keyOf(id));
    });
  }

  private add(id: TileId): void {
    if (!this.lens.sees(this.grid.areaOf(id))) return;
    const pixelsPerSample = this.grid.cell * 2 ** id.level * this.lens.pixelsPerMetre(id);
    this.leaves.set(keyOf(id), { ...id, pixelsPerSample });
  }
}

/** Splits the coarsest-looking tile first, so that a spent budget leaves even detail. */
function refine(cover: Cover, quality: Quality): void {
  while (cover.leaves.size < quality.patches) {
    let worst: Leaf | undefined;
    for (const leaf of cover.leaves.values()) {
      const bar = worst?.pixelsPerSample ?? quality.pixelsPerSample;
      if (leaf.level > 0 && leaf.pixelsPerSample > bar) worst = leaf;
    }
    if (!worst) return;
    cover.split(worst);
  }
}

/** A Map's iterator also visits what is added on the way, so the new leaves are checked too. */
function balance(cover: Cover): void {
  for (const leaf of cover.leaves.values()) {
    const isTooCoarse = (other?: Leaf) => other && other.level - leaf.level > MAX_LEVEL_JUMP;
    for (;;) {
      const coarse = cover.neighbours(leaf).find(isTooCoarse);
      if (!coarse) break;
      cover.split(coarse);
    }
  }
}

/** Where there is no finer level to split into, the mesh gets finer instead. */
function strideOf(leaf: Leaf, quality: Quality): number {
  const longestSide = quality.stride * quality.pixelsPerSample;
  let { stride } = quality;
  while (leaf.level === 0 && stride > 1 && stride * leaf.pixelsPerSample > longestSide) stride /= 2;
  return stride;
}

/** The spacing at which tiles have in fact been split: more than was asked, if the budget ran out. */
export function splitPixels(leaves: Leaf[], quality: Quality): number {
  const unsplit = leaves.filter(({ level }) => level > 0).map((leaf) => leaf.pixelsPerSample);
  return Math.max(quality.pixelsPerSample, ...unsplit);
}

/** The patches to draw, nearest first. */
export function choosePatches(grid: Grid, lens: Lens, asked: Quality): Patch[] {
  const cover = new Cover(grid, lens);
  refine(cover, asked);
  balance(cover);
  const nearness = (leaf: Leaf) => leaf.pixelsPerSample / 2 ** leaf.level;
  const leaves = [...cover.leaves.values()].sort((a, b) => nearness(b) - nearness(a));
  const quality = { ...asked, pixelsPerSample: splitPixels(leaves, asked) };
  return leaves.map((leaf) => {
    const stride = strideOf(leaf, quality);
    const edgeStrides = cover.neighbours(leaf).map((other) => {
      return Math.max(stride, other ? strideOf(other, quality) << (other.level - leaf.level) : 0);
    });
    return { ...leaf, stride, edgeStrides };
  });
}

/** The patches' own tiles, and beside them those that hold only the world's last row or column. */
export function tilesFor(grid: Grid, patches: TileId[]): TileId[] {
  return patches.flatMap(({ level, x, y }) => {
    const beyond = [
      { level, x: x + 1, y },
      { level, x, y: y + 1 },
      { level, x: x + 1, y: y + 1 },
    ];
    return [{ level, x, y }, ...beyond.filter((id) => grid.has(id) && !grid.hasCells(id))];
  });
}
