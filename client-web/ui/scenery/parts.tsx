// What the scenery panels share: seasons, a recipe's fields, and a mix of species.

import type { JSX } from "preact";
import { capitalised } from "../../base/words.ts";
import type { Form } from "../../tools/form.ts";
import type { GroundTool } from "../../tools/scenery/ground-tool.ts";
import { readMix, writeMix } from "../../tools/scenery/mix.ts";
import type { Setting } from "../../tools/settings.ts";
import { Segments } from "../editor/panel.tsx";
import { FormFields } from "../editor/setting-field.tsx";
import { Working } from "../task.tsx";

const SEASONS: Record<string, [string, string]> = {
  spring: ["Spring", "Fresh leaves, and blossom"],
  summer: ["Summer", "In full leaf"],
  autumn: ["Autumn", "Red and gold"],
  winter: ["Winter", "Bare, but for evergreens"],
};
/** Those that most people leave alone. */
const FINER = new Set([
  ...["leaves", "branch_length", "branch_spacing", "leaf_spacing", "leaf_size", "leaf"],
  ...["trunk_radius", "bark_colour", "foundation", "clearing_size", "edge", "spacing"],
  ...["min_height", "max_height", "max_slope", "variants"],
]);
const MOST_SHARE = 10;

interface SeasonProps {
  chosen?: string;
  onChoose: (season: string) => void;
}

export function Seasons({ chosen, onChoose }: SeasonProps): JSX.Element {
  return (
    <div class="fours">
      <Segments legend="Season" options={SEASONS} chosen={chosen} onChoose={onChoose} />
    </div>
  );
}

/** A slider for each species in a forest, and a list to add another from. */
function MixField({ setting, species }: { setting: Setting; species: string[] }): JSX.Element {
  const mix = readMix(String(setting.value.value));
  const share = (name: string, value: number) =>
    setting.set(writeMix(new Map(mix).set(name, value)));
  const add = ({ currentTarget: list }: JSX.TargetedEvent<HTMLSelectElement>) => {
    share(list.value, 1);
    list.value = "";
  };
  return (
    <fieldset class="mix" aria-label="Species">
      {[...mix].map(([name, value]) => (
        <div key={name}>
          <span>{capitalised(name)}</span>
          <input
            type="range"
            aria-label={`Share of ${name}`}
            min={1}
            max={Math.max(MOST_SHARE, value)}
            value={value}
            onInput={({ currentTarget }) => share(name, currentTarget.valueAsNumber)}
          />
          <button
            type="button"
            class="quiet"
            aria-label={`No ${name}`}
            disabled={mix.size === 1}
            onClick={() => share(name, 0)}
          >
            ×
          </button>
        </div>
      ))}
      <select aria-label="Add a species" value="" onChange={add}>
        <option value="">Add a species…</option>
        {species
          .filter((name) => !mix.has(name))
          .map((name) => (
            <option key={name}>{name}</option>
          ))}
      </select>
    </fieldset>
  );
}

interface FieldsProps {
  form: Form;
  hidden: string[];
  /** What a forest may be made of. */
  species?: string[];
}

/** The usual settings, and the finer ones folded away. */
export function RecipeFields({ form, hidden, species = [] }: FieldsProps): JSX.Element {
  const names = form.settings.map(({ parameter }) => parameter.name);
  const finer = names.filter((name) => FINER.has(name));
  const usual = names.filter((name) => !FINER.has(name));
  const mix = form.settings.find(
    ({ parameter: { name, type } }) => name === "species" && type === "text",
  );
  return (
    <>
      {mix && <MixField setting={mix} species={species} />}
      <FormFields form={form} hidden={[...hidden, ...finer, ...(mix ? ["species"] : [])]} />
      {finer.length > 0 && (
        <details class="more">
          <summary>More</summary>
          <FormFields form={form} hidden={[...hidden, ...usual]} />
        </details>
      )}
    </>
  );
}

export function LayingOut({ tool }: { tool: GroundTool }): JSX.Element | null {
  if (tool.pending.value === 0) return null;
  return <Working label="Laying out" onCancel={() => tool.cancelLayouts()} />;
}
