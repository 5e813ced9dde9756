// An operation's settings: the server's table says what they are, and the world what suits it.

import { type Signal, signal } from "@preact/signals";
import { clamp } from "../base/numbers.ts";
import { capitalised } from "../base/words.ts";
import type { Parameter } from "../net/api.ts";

/** Null leaves the choice to the tool or the server. */
export type Value = number | boolean | string | [number, number] | null;

/** What a tool knows better than the table. */
export interface Advice {
  label?: string;
  help?: string;
  /** Where it starts, and is put back to when cleared, unless it may be blank. */
  value?: Value;
  /** What the slider spans. Anything that the table allows can still be typed. */
  slider?: [number, number];
  /** What happens if it is left blank. */
  blank?: string;
}

/** A slider over a wider range than this would be too coarse to use. */
const WIDEST_SLIDER = 1000;

export class Setting {
  readonly label: string;
  readonly help: string;
  readonly value: Signal<Value>;
  slider?: [number, number];
  readonly blank?: string;
  private readonly initial: Value;
  /** The other end of a range, and +1 if that is the upper one or -1 if the lower. */
  private partner?: { setting: Setting; side: number };

  constructor(
    readonly parameter: Parameter,
    advice: Advice = {},
  ) {
    const { name, help, required, choices } = parameter;
    const [min, max] = [parameter.min ?? -Infinity, parameter.max ?? Infinity];
    this.label = advice.label ?? capitalised(name);
    this.help = advice.help ?? help;
    const isNumber = ["number", "integer", "range"].includes(parameter.type);
    this.slider =
      advice.slider ?? (isNumber && max - min <= WIDEST_SLIDER ? [min, max] : undefined);
    const needsValue = required && !advice.blank && parameter.type !== "text";
    const fallback = needsValue ? (choices?.[0] ?? this.allowed(1)) : null;
    const initial = advice.value ?? parameter.default ?? fallback;
    this.initial = typeof initial === "number" ? this.allowed(initial) : initial;
    this.blank = advice.blank ?? (this.initial === null ? "auto" : undefined);
    this.value = signal(this.initial);
  }

  /** Takes the nearest value that the table allows. */
  set(value: Value): void {
    if (value === null && !this.blank) this.value.value = this.initial;
    else this.value.value = typeof value === "number" ? this.allowed(value) : value;
    this.pushPartner();
  }

  /** For a parameter that the seed may pick from a range. */
  setRange(ends: number[]): void {
    const [low, high] = [Math.min(...ends), Math.max(...ends)].map((end) => this.allowed(end));
    this.set(low === high ? low : [low, high]);
  }

  /** From now on, whichever of the two is set pushes the other ahead of it. */
  keepBelow(high: Setting): void {
    this.partner = { setting: high, side: 1 };
    high.partner = { setting: this, side: -1 };
  }

  private pushPartner(): void {
    if (!this.partner) return;
    const { setting, side } = this.partner;
    const [own, other] = [this.value.peek(), setting.value.peek()];
    if (typeof own !== "number" || typeof other !== "number") return;
    if (side * (other - own) < 0) setting.set(own);
  }

  private allowed(value: number): number {
    const { type, min, max } = this.parameter;
    const whole = type === "integer" ? Math.round(value) : value;
    return clamp(whole, min ?? -Infinity, max ?? Infinity);
  }
}
