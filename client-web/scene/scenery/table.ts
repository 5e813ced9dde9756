// An array of numbers that shaders read by index, as a texture that grows.
import { DataTexture, FloatType, RedFormat, RGBAFormat, RGFormat } from "three";

export const TABLE_WIDTH = 1024;
/** By the numbers in a texel. */
const FORMATS = { 1: RedFormat, 2: RGFormat, 4: RGBAFormat } as const;

export class Table {
  values = new Float32Array(0);

  /** Keeps `uniform` set to its texture. */
  constructor(
    private readonly uniform: { value: DataTexture | null },
    private readonly channels: keyof typeof FORMATS,
  ) {}

  /** Makes room for so many texels, all 0. */
  reset(texels: number): void {
    const rows = 2 ** Math.ceil(Math.log2(Math.max(texels / TABLE_WIDTH, 1)));
    const length = rows * TABLE_WIDTH * this.channels;
    if (length > this.values.length) {
      const format = FORMATS[this.channels];
      this.uniform.value?.dispose();
      this.values = new Float32Array(length);
      this.uniform.value = new DataTexture(this.values, TABLE_WIDTH, rows, format, FloatType);
    }
    this.values.fill(0);
    this.touch();
  }

  show(values: number[]): void {
    this.reset(values.length / this.channels);
    this.values.set(values);
  }

  /** Call it after changing `values`. */
  touch(): void {
    if (this.uniform.value) this.uniform.value.needsUpdate = true;
  }
}
