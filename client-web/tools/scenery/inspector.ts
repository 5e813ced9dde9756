// The parameters of the selection: those of its objects' one model, or of its one group's layout.

import { computed, effect, untracked } from "@preact/signals";
import type { OperationTable } from "../../net/api.ts";
import type { SceneryObject } from "../../scenery/wire.ts";
import type { Value } from "../settings.ts";
import { fieldsOf, formOf, valuesOf } from "./recipes.ts";
import { isGroup, type Selection } from "./selection.ts";

type LayOutAgain = (group: SceneryObject, changes: object) => Promise<boolean>;

export class Inspector {
  /** The selection, if that is one group. */
  readonly group = computed(() => {
    const records = this.selection.records.value;
    return records.length === 1 && isGroup(records[0]) ? records[0] : undefined;
  });
  /** Null for a mixture. It outlasts changes to the recipe, so that a control keeps the focus. */
  readonly form = computed(() => (this.table.value ? formOf(this.table.value) : null));

  private readonly table = computed(() => {
    const group = this.group.value;
    if (group) return this.tables.layouts.find(({ name }) => name === fieldsOf(group).model);
    if (this.selection.records.value.some(isGroup)) return undefined;
    const models = new Set(this.selection.recipes.value.map(({ model }) => model));
    return models.size === 1 ? this.tables.models.find(({ name }) => models.has(name)) : undefined;
  });
  /** Of several objects, the first's. */
  private readonly recipe = computed(() => this.selection.records.value[0]?.recipe.text);
  /** What the form held when it was last filled in or sent. */
  private known: Record<string, Value> = {};

  constructor(
    private readonly selection: Selection,
    private readonly tables: OperationTable,
    private readonly layOutAgain: LayOutAgain,
  ) {}

  /** Keeps the form true to the world, until the function that it gives is called. */
  watch(): () => void {
    return effect(() => {
      this.form.value;
      this.recipe.value;
      untracked(() => this.fillIn());
    });
  }

  /** Sends what has been changed in the form, if anything. A refusal puts the form back. */
  async commit(): Promise<void> {
    const [form, group] = [this.form.peek(), this.group.peek()];
    if (!form) return;
    const values = valuesOf(form);
    const changed = Object.entries(values).filter(
      ([name, value]) => String(value) !== String(this.known[name]),
    );
    if (changed.length === 0) return;
    this.known = values;
    const set = Object.fromEntries(changed);
    const isDone = await (group ? this.layOutAgain(group, set) : this.selection.regrow({ set }));
    if (!isDone) this.fillIn();
  }

  private fillIn(): void {
    const [form, recipe] = [this.form.peek(), this.recipe.peek()];
    if (!form || !recipe) return;
    form.adopt(JSON.parse(recipe));
    this.known = valuesOf(form);
  }
}
