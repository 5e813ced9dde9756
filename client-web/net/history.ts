// A world's entries and marks, as docs/history.md describes them.
import { type Api, frameOf, worldPath } from "./api.ts";
import type { Frame } from "./frame.ts";
import type { Operation, TileAddress } from "./messages.ts";

export type Spot = [x: number, y: number];
export type Box = [west: number, north: number, east: number, south: number];

export interface Entry {
  id: number;
  op: string;
  author: string;
  author_id: number;
  time: string;
  active: boolean;
  locked: boolean;
  region_locked: boolean;
  group: number | null;
  steps: number;
  skipped: number;
  area: Box | null;
  path: Spot[];
  total_amount: number;
  settings: Operation;
}

export interface Page {
  entries: Entry[];
  next: number | null;
}

export interface Filter {
  author?: number;
  group?: number;
  at?: Spot;
}

export interface Authors {
  authors: { id: number; name: string }[];
  you: number | null;
}

export interface Mark {
  id: number;
  name: string;
}

export interface Group extends Mark {
  /** How many. */
  entries: number;
}

export interface RegionLock extends Mark {
  area: Box;
}

export interface Checkpoint extends Mark {
  author: string;
  time: string;
}

export interface Marks {
  groups: Group[];
  locks: RegionLock[];
  checkpoints: Checkpoint[];
}

export interface HistoryNews {
  type: "history";
  reset: boolean;
  changed: Entry[];
  marks: Marks | null;
}

export type Verb = "undo" | "redo" | "lock" | "unlock";

/** Lists of entries. */
export interface Outcome {
  changed: number[];
  locked: number[];
  skipped: number[];
}

export class HistoryApi {
  /** `api` is asked each time, since a person may change their name. */
  constructor(
    private readonly api: () => Api,
    private readonly world: string,
  ) {}

  /** Newest first. `before` is an earlier page's `next`. */
  page(filter: Filter, limit: number, before: number | null): Promise<Page> {
    const query = new URLSearchParams({ order: "newest" });
    for (const [name, value] of Object.entries({ ...filter, limit, before })) {
      if (value !== undefined && value !== null) query.set(name, String(value));
    }
    return this.call("GET", `/history?${query}`);
  }

  authors(): Promise<Authors> {
    return this.call("GET", "/history/authors");
  }

  change(verb: Verb, ids: number[]): Promise<Outcome> {
    return this.call("POST", `/history/${verb}`, { ids });
  }

  async addMark(kind: keyof Marks, mark: object): Promise<void> {
    await this.send("POST", `/${kind}`, mark);
  }

  async removeMark(kind: keyof Marks, id: number): Promise<void> {
    await this.send("DELETE", `/${kind}/${id}`);
  }

  async checkpointTiles(id: number, layer: number, tiles: TileAddress[]): Promise<Frame> {
    return frameOf(await this.send("POST", `/checkpoints/${id}/tiles`, { layer, tiles }));
  }

  private async call<T>(method: string, path: string, body?: object): Promise<T> {
    return (await this.send(method, path, body)).json();
  }

  private send(method: string, path: string, body?: object): Promise<Response> {
    return this.api().send(method, worldPath(this.world) + path, body);
  }
}
