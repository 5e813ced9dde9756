// Keeps what has been done to a forest's trees, such as Fuller or a colour, when it is laid out again.
import type { OperationInfo } from "../../net/api.ts";
import { readMix } from "./mix.ts";
import { type Fields, KIND_FIELDS, specimensOf } from "./recipes.ts";

/** The forest gives its trees a seed and a season, and its `scale` has followed their height. */
const NOT_LOOKS = ["model", "version", ...KIND_FIELDS, "seed", "season", "height"];

/** Such as "tree oak". A recipe leaves out a species that is the default. */
function kindOf(recipe: Fields, models: OperationInfo[]): string {
  const params = models.find(({ name }) => name === recipe.model)?.params;
  const kind = params?.find(({ name }) => KIND_FIELDS.includes(name));
  return `${recipe.model} ${kind ? (recipe[kind.name] ?? kind.default) : ""}`;
}

/** The fields in which all of `grown` differ from `sown`, and in the same way. */
function changesTo(sown: Fields, grown: Fields[]): [string, unknown][] {
  const [first = sown] = grown;
  const isChanged = (field: string) =>
    String(first[field]) !== String(sown[field]) &&
    grown.every((recipe) => String(recipe[field]) === String(first[field]));
  return Object.keys({ ...sown, ...first })
    .filter((field) => !NOT_LOOKS.includes(field) && isChanged(field))
    .map((field) => [field, first[field]]);
}

/** A forest's `defined`, with each species of its mix as the recipes of its objects now have it. */
export function speciesAsGrown(
  forest: Fields,
  recipes: Fields[],
  models: OperationInfo[],
): Record<string, Fields> {
  const defined = { ...(forest.defined as Record<string, Fields> | undefined) };
  const library = new Map(specimensOf(models).map(({ name, fields }) => [name, fields]));
  for (const name of readMix(String(forest.species ?? "")).keys()) {
    const sown = defined[name] ?? library.get(name) ?? { model: name };
    const grown = recipes.filter((recipe) => kindOf(recipe, models) === kindOf(sown, models));
    const changes = changesTo(sown, grown);
    if (changes.length > 0) defined[name] = { ...sown, ...Object.fromEntries(changes) };
  }
  return defined;
}
