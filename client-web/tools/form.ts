// All the settings of one operation, as the server's table lists them.

import { rounded } from "../base/numbers.ts";
import type { OperationInfo } from "../net/api.ts";
import type { Operation } from "../net/messages.ts";
import { type Advice, Setting, type Value } from "./settings.ts";

/** These come from the pointer. */
const PLACES = ["dabs", "point"];

export class Form {
  readonly settings: Setting[];

  constructor(
    readonly operation: OperationInfo,
    advice: Record<string, Advice> = {},
  ) {
    const adjustable = operation.params.filter(({ type }) => !PLACES.includes(type));
    this.settings = adjustable.map((parameter) => new Setting(parameter, advice[parameter.name]));
    for (const [low, high] of this.spans()) low.keepBelow(high);
  }

  find(name: string): Setting | undefined {
    return this.settings.find(({ parameter }) => parameter.name === name);
  }

  /** The pairs of settings that are the two ends of one range, the lower first. */
  spans(): [Setting, Setting][] {
    return this.settings.flatMap((low): [Setting, Setting][] => {
      const { name } = low.parameter;
      const high = this.find(name === "inner" ? "outer" : name.replace(/^min_/, "max_"));
      return high && high !== low ? [[low, high]] : [];
    });
  }

  /** The operation, without its places and the settings left blank. */
  edit(): Operation {
    const filled = this.settings.filter(({ value }) => value.value !== null);
    const fields = filled.map(({ parameter, value }) => [parameter.name, value.value]);
    return { op: this.operation.name, ...Object.fromEntries(fields) };
  }

  /** A sphere's radius counts as both. */
  radii(): { inner: number; outer: number } {
    const { inner, outer, radius } = this.edit();
    return { inner: Number(inner ?? radius ?? 0), outer: Number(outer ?? radius) };
  }

  resize(factor: number, names = ["outer", "inner", "radius"]): void {
    const edit = this.edit();
    for (const name of names) this.find(name)?.set(rounded(factor * Number(edit[name])));
  }

  /** What the edit leaves out takes the table's default, as it did on the server. */
  adopt(edit: Operation): void {
    for (const setting of this.settings) {
      const { name, default: fallback } = setting.parameter;
      setting.set((edit[name] ?? fallback ?? null) as Value);
    }
  }
}
