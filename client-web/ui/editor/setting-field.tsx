// The control for one setting, chosen by its type in the operation table.
import { Dices, X } from "lucide-preact";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useId } from "preact/hooks";
import { parseNumber, parseRange } from "../../base/format.ts";
import type { Form } from "../../tools/form.ts";
import type { Setting } from "../../tools/settings.ts";
import { DoubleSlider, Slider } from "./slider.tsx";

interface Props {
  setting: Setting;
  id?: string;
}

/** An iPhone's pad of digits has no minus, dash or space. */
function fitsDigitPad({ parameter: { type, min } }: Setting): boolean {
  return type !== "range" && type !== "pair" && (min ?? -Infinity) >= 0;
}

function TypedBox({ setting, id }: Props): JSX.Element {
  const isRange = setting.parameter.type === "range";
  const shown = () => [setting.value.value ?? []].flat().join(isRange ? "–" : " ");
  const commit = ({ currentTarget: box }: JSX.TargetedEvent<HTMLInputElement>) => {
    const isPair = setting.parameter.type === "pair";
    const [first, second] = (isPair ? box.value.split(/[,;\s]+/) : [box.value]).map(parseNumber);
    const ends = isRange && parseRange(box.value);
    if (box.value.trim() === "") setting.set(null);
    else if (ends) setting.setRange(ends);
    else if (first !== null && !isPair) setting.set(first);
    else if (first !== null && typeof second === "number") setting.set([first, second]);
    box.value = shown();
  };
  return (
    <input
      id={id}
      type="text"
      inputMode={fitsDigitPad(setting) ? "decimal" : "text"}
      autocomplete="off"
      placeholder={setting.blank}
      value={shown()}
      onChange={commit}
    />
  );
}

function isColour({ parameter }: Setting): boolean {
  return parameter.unit === "#RRGGBB";
}

function ColourBox({ setting, id }: Props): JSX.Element {
  const { value } = setting.value;
  return (
    <input
      id={id}
      type="color"
      class={value ? undefined : "unset"}
      value={String(value || "#5c8a3c")}
      onInput={({ currentTarget }) => setting.set(currentTarget.value)}
    />
  );
}

function UsualColour({ setting }: Props): JSX.Element {
  const label = `The usual ${setting.label.toLowerCase()}`;
  if (!setting.value.value) return <span />;
  return (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      title={label}
      onClick={() => setting.set(null)}
    >
      <X />
    </button>
  );
}

function Control({ setting, id }: Props): JSX.Element {
  if (isColour(setting)) return <ColourBox setting={setting} id={id} />;
  const { type, choices } = setting.parameter;
  if (type === "flag") {
    return (
      <input
        id={id}
        type="checkbox"
        checked={setting.value.value === true}
        onChange={({ currentTarget }) => setting.set(currentTarget.checked)}
      />
    );
  }
  if (type !== "choice") return <TypedBox setting={setting} id={id} />;
  return (
    <select
      id={id}
      value={String(setting.value.value ?? "")}
      onChange={({ currentTarget }) => setting.set(currentTarget.value || null)}
    >
      {setting.blank && <option value="">{setting.blank}</option>}
      {choices?.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

const SHORT_UNITS = new Map([["degrees", "°"]]);
const SEEDS = 100_000;

function Suffix({ setting }: Props): JSX.Element {
  const { name, unit } = setting.parameter;
  if (isColour(setting)) return <UsualColour setting={setting} />;
  if (name !== "seed") return <span class="aside">{unit && (SHORT_UNITS.get(unit) ?? unit)}</span>;
  const roll = () => setting.set(Math.floor(Math.random() * SEEDS));
  return (
    <button
      type="button"
      class="quiet"
      aria-label="Another seed"
      title="Another seed"
      onClick={roll}
    >
      <Dices />
    </button>
  );
}

function SettingRow({ setting, children }: Props & { children?: ComponentChildren }): JSX.Element {
  const id = useId();
  const more = setting.parameter.type === "range" ? ". A number, or a range such as 2–5." : "";
  return (
    <div class="setting" title={setting.help + more}>
      <label for={id}>{setting.label}</label>
      <Control setting={setting} id={id} />
      <Suffix setting={setting} />
      {children}
    </div>
  );
}

interface FieldsProps {
  form: Form;
  /** Settings to leave out, and what to put after others, by their names. */
  hidden?: string[];
  after?: Record<string, JSX.Element>;
}

/** In the table's order, but the radii first. The two ends of a range share a slider. */
export function FormFields({ form, hidden = [], after = {} }: FieldsProps): JSX.Element {
  const spans = form.spans();
  const isRadius = ({ parameter }: Setting) => Number(parameter.name === "outer");
  const settings = form.settings
    .filter((setting) => !spans.some(([low]) => low === setting))
    .filter(({ parameter }) => !hidden.includes(parameter.name))
    .sort((a, b) => isRadius(b) - isRadius(a));
  const fields = settings.map((setting) => {
    const low = spans.find(([, high]) => high === setting)?.[0];
    return (
      <Fragment key={setting}>
        {low && <SettingRow setting={low} />}
        <SettingRow setting={setting}>{!low && <Slider setting={setting} />}</SettingRow>
        {low && <DoubleSlider low={low} high={setting} />}
        {after[setting.parameter.name]}
      </Fragment>
    );
  });
  return <>{fields}</>;
}
