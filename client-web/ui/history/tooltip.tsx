// Beside the widget under the pointer: who, what and when, and what a click would do.

import type { JSX } from "preact";
import { clamp } from "../../base/numbers.ts";
import { hasOwnLock, isUndone } from "../../history/items.ts";
import { lookOfItem } from "../../history/widgets.ts";
import type { Desk } from "./desk.ts";
import { formatTime, sizeOf, statesOf, whoOf } from "./words.ts";

/** Pixels. */
const GAP = 12;
const ROOM = { across: 260, down: 140 };

export function Tooltip({ desk }: { desk: Desk }): JSX.Element | null {
  const key = desk.layer.hovered.value;
  if (key === null) return null;
  const item = desk.items.value.get(key);
  const placed = desk.layer.placed.value.find(({ widget }) => widget.key === key);
  if (!item || !placed) return null;
  const { x, reach } = placed;
  const top = clamp(placed.top, GAP, innerHeight - ROOM.down);
  const fitsRight = x + reach + ROOM.across < innerWidth;
  const side = fitsRight ? { left: x + reach + GAP } : { right: innerWidth - x + reach + GAP };
  return (
    <div class="widget-tip" role="tooltip" style={{ top, ...side }}>
      <p>
        <strong>{lookOfItem(item).label}</strong> {[sizeOf(item), ...statesOf(item)].join(", ")}
      </p>
      <p>
        {whoOf(item)} · {formatTime(item.entries[0].time)}
      </p>
      {desk.canChange.value && (
        <dl>
          <dt>Click</dt>
          <dd>takes its tool</dd>
          <dt>Right-click</dt>
          <dd>{isUndone(item) ? "redoes" : "undoes"}</dd>
          <dt>Middle-click</dt>
          <dd>{hasOwnLock(item) ? "unlocks" : "locks"}</dd>
        </dl>
      )}
    </div>
  );
}
