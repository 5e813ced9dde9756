// Lines that lie on the terrain, for an SVG over it.
import type { Spot } from "../net/history.ts";
import { sightOf } from "../scene/sight.ts";
import type { Pixel, View } from "../scene/view.ts";

/** A place is behind a hill if what is so many pixels above it would be. */
const SLACK = 4;

/** It breaks off at each null. */
function pathThrough(pixels: (Pixel | null)[]): string {
  const commands = pixels.map((at, index) => {
    return at ? `${pixels[index - 1] ? "L" : "M"}${at.x.toFixed(1)} ${at.y.toFixed(1)}` : "";
  });
  return commands.join("");
}

/** As SVG path data. A line breaks off where it passes behind the eye. */
export function draped(view: View, line: Spot[]): string {
  return pathThrough(line.map(([x, y]) => view.project(x, y)));
}

/** The same, without the stretches that lie behind hills. */
export function drapedInSight(view: View, line: Spot[]): string {
  return pathThrough(
    line.map(([x, y]) => (sightOf(view, x, y)?.isHidden(SLACK) ? null : view.project(x, y))),
  );
}
