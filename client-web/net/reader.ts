// Bounds-checked reading of a frame's bytes and bits.

/** A frame that breaks the rules of docs/protocol.md. */
export class FrameError extends Error {}

export class ByteReader {
  private position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get remaining(): number {
    return this.bytes.length - this.position;
  }

  take(count: number): Uint8Array {
    if (count > this.remaining) throw new FrameError("the frame is cut short");
    this.position += count;
    return this.bytes.subarray(this.position - count, this.position);
  }

  /** Gives the bytes before the next zero, and passes that too. */
  takeThroughZero(): Uint8Array {
    const zero = this.bytes.indexOf(0, this.position);
    return this.take(zero < 0 ? Infinity : zero + 1 - this.position).subarray(0, -1);
  }

  u8(): number {
    if (this.remaining === 0) throw new FrameError("the frame is cut short");
    return this.bytes[this.position++];
  }

  u16(): number {
    return this.u8() | (this.u8() << 8);
  }

  u64(): bigint {
    return this.take(8).reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  }

  varint(): number {
    let value = 0;
    for (let index = 0; index < 5; index++) {
      const byte = this.u8();
      value += (byte & 0x7f) * 2 ** (7 * index);
      if (byte < 0x80 && value < 2 ** 32) return value;
      if (byte < 0x80) break;
    }
    throw new FrameError("a section's length is not below 2^32");
  }
}

/** Reads each byte's lowest bit first. */
export class BitReader {
  private position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** Reads 0 to 32 bits. The result has their pattern, so it is negative if the 32nd is set. */
  bits(count: number): number {
    if (count > 24) return this.bits(16) | (this.bits(count - 16) << 16);
    const value = this.peek() & ((1 << count) - 1);
    this.skip(count);
    return value;
  }

  /** Counts zeros up to `limit`, at most 24. If there are fewer, the 1 after them is read too. */
  zeros(limit: number): number {
    const window = this.peek() | (1 << limit);
    const count = 31 - Math.clz32(window & -window);
    this.skip(count < limit ? count + 1 : limit);
    return count;
  }

  /** At least the next 25 bits, with zeros past the end. */
  private peek(): number {
    const { bytes } = this;
    const at = this.position >>> 3;
    const word = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
    return word >>> (this.position & 7);
  }

  private skip(count: number): void {
    this.position += count;
    if (this.position > this.bytes.length * 8) throw new FrameError("coded values are cut short");
  }
}
