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
  let k = ALL_ZERO;
  for (let first = 0; first < count; first += BLOCK) {
    k = readK(read, k);
    if (k === ALL_ZERO) continue;
    const length = Math.min(BLOCK, count - first);
    const quotients = Array.from({ length }, () => readQuotient(read, k));
    const codes = quotients.map((quotient) => (quotient << k) | read(k));
    residuals.set(
      codes.map((code) => (code >>> 1) ^ -(code & 1)),
      first,
    );
  }
  return residuals;
}

function readK(read: Bits, before: number): number {
  if (read(1) === 1) return before;
  if (read(1) === 0) return read(5);
  return (before + (read(1) === 0 ? 1 : 31)) % 32;
}

function readQuotient(read: Bits, k: number): number {
  let zeros = 0;
  while (zeros < ESCAPE && read(1) === 0) zeros++;
  return zeros === ESCAPE ? read(32 - k) : zeros;
}

function addNeighbours(values: Int32Array, width: number) {
  const at = (x: number, y: number) => (x < 0 || y < 0 ? 0 : values[y * width + x]);
  for (let y = 0; y < values.length / width; y++) {
    for (let x = 0; x < width; x++) {
      values[y * width + x] += at(x - 1, y) + at(x, y - 1) - at(x - 1, y - 1);
    }
  }
}
