// A tool whose edit runs `from` one point `to` another. It is shown during the drag, and made at
// the release.
import { computed, signal } from "@preact/signals";
import type { Operation } from "../net/messages.ts";
import type { Pixel } from "../scene/view.ts";
import type { Point } from "../world/grid.ts";
import type { Surface } from "../world/surface.ts";
import type { Form } from "./form.ts";
import type { Drag, Feedback, Pointing, Tool, Workbench } from "./tool.ts";

export interface Span {
  op: string;
  from: Point;
  to: Point;
}

/** A drag so far. */
export interface Reach {
  /** As it was at the press. */
  surface: Surface;
  pressed: Pixel;
  pointer: Pixel;
  /** The places under those two; over the sky, the last that the pointer was over. */
  start: Point;
  under: Point;
  /** Of the wheel, and the up and down keys. */
  notches: number;
}

export abstract class SpanTool implements Tool {
  abstract readonly hint: string;
  abstract readonly nudgeHint: string;
  readonly id: string;
  readonly feedback = computed((): Feedback | null => {
    const [place, reach] = [this.place.value, this.reach.value];
    const span = reach ? this.spanOf(reach) : place && { op: this.id, from: place, to: place };
    return span && { edit: { op: span.op }, ...this.show(span, reach !== null) };
  });

  private readonly place = signal<Point | null>(null);
  private readonly reach = signal<Reach | null>(null);

  constructor(
    protected readonly bench: Workbench,
    readonly form: Form,
  ) {
    this.id = form.operation.name;
  }

  get isDragging(): boolean {
    return this.reach.value !== null;
  }

  hover(at: Pixel | null): void {
    this.place.value = at && this.bench.view.pick(at);
  }

  press(pressed: Pointing): Drag | null {
    const { view } = this.bench;
    const [surface, start] = [view.surface.peek(), view.pick(pressed)];
    if (!surface || !start) return null;
    let reach: Reach = { surface, pressed, pointer: pressed, start, under: start, notches: 0 };
    const change = (changes: Partial<Reach>) => {
      reach = { ...reach, ...changes };
      this.reach.value = reach;
    };
    const abandon = () => {
      this.reach.value = null;
    };
    change({});
    return {
      move: (pointer) => change({ pointer, under: view.pick(pointer, surface) ?? reach.under }),
      nudge: (notches) => change({ notches: reach.notches + notches }),
      abandon,
      end: () => {
        abandon();
        this.make(this.spanOf(reach));
      },
    };
  }

  resize(factor: number): void {
    this.form.resize(factor);
  }

  adopt(edit: Operation): void {
    this.form.adopt(edit);
  }

  protected abstract spanOf(reach: Reach): Span;

  protected abstract show(span: Span, down: boolean): Omit<Feedback, "edit">;

  /** Whether a click with no drag is an edit. */
  protected worksInPlace(_op: string): boolean {
    return false;
  }

  private make({ op, from, to }: Span): void {
    const [a, b] = [from, to].map(({ x, y, z }) => [x, y, z]);
    if (a.every((value, axis) => value === b[axis]) && !this.worksInPlace(op)) return;
    void this.bench.world.request({
      type: "step",
      op: { ...this.form.edit(), op, from: a, to: b },
    });
  }
}
