// Shows a generated terrain in place of the world's while its settings are tried, and then makes it
// as one history entry.
import { effect, signal } from "@preact/signals";
import { NewestOnly } from "../base/newest.ts";
import { rounded } from "../base/numbers.ts";
import type { OperationInfo, Preset } from "../net/api.ts";
import type { Operation } from "../net/messages.ts";
import { Ground } from "../world/ground.ts";
import { stillOf } from "../world/still.ts";
import { dragCamera } from "./camera.ts";
import { Form } from "./form.ts";
import { fitPreset, heightScale } from "./presets.ts";
import { Preview } from "./preview.ts";
import type { Drag, Pointing, Tool, Workbench } from "./tool.ts";

export class GenerateTool implements Tool {
  readonly id = "generate";
  readonly hint = "A preview, for you alone: drag to look around";
  readonly shortcut = "g";
  readonly form: Form;
  readonly presets: Preset[];
  /** The last that was chosen. */
  readonly preset = signal<Preset | null>(null);
  /** Why there is no preview of these settings. */
  readonly problem = signal<string | null>(null);
  readonly isApplying = signal(false);
  readonly previews = new NewestOnly<Operation>((op, signal) => this.fetchPreview(op, signal));

  private readonly preview: Preview;
  private stopPreviews?: () => void;

  constructor(
    private readonly bench: Workbench,
    operation: OperationInfo,
    private readonly leave: () => void,
  ) {
    const { grid, view, operations } = bench;
    const peak = rounded(0.25 * heightScale(grid));
    this.form = new Form(operation, {
      wavelength: { slider: [rounded(grid.extent / 50), rounded(2 * grid.extent)] },
      min: { label: "Lowest", slider: [-peak / 2, peak / 2] },
      max: { label: "Highest", slider: [0, peak] },
      water: { blank: "as it is", slider: [-peak / 2, peak / 2] },
    });
    this.preview = new Preview(view);
    this.presets = operations.presets;
    if (this.presets.length > 0) this.choose(this.presets[0]);
  }

  choose(preset: Preset): void {
    this.form.adopt(fitPreset(preset, this.bench.grid));
    this.preset.value = preset;
  }

  adopt(edit: Operation): void {
    this.form.adopt(edit);
    this.preset.value = null;
  }

  takeUp(): void {
    this.stopPreviews = effect(() => this.previews.ask(this.form.edit()));
  }

  putAway(): void {
    this.stopPreviews?.();
    this.stopPreviews = undefined;
    this.previews.cancel();
    this.preview.show(null);
  }

  press(at: Pointing): Drag {
    return dragCamera(this.bench.view, "turn", at);
  }

  /** A refusal leaves the preview and its settings as they are. */
  async apply(): Promise<void> {
    if (this.isApplying.peek()) return;
    this.isApplying.value = true;
    const answer = await this.bench.world.request({ type: "step", op: this.form.edit() });
    this.isApplying.value = false;
    if (answer.type === "ack" && this.stopPreviews) this.leave();
  }

  dismiss(): void {
    this.leave();
  }

  private async fetchPreview(op: Operation, signal: AbortSignal): Promise<void> {
    const { api, grid, world } = this.bench;
    try {
      const frame = await api.preview(grid.shape.name, op, signal);
      if (signal.aborted) return;
      // The heights all go, and the paint stays.
      const paint = world.ground.peek()?.layers.slice(1) ?? [];
      this.preview.show(stillOf(frame, new Ground(grid, new Map(), ...paint)));
      this.problem.value = null;
    } catch (error) {
      if (!signal.aborted) this.problem.value = (error as Error).message;
    }
  }
}
