// The scenery that is selected, and the edits that can be made to all of it at once.
import { computed, signal } from "@preact/signals";
import type { Operation } from "../../net/messages.ts";
import type { SceneryObject } from "../../scenery/wire.ts";
import { Stroke } from "../stroke.ts";
import type { Workbench } from "../tool.ts";
import { fieldsOf, newSeed } from "./recipes.ts";

/** Fewer than fit in a message. */
const IDS_A_STEP = 20_000;

export function isGroup({ id, group }: SceneryObject): boolean {
  return id === group;
}

export interface Growth {
  set?: Record<string, unknown>;
  taller?: number;
  fuller?: number;
}

export class Selection {
  /** Of objects and of groups. One that has been erased is selected again if that is undone. */
  readonly ids = signal<ReadonlySet<number>>(new Set());
  /** False from a change of looks, which a tint would hide, until it is pointed at again. */
  readonly isTinted = signal(true);
  /** Those that are there, without any whose group is selected too. */
  readonly records = computed(() => {
    const ids = this.ids.value;
    const found = [...ids].flatMap((id) => this.bench.world.scenery.value.find(id) ?? []);
    return found.filter((record) => isGroup(record) || !ids.has(record.group));
  });
  /** All that is drawn of them. */
  readonly objects = computed(() => {
    if (!this.records.value.some(isGroup)) return this.records.value;
    return this.bench.world.scenery.value.objects.filter((object) => this.has(object));
  });
  /** One of each recipe among those. */
  readonly recipes = computed(() => {
    const distinct = new Map(this.objects.value.map((object) => [object.recipe.text, object]));
    return [...distinct.values()].map(fieldsOf);
  });

  constructor(private readonly bench: Workbench) {}

  has({ id, group }: SceneryObject): boolean {
    return this.ids.value.has(id) || this.ids.value.has(group);
  }

  set(ids: Iterable<number>): void {
    this.ids.value = new Set(ids);
    this.isTinted.value = true;
  }

  erase(): void {
    void this.send(this.steps({ op: "erase" }));
  }

  move(change: { by?: [number, number]; turn?: number; scale?: number }): void {
    void this.send(this.steps({ op: "move", ...change }));
  }

  /** Gives whether it was applied. */
  regrow(growth: Growth): Promise<boolean> {
    this.isTinted.value = false;
    return this.send(this.steps({ op: "regrow", ...growth }));
  }

  /** Each object gets a seed of its own. */
  reseed(): void {
    this.isTinted.value = false;
    const singles = this.records.peek().filter((record) => !isGroup(record));
    void this.send(
      singles.map(({ id }) => ({ op: "regrow", ids: [id], set: { seed: newSeed() } })),
    );
  }

  private steps(op: Operation): Operation[] {
    const groups = this.records.peek().filter(isGroup);
    const ids = this.records.peek().flatMap((record) => (isGroup(record) ? [] : [record.id]));
    const steps: Operation[] = groups.length ? [{ ...op, groups: groups.map(({ id }) => id) }] : [];
    for (let first = 0; first < ids.length; first += IDS_A_STEP) {
      steps.push({ ...op, ids: ids.slice(first, first + IDS_A_STEP) });
    }
    return steps;
  }

  /** As one history entry. */
  private async send(steps: Operation[]): Promise<boolean> {
    if (steps.length === 0) return false;
    const stroke = new Stroke(this.bench.world, this.bench.grid);
    const answers = steps.map((step) => stroke.send(step));
    stroke.end();
    return (await Promise.all(answers)).every(Boolean);
  }
}
