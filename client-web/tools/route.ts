// The pointer's part in planning a route: it sets pins, pulls the line aside, and draws zones.
import { computed, signal } from "@preact/signals";
import { distance } from "../base/plane.ts";
import type { Place } from "../net/routes.ts";
import { drawPlans } from "../planner/drawing.ts";
import { MAX_PINS, Planner } from "../planner/planner.ts";
import type { Pixel } from "../scene/view.ts";
import { type Drag, NO_DRAG, type Pointing, type Tool, type Workbench } from "./tool.ts";

/** The pointer is on a line or a corner within this many pixels. */
const NEAR = 10;

export class RouteTool implements Tool {
  readonly id = "route";
  readonly shortcut = "t";
  readonly planner: Planner;
  /** Those so far of the zone that is being drawn; null while none is. */
  readonly corners = signal<Place[] | null>(null);
  private readonly nextCorner = signal<Place | null>(null);
  private readonly stopDrawing: () => void;

  constructor(readonly bench: Workbench) {
    this.planner = new Planner(bench.api, bench.grid.shape.name, bench.world);
    const sketch = computed(() => {
      const corners = this.corners.value ?? [];
      const next = corners.length > 0 && this.nextCorner.value;
      return next ? [...corners, next, corners[0]] : corners;
    });
    this.stopDrawing = drawPlans(this.planner, sketch, bench.view);
  }

  get hint(): string {
    if (this.corners.value) return "Click the zone's corners; Enter closes it";
    const hints = ["Click the start", "Click the end"];
    return hints[this.planner.pins.value.length] ?? "Drag a pin or the line; click to go on";
  }

  dispose(): void {
    this.stopDrawing();
    this.planner.dispose();
  }

  putAway(): void {
    this.corners.value = null;
  }

  hover(at: Pixel | null): void {
    if (this.corners.peek()) {
      this.nextCorner.value = at && this.placeAt(at);
      return;
    }
    const index = at && this.pointOnLine(at);
    const distances = this.planner.profile.peek()?.distances;
    this.planner.marked.value = index === null || !distances ? null : distances[index];
  }

  press(at: Pointing): Drag | null {
    const [place, corners] = [this.placeAt(at), this.corners.peek()];
    if (!place) return null;
    if (corners) {
      this.addCorner(corners, place, at);
      return NO_DRAG;
    }
    const { planner } = this;
    const pins = planner.pins.peek();
    if (pins.length >= MAX_PINS) {
      this.bench.notify(`A route has at most ${MAX_PINS} pins.`);
      return null;
    }
    const onLine = pins.length > 1 ? this.pointOnLine(at) : null;
    const between = onLine === null ? undefined : planner.profile.peek()?.pinAfter(onLine, pins);
    const index = between ?? pins.length;
    planner.marked.value = null;
    planner.insertPin(index, place);
    return { ...this.dragPin(index), abandon: () => planner.removePin(index) };
  }

  /** The pin goes to the ground under the pointer. */
  dragPin(index: number): Drag {
    const move = (to: Pixel) => {
      const place = this.placeAt(to);
      if (place) this.planner.movePin(index, place);
    };
    return { move, end: move };
  }

  /** Closes the zone that is being drawn. */
  apply(): void {
    const corners = this.corners.peek();
    if (!corners || corners.length < 3) return;
    this.corners.value = null;
    this.planner.addZones([{ rings: [corners], factor: null }]);
  }

  dismiss(): void {
    if (this.corners.peek()) this.corners.value = null;
    else this.planner.clear();
  }

  /** A click on the first corner closes the zone, and so does a second click on the last. */
  private addCorner(corners: Place[], place: Place, at: Pixel): void {
    const ends = [...corners.slice(0, 1), ...corners.slice(-1)];
    if (ends.some((corner) => this.isNear(corner, at))) this.apply();
    else this.corners.value = [...corners, place];
  }

  private placeAt(pixel: Pixel): Place | null {
    const point = this.bench.view.pick(pixel);
    const sample = point && this.bench.grid.nearestSample(point);
    return sample && [sample.x, sample.y];
  }

  private isNear([x, y]: Place, pixel: Pixel): boolean {
    const seen = this.bench.view.project(x, y);
    return seen !== null && distance(seen, pixel) <= NEAR;
  }

  /** Which of the route's points is at a pixel. */
  private pointOnLine(pixel: Pixel): number | null {
    const profile = this.planner.profile.peek();
    const ground = profile && this.bench.view.pick(pixel);
    if (!profile || !ground) return null;
    const index = profile.indexNear([ground.x, ground.y]);
    const { x, y } = profile.points[index];
    // Close up, the points lie far apart on the screen.
    const isWithinCell = Math.hypot(x - ground.x, y - ground.y) <= this.bench.grid.cell;
    return isWithinCell || this.isNear([x, y], pixel) ? index : null;
  }
}
