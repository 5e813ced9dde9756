// Which recipes look alike from afar, so that a few can stand in for thousands.
import type { Recipe, SceneryObject } from "./wire.ts";

/** Names that a recipe shares with ever more others. */
export interface Kin {
  /** It differs from them in seed and sizes alone. */
  likeness: string;
  /** It is of their species or kind. */
  family: string;
  model: string;
}

const MOST_OF_A_LIKENESS = 8;
const kins = new WeakMap<Recipe, Kin>();

/** Keeps the first digit of each channel. */
function roughly(colour?: string): string {
  return colour?.replace(/(\w)\w/g, "$1") ?? "";
}

export function kinOf(recipe: Recipe): Kin {
  let kin = kins.get(recipe);
  if (!kin) {
    const fields = JSON.parse(recipe.text);
    const family = `${fields.model} ${fields.species ?? fields.kind ?? ""}`;
    const colours = [fields.colour, fields.roof_colour].map(roughly);
    const likeness = [family, fields.season, ...colours, !!fields.flowers].join();
    kin = { likeness, family, model: fields.model };
    kins.set(recipe, kin);
  }
  return kin;
}

/** From the closest to the loosest: what another must share to stand in for it. */
export function namesOf(recipe: Recipe): string[] {
  const { likeness, family, model } = kinOf(recipe);
  return [recipe.text, likeness, family, model];
}

function byUse(objects: SceneryObject[]): Recipe[] {
  const uses = new Map<string, { recipe: Recipe; count: number; firstId: number }>();
  for (const { recipe, id } of objects) {
    const use = uses.get(recipe.text) ?? { recipe, count: 0, firstId: id };
    if (use.count++ === 0) uses.set(recipe.text, use);
    use.firstId = Math.min(use.firstId, id);
  }
  // The oldest win a tie, so that planting one more changes few choices.
  const sorted = [...uses.values()].sort((a, b) => b.count - a.count || a.firstId - b.firstId);
  return sorted.map(({ recipe }) => recipe);
}

/** Those fit to stand in for all: one of each family, then of each likeness, then seconds. */
export function chooseStandIns(objects: SceneryObject[]): Recipe[] {
  const seen = new Map<string, number>();
  const count = (name: string) => seen.set(name, (seen.get(name) ?? 0) + 1).get(name) ?? 0;
  const ranked = byUse(objects).map((recipe) => {
    const { likeness, family } = kinOf(recipe);
    const rank = count(likeness);
    return { recipe, rank: count(family) === 1 ? 0 : rank };
  });
  const fit = ranked.filter(({ rank }) => rank <= MOST_OF_A_LIKENESS);
  return fit.sort((a, b) => a.rank - b.rank).map(({ recipe }) => recipe);
}
