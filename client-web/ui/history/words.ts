// Entries in words.

import { formatLength } from "../../base/format.ts";
import { counted } from "../../base/words.ts";
import { type Item, isLocked, isUndone } from "../../history/items.ts";
import { patchOf, radiusOf } from "../../history/widgets.ts";
import { describeStep } from "../scenery/words.ts";

/** The time of day, with the date unless that is today's. */
export function formatTime(time: string): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  const options = isToday ? { timeStyle: "medium" } : { dateStyle: "medium", timeStyle: "short" };
  return date.toLocaleString(undefined, options as Intl.DateTimeFormatOptions);
}

export function whoOf({ entries }: Item): string {
  const names = [...new Set(entries.map(({ author }) => author))];
  return names.length > 2 ? `${names.length} people` : names.join(" and ");
}

/** How large it is, in a few words. */
export function sizeOf({ entries: [entry], group }: Item): string {
  if (group) return counted(group.entries, "edit");
  const isOneKind = entry.steps === 1 || entry.op === entry.settings.op;
  const done = isOneKind && describeStep(entry.settings, entry.steps);
  if (done) return done;
  if (entry.op === "footstep") return counted(entry.steps, "step");
  const patch = patchOf(entry);
  if (patch) return `${formatLength(patch[2] - patch[0])} × ${formatLength(patch[3] - patch[1])}`;
  if (entry.path.length === 0) return "whole world";
  return `radius ${formatLength(radiusOf(entry))}`;
}

export function statesOf(item: Item): string[] {
  const hasSkips = item.entries.some(({ skipped }) => skipped > 0);
  const states = [isUndone(item) && "undone", isLocked(item) && "locked"];
  return [...states, hasSkips && "partly left out"].filter((state) => state !== false);
}
