// Chooses which widgets are shown, and where on the screen each stands.
import type { Sight } from "../sight.ts";
import { type Build, extentOf, lengthOf, PIN, partsOf, thicknessOf } from "./shapes.ts";

export interface Widget extends Pick<Build, "name" | "isUndone" | "isLocked"> {
  key: string;
  /** As #rrggbb. */
  colour: string;
  /** Its place and its brush's radius, in metres. */
  x: number;
  y: number;
  radius: number;
  amountInCells: number;
  isSelected: boolean;
  /** When it last changed, on the clock of `performance.now`. */
  changedAt: number;
}

/** In CSS pixels. The figure fills `reach` to either side of `x`, from its pin up to `top`. */
export interface Placed extends Build {
  widget: Widget;
  x: number;
  y: number;
  top: number;
  reach: number;
}

/** The most that are shown unselected, and in all. */
export const MOST_RECENT = 24;
export const MOST_SHOWN = 64;
/** Pixels kept clear between widgets. */
const GAP = 8;

function stand(widget: Widget, { x, y, pixelsPerMetre }: Sight): Placed {
  const { name, isUndone, isLocked } = widget;
  const thickness = thicknessOf(widget.radius * pixelsPerMetre);
  const build = { name, isUndone, isLocked, thickness, length: lengthOf(widget.amountInCells) };
  const { top, reach } = extentOf(partsOf(build, 1));
  return { ...build, widget, x, y, top: y - top, reach };
}

function crowds(a: Placed, b: Placed): boolean {
  const isBeside = Math.abs(a.x - b.x) > a.reach + b.reach + GAP;
  return !isBeside && a.top < b.y + GAP && b.top < a.y + GAP;
}

/** Where widgets would crowd each other, the earlier in the list wins. */
export function layOut(widgets: Widget[], see: (x: number, y: number) => Sight | null): Placed[] {
  const placed: Placed[] = [];
  for (const widget of widgets) {
    if (placed.length >= (widget.isSelected ? MOST_SHOWN : MOST_RECENT)) break;
    const sight = see(widget.x, widget.y);
    if (!sight) continue;
    const candidate = stand(widget, sight);
    if (placed.some((other) => crowds(candidate, other))) continue;
    if (widget.isSelected || !sight.isHidden(candidate.y - candidate.top)) placed.push(candidate);
  }
  return placed;
}

export function widgetAt(placed: Placed[], x: number, y: number): Placed | undefined {
  return placed.find((it) => Math.abs(x - it.x) <= it.reach && y >= it.top && y <= it.y - PIN / 2);
}
