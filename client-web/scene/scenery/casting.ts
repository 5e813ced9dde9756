// Chooses a mesh for each near object within a budget, and dissolves from one choice to the next.
import type { Level, MeshLibrary } from "../../scenery/library.ts";
import type { Shape } from "../../scenery/mesh.ts";
import type { Recipe, SceneryObject } from "../../scenery/wire.ts";
import type { SeenObject } from "./sight.ts";

export interface Budget {
  draws: number;
  triangles: number;
}

/** A mesh, and the recipe that it was built from. */
export interface Look {
  shape: Shape;
  recipe: Recipe;
}

/** One draw call. Each use is an object's index, the range of the dither that it fills, and 0. */
export interface Batch extends Look {
  uses: number[];
}

/** A look of null is the impostor. */
interface Role {
  look: Look | null;
  before: Look | null;
  since: number;
}

interface Tier {
  level: Level;
  /** An object must be larger on the screen than this. */
  pixels: number;
  /** It is used until these shares of the budget are spent, which leaves some for the rest. */
  share: Budget;
  /** Or until the different meshes have so many triangles, which bounds what a view fetches. */
  variety: number;
  /** What a mesh that has yet to come is taken to cost. */
  triangles: number;
}

const TIERS: Tier[] = [
  {
    level: "full",
    pixels: 140,
    share: { draws: 0.35, triangles: 0.45 },
    variety: 1e6,
    triangles: 40_000,
  },
  {
    level: "middle",
    pixels: 72,
    share: { draws: 0.75, triangles: 0.92 },
    variety: 1.3e6,
    triangles: 4000,
  },
];
const WHOLE_BUDGET = { share: { draws: 1, triangles: 1 }, variety: Infinity };
/** Objects are watched from this size on, so that their first mesh can dissolve in. */
export const WATCHED_PIXELS = 56;
const DISSOLVE_MS = 350;

export class Cast {
  readonly batches = new Map<Shape, Batch>();
  readonly roles = new Map<number, Role>();
  /** An object's index, and how much of the dither its meshes fill. */
  readonly shares: [number, number][] = [];
  isMoving = false;
  private readonly spent = { draws: 0, triangles: 0, variety: 0 };

  constructor(
    private readonly library: MeshLibrary,
    private readonly standIn: (object: SceneryObject) => Look | undefined,
    private readonly budget: Budget,
    private readonly earlier: ReadonlyMap<number, Role>,
    /** Milliseconds; Infinity if nothing is to move. */
    private readonly now: number,
  ) {}

  /** The largest objects must come first. */
  add({ object, index, pixels }: SeenObject): void {
    const old = this.earlier.get(object.id);
    const look = this.choose(object, pixels, old?.look ?? null);
    let role = old ?? { look, before: null, since: -Infinity };
    if (role.look?.shape !== look?.shape) role = { look, before: role.look, since: this.now };
    const { before } = role;
    let done = this.now - role.since < DISSOLVE_MS ? (this.now - role.since) / DISSOLVE_MS : 1;
    if (look) this.book(look);
    if (done < 1 && before && !this.affords(before)) done = 1;
    if (done < 1 && before) this.book(before).uses.push(index, 0, 1 - done, 0);
    const from = before ? 1 - done : 0;
    if (look) this.batches.get(look.shape)?.uses.push(index, from, before ? 1 : done, 0);
    const share = (look ? done : 0) + (before ? 1 - done : 0);
    if (share > 0) this.shares.push([index, look && before ? 1 : share]);
    this.roles.set(object.id, done < 1 ? role : { look, before: null, since: -Infinity });
    this.isMoving ||= done < 1;
  }

  private choose(object: SceneryObject, pixels: number, shown: Look | null): Look | null {
    const { recipe } = object;
    let isAwaited = false;
    for (const tier of TIERS) {
      if (pixels < tier.pixels) continue;
      const held = this.library.peek(recipe.text, tier.level);
      if (!this.hasRoom(held, held ? held.indices.length / 3 : tier.triangles, tier)) continue;
      if (held) return { shape: held, recipe };
      // A lesser mesh would be drawn for a moment only, and a borrowed one does for that.
      if (isAwaited) continue;
      this.library.want(recipe.text, tier.level);
      this.spent.draws++;
      this.spent.triangles += tier.triangles;
      this.spent.variety += tier.triangles;
      isAwaited = true;
    }
    if (isAwaited && shown && this.affords(shown)) return shown;
    const borrowed = pixels >= TIERS[1].pixels ? this.standIn(object) : undefined;
    return borrowed && this.affords(borrowed) ? borrowed : null;
  }

  private affords({ shape }: Look): boolean {
    return this.hasRoom(shape, shape.indices.length / 3, WHOLE_BUDGET);
  }

  private hasRoom(
    shape: Shape | undefined,
    triangles: number,
    limits: typeof WHOLE_BUDGET,
  ): boolean {
    const { spent, budget } = this;
    if (spent.triangles + triangles > limits.share.triangles * budget.triangles) return false;
    if (shape && this.batches.has(shape)) return true;
    const hasDraw = spent.draws + 1 <= limits.share.draws * budget.draws;
    return hasDraw && spent.variety + triangles <= limits.variety;
  }

  private book({ shape, recipe }: Look): Batch {
    const triangles = shape.indices.length / 3;
    let batch = this.batches.get(shape);
    if (!batch) {
      batch = { shape, recipe, uses: [] };
      this.batches.set(shape, batch);
      this.spent.draws++;
      this.spent.variety += triangles;
    }
    this.spent.triangles += triangles;
    return batch;
  }
}
