// The widgets over a view. They follow its frames, and draw by themselves only while one is moving.

import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Graphics } from "../painter.ts";
import { sightOf } from "../sight.ts";
import { prefersStillness } from "../stillness.ts";
import type { View } from "../view.ts";
import { phaseOf } from "./fading.ts";
import { layOut, type Placed, type Widget } from "./layout.ts";
import { type Figure, WidgetPainter } from "./painter.ts";

/** The pause between frames of an animation, where each one costs the processor dear. */
const SOFTWARE_PAUSE_MS = 120;

export class WidgetLayer {
  readonly canvas = document.createElement("canvas");
  readonly placed = signal<Placed[]>([]);
  /** The key of the widget that a click would act on. */
  readonly hovered = signal<string | null>(null);

  private readonly stops: (() => void)[];
  private painter?: WidgetPainter;
  private hover: { key: string | null; since: number } = { key: null, since: 0 };
  private timer?: ReturnType<typeof setTimeout>;
  private request = 0;

  /** `widgets` has the most important first. */
  constructor(
    private readonly view: View,
    private readonly graphics: Graphics,
    private readonly widgets: ReadonlySignal<Widget[]>,
  ) {
    // Many frames move only a brush's ring, and leave these as they were.
    const surface = computed(() => view.frames.value && view.surface.peek());
    const pose = computed(() => {
      const { camera, canvas, frames, space } = view;
      const numbers = [camera.matrixWorld.elements, canvas.width, canvas.height];
      return frames.value && `${numbers},${space.peek().exaggeration}`;
    });
    this.canvas.addEventListener("webglcontextrestored", () => this.draw());
    this.stops = [
      effect(() => {
        for (const input of [surface, pose]) input.value;
        untracked(() => this.draw());
      }),
      effect(() => {
        for (const input of [widgets, this.hovered]) input.value;
        this.drawAfter(0);
      }),
    ];
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.drawAfter(Infinity);
    this.painter?.dispose();
  }

  private drawAfter(pause: number): void {
    clearTimeout(this.timer);
    cancelAnimationFrame(this.request);
    this.canvas.dataset.moving = String(pause < Infinity);
    if (pause === 0) this.request = requestAnimationFrame(() => this.draw());
    else if (pause < Infinity) this.timer = setTimeout(() => this.drawAfter(0), pause);
  }

  private draw(): void {
    const { view } = this;
    const now = performance.now();
    const placed = layOut(this.widgets.peek(), (x, y) => sightOf(view, x, y));
    const key = this.hovered.peek();
    if (key !== this.hover.key) this.hover = { key, since: now };
    const figures = placed.map((each) => this.figureOf(each, now));
    this.canvas.hidden = placed.length === 0;
    if (placed.length > 0) {
      this.painter ??= new WidgetPainter(this.canvas, this.graphics === "hardware" ? 2 : 1);
      const { clientWidth, clientHeight } = view.canvas;
      this.painter.paint(figures, clientWidth, clientHeight, -view.camera.rotation.x);
    }
    const lasts = Math.min(...figures.map((figure) => figure.lasts));
    this.drawAfter(Math.max(lasts, this.graphics === "hardware" ? 0 : SOFTWARE_PAUSE_MS));
    this.placed.value = placed;
  }

  private figureOf(placed: Placed, now: number): Figure & { lasts: number } {
    const { key, changedAt, isSelected } = placed.widget;
    const isHovered = key === this.hover.key;
    const since = isHovered ? Math.max(this.hover.since, changedAt) : changedAt;
    const phase = phaseOf(now - since, prefersStillness());
    return { placed, ...phase, opacity: isHovered || isSelected ? 1 : phase.opacity };
  }
}
