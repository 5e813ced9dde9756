// The JSON messages of docs/protocol.md. Lengths are in metres, x east and y south.

import type { Floor, Placement, Telemetry } from "./floors.ts";
import type { Viewpoint } from "./viewpoint.ts";

export const PROTOCOL = 1;

export type Role = "viewer" | "editor" | "owner";

export interface WorldShape {
  name: string;
  uid: string;
  width: number;
  height: number;
  cell_x: number;
  cell_y: number;
  /** Metres in one unit of a height sample. */
  step: number;
  levels: number;
  /** Whether it has a place on Earth. */
  lonlat?: boolean;
}

export interface Welcome {
  type: "welcome";
  session: number;
  person: string;
  role: Role;
  world: WorldShape;
}

/** Something that takes long. `author` is a name. */
export interface Work {
  op: string;
  progress: number;
  author: string;
}

export type WorkKind = "busy" | "replaying";

export interface WorldState {
  type: "state";
  min: number | null;
  max: number | null;
  water: number | null;
  bounds: [number, number];
  busy: Work | null;
  replaying: Work | null;
  /** From when an edit could not be saved until one is. */
  trouble?: { code: string; message: string };
}

export interface Brush {
  op: string;
  x: number;
  y: number;
  inner: number;
  outer: number;
  down: boolean;
}

export interface Pose {
  at: [number, number, number];
  /** A quaternion, in the scene's axes. */
  turn: [number, number, number, number];
  radius?: number;
  down?: boolean;
}

/** Someone in a headset. */
export interface Body {
  /** Metres of the world to a metre of their room. */
  scale: number;
  head?: Pose | null;
  left?: Pose | null;
  right?: Pose | null;
}

export interface Place {
  x: number;
  y: number;
}

/** What someone shows of themselves. Null hides it. */
export interface Presence {
  name?: string;
  brush?: Brush | null;
  pointer?: Place | null;
  /** A place that they have just pinged. */
  beacon?: Place | null;
  view?: Viewpoint | null;
  following?: { session: number } | null;
}

export interface Person extends Presence {
  session: number;
  name: string;
  role: Role;
  /** An index into a palette. */
  colour: number;
  brush: Brush | null;
  body: Body | null;
  /** Of a floor's controller. */
  floor?: Telemetry | null;
}

export interface People {
  type: "people";
  reset?: boolean;
  left: number[];
  changed: Person[];
}

export interface Operation {
  op: string;
  [parameter: string]: unknown;
}

export type Request =
  | { type: "step"; op: Operation; stroke?: number }
  | { type: "end"; stroke: number }
  | { type: "set_floor"; id: string; floor: Partial<Placement> }
  | { type: "undo" | "redo"; id?: number };

export interface Ack {
  type: "ack";
  seq: number;
  id: number;
  revision: number;
  skipped?: number[];
  floor?: Floor;
}

export interface Refusal {
  type: "error";
  seq?: number;
  code: string;
  message: string;
}

export type Answer = Ack | Refusal;

export type TileAddress = [level: number, x: number, y: number];

/** What is sent with no answer awaited, and is not sent again after a reconnection. */
export type Notice =
  | ({ type: "presence" } & Presence)
  | { type: "subscribe" | "unsubscribe"; layer: number; tiles: TileAddress[] }
  | { type: "cancel"; what: WorkKind }
  | { type: "follow_history" | "follow_routes" | "follow_scenery" | "ping" };
