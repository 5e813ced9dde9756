// A tool that applies an operation's dabs, in any of three ways.
import { computed, signal } from "@preact/signals";
import { formatMetres } from "../../base/format.ts";
import type { Operation } from "../../net/messages.ts";
import type { Ring } from "../../scene/rings.ts";
import type { Pixel } from "../../scene/view.ts";
import type { Point } from "../../world/grid.ts";
import type { Surface } from "../../world/surface.ts";
import type { Form } from "../form.ts";
import { Stroke } from "../stroke.ts";
import type { Drag, Feedback, Pointing, Tool, Workbench } from "../tool.ts";
import { type Dab, DabTrail } from "./dabs.ts";
import { dragAlong, dragAmount, dragRatchet } from "./drags.ts";
import { type BrushKind, hasSignedAmount } from "./kinds.ts";

/** Dabs along a drag; a drag up and down on one spot; or a spot chosen now and dabbed later. */
export type Mode = "path" | "amount" | "select";

/** How brushes are applied. They share it, so a selected spot can take one brush after another. */
export class Manner {
  readonly mode = signal<Mode>("path");
  readonly spot = signal<Point | null>(null);
  /** The Smooth brush's settings, which the others borrow while Shift is held. */
  smoothing?: Form;
}

/** Between dabs, as a share of the outer radius. */
const SPACING = 0.15;

/** Gives the step that adds an amount at the spot, and the words for the total so far. */
export interface Lift {
  stepOf: (amount: number) => Operation;
  captionOf: (total: number) => string;
}

interface Dabbing {
  editFor: (dab: Dab) => Operation;
  stride?: BrushKind["stride"];
}

export class BrushTool implements Tool {
  readonly id: string;
  readonly shortcut?: string;
  readonly feedback = computed((): Feedback | null => {
    const held = this.held.value;
    const spot = this.manner.mode.value === "select" ? this.manner.spot.value : null;
    const places = [spot, this.place.value].filter((place) => place !== null);
    if (places.length === 0) return null;
    const look = {
      ...this.form.radii(),
      down: held !== null,
      image: held?.op === "smooth" ? undefined : this.image(),
    };
    const rings = places.map(({ x, y }) => ({ x, y, ...look }));
    return { edit: held ?? this.edit(), rings, caption: this.caption.value };
  });

  private readonly place = signal<Point | null>(null);
  /** The edit that a drag is making. */
  private readonly held = signal<Operation | null>(null);
  private readonly caption = signal<string | undefined>(undefined);

  constructor(
    protected readonly bench: Workbench,
    readonly kind: BrushKind,
    readonly form: Form,
    readonly manner: Manner,
  ) {
    this.id = kind.id;
    this.shortcut = kind.shortcut;
  }

  get hint(): string {
    const hints = {
      path: this.kind.hint,
      amount: "Press on a spot, and drag up or down",
      select: "Click a spot, then press Enter",
    };
    return hints[this.manner.mode.value];
  }

  get rightHint(): string | undefined {
    return this.manner.mode.value === "path" ? this.kind.inverse?.hint : undefined;
  }

  get worksOnWholeWorld(): boolean {
    return this.form.operation.params.some(({ name, required }) => name === "at" && !required);
  }

  hover(at: Pixel | null): void {
    this.place.value = at && this.bench.view.pick(at);
  }

  press(at: Pointing, isRight: boolean): Drag | null {
    const surface = this.bench.view.surface.peek();
    const start = this.bench.view.pick(at);
    if (!surface || !start) return null;
    const mode = this.manner.mode.peek();
    if (mode === "select") return this.select(at);
    const own = this.editAt(start, surface);
    const edit = (isRight && this.kind.inverse?.of(own)) || own;
    if (mode === "amount") return this.hold(edit, start, () => this.onSpot(at, edit, start));
    const editFor = (dab: Dab) => this.editFor(dab, edit, surface);
    const dabbing = { editFor, stride: this.kind.stride };
    return this.hold(edit, start, () => this.alongPath(at, edit, surface, dabbing));
  }

  /** A stroke of the Smooth brush, at the size of this one. */
  smooth(at: Pointing): Drag | null {
    const [surface, start] = [this.bench.view.surface.peek(), this.bench.view.pick(at)];
    if (!surface || !start || !this.manner.smoothing) return null;
    const edit = { ...this.manner.smoothing.edit(), ...this.form.radii() };
    return this.hold(edit, start, () => this.alongPath(at, edit, surface, { editFor: () => edit }));
  }

  /** One dab on the selected spot. */
  apply(): void {
    const [spot, surface] = [this.manner.spot.peek(), this.bench.view.surface.peek()];
    if (!spot || !surface || this.manner.mode.peek() !== "select") return;
    const op = { ...this.editAt(spot, surface), at: [[spot.x, spot.y]] };
    void this.bench.world.request({ type: "step", op });
  }

  applyToWholeWorld(): void {
    const { inner: _inner, outer: _outer, ...op } = this.edit();
    void this.bench.world.request({ type: "step", op });
  }

  dismiss(): void {
    this.manner.spot.value = null;
  }

  resize(factor: number): void {
    this.form.resize(factor);
  }

  adopt(edit: Operation): void {
    this.form.adopt(this.kind.turn?.(edit) ?? edit);
  }

  protected image(): Ring["image"] {
    return undefined;
  }

  /** The edit for a stroke that begins at a place. */
  protected editAt(_start: Point, _surface: Surface): Operation {
    return this.edit();
  }

  /** The edit for one dab of a stroke. */
  protected editFor(_dab: Dab, ofStroke: Operation, _surface: Surface): Operation {
    return ofStroke;
  }

  /** Null unless the edit simply adds its amount, so that one step can take back another. */
  protected lift(edit: Operation, at: Dab[], _stroke: Stroke): Lift | null {
    if (!hasSignedAmount(this.form.operation) || (edit.mode ?? "add") !== "add") return null;
    return {
      stepOf: (amount) => ({ ...edit, at, amount }),
      captionOf: (total) => (total > 0 ? "+" : "") + this.metres(total),
    };
  }

  protected metres(height: number): string {
    return formatMetres(height, this.bench.grid.cell / 10);
  }

  private edit(): Operation {
    const edit = this.form.edit();
    return this.kind.turn?.(edit) ?? edit;
  }

  /** Shows the edit for as long as its drag lasts. */
  private hold(edit: Operation, start: Point, begin: () => Drag): Drag {
    this.place.value = start;
    this.held.value = edit;
    const drag = begin();
    const end = (to: Pointing) => {
      drag.end(to);
      this.held.value = null;
      this.caption.value = undefined;
    };
    return { ...drag, end };
  }

  private select(pressed: Pixel): Drag {
    const { view, grid } = this.bench;
    const move = (to: Pixel) => {
      const place = view.pick(to);
      if (place) this.manner.spot.value = grid.nearestSample(place);
    };
    this.place.value = null;
    move(pressed);
    return { move, end() {} };
  }

  /**
   * The whole drag aims at the surface as it was at the press. Aiming at the rising ground would
   * make the brush creep towards the eye, by an amount that depended on the network.
   */
  private alongPath(
    pressed: Pointing,
    edit: Operation,
    surface: Surface,
    { editFor, stride }: Dabbing,
  ): Drag {
    const { world, grid, view } = this.bench;
    const spacing = Math.max((stride ?? SPACING) * Number(edit.outer), grid.cell / 2);
    return dragAlong(pressed, {
      stroke: new Stroke(world, grid),
      trail: new DabTrail(spacing, stride === undefined),
      editFor,
      aim: (at) => {
        this.place.value = view.pick(at, surface);
        return this.place.peek();
      },
    });
  }

  private onSpot(pressed: Pixel, edit: Operation, spot: Point): Drag {
    const { world, grid, view } = this.bench;
    const stroke = new Stroke(world, grid);
    const lift = this.lift(edit, [[spot.x, spot.y]], stroke);
    if (!lift) return dragRatchet(pressed, stroke, edit, spot);
    const onChange = (amount: number) => {
      this.caption.value = lift.captionOf(amount);
    };
    const metresPerPixel = view.motionAt(spot).up;
    return dragAmount(pressed, { stroke, metresPerPixel, stepOf: lift.stepOf, onChange });
  }
}
