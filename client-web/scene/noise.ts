// A repeating texture of four fractal noises, which breaks up the ground's colours.
import {
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  RepeatWrapping,
} from "three";

const SIZE = 256;
/** For each channel, the waves across the texture in its lowest octave. */
const LOWEST_WAVES = [4, 8, 16, 32];
const PERSISTENCE = 0.68;

/** From -0.5 to 0.5, and the same on every machine. */
export function lattice(x: number, y: number, seed: number): number {
  let hash = Math.imul(x + 1, 0x27d4eb2d) ^ Math.imul(y + 1, 0x165667b1) ^ seed;
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash >>> 8) / 2 ** 24 - 0.5;
}

function blend(from: number, to: number, share: number): number {
  return from + (to - from) * share * share * (3 - 2 * share);
}

export function octave(u: number, v: number, waves: number, seed: number): number {
  const x = Math.floor(u * waves);
  const y = Math.floor(v * waves);
  const [east, south] = [(x + 1) % waves, (y + 1) % waves];
  const upper = blend(lattice(x, y, seed), lattice(east, y, seed), u * waves - x);
  const lower = blend(lattice(x, south, seed), lattice(east, south, seed), u * waves - x);
  return blend(upper, lower, v * waves - y);
}

export function fractal(u: number, v: number, lowestWaves: number): number {
  let sum = 0;
  for (let waves = lowestWaves, weight = 0.5; waves <= SIZE; waves *= 2, weight *= PERSISTENCE) {
    sum += weight * octave(u, v, waves, waves * 1009 + lowestWaves);
  }
  return sum;
}

/** Set `minFilter` to one of these. The smooth one hides where its levels meet, at twice the cost. */
export const NOISE_FILTERS = { smooth: LinearMipmapLinearFilter, fast: LinearMipmapNearestFilter };

export function makeNoise(): DataTexture {
  const bytes = new Uint8ClampedArray(SIZE * SIZE * 4).map((_, index) => {
    const texel = index >> 2;
    const [u, v] = [(texel % SIZE) / SIZE, Math.floor(texel / SIZE) / SIZE];
    const noise = fractal(u, v, LOWEST_WAVES[index & 3]);
    return 255 * (noise + 0.5);
  });
  const texture = new DataTexture(new Uint8Array(bytes.buffer), SIZE, SIZE);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = NOISE_FILTERS.fast;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
