// What one person is planning: pins, options and zones, or a track, and the server's answers.

import { batch, computed, signal } from "@preact/signals-core";
import type { Api } from "../net/api.ts";
import { exportWorld, type Progress } from "../net/jobs.ts";
import {
  type Place,
  type Reach,
  type ReachQuery,
  type Route,
  type RouteFormat,
  type RouteOptions,
  type RouteQuery,
  RoutesApi,
  type SavedRoute,
  type Zone,
} from "../net/routes.ts";
import { asOneself } from "../together/oneself.ts";
import type { LiveWorld } from "../world/live-world.ts";
import { Inquiry } from "./inquiry.ts";
import { Profile } from "./profile.ts";
import { SavedRoutes } from "./saved.ts";

/** A start, an end, and the most via points that the server takes. */
export const MAX_PINS = 66;
/** The overlay's bands end at these multiples of `reachUnit`. */
export const REACH_BANDS = [1, 2, 4];
/** Reach is asked for to a little past the last band, whose edge can then be drawn smoothly. */
const REACH_ASKED = 4.3;

const FIRST_OPTIONS: RouteOptions = {
  cost: "tobler",
  neighbours: 16,
  height_weight: 10,
  factors: {},
  zones: [],
};

/** Text that is equal for queries that mean the same, in whatever order their fields came. */
function spell(query: RouteQuery | null): string {
  return JSON.stringify(query, (_, value) => {
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    const given = Object.entries(value).filter(([, field]) => field !== null);
    return Object.fromEntries(given.sort(([a], [b]) => a.localeCompare(b)));
  });
}

export class Planner {
  /** The start, any via points, and the end. */
  readonly pins = signal<Place[]>([]);
  readonly options = signal(FIRST_OPTIONS);
  /** A file that is draped and measured, in place of a route between pins. */
  readonly track = signal<File | null>(null);
  readonly query = computed((): RouteQuery | null => {
    const [from, ...via] = this.pins.value;
    const to = via.pop();
    return to ? { ...this.options.value, from, via, to } : null;
  });

  readonly plan: Inquiry<RouteQuery | File, Route>;
  readonly route = computed(() => this.plan.outcome.value?.answer ?? null);
  /** Its `points` are those of the line on show. */
  readonly profile = computed(() => this.route.value && new Profile(this.route.value));
  /** How far along it the marker is, in metres. */
  readonly marked = signal<number | null>(null);

  readonly overlay = signal<"none" | "reach" | "slope">("none");
  /** Seconds. */
  readonly reachUnit = signal(3600);
  readonly reach: Inquiry<ReachQuery, Reach & { unit: number }>;

  readonly saved = new SavedRoutes((now, before) => {
    const isUntouched = spell(this.query.peek()) === spell(before.query);
    if (isUntouched && spell(now.query) !== spell(before.query)) this.adopt(now.query);
  });
  readonly differsFromSaved = computed(() => {
    return spell(this.query.value) !== spell(this.saved.open.value?.query ?? null);
  });

  constructor(
    private readonly plainApi: Api,
    readonly worldName: string,
    private readonly world: LiveWorld,
  ) {
    const line = computed(() => this.track.value ?? this.query.value);
    this.plan = new Inquiry(world, line, (asked, signal) =>
      asked instanceof File ? this.api.drape(asked, signal) : this.api.plan(asked, signal),
    );
    this.reach = new Inquiry(world, this.reachQuery(), async (asked, signal) => {
      const unit = Math.round((asked.hours * 3600) / REACH_ASKED);
      return { ...(await this.api.reach(asked, signal)), unit };
    });
    world.followRoutes((news) => this.saved.take(news));
  }

  /** What is saved through it bears this person's name. */
  get api(): RoutesApi {
    return new RoutesApi(asOneself({ api: this.plainApi, world: this.world }), this.worldName);
  }

  get isOnEarth(): boolean {
    return this.world.welcome.value?.world.lonlat === true;
  }

  dispose(): void {
    this.world.followRoutes(null);
    this.plan.dispose();
    this.reach.dispose();
  }

  /** Keeps the options and the zones. */
  clear(): void {
    batch(() => {
      this.pins.value = [];
      this.track.value = null;
      this.marked.value = null;
      this.saved.openId.value = null;
      this.plan.forget();
    });
  }

  insertPin(index: number, place: Place): void {
    if (this.track.peek()) this.clear();
    const pins = this.pins.peek();
    this.pins.value = [...pins.slice(0, index), place, ...pins.slice(index)];
  }

  movePin(index: number, place: Place): void {
    const pins = this.pins.peek();
    if (pins[index]?.every((value, axis) => value === place[axis])) return;
    this.pins.value = pins.map((pin, at) => (at === index ? place : pin));
  }

  removePin(index: number): void {
    this.pins.value = this.pins.peek().filter((_, at) => at !== index);
  }

  reverse(): void {
    this.pins.value = [...this.pins.peek()].reverse();
  }

  choose(change: Partial<RouteOptions>): void {
    this.options.value = { ...this.options.peek(), ...change };
  }

  addZones(zones: Zone[]): void {
    this.choose({ zones: [...this.options.peek().zones, ...zones] });
  }

  showTrack(file: File): void {
    batch(() => {
      this.clear();
      this.track.value = file;
    });
  }

  open({ id, query }: SavedRoute): void {
    batch(() => {
      this.clear();
      this.adopt(query);
      this.saved.openId.value = id;
    });
  }

  async saveAs(name: string): Promise<void> {
    const query = this.query.peek();
    if (query) this.saved.openId.value = await this.api.save(name, query);
  }

  async saveChanges(): Promise<void> {
    const [query, open] = [this.query.peek(), this.saved.open.peek()];
    if (query && open) await this.api.replace(open.id, open.name, query);
  }

  /** The line on show, and a name for its file. */
  async asFile(format: RouteFormat, signal: AbortSignal): Promise<{ file: Blob; name: string }> {
    const [track, query] = [this.track.peek(), this.query.peek()];
    const title = this.saved.open.peek()?.name ?? this.route.peek()?.name ?? "";
    const name = `${title || `${this.worldName}-route`}.${format}`;
    if (track) return { file: await this.api.drapeAsFile(track, format, signal), name };
    if (query) return { file: await this.api.planAsFile(query, format, title, signal), name };
    throw new Error("There is no route to download.");
  }

  /** The overlay's bands of reach, and a name for their file. */
  async reachAsFile(format: string, progress: Progress): Promise<{ file: Blob; name: string }> {
    const [start] = this.pins.peek();
    if (!start) throw new Error("There is no start to walk from.");
    const request = { ...this.outing(start, Math.max(...REACH_BANDS)), format, map: "reach" };
    const { file } = await exportWorld(this.plainApi, this.worldName, request, progress);
    return { file, name: `${this.worldName}-reach.${format}` };
  }

  private adopt({ from, via, to, ...options }: RouteQuery): void {
    this.pins.value = [from, ...via, to];
    this.options.value = options;
  }

  /** A walk from the start, by the route's own options, for so many of `reachUnit`. */
  private outing(from: Place, units: number): ReachQuery {
    const options = this.options.value;
    const cost = options.cost === "langmuir" ? "langmuir" : "tobler";
    return { ...options, cost, from, hours: (this.reachUnit.value * units) / 3600 };
  }

  /** It does not change as the other pins move. */
  private reachQuery() {
    const start = computed((): Place | undefined => this.pins.value[0]);
    return computed((): ReachQuery | null => {
      const from = this.overlay.value === "reach" && start.value;
      return from ? this.outing(from, REACH_ASKED) : null;
    });
  }
}
