// Everything that the history's panel, widgets and banners share on one page.
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { recall, remember } from "../../base/memory.ts";
import { History } from "../../history/history.ts";
import { gather, hasOwnLock, type Item, isUndone } from "../../history/items.ts";
import { LookBack } from "../../history/look-back.ts";
import { candidates, widgetOf } from "../../history/widgets.ts";
import type { Api } from "../../net/api.ts";
import type { Checkpoint, Entry } from "../../net/history.ts";
import type { Graphics } from "../../scene/painter.ts";
import { hasFaded } from "../../scene/widgets/fading.ts";
import { WidgetLayer } from "../../scene/widgets/layer.ts";
import type { Widget } from "../../scene/widgets/layout.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import type { Grid } from "../../world/grid.ts";
import { notify } from "../notices.tsx";
import { HistoryPointer } from "./pointer.ts";

export type Tab = "Edits" | "Locks" | "Checkpoints";

export class Desk {
  readonly history: History;
  readonly lookBack: LookBack;
  readonly layer: WidgetLayer;
  readonly pointer: HistoryPointer;
  /** Null while the panel is closed. */
  readonly tab = signal<Tab | null>(null);
  readonly showsWidgets = signal(recall("widgets") !== "off");
  readonly canChange = computed(() => this.toolbox.canEdit && !this.lookBack.shown.value);
  /** What may have a widget, by key. */
  readonly items: ReadonlySignal<Map<string, Item>> = computed(() => {
    if (!this.showsWidgets.value || this.toolbox.view.standIn.value) return new Map();
    const { recent, marks, selection } = this.history;
    return candidates(selection.items.value, gather(recent.entries.value, marks.value.groups));
  });

  /** When each entry changed, for as long as its widget shows it. */
  private readonly changes = signal<ReadonlyMap<number, number>>(new Map());

  constructor(
    readonly toolbox: Toolbox,
    readonly grid: Grid,
    api: Api,
    graphics: Graphics,
  ) {
    const { world, view } = toolbox;
    const onChange = (entries: Entry[]) => this.noteChanges(entries);
    this.history = new History({ api, world, name: grid.shape.name, notify, onChange });
    this.lookBack = new LookBack(this.history, view, grid, notify);
    const widgets = computed(() => [...this.items.value.values()].map(this.toWidget));
    this.layer = new WidgetLayer(view, graphics, widgets);
    this.pointer = new HistoryPointer(toolbox, this.layer, (key, button) => {
      const item = this.items.peek().get(key);
      if (item) this.click(item, button);
    });
  }

  dispose(): void {
    this.lookBack.stop();
    for (const part of [this.pointer, this.layer, this.history]) part.dispose();
  }

  open(tab: Tab | null): void {
    this.tab.value = tab;
    this.pointer.asking.value = null;
    this.history.selection.clear();
  }

  /** Ends one thing, and gives whether there was any. */
  backOut(): boolean {
    if (this.pointer.asking.peek()) this.pointer.asking.value = null;
    else if (this.lookBack.shown.peek()) this.lookBack.stop();
    else if (this.history.selection.items.peek().length > 0) this.history.selection.clear();
    else return false;
    return true;
  }

  toggleWidgets(): void {
    this.showsWidgets.value = !this.showsWidgets.value;
    remember("widgets", this.showsWidgets.value ? "on" : "off");
  }

  lookAt(checkpoint: Checkpoint): void {
    const look = this.toolbox.tools.find(({ id }) => id === "look");
    if (look) this.toolbox.select(look);
    this.lookBack.start(checkpoint);
  }

  async restore({ id, name }: Checkpoint): Promise<void> {
    const op = { op: "restore", checkpoint: id };
    const answer = await this.toolbox.world.request({ type: "step", op });
    if (answer.type === "error") return;
    this.lookBack.stop();
    notify(`Restored “${name}”. Undo takes that back.`);
  }

  private click(item: Item, button: "left" | "middle" | "right"): void {
    if (button === "left" && this.tab.value === "Edits") this.history.selection.choose(item.key);
    if (!this.canChange.value) return;
    if (button === "right") void this.history.change(isUndone(item) ? "redo" : "undo", [item]);
    else if (button === "middle") {
      void this.history.change(hasOwnLock(item) ? "unlock" : "lock", [item]);
    } else {
      // A layout's or a script's settings are those of its first step, which may be a road's.
      const [{ op, settings }] = item.entries;
      if (!this.toolbox.adopt({ ...settings, op }))
        notify("That edit has no tool. It can still be undone or locked.");
    }
  }

  private noteChanges(entries: Entry[]): void {
    const now = performance.now();
    const changes = new Map([...this.changes.peek()].filter(([, time]) => !hasFaded(now - time)));
    for (const { id } of entries) changes.set(id, now);
    this.changes.value = changes;
  }

  private readonly toWidget = (item: Item): Widget => {
    const changes = this.changes.value;
    const latest = (time: number, { id }: Entry) => Math.max(time, changes.get(id) ?? time);
    return {
      ...widgetOf(item, this.grid),
      isSelected: this.history.selection.keys.value.has(item.key),
      changedAt: item.entries.reduce(latest, -Infinity),
    };
  };
}
