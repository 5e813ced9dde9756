// A page of shade on the GPU.
import { DataTexture, LinearFilter, RedFormat } from "three";
import { SHADE_SIDE, type ShadePage } from "../world/shade.ts";

export class ShadeTexture {
  /** Up to 0.5 is in the sun, and 1 is dark. Both sides are kept, so that edges fall between samples. */
  private readonly texels = new Uint8Array(SHADE_SIDE * SHADE_SIDE);
  readonly texture = new DataTexture(this.texels, SHADE_SIDE, SHADE_SIDE, RedFormat);
  private shown?: ShadePage;

  constructor() {
    this.texture.magFilter = LinearFilter;
    this.texture.minFilter = LinearFilter;
  }

  show(page: ShadePage): void {
    if (page === this.shown) return;
    this.shown = page;
    const { depths, blurs } = page;
    for (let at = 0; at < depths.length; at++) {
      const darkness = blurs[at] > 0 ? depths[at] / blurs[at] : 0;
      this.texels[at] = 127.5 + 127.5 * Math.min(Math.max(darkness, -1), 1);
    }
    this.texture.needsUpdate = true;
  }
}
