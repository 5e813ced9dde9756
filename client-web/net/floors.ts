// Interactive floors, as docs/footsteps.md and docs/protocol.md have them.

/** What an editor may set. Lengths are in metres of the world. */
export interface Placement {
  x: number;
  y: number;
  heading: number;
  scale: number;
  refill: number;
}

export interface Floor extends Placement {
  id: string;
  columns: number;
  rows: number;
  /** A tile's side, in metres of the floor. */
  tile: number;
}

export interface FloorNews {
  type: "floors";
  floors: Floor[];
}

/** In the floor's own metres and axes, from its centre. */
export interface Foot {
  at: [number, number];
  heading: number;
  length: number;
  force: number;
}

export interface Telemetry {
  id: string;
  forces: number[];
  feet: Foot[];
}
