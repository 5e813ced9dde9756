// Turns what was typed in the download dialog into a request.

import { parseNumber } from "../../base/format.ts";
import type { WorldInfo } from "../../net/api.ts";
import type { Box } from "../../net/history.ts";
import type { ExportRequest } from "../../net/jobs.ts";
import { FIELDS, type Field, type Format, takesScenery } from "./formats.ts";

/** In the order of a Box. */
export const EDGES = ["West", "North", "East", "South"] as const;

export type Typed = Partial<Record<Field | "scenery" | (typeof EDGES)[number], string>>;

/** In cells. A corner that was meant to lie on a sample keeps it, however it was rounded. */
const SLACK = 1e-3;

export function wholeOf({ width, height, cell_x, cell_y }: WorldInfo): Box {
  return [0, 0, (width - 1) * cell_x, (height - 1) * cell_y];
}

export function hasRegion(typed: Typed): boolean {
  return EDGES.some((edge) => typed[edge]?.trim());
}

/** An edge that is blank, or not yet a number, is the world's. */
export function regionOf(typed: Typed, info: WorldInfo): Box {
  const whole = wholeOf(info);
  return EDGES.map((edge, i) => parseNumber(typed[edge] ?? "") ?? whole[i]) as Box;
}

/** The first and the last sample between two places on one axis. */
function samplesBetween(one: number, other: number, cell: number, count: number): number[] {
  return [
    Math.max(Math.ceil(Math.min(one, other) / cell - SLACK), 0),
    Math.min(Math.floor(Math.max(one, other) / cell + SLACK), count - 1),
  ];
}

/** The columns and rows of a region's outermost samples; null if it holds fewer than 2 by 2. */
export function samplesIn([x0, y0, x1, y1]: Box, info: WorldInfo): Box | null {
  const [west, east] = samplesBetween(x0, x1, info.cell_x, info.width);
  const [north, south] = samplesBetween(y0, y1, info.cell_y, info.height);
  return west < east && north < south ? [west, north, east, south] : null;
}

/** Two short numbers of metres that hold the samples from `first` to `last`, and no others. */
export function edgesAround(first: number, last: number, cell: number): string[] {
  const perMetre = 10 ** Math.max(Math.ceil(-Math.log10(cell / 2)), 0);
  const slack = (SLACK / 2) * cell;
  const edges = [
    Math.floor((first * cell + slack) * perMetre),
    Math.ceil((last * cell - slack) * perMetre),
  ];
  return edges.map((edge) => String(edge / perMetre));
}

function numberIn(text: string | undefined, label: string): number | undefined {
  if (!text?.trim()) return undefined;
  const number = parseNumber(text);
  if (number === null) throw new Error(`“${label}” must be a number, not “${text.trim()}”`);
  return number;
}

/** Throws if a field that the format takes holds no number. */
export function requestOf(format: Format, typed: Typed, info: WorldInfo): ExportRequest {
  const numbers: Partial<Record<Field, number>> = {};
  for (const field of format.fields) numbers[field] = numberIn(typed[field], FIELDS[field].label);
  for (const edge of EDGES) numberIn(typed[edge], edge);
  const { low, high, ...others } = numbers;
  const request: ExportRequest = { ...format.request, ...others };
  if (low !== undefined || high !== undefined) {
    request.range = [low ?? info.min ?? 0, high ?? info.max ?? 0];
  }
  if (typed.scenery && takesScenery(format)) request.scenery = typed.scenery;
  if (hasRegion(typed)) request.region = regionOf(typed, info);
  return request;
}

/** The server names options as a script does; here they are the dialog's fields. */
export function namingFields(message: string): string {
  return message
    .replace(/(?:--|')(max.error|print.size|tile.size)'?/g, (_, name: string) => {
      return `“${FIELDS[name.replace("-", "_") as Field].label}”`;
    })
    .replace(/use --gpu-instancing, or a smaller --/, "choose a smaller ")
    .replace("--scenery", "“Scenery”")
    .replace("a smaller --", "a smaller ")
    .replace(/--size (\S+) --cell (\S+)/, "$1 samples, with cells of $2 m")
    .replace(/ --range (\S+),(\S+?)(?=\.?(?:\s|$))/, ", and heights from $1 to $2 m")
    .replace(" --nodata 0", "; level 0 is a void")
    .replace(/--cell (\S+?)(?=\.?$)/, "cells of $1 m")
    .replace(/'(range|region)'|--(region)/g, "the $1$2")
    .replace(/ --material .*/, "");
}
