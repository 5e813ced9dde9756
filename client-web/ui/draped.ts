// Lines that lie on the terrain, for an SVG over it.
import type { Spot } from "../net/history.ts";
import type { View } from "../scene/view.ts";

/** As SVG path data. A line breaks off where it passes behind the eye. */
export function draped(view: View, line: Spot[]): string {
  const pixels = line.map(([x, y]) => view.project(x, y));
  const commands = pixels.map((at, index) => {
    return at ? `${pixels[index - 1] ? "L" : "M"}${at.x.toFixed(1)} ${at.y.toFixed(1)}` : "";
  });
  return commands.join("");
}
