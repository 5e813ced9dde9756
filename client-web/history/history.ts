// A world's history as one client sees it, and what that client can do to it.

import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { type Api, ApiError } from "../net/api.ts";
import {
  type Authors,
  type Entry,
  type Filter,
  HistoryApi,
  type HistoryNews,
  type Marks,
  type Verb,
} from "../net/history.ts";
import { asOneself } from "../together/oneself.ts";
import type { LiveWorld } from "../world/live-world.ts";
import { EntryList, fetchEntries } from "./entry-list.ts";
import { gather, type Item, itemOf, toggled, unfold } from "./items.ts";
import { report } from "./report.ts";
import { Selection } from "./selection.ts";

export interface HistoryOptions {
  api: Api;
  world: LiveWorld;
  name: string;
  /** Told of outcomes and refusals, in words for people. */
  notify: (message: string, topic?: string) => void;
  /** Told of entries at the moment they are made or changed. */
  onChange?: (entries: Entry[]) => void;
}

export class History {
  readonly api: HistoryApi;
  readonly marks = signal<Marks>({ groups: [], locks: [], checkpoints: [] });
  readonly authors = signal<Authors>({ authors: [], you: null });
  /** Everyone's entries, and those that pass the filter: with no filter, the same list. */
  readonly recent: EntryList;
  readonly listed: Signal<EntryList>;
  readonly openGroups = signal<ReadonlySet<string>>(new Set());
  /** A filter lists entries singly: a group's row would act on members that do not pass it. */
  readonly rows: ReadonlySignal<Item[]> = computed(() => {
    const entries = this.listed.value.entries.value;
    if (this.listed.value !== this.recent) return entries.map(itemOf);
    return unfold(gather(entries, this.marks.value.groups), this.openGroups.value);
  });
  readonly selection = new Selection(this.rows);

  private readonly authorsHeardOf = new Set<number>();

  constructor(private readonly options: HistoryOptions) {
    const { world, name } = options;
    this.api = new HistoryApi(() => asOneself(options), name);
    this.recent = new EntryList(this.api, {}, this.readFailed);
    this.listed = signal(this.recent);
    world.followHistory((news) => this.receive(news));
  }

  dispose(): void {
    this.options.world.followHistory(null);
  }

  /** Changes the given parts of the filter; `undefined` takes a part off. */
  filterBy(change: Filter): void {
    const filter = { ...this.listed.peek().filter, ...change };
    const isEmpty = Object.values(filter).every((part) => part === undefined);
    const list = isEmpty ? this.recent : new EntryList(this.api, filter, this.readFailed);
    if (!isEmpty) list.reload();
    batch(() => {
      this.selection.clear();
      this.listed.value = list;
    });
  }

  toggleGroup(key: string): void {
    this.openGroups.value = toggled(this.openGroups.peek(), key);
  }

  change(verb: Verb, items: Item[]): Promise<void> {
    return this.attempt(async () => {
      const outcome = await this.api.change(verb, await this.idsOf(items));
      this.options.notify(report(verb, outcome), "history");
    });
  }

  group(name: string, items: Item[]): Promise<void> {
    return this.attempt(async () => {
      await this.api.addMark("groups", { name, ids: await this.idsOf(items) });
    });
  }

  addMark(kind: keyof Marks, mark: object): Promise<void> {
    return this.attempt(() => this.api.addMark(kind, mark));
  }

  removeMark(kind: keyof Marks, id: number): Promise<void> {
    return this.attempt(() => this.api.removeMark(kind, id));
  }

  private attempt(action: () => Promise<void>): Promise<void> {
    return action().catch((error: Error) => this.options.notify(error.message));
  }

  /** Being offline is shown elsewhere, and coming back fetches everything again. */
  private readonly readFailed = (error: Error): void => {
    const isOffline = error instanceof ApiError && error.code === "unreachable";
    if (!isOffline) this.options.notify(`The history could not be read: ${error.message}`);
  };

  private async idsOf(items: Item[]): Promise<number[]> {
    const members = items.map(async ({ entries, group }) => {
      if (!group || group.entries === entries.length) return entries;
      return (await fetchEntries(this.api, { group: group.id }, Infinity)).entries;
    });
    return [...new Set((await Promise.all(members)).flat().map(({ id }) => id))];
  }

  private receive({ reset, changed, marks }: HistoryNews): void {
    if (marks) this.marks.value = marks;
    for (const list of new Set([this.recent, this.listed.peek()])) {
      if (reset) list.reload();
      list.apply(changed);
    }
    const known = this.authorsHeardOf.size;
    for (const { author_id } of changed) this.authorsHeardOf.add(author_id);
    if (reset || this.authorsHeardOf.size > known) this.fetchAuthors();
    if (changed.length > 0) this.options.onChange?.(changed);
  }

  private fetchAuthors(): void {
    this.api.authors().then((authors) => {
      this.authors.value = authors;
    }, this.readFailed);
  }
}
