// The figure for each kind of edit, built from a few solids. Sizes are CSS pixels, and y is up.

export type Solid = "cylinder" | "cone" | "ball" | "box" | "ring";

export interface Part {
  solid: Solid;
  width: number;
  height: number;
  /** By default as great as the width. */
  depth?: number;
  /** The height of its underside. */
  base: number;
  /** How far to the right its middle is. */
  x?: number;
  /** Radians anticlockwise about its middle. */
  roll?: number;
  /** As #rrggbb; by default the widget's. */
  colour?: string;
}

export interface Build {
  /** The name that the edit goes by, or `group`. */
  name: string;
  thickness: number;
  length: number;
  isUndone: boolean;
  isLocked: boolean;
}

/** `beat` swings between 0 and 1 while the widget is animated, and rests at 0. */
type Shape = (thickness: number, length: number, beat: number) => Part[];

/** A figure stands on a pin this long, which leaves the spot itself free to click. */
export const PIN = 10;
const INK = "#1d2730";
const CROSS = "#b3261e";
const BRASS = "#fff3c4";

function part(solid: Solid, width: number, height: number, base: number, more = {}): Part {
  return { solid, width, height, base, ...more };
}

/** Only the head moves, and only at its tip, so that the shaft's length can still be read. */
function arrow(direction: "up" | "down"): Shape {
  return (t, length, beat) => {
    const [longest, head] = [1.5 * t + 4, (1.5 * t + 4) * (0.75 + 0.25 * beat)];
    if (direction === "up") {
      return [part("cylinder", t, length, 0), part("cone", 2 * t + 2, head, length)];
    }
    const tip = part("cone", 2 * t + 2, head, longest - head, { roll: Math.PI });
    return [tip, part("cylinder", t, length, longest)];
  };
}

const grove: Shape = () => [-9, 0, 9].map((x) => part("cone", 13, x === 0 ? 30 : 22, 0, { x }));

const SHAPES = new Map<string, Shape>(
  Object.entries<Shape>({
    raise: arrow("up"),
    lower: arrow("down"),
    level: (t, _, beat) => [
      part("cylinder", t, 20, 0),
      part("cylinder", (2 + 0.4 * beat) * t + 4, 4, 20),
    ],
    smooth: (t, _, beat) => [part("ball", 2 * t + 8, (1.4 - 0.4 * beat) * t + 4, 0)],
    sharpen: (t, _, beat) =>
      [-1, 0, 1].map((side) =>
        part("cone", t, (side ? 18 : 30) + 5 * beat, 0, { x: 0.7 * t * side }),
      ),
    noise: (t, length, beat) =>
      [0.6, 1, 0.4].map((share, index) =>
        part("box", 0.6 * t, share * length + 4 * beat, 0, { x: 0.8 * t * (index - 1) }),
      ),
    terrace: (t) =>
      [0, 1, 2].map((tier) => part("cylinder", (3 - tier) * 0.7 * t + 6, 7, 7 * tier)),
    ramp: (t) => [
      part("box", 36, 4, 9, { depth: t, roll: 0.5 }),
      part("box", 4, 16, 0, { x: 13, depth: t }),
      part("box", 30, 2, 0, { depth: t }),
    ],
    road: (t) => [
      part("box", 36, 3, 0, { depth: t + 6 }),
      part("cylinder", 3, 24, 3),
      part("box", 18, 8, 20, { x: 4, depth: 2 }),
    ],
    mountain: (t) => [part("cone", t + 16, 30, 0), part("cone", t + 8, 18, 0, { x: t / 2 + 6 })],
    river: (t) => [-10, 10].map((x) => part("box", 22, 3, 7, { x, depth: t + 6, roll: x / 20 })),
    stamp: (t, _, beat) => [
      part("box", t + 10, 6, 3 * beat),
      part("cylinder", 6, 14, 6 + 3 * beat),
      part("ball", 13, 13, 17 + 3 * beat),
    ],
    paint: (t) => [
      part("box", t + 8, 12, 0, { depth: 6 }),
      part("box", t + 8, 5, 12, { depth: 7, colour: BRASS }),
      part("cylinder", 5, 17, 17),
    ],
    pull: (t, _, beat) => [
      part("cone", t + 6, 16 + 4 * beat, 0),
      part("ring", 18, 18, 13 + 4 * beat),
    ],
    push: (t, _, beat) => [
      part("box", 4, t + 10, 0, { x: 10 + 3 * beat, depth: t + 10, roll: 0.25 }),
      part("cylinder", 6, 24, t / 2 - 7, { x: 3 * beat - 3, roll: Math.PI / 2 }),
    ],
    carry: (t, _, beat) => [
      part("cone", t + 20, 13, 0),
      part("ball", 12, 12, 20 - 4 * beat, { x: -4 }),
    ],
    settle: (t) => [part("cone", t + 8, 17, 0), part("cone", t + 8, 17, 13, { roll: Math.PI })],
    erode: (t, _, beat) => [
      part("ball", t + 8, t + 8, 4 * beat),
      part("cone", 0.87 * (t + 8), 0.75 * (t + 8), 0.75 * (t + 8) + 4 * beat),
    ],
    generate: () => [part("cone", 26, 30, 0, { x: -4 }), part("cone", 20, 18, 0, { x: 9 })],
    inlay: () => [part("box", 24, 5, 0, { depth: 24 }), part("cone", 16, 14, 5)],
    place: () => [part("cylinder", 5, 12, 0), part("ball", 20, 20, 10)],
    plant: grove,
    forest: grove,
    field: () => [-9, -3, 3, 9].map((x) => part("box", 4, 12, 0, { x, depth: 20 })),
    village: () => [part("box", 16, 12, 0), part("cone", 26, 12, 12)],
    range: () => [-10, 0, 10].map((x) => part("cone", 18, x === 0 ? 26 : 17, 0, { x })),
    landscape: () => [part("cone", 24, 26, 0, { x: -5 }), part("ball", 12, 12, 0, { x: 11 })],
    script: () => [0, 8, 16].map((base) => part("box", 24 - base / 2, 4, base)),
    replant: () => [part("ring", 28, 28, 0), part("cone", 12, 18, 5)],
    erase: () => [
      part("cylinder", 12, 8, 0, { x: -9 }),
      part("cylinder", 8, 20, -4, { x: 9, roll: 1.4 }),
    ],
    move: (_, __, beat) => [part("box", 28, 3, 0), part("cone", 13, 22, 3, { x: 8 * beat - 4 })],
    regrow: (_, __, beat) => [
      part("cylinder", 4, 16, 0),
      part("ball", 13 + 6 * beat, 13 + 6 * beat, 14),
    ],
    visit: (_, __, beat) => [
      part("box", 9, 4, 4 * beat, { x: -7, depth: 22 }),
      part("box", 9, 4, 4 - 4 * beat, { x: 7, depth: 22 }),
    ],
    wipe: (_, __, beat) => [
      part("box", 26, 6, 0, { x: 4 * beat, depth: 7 }),
      part("cylinder", 4, 24, 6, { x: 4 * beat }),
    ],
    refill: (_, __, beat) =>
      [-9, 0, 9].map((x) => part("ball", 8, 8, (x === 0 ? 18 : 8) - 6 * beat, { x })),
    water: (_, __, beat) => [part("cylinder", 28 + 5 * beat, 3, 0), part("ball", 13, 13, 9)],
    bounds: () => [part("box", 20, 3, 0), part("cylinder", 5, 22, 3), part("box", 20, 3, 25)],
    restore: () => [part("ring", 26, 26, 0), part("cone", 13, 11, 5, { x: -11, roll: Math.PI })],
    group: () => [-7, 7, 0].map((x) => part("box", 11, 11, x === 0 ? 12 : 0, { x })),
  }),
);

const UNKNOWN: Shape = (t) => [part("ball", t + 8, t + 8, 0)];

/** The width of a shaft, from a brush's radius as it looks on the screen. */
export function thicknessOf(radiusInPixels: number): number {
  return Math.min(6 + 0.1 * radiusInPixels, 18);
}

/** The length of a shaft: each tenfold amount adds as much again. */
export function lengthOf(amountInCells: number): number {
  return Math.min(10 + 11 * Math.log10(1 + 10 * Math.abs(amountInCells)), 64);
}

/** How far the parts reach up, and to either side. */
export function extentOf(parts: Part[]): { top: number; reach: number } {
  return {
    top: Math.max(...parts.map(({ base, height }) => base + height)),
    reach: Math.max(...parts.map(({ x = 0, width }) => Math.abs(x) + width / 2)),
  };
}

function padlock(base: number, x: number): Part[] {
  return [
    part("box", 14, 10, base, { x, depth: 5, colour: BRASS }),
    part("ring", 12, 13, base + 5, { x, colour: BRASS }),
  ];
}

function cross(base: number, x: number): Part[] {
  return [-1, 1].map((way) => part("box", 4, 17, base, { x, roll: 0.785 * way, colour: CROSS }));
}

/** The pin, the figure, and over it a cross if it is undone and a padlock if it is locked. */
export function partsOf(build: Build, beat: number): Part[] {
  const { name, thickness, length, isUndone, isLocked } = build;
  const shape = SHAPES.get(name) ?? UNKNOWN;
  const over = extentOf(shape(thickness, length, 1)).top + 4;
  const aside = isUndone && isLocked ? 9 : 0;
  const parts = [
    ...shape(thickness, length, beat),
    ...(isUndone ? cross(over, -aside) : []),
    ...(isLocked ? padlock(over, aside) : []),
  ];
  const lifted = parts.map((each) => ({ ...each, base: each.base + PIN }));
  return [part("cylinder", 0.5, PIN + 4, 0, { colour: INK }), ...lifted];
}
