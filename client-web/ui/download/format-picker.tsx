// Chooses the kind of file, and its settings.
import type { JSX } from "preact";
import { FIELDS, type Format, GROUPS, SCENERY_DETAILS, takesScenery } from "./formats.ts";
import { NumberField } from "./number-field.tsx";
import type { Typed } from "./request.ts";

interface Props {
  chosen: Format;
  onChoose: (format: Format) => void;
  typed: Typed;
  onType: (changes: Typed) => void;
}

function SceneryDetail({ typed, onType }: Pick<Props, "typed" | "onType">): JSX.Element {
  return (
    <label>
      Scenery
      <select
        aria-label="Scenery"
        value={typed.scenery ?? ""}
        onChange={({ currentTarget }) => onType({ scenery: currentTarget.value })}
      >
        {Object.entries(SCENERY_DETAILS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function FormatPicker({ chosen, onChoose, typed, onType }: Props): JSX.Element {
  return (
    <div class="formats">
      {Object.entries(GROUPS).map(([title, formats]) => (
        <fieldset key={title}>
          <legend>{title}</legend>
          {formats.map((format) => (
            <label key={format.label} class="format">
              <input
                type="radio"
                name="format"
                checked={format === chosen}
                onChange={() => onChoose(format)}
              />
              <span>{format.label}</span>
            </label>
          ))}
        </fieldset>
      ))}
      <p class="aside">{chosen.help}</p>
      <div class="row">
        {chosen.fields.map((field) => (
          <NumberField
            key={field}
            {...FIELDS[field]}
            text={typed[field]}
            onType={(text) => onType({ [field]: text })}
          />
        ))}
        {takesScenery(chosen) && <SceneryDetail typed={typed} onType={onType} />}
      </div>
    </div>
  );
}
