// Measures along a line of points. It changes nothing, and nobody else sees it.
import { computed, signal } from "@preact/signals";
import { distance } from "../base/plane.ts";
import { measure, type Spot } from "../navigation/measure.ts";
import type { Pixel } from "../scene/view.ts";
import type { Drag, Pointing, Tool, Workbench } from "./tool.ts";

const MOST_POINTS = 32;
/** The pointer is on a point within this many pixels. */
const NEAR = 12;

export class RulerTool implements Tool {
  readonly id = "ruler";
  readonly shortcut = "k";
  readonly rightHint = "removes a point";
  readonly points = signal<Spot[]>([]);
  /** Where a click would add one. */
  readonly next = signal<Spot | null>(null);
  /** Until there are two points, it measures to the pointer. */
  readonly measures = computed(() => {
    const [points, ground] = [this.points.value, this.bench.view.surface.value?.ground];
    const line = points.length === 1 && this.next.value ? [points[0], this.next.value] : points;
    return ground && line.length > 1 ? measure(ground, line) : null;
  });

  constructor(private readonly bench: Workbench) {}

  get hint(): string {
    return this.points.value.length === 0 ? "Click where to measure from" : "Click to add a point";
  }

  hover(at: Pixel | null): void {
    const isOpen = at && this.points.peek().length > 0 && this.indexAt(at) < 0;
    this.next.value = isOpen ? this.bench.view.pick(at) : null;
  }

  press(at: Pointing, isRight: boolean): Drag | null {
    const held = this.indexAt(at);
    this.next.value = null;
    if (held >= 0) return isRight ? this.removeAtEnd(held) : this.dragPoint(held);
    if (isRight || !this.add(this.bench.view.pick(at))) return null;
    const count = this.points.peek().length;
    return count === 1 ? this.dragOutSecond(at) : this.dragPoint(count - 1);
  }

  /** For the keyboard: adds the middle of the screen. */
  apply(): void {
    this.add(this.bench.view.pilot.middle);
  }

  dismiss(): void {
    this.points.value = [];
  }

  remove(index: number): void {
    this.points.value = this.points.peek().filter((_, each) => each !== index);
  }

  private add(spot: Spot | null): boolean {
    const points = this.points.peek();
    const isFull = points.length >= MOST_POINTS;
    if (isFull) this.bench.notify(`The ruler has at most ${MOST_POINTS} points. Esc clears it.`);
    else if (spot) this.points.value = [...points, spot];
    return !isFull && spot !== null;
  }

  private removeAtEnd(index: number): Drag {
    return { move() {}, end: () => this.remove(index) };
  }

  private dragPoint(index: number): Drag {
    const move = (to: Pixel) => {
      const spot = this.bench.view.pick(to);
      if (spot) this.points.value = this.points.peek().map((old, i) => (i === index ? spot : old));
    };
    return { move, end() {} };
  }

  /** A drag from the first point draws the first leg. */
  private dragOutSecond(from: Pixel): Drag {
    const move = (to: Pixel) => {
      const spot = distance(from, to) > NEAR && this.bench.view.pick(to);
      if (spot) this.points.value = [...this.points.peek().slice(0, 1), spot];
    };
    return { move, end: move };
  }

  private indexAt(pixel: Pixel): number {
    return this.points.peek().findIndex(({ x, y }) => {
      const seen = this.bench.view.project(x, y);
      return seen !== null && distance(seen, pixel) <= NEAR;
    });
  }
}
