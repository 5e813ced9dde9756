// Meshes of recipes that are not in the world, or not where they are shown: previews and pictures.
import { signal } from "@preact/signals";
import { NewestOnly } from "../../base/newest.ts";
import type { MeshSource } from "../../scenery/library.ts";
import { decodeMeshes, type Shape } from "../../scenery/mesh.ts";

const MOST_KEPT = 128;

export class Samples {
  /** By recipe text, the oldest first. */
  private readonly shapes = signal<ReadonlyMap<string, Shape>>(new Map());
  private readonly orders = new NewestOnly<string[]>((recipes) => this.fetch(recipes));

  constructor(private readonly source: MeshSource) {}

  find(recipe: string): Shape | undefined {
    return this.shapes.value.get(recipe);
  }

  /** Replaces any order that has not yet been sent. */
  order(recipes: string[]): void {
    this.orders.ask(recipes);
  }

  private async fetch(recipes: string[]): Promise<void> {
    const missing = recipes.filter((recipe) => !this.shapes.peek().has(recipe));
    if (missing.length === 0) return;
    try {
      const shapes = decodeMeshes(await this.source(missing, "middle"));
      const fetched = missing.map((recipe, index) => [recipe, shapes[index]] as const);
      this.shapes.value = new Map([...this.shapes.peek(), ...fetched].slice(-MOST_KEPT));
    } catch {
      // The tools work without a preview, and an edit with such a recipe says what is wrong.
    }
  }
}
