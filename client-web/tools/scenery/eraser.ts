// Erases as a brush goes, in one history entry. Where there is nothing, it makes none.

import { distance } from "../../base/plane.ts";
import { Stroke } from "../stroke.ts";
import type { Workbench } from "../tool.ts";
import { pairOf, type Spot } from "./figures.ts";

/** Dabs along a sweep are this share of the radius apart, unless that would take too many. */
const SPACING = 0.4;
const MOST_DABS = 200;

export class Eraser {
  private stroke?: Stroke;
  private last?: Spot;
  /** Those that have been erased, though the page may not have heard so yet. */
  private readonly gone = new Set<number>();

  constructor(
    private readonly bench: Workbench,
    private readonly radius: number,
  ) {}

  sweepTo(to: Spot): void {
    const from = this.last ?? to;
    const count = Math.min(1 + Math.floor(distance(from, to) / (SPACING * this.radius)), MOST_DABS);
    const dabs = Array.from({ length: count }, (_, index) => {
      const share = (index + 1) / count;
      return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
    });
    this.last = to;
    const at = dabs.filter((dab) => this.takeAround(dab)).map(pairOf);
    if (at.length === 0) return;
    this.stroke ??= new Stroke(this.bench.world, this.bench.grid);
    void this.stroke.send({ op: "erase", at, outer: this.radius });
  }

  end(): void {
    this.stroke?.end();
  }

  /** Gives whether there was anything left to take. */
  private takeAround(dab: Spot): boolean {
    const { radius, gone } = this;
    const { x, y } = dab;
    const area = { west: x - radius, north: y - radius, east: x + radius, south: y + radius };
    const before = gone.size;
    for (const object of this.bench.world.scenery.peek().within(area)) {
      if (distance(object, dab) <= radius) gone.add(object.id);
    }
    return gone.size > before;
  }
}
