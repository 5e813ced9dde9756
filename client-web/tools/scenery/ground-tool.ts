// What the scenery tools share: the place under the pointer, and the trail of a drag on the ground.

import { type ReadonlySignal, signal } from "@preact/signals";
import { distance } from "../../base/plane.ts";
import { worldPath } from "../../net/api.ts";
import type { GuideShape } from "../../scene/guides.ts";
import type { Pixel } from "../../scene/view.ts";
import { asOneself } from "../../together/oneself.ts";
import type { Point } from "../../world/grid.ts";
import type { Drag, Feedback, Pointing, Tool, Workbench } from "../tool.ts";
import { boxOf, draped, type Spot } from "./figures.ts";

/** Pixels that the pointer must move to add to a trail. A click has a trail of one place. */
const STRIDE = 5;

export abstract class GroundTool implements Tool {
  abstract readonly id: string;
  abstract readonly hint: string;
  abstract readonly feedback: ReadonlySignal<Feedback | null>;
  /** How many layouts the server is working on. */
  readonly pending = signal(0);

  protected readonly place = signal<Point | null>(null);
  /** Null between drags. */
  protected readonly trail = signal<Point[] | null>(null);

  private layouts = new AbortController();

  constructor(readonly bench: Workbench) {}

  abstract press(at: Pointing): Drag | null;

  hover(at: Pixel | null): void {
    this.place.value = at && this.bench.view.pick(at);
  }

  /** Where the keyboard works. */
  protected get middle(): Pixel {
    const { clientWidth, clientHeight } = this.bench.view.canvas;
    return { x: clientWidth / 2, y: clientHeight / 2 };
  }

  /** As `follow`, for an area, which may begin off the world's edge. */
  protected followArea(pressed: Pixel, finish: (trail: Point[]) => void): Drag | null {
    const { view } = this.bench;
    const lowest = view.surface.peek()?.range.min ?? 0;
    const start = view.pick(pressed) ?? view.pickLevel(pressed, lowest);
    return this.follow(pressed, finish, { start });
  }

  /** Follows a drag, and hands over its trail unless Esc has called it off. */
  protected follow(
    pressed: Pixel,
    finish: (trail: Point[]) => void,
    { start = this.bench.view.pick(pressed), keepsToGround = false } = {},
  ): Drag | null {
    const { view } = this.bench;
    if (!start) return null;
    let [last, trail] = [pressed, [start]];
    this.trail.value = trail;
    const abandon = () => {
      this.trail.value = null;
    };
    const move = (to: Pixel) => {
      if (distance(last, to) < STRIDE) return;
      const place = view.pick(to) ?? (keepsToGround ? null : view.pickLevel(to, start.z));
      if (!place) return;
      [last, trail] = [to, [...trail, place]];
      this.trail.value = trail;
    };
    const end = (at: Pixel) => {
      move(at);
      abandon();
      finish(trail);
    };
    return { move, abandon, end };
  }

  /** From the trail's first place to its last, square to the screen. */
  protected boxAlong(trail: Point[]): Spot[] {
    return boxOf(trail[0], trail[trail.length - 1], this.bench.view.motionAt(trail[0]).right);
  }

  protected outline(corners: Spot[]): GuideShape {
    const surface = this.bench.view.surface.peek();
    const path = draped(corners, (x, y) => surface?.heightAt(x, y) ?? 0);
    return { shape: "ribbon", path, radius: 0, handles: [] };
  }

  /** The server drops a layout whose asker has hung up, unless it is already being applied. */
  cancelLayouts(): void {
    this.layouts.abort();
    this.layouts = new AbortController();
  }

  /** Gives whether it was made. */
  async layOut(fields: object, path = "layouts"): Promise<boolean> {
    const { world, grid, notify } = this.bench;
    const author = asOneself(this.bench);
    const { signal } = this.layouts;
    this.pending.value++;
    try {
      const address = `${worldPath(grid.shape.name)}/${path}`;
      await world.edit(author.call<{ revision: number }>("POST", address, fields, signal));
      return true;
    } catch (error) {
      if (!signal.aborted) notify((error as Error).message);
      return false;
    } finally {
      this.pending.value--;
    }
  }
}
