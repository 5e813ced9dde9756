// Scenery in words: what is selected, and what a history entry did.

import { formatLength } from "../../base/format.ts";
import { capitalised, counted } from "../../base/words.ts";
import type { Operation } from "../../net/messages.ts";
import type { SceneryObject } from "../../scenery/wire.ts";

/** A forest of one species goes by that, since it may be of rocks. */
export function nameOfGroup({ model, species, crop }: Record<string, unknown>): string {
  const only = String(species ?? "").match(/^([\w-]+)[\s\d.]*$/)?.[1];
  if (only) return `${capitalised(only)} group`;
  return capitalised(typeof crop === "string" ? `${crop} ${model}` : String(model));
}

export function describeSelection(records: SceneryObject[], objects: number): string {
  if (records.length === 0) return "Nothing is selected";
  if (records.length > 1) return counted(objects, "object");
  const [{ id, group, recipe }] = records;
  const fields = JSON.parse(recipe.text);
  if (id === group) return `${nameOfGroup(fields)}, ${counted(objects, "object")}`;
  const height = formatLength(recipe.top * records[0].scale);
  return `${capitalised(fields.species ?? fields.kind ?? fields.model)}, ${height} tall`;
}

function factorWords(factor: unknown, more: string, less: string): string[] {
  if (typeof factor !== "number" || factor === 1) return [];
  return [factor > 1 ? more : less];
}

function regrowthWords({ set, taller, fuller }: Operation): string[] {
  const changes = Object.entries(set ?? {}).map(([name, value]) => {
    const isWord = ["season", "species", "kind"].includes(name) && value;
    return isWord ? String(value) : `new ${name.replaceAll("_", " ")}`;
  });
  return [
    ...changes,
    ...factorWords(taller, "taller", "shorter"),
    ...factorWords(fuller, "fuller", "sparser"),
  ];
}

function moveWords({ by, turn, scale }: Operation): string[] {
  const metres = Array.isArray(by) ? Math.hypot(...by) : 0;
  return [
    ...(metres > 0 ? [`by ${formatLength(metres)}`] : []),
    ...(turn ? [`turned ${turn}°`] : []),
    ...factorWords(scale, "larger", "smaller"),
  ];
}

/** What a step did to scenery, in a few words; nothing if it has none of its own. */
export function describeStep(settings: Operation, steps: number): string {
  const { op, model, groups } = settings;
  const count = Number(settings.count);
  if (op === "regrow") return regrowthWords(settings).join(", ");
  if (op === "move") return moveWords(settings).join(", ");
  if (op === "replant") return "laid out again";
  // A brush may have a `count` of its own.
  if (steps > 1 || Number(settings.outer) > 0) return "";
  if (count > 0) return counted(count, op === "place" && model ? String(model) : "object");
  return op === "erase" && Array.isArray(groups) && groups.length > 0
    ? counted(groups.length, "group")
    : "";
}
