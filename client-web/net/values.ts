// The tile codec: Rice-coded residuals of a plane predictor. See "Coded values" in docs/protocol.md.
import { BitReader, FrameError } from "./reader.ts";

const BLOCK = 16;
const ALL_ZERO = 31;
const ESCAPE = 24;
const TWICE = 0x80;

export function decodeValues(bytes: Uint8Array, width: number, height: number): Int32Array {
  const reader = new BitReader(bytes);
  const first = reader.bits(8);
  const shift = first & ~TWICE;
  if (shift > 31) throw new FrameError(`coded values have a shift of ${shift}`);
  const values = readResiduals(reader, width * height);
  addPredictions(values, width);
  if (first & TWICE) addPredictions(values, width);
  if (shift > 0) for (let index = 0; index < values.length; index++) values[index] <<= shift;
  return values;
}

function readResiduals(reader: BitReader, count: number): Int32Array {
  const residuals = new Int32Array(count);
  let k = ALL_ZERO;
  for (let start = 0; start < count; start += BLOCK) {
    k = readParameter(reader, k);
    if (k === ALL_ZERO) continue;
    const end = Math.min(start + BLOCK, count);
    for (let index = start; index < end; index++) {
      const zeros = reader.zeros(ESCAPE);
      residuals[index] = zeros === ESCAPE ? reader.bits(32 - k) : zeros;
    }
    for (let index = start; index < end; index++) {
      const code = (residuals[index] << k) | reader.bits(k);
      residuals[index] = (code >>> 1) ^ -(code & 1);
    }
  }
  return residuals;
}

function readParameter(reader: BitReader, previous: number): number {
  if (reader.bits(1) === 1) return previous;
  if (reader.bits(1) === 0) return reader.bits(5);
  return (previous + (reader.bits(1) === 0 ? 1 : -1)) & 31;
}

/** Adding left + up - upleft is a running sum along each row, plus the row above. */
function addPredictions(values: Int32Array, width: number): void {
  for (let start = 0; start < values.length; start += width) {
    let sum = 0;
    for (let index = start; index < start + width; index++) {
      sum = (sum + values[index]) | 0;
      values[index] = start === 0 ? sum : sum + values[index - width];
    }
  }
}
