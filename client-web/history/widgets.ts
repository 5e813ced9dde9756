// Which edits get a widget, and what each one shows.
import { clamp } from "../base/numbers.ts";
import type { Box, Entry } from "../net/history.ts";
import type { Widget } from "../scene/widgets/layout.ts";
import { type Look, lookOf, nameOfEdit } from "../tools/catalogue.ts";
import type { Grid } from "../world/grid.ts";
import { type Item, isLocked, isUndone } from "./items.ts";

/** How many of the selected and of the newest compete for room on the screen. */
const CANDIDATES = 200;

/** A script or a layout has a name of its own, and the settings of whatever its first step was. */
function isComposite({ op, settings }: Entry): boolean {
  return op !== settings.op;
}

/** A stroke that sets its amount by dragging may have begun in the other direction. */
export function nameOfEntry(entry: Entry): string {
  if (isComposite(entry)) return entry.op;
  return nameOfEdit({ ...entry.settings, amount: entry.total_amount });
}

export function lookOfItem({ entries, group }: Item): Look {
  const look = lookOf(nameOfEntry(entries[0]));
  return group ? { ...look, label: group.name } : look;
}

/** In metres; 0 for an edit that has no brush. */
export function radiusOf({ settings }: Entry): number {
  if (settings.op === "footstep") return (Number(settings.length) * Number(settings.scale)) / 2;
  return Number(settings.outer ?? settings.radius ?? 0);
}

/** The ground that an inlay, a wipe or an edit of scenery covers, which has no path to go by. */
export function patchOf(entry: Entry): Box | null {
  const { op, area, path, settings } = entry;
  const isScenery = isComposite(entry) || (path.length === 0 && "count" in settings);
  return op === "inlay" || "centre" in settings || isScenery ? area : null;
}

/** Halfway along its path. An edit of the whole world stands out of the way, on the north edge. */
function placeOf(entry: Entry, { area }: Grid): { x: number; y: number } {
  const [path, patch] = [entry.path, patchOf(entry)];
  if (patch) return { x: (patch[0] + patch[2]) / 2, y: (patch[1] + patch[3]) / 2 };
  if (path.length === 0) return { x: area.east / 2, y: 0 };
  const [a, b] = [path[(path.length - 1) >> 1], path[path.length >> 1]];
  return {
    x: clamp((a[0] + b[0]) / 2, 0, area.east),
    y: clamp((a[1] + b[1]) / 2, 0, area.south),
  };
}

/** The woods and villages that a world begins with, as the demo does, are no news to anyone. */
function isBackdrop({ entries: [first] }: Item): boolean {
  return first.id === 1 && first.op === "landscape";
}

/** The selected come first, then the newest. */
export function candidates(selected: Item[], recent: Item[]): Map<string, Item> {
  const news = recent.filter((item) => !isBackdrop(item));
  const items = [selected, news].flatMap((list) => list.slice(0, CANDIDATES));
  return new Map(items.map((item) => [item.key, item]));
}

export function widgetOf(item: Item, grid: Grid): Omit<Widget, "isSelected" | "changedAt"> {
  const [entry] = item.entries;
  return {
    key: item.key,
    name: item.group ? "group" : nameOfEntry(entry),
    colour: lookOfItem(item).colour,
    ...placeOf(entry, grid),
    radius: radiusOf(entry),
    amountInCells: entry.total_amount / grid.cell,
    isUndone: isUndone(item),
    isLocked: isLocked(item),
  };
}
