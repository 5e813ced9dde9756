// Brushes' outlines, which the ground's shader draws.

import { CanvasTexture } from "three";
import type { Area } from "../world/grid.ts";
import { shaderColour } from "./colour.ts";
import { MAX_RINGS, type Materials } from "./materials.ts";

export interface Ring {
  x: number;
  y: number;
  inner: number;
  outer: number;
  down: boolean;
  /** As #rrggbb. */
  colour: string;
  /** The ring is drawn out as far as this place. */
  to?: { x: number; y: number };
  /** A square that fills it, turned so many degrees clockwise. Only the first ring can have one. */
  image?: { canvas: HTMLCanvasElement; angle: number };
}

function touches(ring: Ring, area: Area, cell: number): boolean {
  const { x, y, outer, to = ring } = ring;
  // The line is drawn a little to both sides of the radius.
  const reach = 1.5 * outer + 2 * cell;
  const overlaps = (a: number, b: number, low: number, high: number) =>
    Math.max(a, b) + reach >= low && Math.min(a, b) - reach <= high;
  return overlaps(x, to.x, area.west, area.east) && overlaps(y, to.y, area.north, area.south);
}

export class Rings {
  private rings: Ring[] = [];

  constructor(private readonly uniforms: Materials["uniforms"]) {}

  update(rings: Ring[]): void {
    this.rings = rings;
    const canvas = rings[0]?.image?.canvas;
    const { image } = this.uniforms;
    if (!canvas || canvas === image.value?.image) return;
    image.value?.dispose();
    image.value = new CanvasTexture(canvas);
    image.value.flipY = false;
  }

  /** Sets the uniforms for a patch that covers `area`. */
  prepare(area: Area): void {
    const { uniforms } = this;
    const cell = Math.max(...uniforms.cell.value);
    const near = this.rings.filter((ring) => touches(ring, area, cell)).slice(0, MAX_RINGS);
    uniforms.ringCount.value = near.length;
    near.forEach((ring, index) => {
      const { x, y, inner, outer, down, colour, to = ring } = ring;
      uniforms.rings.value.set([x, y, inner, outer], 4 * index);
      uniforms.ringSweeps.value.set([to.x - x, to.y - y], 2 * index);
      uniforms.ringColours.value.set([...shaderColour(colour), down ? 0.1 : 0.04], 4 * index);
    });
    const image = near[0]?.image;
    const angle = ((image?.angle ?? 0) * Math.PI) / 180;
    uniforms.imageTurn.value = image ? [Math.cos(angle), Math.sin(angle)] : [0, 0];
  }
}
