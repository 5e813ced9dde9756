// The level brush, whose height is typed, picked, or taken from the ground that it passes over.
import { signal } from "@preact/signals";
import type { Operation } from "../../net/messages.ts";
import type { Point } from "../../world/grid.ts";
import type { Surface } from "../../world/surface.ts";
import type { Stroke } from "../stroke.ts";
import { type Drag, NO_DRAG, type Pointing } from "../tool.ts";
import { BrushTool, type Lift } from "./brush.ts";
import type { Dab } from "./dabs.ts";

/** The ground where the stroke starts, the ground under each dab, or the height that is set. */
export type Target = "start" | "follow" | "fixed";

export class LevelTool extends BrushTool {
  /** The next click picks the height. */
  readonly isPicking = signal(false);
  private readonly follows = signal(false);

  override get hint(): string {
    return this.isPicking.value ? "Click the ground to pick its height" : super.hint;
  }

  override get rightHint(): string {
    return "picks the height";
  }

  get target(): Target {
    if (this.isPicking.value || "height" in this.form.edit()) return "fixed";
    return this.follows.value ? "follow" : "start";
  }

  aimAt(target: Target): void {
    this.follows.value = target === "follow";
    this.isPicking.value = target === "fixed";
    if (target !== "fixed") this.form.find("height")?.set(null);
  }

  override press(at: Pointing, isRight: boolean): Drag | null {
    if (!isRight && !this.isPicking.peek()) return super.press(at, false);
    const { view } = this.bench;
    const [place, surface] = [view.pick(at), view.surface.peek()];
    if (!place || !surface) return null;
    this.form.find("height")?.set(surface.groundAt(place));
    this.isPicking.value = false;
    return NO_DRAG;
  }

  putAway(): void {
    this.isPicking.value = false;
  }

  override dismiss(): void {
    this.putAway();
    super.dismiss();
  }

  protected override editAt(start: Point, surface: Surface): Operation {
    return { height: surface.groundAt(start), ...this.form.edit() };
  }

  protected override editFor([x, y]: Dab, ofStroke: Operation, surface: Surface): Operation {
    if (this.target !== "follow") return ofStroke;
    return { ...ofStroke, height: surface.groundAt({ x, y }) };
  }

  /** Levelling to one height and then raising is the same as levelling to another. */
  protected override lift(edit: Operation, at: Dab[], stroke: Stroke): Lift {
    void stroke.send({ ...edit, at });
    const { inner, outer, height, strength } = edit;
    return {
      stepOf: (amount) => ({ op: "raise", at, inner, outer, amount: amount * Number(strength) }),
      captionOf: (total) => this.metres(Number(height) + total),
    };
  }
}
