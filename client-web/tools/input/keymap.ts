// The table of keys. It both binds them and tells of them, so the two cannot disagree.

export type Topic = "Tools" | "Editing" | "Getting around" | "More";

export interface Shortcut {
  topic: Topic;
  /** As `chordOf` spells them. Any one will do. */
  chords: string[];
  does: string;
  run(event: KeyboardEvent): void;
  /** If false, the key is left to the browser. */
  applies?(event: KeyboardEvent): boolean;
}

/** A key that works only while one tool is in hand, or one control has the focus. */
export interface LocalKey<Subject> {
  chords: string[];
  /** How the help writes them, if not one by one. */
  label?: string;
  does: string;
  run(subject: Subject, event: KeyboardEvent): void;
  applies?(subject: Subject, event: KeyboardEvent): boolean;
}

/** Steps to the right and down. */
export const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const DELETE_KEYS = ["Delete", "Backspace"];

type Press = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

/** Such as "R", "[", "Esc" or "Ctrl+Shift+Z". Command counts as Ctrl. */
export function chordOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: Press): string {
  // Many layouts need Shift, Alt or AltGr for these.
  if (/^[[\]?]$/.test(key) && !metaKey) return key;
  // Some layouts need Shift for digits, and some have no Latin letters: go by where the key is.
  const isByPlace = /^(Digit|Numpad)\d$/.test(code) || !/^[ -~]/.test(key);
  const name = isByPlace ? code.replace(/^(Key|Digit|Numpad)/, "") : key.replace("Escape", "Esc");
  const isCommand = ctrlKey || metaKey;
  const held = [isCommand && "Ctrl", altKey && "Alt", isCommand && shiftKey && "Shift"];
  return [...held.filter(Boolean), name.length === 1 ? name.toUpperCase() : name].join("+");
}

export function actionAmong<Subject>(
  keys: readonly LocalKey<Subject>[],
  subject: Subject,
  event: KeyboardEvent,
): (() => void) | undefined {
  const key = keys.find(({ chords }) => chords.includes(chordOf(event)));
  if (!key || key.applies?.(subject, event) === false) return undefined;
  return () => key.run(subject, event);
}

export class Keymap {
  private readonly bound = new Set<Shortcut>();
  private readonly backOuts = new Set<() => boolean>();

  get shortcuts(): Shortcut[] {
    return [...this.bound];
  }

  /** Gives the function that unbinds it. Throws if one of its keys is taken. */
  bind(shortcut: Shortcut): () => void {
    for (const chord of shortcut.chords) {
      const rival = this.find(chord);
      if (rival) throw new Error(`${chord} is both “${rival.does}” and “${shortcut.does}”`);
    }
    this.bound.add(shortcut);
    return () => this.bound.delete(shortcut);
  }

  /** Esc ends one thing at a time. `end` gives whether it had anything to end. */
  onBackOut(end: () => boolean): () => void {
    this.backOuts.add(end);
    return () => this.backOuts.delete(end);
  }

  /** Gives whether anything was ended. */
  backOut(): boolean {
    return [...this.backOuts].reverse().some((end) => end());
  }

  actionFor(event: KeyboardEvent): (() => void) | undefined {
    const shortcut = this.find(chordOf(event));
    if (!shortcut || shortcut.applies?.(event) === false) return undefined;
    return () => shortcut.run(event);
  }

  private find(chord: string): Shortcut | undefined {
    return this.shortcuts.find(({ chords }) => chords.includes(chord));
  }
}
