// A client's copy of the world's scenery, shelf by shelf.
import type { Frame } from "../net/frame.ts";
import { Scenery } from "./scenery.ts";
import {
  decodeShelf,
  type Recipe,
  readExtents,
  type SceneryObject,
  type ShelfChange,
} from "./wire.ts";

export class SceneryReplica {
  scenery = new Scenery([]);
  private readonly shelves = new Map<number, SceneryObject[]>();
  private hasBeenComplete = false;

  apply(frame: Frame, now: number): void {
    let recipes: Recipe[] = [];
    let hasChanged = false;
    for (const section of frame.sections) {
      if (section.kind === "extents") readExtents(section.bytes, recipes);
      if (section.kind !== "shelf" && section.kind !== "shelf diff") continue;
      const isDiff = section.kind === "shelf diff";
      const change = decodeShelf(section.bytes, isDiff);
      recipes = change.recipes;
      if (change.records.length === 0 && !this.shelves.get(change.shelf)?.length) {
        this.shelves.set(change.shelf, []);
        continue;
      }
      this.change(change, isDiff, this.hasBeenComplete ? now : -Infinity);
      hasChanged = true;
    }
    this.hasBeenComplete ||= frame.complete && this.hasCome;
    if (hasChanged) this.scenery = new Scenery([...this.shelves.values()]);
  }

  /** True once the server has answered the wish to follow scenery. */
  get hasCome(): boolean {
    return this.shelves.size > 0;
  }

  private change({ shelf, removed, records }: ShelfChange, isDiff: boolean, now: number): void {
    const held = new Map(this.shelves.get(shelf)?.map((record) => [record.id, record]));
    for (const id of removed) held.delete(id);
    for (const record of records) {
      const old = held.get(record.id);
      record.grownAt = old?.recipe.text === record.recipe.text ? old.grownAt : now;
      held.set(record.id, record);
    }
    this.shelves.set(shelf, isDiff ? [...held.values()] : records);
  }
}
