// Named places, as docs/http.md and docs/protocol.md have them.

export interface Marker {
  id: number;
  name: string;
  x: number;
  y: number;
  author: string;
}

export type MarkerFields = Pick<Marker, "name" | "x" | "y">;

export interface MarkerNews {
  type: "markers";
  markers: Marker[];
}
