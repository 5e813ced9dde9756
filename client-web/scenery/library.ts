// The meshes that the page holds. It fetches what the last frame asked for, the first asked first.
import { signal } from "@preact/signals-core";
import { type Api, worldPath } from "../net/api.ts";
import { decodeMeshes, type Shape } from "./mesh.ts";

export const LEVELS = ["full", "middle", "coarse"] as const;
export type Level = (typeof LEVELS)[number];

/** Gives the encoded meshes of some recipes' texts. */
export type MeshSource = (recipes: string[], level: Level) => Promise<Uint8Array>;

const REQUESTS_AT_ONCE = 4;
/** A full mesh comes alone, from an address that the browser may cache. */
const BATCH = { full: 1, middle: 16, coarse: 64 };
const LONGEST_QUERY = 1500;
const MOST_BYTES = 128e6;
const RETRY_MS = 3000;

export function servedMeshes(api: Api, world: string): MeshSource {
  return async (recipes, level) => {
    const query = `recipe=${encodeURIComponent(recipes[0])}&level=${level}`;
    const body = { recipes: recipes.map((text) => JSON.parse(text)), level };
    const response = await (recipes.length === 1 && query.length <= LONGEST_QUERY
      ? api.send("GET", `${worldPath(world)}/mesh?${query}`)
      : api.send("POST", `${worldPath(world)}/meshes`, body));
    return new Uint8Array(await response.arrayBuffer());
  };
}

interface Entry {
  recipe: string;
  level: Level;
  shape?: Shape;
  isOrdered: boolean;
  /** The last round in which it was used or asked for. */
  round: number;
}

function bytesOf(shape?: Shape): number {
  return Object.values(shape ?? {}).reduce((sum, array) => sum + array.byteLength, 0);
}

export class MeshLibrary {
  /** Counts the times that there was something new to draw, or to ask for again. */
  readonly news = signal(0);
  /** How many requests are on their way. */
  readonly requests = signal(0);
  private readonly levels: Record<Level, Map<string, Entry>> = {
    full: new Map(),
    middle: new Map(),
    coarse: new Map(),
  };
  private wanted: Entry[] = [];
  private round = 0;
  private bytes = 0;

  constructor(private readonly source: MeshSource) {}

  /** Gives it if it is held. */
  peek(recipe: string, level: Level): Shape | undefined {
    const entry = this.levels[level].get(recipe);
    if (entry?.shape) entry.round = this.round;
    return entry?.shape;
  }

  /** The same, and if it is not held, the next `endRound` may fetch it. */
  want(recipe: string, level: Level): Shape | undefined {
    const entry = this.levels[level].get(recipe) ?? { recipe, level, isOrdered: false, round: -1 };
    if (entry.round !== this.round && !entry.shape) this.wanted.push(entry);
    entry.round = this.round;
    this.levels[level].set(recipe, entry);
    return entry.shape;
  }

  /** Call it after each frame. */
  endRound(): void {
    let waiting = this.wanted.filter(({ isOrdered }) => !isOrdered);
    while (waiting.length > 0 && this.requests.peek() < REQUESTS_AT_ONCE) {
      const { level } = waiting[0];
      this.fetch(waiting.filter((entry) => entry.level === level).slice(0, BATCH[level]));
      waiting = waiting.filter(({ isOrdered }) => !isOrdered);
    }
    for (const { recipe, level } of waiting) this.levels[level].delete(recipe);
    if (this.bytes > MOST_BYTES) this.forgetOldest();
    this.wanted = [];
    this.round++;
  }

  private async fetch(entries: Entry[]): Promise<void> {
    for (const entry of entries) entry.isOrdered = true;
    this.requests.value = this.requests.peek() + 1;
    try {
      const recipes = entries.map(({ recipe }) => recipe);
      const shapes = decodeMeshes(await this.source(recipes, entries[0].level));
      for (const [index, entry] of entries.entries()) {
        entry.shape = shapes[index];
        this.bytes += bytesOf(entry.shape);
      }
    } catch (error) {
      // Meanwhile a coarser mesh or an impostor is drawn, and the page shows any outage itself.
      console.warn("Scenery could not be fetched:", error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      for (const { recipe, level } of entries) this.levels[level].delete(recipe);
    }
    this.news.value++;
    this.requests.value--;
  }

  private forgetOldest(): void {
    const entries = LEVELS.flatMap((level) => [...this.levels[level].values()]);
    for (const { recipe, level, shape, round } of entries.sort((a, b) => a.round - b.round)) {
      if (this.bytes <= MOST_BYTES || round === this.round) return;
      if (shape) this.levels[level].delete(recipe);
      this.bytes -= bytesOf(shape);
    }
  }
}
