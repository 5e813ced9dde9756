// The scrolling list of edits. Only the rows in sight exist, and older pages come as they near.

import { ChevronDown, ChevronRight, Lock, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../../base/numbers.ts";
import type { History } from "../../history/history.ts";
import { type Item, isLocked, isUndone } from "../../history/items.ts";
import { lookOfItem } from "../../history/widgets.ts";
import { actionAmong } from "../../tools/input/keymap.ts";
import { LIST_KEYS, mannerOf } from "./list-keys.ts";
import { formatTime, sizeOf, statesOf, whoOf } from "./words.ts";

/** Pixels. */
const ROW_HEIGHT = 40;
/** Rows drawn beyond those in sight. */
const SPARE_ROWS = 8;

function Row({
  history,
  item,
  index,
}: {
  history: History;
  item: Item;
  index: number;
}): JSX.Element {
  const { selection, openGroups } = history;
  const { label, icon, colour } = lookOfItem(item);
  const isOpen = item.group && openGroups.value.has(item.key);
  const Icon = item.group ? (isOpen ? ChevronDown : ChevronRight) : icon;
  const states = statesOf(item);
  const click = (event: MouseEvent) => {
    const isOnChip = event.target instanceof Element && event.target.closest(".chip");
    if (item.group && isOnChip) history.toggleGroup(item.key);
    else selection.choose(item.key, mannerOf(event));
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
    <div
      id={item.key}
      role="treeitem"
      aria-level={item.isMember ? 2 : 1}
      aria-expanded={isOpen}
      aria-selected={selection.keys.value.has(item.key)}
      data-cursor={selection.cursor.value === item.key}
      data-undone={isUndone(item)}
      title={[label, sizeOf(item), ...states].join(", ")}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
      onClick={click}
    >
      <span class="chip" style={{ background: colour }}>
        <Icon />
      </span>
      <span class="what">
        <strong>{label}</strong> <span class="aside">{sizeOf(item)}</span>
      </span>
      <span class="states">
        {isUndone(item) && "undone"}
        {states.includes("partly left out") && <TriangleAlert aria-label="partly left out" />}
        {isLocked(item) && <Lock aria-label="locked" />}
      </span>
      <span class="aside">{whoOf(item)}</span>
      <time class="aside" dateTime={item.entries[0].time}>
        {formatTime(item.entries[0].time)}
      </time>
    </div>
  );
}

/** New rows arrive at the top. Once one has scrolled or selected, the others stay where they are. */
function useSteadyScroll(list: HTMLElement | null, rows: Item[], holdsStill: boolean): void {
  const before = useRef(rows);
  useLayoutEffect(() => {
    if (list && (holdsStill || list.scrollTop > 0)) {
      const was = Math.floor(list.scrollTop / ROW_HEIGHT);
      const is = rows.findIndex(({ key }) => key === before.current[was]?.key);
      if (is >= 0 && is !== was) list.scrollTop += (is - was) * ROW_HEIGHT;
    }
    before.current = rows;
  }, [rows]);
}

function reveal(list: HTMLElement, index: number): void {
  const least = (index + 1) * ROW_HEIGHT - list.clientHeight;
  list.scrollTop = clamp(list.scrollTop, least, index * ROW_HEIGHT);
}

export function Rows({ history }: { history: History }): JSX.Element {
  const [list, setList] = useState<HTMLElement | null>(null);
  const [scrolled, setScrolled] = useState(0);
  const [rows, listed] = [history.rows.value, history.listed.value];
  const cursor = history.selection.cursor.value;
  const first = Math.max(Math.floor(scrolled / ROW_HEIGHT) - SPARE_ROWS, 0);
  const end = first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
  const isNearEnd = end >= rows.length;

  useSteadyScroll(list, rows, cursor !== null);
  useLayoutEffect(() => list?.scrollTo(0, 0), [listed]);
  useLayoutEffect(() => {
    const index = rows.findIndex(({ key }) => key === cursor);
    if (list && index >= 0) reveal(list, index);
  }, [cursor]);
  useEffect(() => {
    if (isNearEnd) listed.loadMore();
  }, [listed, listed.next.value, isNearEnd]);

  const press = (event: KeyboardEvent) => {
    const action = actionAmong(LIST_KEYS, history, event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  const nothing = listed === history.recent ? "Nothing has been edited yet." : "No edit matches.";
  return (
    <div
      ref={setList}
      class="rows"
      role="tree"
      tabIndex={0}
      aria-label="Edits, newest first"
      aria-multiselectable
      aria-activedescendant={cursor ?? undefined}
      aria-busy={listed.loading.value}
      onKeyDown={press}
      onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
    >
      <div style={{ height: rows.length * ROW_HEIGHT }} />
      {rows.slice(first, end).map((item, offset) => (
        <Row key={item.key} history={history} item={item} index={first + offset} />
      ))}
      {rows.length === 0 && !listed.loading.value && <p class="empty">{nothing}</p>}
    </div>
  );
}
