// What the ground is like close up: a repeating square of each material, made on first use.
import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { fractal, lattice, octave } from "./noise.ts";

const SIZE = 256;

/** Both are about 0, and within a half of it. */
type Texel = [height: number, tone: number];
type Pattern = (u: number, v: number) => Texel;

interface Stone {
  /** From its middle, in stones. */
  east: number;
  south: number;
  /** How much further the next stone's middle is: 0 in the crack between them. */
  inside: number;
  /** Its own numbers, from -0.5 to 0.5. */
  chance: (which: number) => number;
}

/** The nearest of `count` by `count` scattered stones. */
function stoneAt(u: number, v: number, count: number): Stone {
  const wrap = (index: number) => (index + 2 * count) % count;
  let nearest = { east: 0, south: 0, x: 0, y: 0 };
  let [least, next] = [Infinity, Infinity];
  for (let near = 0; near < 9; near++) {
    const x = Math.floor(u * count) + (near % 3) - 1;
    const y = Math.floor(v * count) + Math.floor(near / 3) - 1;
    const east = u * count - x - 0.5 - 0.9 * lattice(wrap(x), wrap(y), 1);
    const south = v * count - y - 0.5 - 0.9 * lattice(wrap(x), wrap(y), 2);
    const distance = Math.sqrt(east * east + south * south);
    if (distance < least) nearest = { east, south, x: wrap(x), y: wrap(y) };
    next = Math.min(next, Math.max(least, distance));
    least = Math.min(least, distance);
  }
  const chance = (which: number) => lattice(nearest.x, nearest.y, 7919 * which + 3);
  return { east: nearest.east, south: nearest.south, inside: next - least, chance };
}

const soil: Pattern = (u, v) => [fractal(u, v, 8), fractal(v, u, 16)];

/** Tilted facets, some with cracks between them. */
const rock: Pattern = (u, v) => {
  const rough = fractal(u, v, 16);
  const { east, south, inside, chance } = stoneAt(u + 0.06 * rough, v + 0.06 * fractal(v, u, 8), 9);
  const facet = 1.3 * (east * chance(1) + south * chance(2)) * Math.min(5 * inside, 1);
  const crack = Math.max(1 - 9 * inside, 0) * Math.max(0.25 + 1.5 * octave(u, v, 8, 5), 0);
  return [facet + 0.4 * rough - 0.2 * crack, 0.3 * chance(3) + 0.6 * rough - 0.7 * crack + 0.03];
};

/** Ripples of the wind, over grains. */
const sand: Pattern = (u, v) => {
  const phase = 2 * Math.PI * (14 * u + 3 * v + 1.8 * octave(u, v, 4, 3) + octave(u, v, 8, 4) / 2);
  const ripple = Math.sin(phase + 0.5 * Math.sin(phase)) * (0.14 + 0.2 * octave(u, v, 4, 9));
  return [ripple, 0.8 * lattice(u * SIZE, v * SIZE, 11)];
};

const pebbles: Pattern = (u, v) => {
  const { east, south, inside, chance } = stoneAt(u, v, 22);
  const round = 1 - (east * east + south * south) / (0.3 + 0.3 * chance(2));
  const dome = Math.sqrt(Math.max(Math.min(3 * inside, round), 0));
  return [0.5 * dome - 0.35, 0.9 * chance(1) * dome + 0.6 * (dome - 0.6)];
};

/** Blades that lean with their neighbours, each over those before it and lighter at its tip. */
function grass(): Pattern {
  const [heights, tones] = [-0.3, -0.5].map((bare) => new Float32Array(SIZE * SIZE).fill(bare));
  const count = 9000;
  for (let blade = 0; blade < count; blade++) {
    const [u, v, turn, tone] = [0, 1, 2, 3].map((which) => lattice(blade, which, 13) + 0.5);
    const angle = 7 * octave(u, v, 8, 17) + 2.5 * turn;
    for (let along = 0; along < 16; along++) {
      const x = Math.floor(u * SIZE + along * Math.cos(angle)) & (SIZE - 1);
      const y = Math.floor(v * SIZE + along * Math.sin(angle)) & (SIZE - 1);
      const height = 0.4 * (blade / count) + 0.02 * along - 0.4;
      heights[y * SIZE + x] = 0.4 * height;
      tones[y * SIZE + x] = height + 0.5 * (tone - 0.5) + 0.06;
    }
  }
  return (u, v) => {
    const at = (v * SIZE + u) * SIZE;
    return [heights[at], tones[at]];
  };
}

/** A texel is the height, its slopes along u and v, and the tone. */
function fill(bytes: Uint8ClampedArray, pattern: Pattern): void {
  const heights = new Float32Array(SIZE * SIZE);
  for (let at = 0; at < heights.length; at++) {
    const [height, tone] = pattern((at % SIZE) / SIZE, Math.floor(at / SIZE) / SIZE);
    heights[at] = height;
    bytes[4 * at] = 255 * (0.5 + height);
    bytes[4 * at + 3] = 255 * (0.5 + tone);
  }
  const heightAt = (x: number, y: number) => heights[(y & (SIZE - 1)) * SIZE + (x & (SIZE - 1))];
  for (let at = 0; at < heights.length; at++) {
    const [x, y] = [at % SIZE, Math.floor(at / SIZE)];
    bytes[4 * at + 1] = 255 * (0.5 + 2 * (heightAt(x + 1, y) - heightAt(x - 1, y)));
    bytes[4 * at + 2] = 255 * (0.5 + 2 * (heightAt(x, y + 1) - heightAt(x, y - 1)));
  }
}

/** The layers are in the order of textures.glsl. */
export function makeTextures(): DataArrayTexture {
  const patterns = [soil, rock, grass(), sand, pebbles];
  const length = SIZE * SIZE * 4;
  const bytes = new Uint8ClampedArray(length * patterns.length);
  for (const [layer, pattern] of patterns.entries()) fill(bytes.subarray(layer * length), pattern);
  return Object.assign(
    new DataArrayTexture(new Uint8Array(bytes.buffer), SIZE, SIZE, patterns.length),
    {
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      magFilter: LinearFilter,
      minFilter: LinearMipmapLinearFilter,
      anisotropy: 8,
      generateMipmaps: true,
      needsUpdate: true,
    },
  );
}
