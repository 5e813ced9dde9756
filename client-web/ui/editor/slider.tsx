// Sliders for settings: one thumb, or two on one track.
import type { JSX } from "preact";
import { Scale } from "../../tools/scale.ts";
import type { Setting, Value } from "../../tools/settings.ts";

function middleOf(value: Value): number {
  return Array.isArray(value) ? (value[0] + value[1]) / 2 : Number(value);
}

function Thumb({ setting, scale }: { setting: Setting; scale: Scale }): JSX.Element {
  const { value } = setting.value;
  return (
    <input
      type="range"
      aria-label={`${setting.label} slider`}
      aria-valuetext={String(value ?? setting.blank)}
      min={0}
      max={scale.stops}
      value={scale.stopOf(value === null ? -Infinity : middleOf(value))}
      onInput={({ currentTarget }) => setting.set(scale.valueAt(currentTarget.valueAsNumber))}
    />
  );
}

export function Slider({ setting }: { setting: Setting }): JSX.Element | null {
  if (!setting.slider) return null;
  return <Thumb setting={setting} scale={new Scale(setting.slider, setting.parameter)} />;
}

/** Each thumb is a control of its own for the keyboard, and pushes the other ahead of it. */
export function DoubleSlider({ low, high }: { low: Setting; high: Setting }): JSX.Element | null {
  if (!low.slider || !high.slider) return null;
  const scale = new Scale([low.slider[0], high.slider[1]], high.parameter);
  const [from, to] = [low, high].map(
    ({ value }) => scale.stopOf(Number(value.value)) / scale.stops,
  );
  return (
    <div class="double-slider" style={{ "--from": from, "--to": to }}>
      <Thumb setting={low} scale={scale} />
      <Thumb setting={high} scale={scale} />
    </div>
  );
}
