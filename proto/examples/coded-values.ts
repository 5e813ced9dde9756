// The "Coded values" of docs/protocol.md, a bit at a time: written to be read, and not for speed.

const BLOCK = 16;
const ALL_ZERO = 31;
const ESCAPE = 24;
const TWICE = 128;

/** The values of a rectangle, row by row. */
export function decodeValues(bytes: Uint8Array, width: number, height: number): Int32Array {
  const values = readResiduals(bitsOf(bytes.subarray(1)), width * height);
  addNeighbours(values, width);
  if (bytes[0] & TWICE) addNeighbours(values, width);
  const shift = bytes[0] % TWICE;
  return values.map((value) => value << shift);
}

/** Gives the next `count` bits, lowest first. */
type Bits = (count: number) => number;

function bitsOf(bytes: Uint8Array): Bits {
  let at = 0;
  return (count) => {
    let field = 0;
    for (let bit = 0; bit < count; bit++, at++) field |= ((bytes[at >> 3] >> (at & 7)) & 1) << bit;
    return field;
  };
}

function readResiduals(read: Bits, count: number): Int32Array {
  const residuals = new Int32Array(count);
  for (let first = 0; first < count; first += BLOCK) {
    const k = read(5);
    if (k === ALL_ZERO) continue;
    for (let index = first; index < Math.min(first + BLOCK, count); index++) {
      let zeros = 0;
      while (zeros < ESCAPE && read(1) === 0) zeros++;
      const code = zeros === ESCAPE ? read(32) : (zeros << k) | read(k);
      residuals[index] = (code >>> 1) ^ -(code & 1);
    }
  }
  return residuals;
}

function addNeighbours(values: Int32Array, width: number) {
  const at = (x: number, y: number) => (x < 0 || y < 0 ? 0 : values[y * width + x]);
  for (let y = 0; y < values.length / width; y++) {
    for (let x = 0; x < width; x++) {
      values[y * width + x] += at(x - 1, y) + at(x, y - 1) - at(x - 1, y - 1);
    }
  }
}
