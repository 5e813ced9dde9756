// A row of the table, as a benchmark module returns it to main.ts.

export interface Row {
  work: string;
  measured: string;
  /** The peer's figure from the same run, or the limit. */
  beside: string;
  verdict: string;
  /** From `growth`; left out where the work has no size. */
  growth?: string;
}

export function verdict(isMet: boolean): string {
  return isMet ? "met" : "missed";
}

/** From a cost at some work and at ten times that: "9.8x the time for 10x the samples". */
export function growth(cost: string, atOne: number, atTen: number, work: string): string {
  return `${(atTen / atOne).toFixed(1)}x the ${cost} for 10x the ${work}`;
}

/** The side of a square with a tenth of the samples. */
export function sideOfTenth(side: number): number {
  return Math.round(side / Math.sqrt(10));
}
