// The list of every shortcut and gesture.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Keymap, Topic } from "../../tools/input/keymap.ts";
import { HELD_KEYS } from "../../tools/input/steering.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { Dialog } from "../dialog.tsx";
import { GESTURES, type HelpSection, LOCAL_KEYS } from "./gestures.ts";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

function spelled(way: string): string {
  return IS_APPLE ? way.replace("Ctrl", "⌘").replace("Alt", "⌥") : way;
}

function sectionsOf({ keymap, canEdit }: Toolbox): HelpSection[] {
  const bound = (title: Topic, more: string[][] = []): HelpSection => {
    const shortcuts = keymap.shortcuts.filter(({ topic }) => topic === title);
    return { title, rows: [...more, ...shortcuts.map(({ does, chords }) => [does, ...chords])] };
  };
  const held = (isOnFoot: boolean) => {
    const rows = HELD_KEYS.filter(({ when }) => (when === "on foot") === isOnFoot);
    return rows.map(({ does, label }) => [does, label]);
  };
  return [
    ...GESTURES,
    bound("Editing"),
    bound("Getting around", held(false)),
    bound("Tools"),
    bound("More"),
    { title: "On foot", rows: held(true) },
    ...LOCAL_KEYS,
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
