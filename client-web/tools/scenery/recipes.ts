// Forms for the parameter tables of models and layouts, and the library that those tables make.
import type { OperationInfo } from "../../net/api.ts";
import type { SceneryObject } from "../../scenery/wire.ts";
import { Form } from "../form.ts";
import type { Advice, Value } from "../settings.ts";

/** A recipe, of a model or of a layout. */
export interface Fields {
  model: string;
  [parameter: string]: unknown;
}

/** One thing to choose in the library: a species of tree, a kind of rock, or a whole model. */
export interface Specimen {
  name: string;
  fields: Fields;
}

/** The parameters that tell a model's specimens apart. */
export const KIND_FIELDS = ["species", "kind"];
/** Places come from the pointer, and outlines from scripts. */
const UNTYPED = ["pair", "box", "points"];
const SEEDS = 1_000_000;

const YIELD: Record<string, Advice> = {
  fruit: { slider: [0, 500] },
  flowers: { slider: [0, 1000] },
};
const ADVICE: Record<string, Record<string, Advice>> = {
  tree: { height: { slider: [1, 50] }, fullness: { slider: [0.1, 4] }, ...YIELD },
  bush: { fullness: { slider: [0.1, 4] }, ...YIELD },
  rock: { size: { slider: [0.1, 20] }, height: { slider: [0.1, 20] } },
  forest: { density: { slider: [0.01, 1] }, scale: { slider: [0.2, 3] } },
  village: { houses: { slider: [1, 100] } },
};

export function formOf(table: OperationInfo, advice: Record<string, Advice> = {}): Form {
  const params = table.params.filter(({ type }) => !UNTYPED.includes(type));
  return new Form({ ...table, params }, { ...ADVICE[table.name], ...advice });
}

/** Every setting, with null for those that are blank. */
export function valuesOf(form: Form): Record<string, Value> {
  return Object.fromEntries(
    form.settings.map(({ parameter, value }) => [
      parameter.name,
      value.value === "" ? null : value.value,
    ]),
  );
}

/** Only what differs from the table's defaults. */
export function recipeOf(form: Form): Fields {
  const given = Object.entries(valuesOf(form)).filter(
    ([name, value]) => value !== null && value !== form.find(name)?.parameter.default,
  );
  return { model: form.operation.name, ...Object.fromEntries(given) };
}

export function specimensOf(models: OperationInfo[]): Specimen[] {
  return models.flatMap(({ name: model, params }) => {
    const kind = params.find(({ name }) => KIND_FIELDS.includes(name));
    if (!kind?.choices) return [{ name: model, fields: { model } }];
    return kind.choices.map((name) => ({ name, fields: { model, [kind.name]: name } }));
  });
}

export function fieldsOf({ recipe }: SceneryObject): Fields {
  return JSON.parse(recipe.text);
}

export function hasParameter(table: OperationInfo | undefined, wanted: string): boolean {
  return table?.params.some(({ name }) => name === wanted) ?? false;
}

export function newSeed(): number {
  return 1 + (crypto.getRandomValues(new Uint32Array(1))[0] % SEEDS);
}
