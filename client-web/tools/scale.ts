// The values at a slider's stops.
import { clamp } from "../base/numbers.ts";
import type { Parameter } from "../net/api.ts";

const STOPS = 100;
const MOST_DECIMALS = 9;

export class Scale {
  readonly stops: number;
  private readonly min: number;
  private readonly span: number;
  /** A length that runs from next to nothing is cubic, so that its small values can be told apart. */
  private readonly isCubic: boolean;

  constructor([min, max]: [number, number], { type, unit }: Pick<Parameter, "type" | "unit">) {
    this.min = min;
    this.span = max - min;
    this.isCubic = unit === "m" && min >= 0 && min < max / 20;
    const isWhole = type === "integer" || unit === "degrees";
    this.stops = isWhole ? this.span : STOPS;
  }

  /** With no more digits than it takes to tell it from its neighbours. */
  valueAt(stop: number): number {
    const gap = this.exactlyAt(stop) - this.exactlyAt(stop - 1);
    const decimals = Math.max(Math.ceil(-Math.log10(gap) - 1e-9), 0);
    return Number(this.exactlyAt(stop).toFixed(Math.min(decimals, MOST_DECIMALS)));
  }

  /** The nearest. */
  stopOf(value: number): number {
    const share = clamp((value - this.min) / this.span, 0, 1);
    return Math.round(this.stops * (this.isCubic ? Math.cbrt(share) : share));
  }

  private exactlyAt(stop: number): number {
    return this.min + this.span * (stop / this.stops) ** (this.isCubic ? 3 : 1);
  }
}
