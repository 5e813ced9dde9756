// The list of every shortcut and gesture.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { lookOf } from "../../tools/catalogue.ts";
import type { Keymap, LocalKey, Topic } from "../../tools/input/keymap.ts";
import { HELD_KEYS } from "../../tools/input/steering.ts";
import type { Tool } from "../../tools/tool.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { Dialog } from "../dialog.tsx";
import { LIST_KEYS } from "../history/list-keys.ts";
import { PIN_KEYS } from "../planner/pins.tsx";
import { GESTURES, type HelpSection } from "./gestures.ts";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

function spelled(way: string): string {
  return IS_APPLE ? way.replace("Ctrl", "⌘").replace("Alt", "⌥") : way;
}

function rowOf({ does, label, chords }: LocalKey<never>): string[] {
  return [does, ...(label ? [label] : chords)];
}

function rowsOfTool({ id, nudgeHint, keys = [] }: Tool): string[][] {
  const rows = [...(nudgeHint ? [[nudgeHint, "↑ ↓"]] : []), ...keys.map(rowOf)];
  return rows.map(([does, ...ways]) => [`${lookOf(id).label}: ${does}`, ...ways]);
}

function sectionsOf({ keymap, tools, canEdit }: Toolbox): HelpSection[] {
  const bound = (title: Topic, more: string[][] = []): HelpSection => {
    const shortcuts = keymap.shortcuts.filter(({ topic }) => topic === title);
    return { title, rows: [...more, ...shortcuts.map(({ does, chords }) => [does, ...chords])] };
  };
  const held = (isOnFoot: boolean) => {
    const rows = HELD_KEYS.filter(({ when }) => (when === "on foot") === isOnFoot);
    return rows.map(({ does, label }) => [does, label]);
  };
  const isTouched = matchMedia("(pointer: coarse)").matches;
  const first = GESTURES.filter(({ isForFingers }) => isTouched && isForFingers);
  return [
    ...new Set([...first, ...GESTURES]),
    bound("Editing"),
    bound("Getting around", held(false)),
    bound("Tools"),
    bound("More"),
    { title: "On foot", rows: held(true) },
    { title: "In one tool", rows: tools.flatMap(rowsOfTool) },
    { title: "On a route’s pin", rows: PIN_KEYS.map(rowOf) },
    { title: "In the history’s list", rows: LIST_KEYS.map(rowOf) },
  ].filter(({ rows, isForEditors }) => rows.length > 0 && (canEdit || !isForEditors));
}

function Section({ title, rows }: HelpSection): JSX.Element {
  return (
    <div>
      <h3>{title}</h3>
      <dl>
        {rows.map(([does, ...ways]) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {ways.map((way) => (
                <kbd key={way}>{spelled(way)}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface Props {
  toolbox: Toolbox;
  onClose: () => void;
}

export function HelpSheet({ toolbox, onClose }: Props): JSX.Element {
  return (
    <Dialog title="Shortcuts and gestures" onClose={onClose}>
      <div class="help-sheet">
        {sectionsOf(toolbox).map((section) => (
          <Section key={section.title} {...section} />
        ))}
      </div>
    </Dialog>
  );
}

export function useHelp(keymap: Keymap): { isOpen: boolean; open(): void; close(): void } {
  const [isOpen, setOpen] = useState(false);
  const open = () => setOpen(true);
  useLayoutEffect(() => {
    return keymap.bind({ topic: "More", chords: ["?"], does: "This list", run: open });
  }, [keymap]);
  return { isOpen, open, close: () => setOpen(false) };
}
