// The tools for what holds all over a world: its water level, and its height bounds.
import { computed, effect } from "@preact/signals";
import type { OperationInfo } from "../net/api.ts";
import type { Operation } from "../net/messages.ts";
import { Surface } from "../world/surface.ts";
import { sizesOf } from "./advice.ts";
import { dragCamera } from "./camera.ts";
import { Form } from "./form.ts";
import { Preview } from "./preview.ts";
import type { Drag, Pointing, Tool, Workbench } from "./tool.ts";

/** Its form shows what the world has, and follows that when anyone changes it. */
abstract class WorldSettingTool implements Tool {
  abstract readonly hint: string;
  readonly id: string;
  /** True when the form differs from the world. */
  readonly isChanged = computed(() => JSON.stringify(this.form.edit()) !== this.current.value);

  protected stops: (() => void)[] = [];
  /** As JSON, so that it changes only when its values do. */
  private readonly current = computed(() => JSON.stringify(this.editOfWorld()));

  constructor(
    protected readonly bench: Workbench,
    readonly form: Form,
  ) {
    this.id = form.operation.name;
  }

  takeUp(): void {
    this.stops = [this.current.subscribe(() => this.dismiss())];
  }

  putAway(): void {
    for (const stop of this.stops.splice(0)) stop();
  }

  press(at: Pointing): Drag | null {
    return dragCamera(this.bench.view, "turn", at);
  }

  apply(): void {
    if (this.isChanged.peek())
      void this.bench.world.request({ type: "step", op: this.form.edit() });
  }

  dismiss(): void {
    this.form.adopt(this.editOfWorld());
  }

  adopt(edit: Operation): void {
    this.form.adopt(edit);
  }

  /** The edit that would change nothing. */
  protected abstract editOfWorld(): Operation;
}

export class WaterTool extends WorldSettingTool {
  readonly hint = "Click the ground where the shore should be, then Apply";
  readonly shortcut = "w";
  private readonly preview = new Preview(this.bench.view);

  constructor(bench: Workbench, operation: OperationInfo) {
    super(bench, new Form(operation, { level: { label: "Water level", blank: "dry" } }));
  }

  override takeUp(): void {
    super.takeUp();
    const { min, max } = this.bench.world.state.peek() ?? {};
    const level = this.form.find("level");
    const least = (min ?? 0) + sizesOf(this.bench.grid).amount;
    if (level) level.slider = [min ?? 0, Math.max(max ?? 0, least)];
    this.stops.push(effect(() => this.preview.show(this.flooded())));
  }

  override putAway(): void {
    super.putAway();
    this.preview.show(null);
  }

  /** It aims at the ground alone, so the shore can be put where there is water now. */
  override press(at: Pointing): Drag | null {
    const dry = this.surfaceWith(null);
    const move = (to: Pointing) => {
      const place = this.bench.view.pick(to, dry);
      if (dry && place) this.form.find("level")?.set(dry.groundAt(place));
    };
    move(at);
    return { move, end() {} };
  }

  drain(): void {
    this.form.adopt({ op: this.id });
    this.apply();
  }

  protected editOfWorld(): Operation {
    const water = this.bench.world.state.value?.water ?? null;
    return { op: this.id, level: water === null ? undefined : this.bench.grid.roundHeight(water) };
  }

  private flooded(): Surface | null {
    const { level } = this.form.edit();
    return this.isChanged.value ? this.surfaceWith(typeof level === "number" ? level : null) : null;
  }

  private surfaceWith(water: number | null): Surface | null {
    const [ground, state] = [this.bench.world.ground.value, this.bench.world.state.value];
    return ground && state && new Surface(ground, { ...state, water });
  }
}

export class BoundsTool extends WorldSettingTool {
  readonly hint = "An edit that would cross the bounds is refused";

  constructor(bench: Workbench, operation: OperationInfo) {
    super(bench, new Form(operation, { min: { label: "Lowest" }, max: { label: "Highest" } }));
  }

  protected editOfWorld(): Operation {
    const [min, max] = this.bench.world.state.value?.bounds ?? [];
    return { op: this.id, min, max };
  }
}
