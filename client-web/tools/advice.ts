// Settings that suit a world's size. A length means the same in every operation that has it.
import { clamp, rounded } from "../base/numbers.ts";
import type { OperationInfo } from "../net/api.ts";
import { naturalExaggeration } from "../scene/space.ts";
import type { Grid } from "../world/grid.ts";
import type { Advice } from "./settings.ts";

export type Advices = Record<string, Advice>;

/** Metres. */
export interface Sizes {
  cell: number;
  extent: number;
  /** A brush's radius, and the largest on its slider. */
  radius: number;
  widest: number;
  /** What a dab adds, so that one drag across the whole world's view makes a mountain. */
  amount: number;
}

export function sizesOf(grid: Grid): Sizes {
  const { extent, cell } = grid;
  const radius = rounded(clamp(extent / 11, 2 * cell, 400 * cell));
  const widest = rounded(Math.max(Math.min(extent / 2, 1000 * cell), radius));
  const amount = rounded((0.08 * radius) / naturalExaggeration(grid));
  return { cell, extent, radius, widest, amount };
}

/** What is common to all tools' lengths, with `own` laid over it. */
export function adviceFor({ params }: OperationInfo, sizes: Sizes, own: Advices = {}): Advices {
  const { cell, radius, widest, amount } = sizes;
  const reach: Advice = { label: "Radius", value: radius, slider: [rounded(cell), widest] };
  const lengths: Advices = {
    radius: reach,
    outer: reach,
    inner: { label: "Inner radius", value: rounded(radius / 6), slider: [0, widest] },
    amount: { value: amount, slider: [rounded(cell / 50), rounded(10 * amount)] },
  };
  return Object.fromEntries(
    params.map(({ name, unit }) => [name, { ...(unit === "m" && lengths[name]), ...own[name] }]),
  );
}
