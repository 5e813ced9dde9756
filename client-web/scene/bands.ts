// Changes to a list of colour bands. Each keeps them in order, with the last ending at 1.
import { bytesOf } from "./colour.ts";
import type { Band } from "./look.ts";

/** Bands that are in the way are pushed along. */
export function withBandEnd(bands: Band[], index: number, share: number): Band[] {
  const end = Math.min(Math.max(share, 0), 1);
  return bands.map(({ to, colour }, at) => {
    if (at === index && at < bands.length - 1) return { to: end, colour };
    return { to: at < index ? Math.min(to, end) : Math.max(to, end), colour };
  });
}

/** The band above takes its place or, at the top, the one below. */
export function withoutBand(bands: Band[], index: number): Band[] {
  const rest = bands.filter((_, at) => at !== index);
  return rest.map((band, at) => (at === rest.length - 1 ? { ...band, to: 1 } : band));
}

function colourBetween(a: string, b: string): string {
  const other = bytesOf(b);
  const means = bytesOf(a).map((byte, at) => (byte + other[at]) >> 1);
  return `#${means.map((mean) => mean.toString(16).padStart(2, "0")).join("")}`;
}

/** The new band is the lower half of the widest. */
export function withWidestSplit(bands: Band[]): Band[] {
  const widths = bands.map(({ to }, at) => to - (bands[at - 1]?.to ?? 0));
  const index = widths.indexOf(Math.max(...widths));
  const { to, colour } = bands[index];
  const added = {
    to: to - widths[index] / 2,
    colour: colourBetween(bands[index - 1]?.colour ?? "#000000", colour),
  };
  return [...bands.slice(0, index), added, ...bands.slice(index)];
}
