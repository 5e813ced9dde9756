// Lays out a road or a river bed, through clicked points or along a route. It shows what that would
// move, and then builds it as one history entry.

import { batch, computed, effect, signal } from "@preact/signals";
import { NewestOnly } from "../base/newest.ts";
import { distance } from "../base/plane.ts";
import type { OperationInfo } from "../net/api.ts";
import type { Operation } from "../net/messages.ts";
import { designRoad, type RoadBrief, type RoadDesign, type WayKind } from "../net/roads.ts";
import type { Place } from "../net/routes.ts";
import type { Pixel } from "../scene/view.ts";
import type { Point } from "../world/grid.ts";
import type { Form } from "./form.ts";
import { roadForm } from "./road-form.ts";
import {
  type Drag,
  type Feedback,
  NO_DRAG,
  type Pointing,
  type Tool,
  type Workbench,
} from "./tool.ts";

/** How near a press must be to a point to take hold of it. */
const GRIP_PIXELS = 12;

export class RoadTool implements Tool {
  readonly hint = "Click points for it to curve through, and drag them";
  readonly rightHint = "removes a point";
  readonly form: Form;
  readonly points = signal<Point[]>([]);
  /** Stands in for the points. */
  readonly route = signal<Place[] | null>(null);
  /** The last answer, which stays on show while the next is awaited. */
  readonly design = signal<RoadDesign | null>(null);
  readonly problem = signal<string | null>(null);
  private readonly designs = new NewestOnly<RoadBrief>((brief, signal) =>
    this.fetchDesign(brief, signal),
  );
  readonly isBuilding = signal(false);
  /** Others' edits have the line surveyed again and again, but do not make the answer wait. */
  readonly isAwaited = computed(() => {
    return this.brief.value !== null && this.brief.value !== this.answered.value;
  });
  readonly canBuild = computed(() => {
    return this.design.value !== null && !this.isAwaited.value && !this.isBuilding.value;
  });
  readonly feedback = computed(() => this.show());

  private readonly brief = computed(() => this.describe());
  private readonly answered = signal<RoadBrief | null>(null);
  private readonly pointer = signal<Point | null>(null);
  private readonly bed = computed(() => {
    return this.design.value?.op.path.map(([x, y, z]): Point => ({ x, y, z }));
  });
  private stopDesigns?: () => void;

  constructor(
    readonly id: WayKind,
    private readonly bench: Workbench,
    operation: OperationInfo,
  ) {
    this.form = roadForm(id, operation, bench.grid);
  }

  /** `maxGrade` is the limit, in percent, that the route was planned within. */
  follow(route: Place[], maxGrade: number | null): void {
    batch(() => {
      this.dismiss();
      this.route.value = route;
      if (maxGrade !== null) this.form.find("max_grade")?.set(maxGrade);
    });
  }

  takeUp(): void {
    this.stopDesigns = effect(() => {
      // Reading the hash has this run again when the terrain changes.
      this.bench.world.hash.value;
      const brief = this.brief.value;
      if (brief) this.designs.ask(brief);
      else this.forgetDesign();
    });
  }

  putAway(): void {
    this.stopDesigns?.();
    this.forgetDesign();
  }

  hover(at: Pixel | null): void {
    this.pointer.value = at && this.bench.view.pick(at);
  }

  press(at: Pointing, isRight: boolean): Drag | null {
    const points = this.points.peek();
    const held = points.findIndex((point) => this.isUnder(point, at));
    if (isRight && held < 0) return null;
    if (isRight) {
      this.points.value = points.filter((_, index) => index !== held);
      return NO_DRAG;
    }
    if (held >= 0) return this.dragPoint(held, points);
    const point = this.bench.view.pick(at);
    if (!point || this.route.peek()) return null;
    this.points.value = [...points, point];
    return this.dragPoint(points.length, points);
  }

  /** A refusal leaves the line as it is. */
  async apply(): Promise<void> {
    const design = this.design.peek();
    if (!design || !this.canBuild.peek()) return;
    this.isBuilding.value = true;
    const answer = await this.bench.world.request({ type: "step", op: design.op });
    this.isBuilding.value = false;
    if (answer.type === "ack") this.dismiss();
  }

  dismiss(): void {
    batch(() => {
      this.points.value = [];
      this.route.value = null;
    });
  }

  resize(factor: number): void {
    this.form.resize(factor, ["width", "shoulder"]);
  }

  adopt(edit: Operation): void {
    this.form.adopt({ ...this.form.edit(), ...edit });
  }

  private isUnder({ x, y }: Point, at: Pixel): boolean {
    const seen = this.bench.view.project(x, y);
    return seen !== null && distance(seen, at) <= GRIP_PIXELS;
  }

  private dragPoint(held: number, before: Point[]): Drag {
    const move = (to: Pointing) => {
      this.hover(to);
      const under = this.pointer.peek();
      if (!under) return;
      this.points.value = this.points.peek().map((point, at) => (at === held ? under : point));
    };
    const abandon = () => {
      this.points.value = before;
    };
    return { move, end() {}, abandon };
  }

  private describe(): RoadBrief | null {
    const { op: _, ...settings } = this.form.edit();
    const along = this.route.value;
    const through = this.points.value.map(({ x, y }): Place => [x, y]);
    if (!along && through.length < 2) return null;
    return { ...settings, kind: this.id, ...(along ? { along } : { through }) };
  }

  private forgetDesign(): void {
    this.designs.cancel();
    this.answered.value = null;
    this.design.value = null;
    this.problem.value = null;
  }

  private async fetchDesign(brief: RoadBrief, signal: AbortSignal): Promise<void> {
    const { api, grid } = this.bench;
    const answer = await designRoad(api, grid.shape.name, brief, signal).catch(
      (error: Error) => error,
    );
    if (signal.aborted) return;
    batch(() => {
      this.answered.value = brief;
      this.design.value = answer instanceof Error ? null : answer;
      this.problem.value = answer instanceof Error ? answer.message : null;
    });
  }

  private show(): Feedback | null {
    const handles = this.points.value;
    const path = this.bed.value ?? handles;
    const spot = this.pointer.value ?? path.at(-1);
    if (!spot) return null;
    const edit: Operation = { ...this.form.edit(), cut_only: this.id === "river" };
    const inner = Number(edit.width) / 2;
    const outer = inner + Number(edit.shoulder);
    return {
      edit,
      rings: [{ x: spot.x, y: spot.y, inner, outer, down: false }],
      guide: { shape: "ribbon", path, handles, radius: inner },
    };
  }
}
