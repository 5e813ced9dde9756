// Which rows are chosen, by the rules of a file manager's list.

import { batch, computed, type ReadonlySignal, signal } from "@preact/signals-core";
import { clamp } from "../base/numbers.ts";
import { type Item, toggled } from "./items.ts";

export interface Manner {
  /** Ctrl: keep what else is selected. */
  adding?: boolean;
  /** Shift: take every row from the last one chosen without it. */
  ranging?: boolean;
}

export class Selection {
  readonly keys = signal<ReadonlySet<string>>(new Set());
  /** The row that the keyboard is at. */
  readonly cursor = signal<string | null>(null);
  /** Only what is listed counts, so nothing that has left the list is acted on. */
  readonly items = computed(() => {
    const keys = this.keys.value;
    return keys.size === 0 ? [] : this.rows.value.filter(({ key }) => keys.has(key));
  });
  private anchor: string | null = null;

  constructor(private readonly rows: ReadonlySignal<Item[]>) {}

  choose(key: string, { adding, ranging }: Manner = {}): void {
    const kept = adding ? this.keys.peek() : new Set<string>();
    const [from, to] = [this.indexOf(this.anchor), this.indexOf(key)];
    if (to < 0) return;
    if (ranging && from >= 0) {
      const range = this.rows.peek().slice(Math.min(from, to), Math.max(from, to) + 1);
      this.set(new Set([...kept, ...range.map((row) => row.key)]), key);
    } else {
      this.anchor = key;
      this.set(toggled(kept, key), key);
    }
  }

  /** Moves the cursor so many rows down. With `adding` alone, the selection stays as it is. */
  step(rows: number, manner: Manner = {}): void {
    const all = this.rows.peek();
    const index = clamp(this.indexOf(this.cursor.peek()) + rows, 0, all.length - 1);
    if (index < 0) return;
    if (manner.adding && !manner.ranging) this.cursor.value = all[index].key;
    else this.choose(all[index].key, manner);
  }

  chooseAll(): void {
    this.keys.value = new Set(this.rows.peek().map(({ key }) => key));
  }

  clear(): void {
    this.anchor = null;
    this.set(new Set(), null);
  }

  private set(keys: Set<string>, cursor: string | null): void {
    batch(() => {
      this.keys.value = keys;
      this.cursor.value = cursor;
    });
  }

  private indexOf(key: string | null): number {
    return this.rows.peek().findIndex((row) => row.key === key);
  }
}
