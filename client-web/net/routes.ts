// The route planner's part of the API and of the wire. See docs/planner.md.
import { type Api, worldPath } from "./api.ts";

/** Metres east and south, unless it is said to be longitude and latitude. */
export type Place = [number, number];

export type RouteCost = "tobler" | "langmuir" | "distance" | "height";
export type RouteFormat = "gpx" | "geojson" | "csv";

export interface Zone {
  /** The outline, and then any holes. */
  rings: Place[][];
  /** How many times as much it costs to cross; null where that is forbidden. */
  factor: number | null;
}

export interface RouteOptions {
  cost: RouteCost;
  neighbours: number;
  max_grade?: number | null;
  height_weight?: number | null;
  water_factor?: number | null;
  /** By material. */
  factors: Record<string, number>;
  zones: Zone[];
}

export interface RouteQuery extends RouteOptions {
  from: Place;
  via: Place[];
  to: Place;
}

export interface Route {
  length: number;
  ascent: number;
  descent: number;
  max_grade: number;
  /** Seconds; null where the ground is too steep to walk. */
  time_out: number | null;
  time_back: number | null;
  path: [number, number, number][];
  /** These two are a track's. */
  name?: string;
  notes?: string[];
}

export interface ReachQuery extends RouteOptions {
  from: Place;
  hours: number;
}

/** Walking times on a lattice, row by row; null where it takes longer than was asked. */
export interface Reach {
  origin: Place;
  spacing: Place;
  width: number;
  height: number;
  seconds: (number | null)[];
}

export interface LocatedPoint {
  x: number;
  y: number;
  lon: number | null;
  lat: number | null;
}

export interface SavedRoute {
  id: number;
  name: string;
  author: string;
  query: RouteQuery;
  /** Both are null until it has been planned. */
  plan: Route | null;
  error: { message: string } | null;
}

export type RouteNews = { type: "routes"; ids: number[] } | ({ type: "route" } & SavedRoute);

export class RoutesApi {
  constructor(
    private readonly api: Api,
    private readonly world: string,
  ) {}

  async plan(query: RouteQuery, signal: AbortSignal): Promise<Route> {
    return (await this.post("routes", query, signal)).json();
  }

  async planAsFile(
    query: RouteQuery,
    format: RouteFormat,
    name: string,
    signal: AbortSignal,
  ): Promise<Blob> {
    return (await this.post("routes", { ...query, format, name }, signal)).blob();
  }

  async drape(track: Blob, signal: AbortSignal): Promise<Route> {
    return (await this.post("tracks", track, signal)).json();
  }

  async drapeAsFile(track: Blob, format: RouteFormat, signal: AbortSignal): Promise<Blob> {
    return (await this.post(`tracks?format=${format}`, track, signal)).blob();
  }

  async reach(query: ReachQuery, signal: AbortSignal): Promise<Reach> {
    return (await this.post("reach", query, signal)).json();
  }

  async readZones(file: Blob): Promise<{ zones: Zone[]; notes: string[] }> {
    return (await this.post("zones", file)).json();
  }

  async locate(points: Place[], lonlat: boolean, signal?: AbortSignal): Promise<LocatedPoint[]> {
    return (await (await this.post("points", { points, lonlat }, signal)).json()).points;
  }

  /** Gives its id. */
  async save(name: string, query: RouteQuery): Promise<number> {
    return (await (await this.post("saved-routes", { ...query, name })).json()).id;
  }

  async replace(id: number, name: string, query: RouteQuery): Promise<void> {
    await this.api.send("PUT", this.path(`saved-routes/${id}`), { ...query, name });
  }

  async remove(id: number): Promise<void> {
    await this.api.send("DELETE", this.path(`saved-routes/${id}`));
  }

  private post(rest: string, body: object, signal?: AbortSignal): Promise<Response> {
    return this.api.send("POST", this.path(rest), body, signal);
  }

  private path(rest: string): string {
    return `${worldPath(this.world)}/${rest}`;
  }
}
