// Where a camera is, in terms that hold on any screen and at any exaggeration.

export const MODES = ["orbit", "top", "walk"] as const;
export type Mode = (typeof MODES)[number];

/** In the world's metres, and in degrees. */
export interface Viewpoint {
  mode: Mode;
  /** The point that is looked at; for a walker, the eye. */
  x: number;
  y: number;
  z: number;
  /** From that point to the eye; for a walker, from the ground. */
  distance: number;
  /** Clockwise from north, from 0 to 360. */
  heading: number;
  /** Down from level. */
  pitch: number;
}

const NUMBERS = ["x", "y", "z", "distance", "heading", "pitch"] as const;
/** Beyond any world, and small enough to compute with. */
const LARGEST = 1e9;

/** Those of its fields that make sense. It may have come from anyone. */
export function soundPart(given: Partial<Viewpoint>): Partial<Viewpoint> {
  const sound: Partial<Viewpoint> = {};
  if (given.mode && MODES.includes(given.mode)) sound.mode = given.mode;
  for (const name of NUMBERS) {
    const value = given[name];
    if (typeof value === "number" && Math.abs(value) < LARGEST) sound[name] = value;
  }
  return sound;
}

export function isSameViewpoint(a: Viewpoint, b: Viewpoint): boolean {
  return a.mode === b.mode && NUMBERS.every((name) => Math.abs(a[name] - b[name]) < 1e-7);
}

/** As "orbit,512,300.5,12,800,328.5,33.2", rounded to less than a pixel. */
export function formatViewpoint({ mode, x, y, z, distance, heading, pitch }: Viewpoint): string {
  const decimals = Math.min(Math.max(Math.ceil(3.5 - Math.log10(distance)), 0), 7);
  const lengths = [x, y, z, distance].map((metres) => Number(metres.toFixed(decimals)));
  const angles = [heading, pitch].map((degrees) => Number(degrees.toFixed(2)));
  return [mode, ...lengths, ...angles].join(",");
}

/** Null unless all of it is sound. */
export function parseViewpoint(text: string): Viewpoint | null {
  const [mode, ...words] = text.split(",");
  const numbers = NUMBERS.map((name, index) => [name, Number(words[index] || Number.NaN)]);
  const sound = soundPart({ mode, ...Object.fromEntries(numbers) });
  return Object.keys(sound).length === NUMBERS.length + 1 ? (sound as Viewpoint) : null;
}
