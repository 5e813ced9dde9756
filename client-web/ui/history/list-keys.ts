// The keys of the list of edits, which are those of a file manager's.
import type { History } from "../../history/history.ts";
import type { Manner } from "../../history/selection.ts";
import type { LocalKey } from "../../tools/input/keymap.ts";

/** Rows down. */
const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

export function mannerOf(event: MouseEvent | KeyboardEvent): Manner {
  return { adding: event.ctrlKey || event.metaKey, ranging: event.shiftKey };
}

export const LIST_KEYS: LocalKey<History>[] = [
  {
    chords: Object.keys(STEPS).flatMap((key) => [key, `Ctrl+${key}`, `Ctrl+Shift+${key}`]),
    label: "↑ ↓",
    does: "Select; Shift takes more",
    run: ({ selection }, event) => selection.step(STEPS[event.key], mannerOf(event)),
  },
  {
    chords: [" ", "Ctrl+ "],
    label: "Space",
    does: "Add it, or leave it out",
    run: ({ selection }) => selection.choose(selection.cursor.peek() ?? "", { adding: true }),
  },
  { chords: ["Ctrl+A"], does: "Select all", run: ({ selection }) => selection.chooseAll() },
  {
    chords: ["ArrowLeft", "ArrowRight"],
    label: "← →",
    does: "Close or open a group",
    run(history, { key }) {
      const cursor = history.selection.cursor.peek();
      if (cursor === null) return;
      const isOpen = history.openGroups.peek().has(cursor);
      if (isOpen === (key === "ArrowLeft")) history.toggleGroup(cursor);
    },
  },
];
