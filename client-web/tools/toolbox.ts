// The tools that a role has on a world, which of them is in hand, and what they put in the view.
import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import type { Brush, Operation } from "../net/messages.ts";
import type { Mode } from "../net/viewpoint.ts";
import type { Ring } from "../scene/rings.ts";
import type { Pixel, View } from "../scene/view.ts";
import type { Point } from "../world/grid.ts";
import type { LiveWorld } from "../world/live-world.ts";
import { lookTool } from "./camera.ts";
import { lookOf, nameOfEdit } from "./catalogue.ts";
import { Keymap } from "./input/keymap.ts";
import { shortcutsOf } from "./input/keys.ts";
import { editingTools, type ToolGroup } from "./kit.ts";
import { MarkerTool } from "./markers.ts";
import { colourOf, PresenceSender } from "./presence.ts";
import { RouteTool } from "./route.ts";
import { RulerTool } from "./ruler.ts";
import type { Feedback, PressFilter, Tool, Workbench } from "./tool.ts";

function brushOf(feedback: Feedback | null): Brush | null {
  if (!feedback) return null;
  const [{ x, y, inner, outer, down }] = feedback.rings;
  return { op: feedback.edit.op, x, y, inner, outer, down };
}

export class Toolbox {
  readonly world: LiveWorld;
  readonly view: View;
  readonly canEdit: boolean;
  /** The tools that every role has, and then those that edit. */
  readonly basics: Tool[];
  readonly groups: ToolGroup[];
  readonly tools: Tool[];
  readonly tool: Signal<Tool>;
  readonly keymap = new Keymap();
  readonly route: RouteTool;
  readonly ruler: RulerTool;
  readonly markers: MarkerTool;
  /** The place under the pointer. */
  readonly cursor = signal<Point | null>(null);
  /** True while the tool in hand would edit ground that is not the one on show. */
  readonly isSuspended = computed(() => {
    return this.tool.value.feedback !== undefined && this.view.standIn.value !== null;
  });
  readonly feedback = computed((): (Feedback & { colour: string }) | null => {
    const feedback = this.isSuspended.value ? null : this.tool.value.feedback?.value;
    return feedback ? { ...feedback, colour: lookOf(nameOfEdit(feedback.edit)).colour } : null;
  });
  pressFilter: PressFilter | null = null;

  private previous: Tool;
  private pointer: Pixel | null = null;
  private readonly stops: (() => void)[];

  constructor(readonly bench: Workbench) {
    const { world, view } = bench;
    this.world = world;
    this.view = view;
    this.canEdit = world.welcome.peek()?.role !== "viewer";
    this.route = new RouteTool(bench);
    this.ruler = new RulerTool(bench);
    this.markers = new MarkerTool(bench, this.canEdit);
    this.basics = [lookTool(view), this.route, this.ruler, this.markers];
    this.groups = this.canEdit ? editingTools(bench, () => this.select(this.previous)) : [];
    this.tools = [...this.basics, ...this.groups.flatMap(({ tools }) => tools)];
    this.previous = this.groups[0]?.tools[0] ?? this.tools[0];
    this.tool = signal(this.previous);
    for (const shortcut of shortcutsOf(this)) this.keymap.bind(shortcut);

    const sender = new PresenceSender(world);
    this.stops = [
      () => this.route.dispose(),
      effect(() => sender.send({ brush: brushOf(this.feedback.value) })),
      effect(() => this.showFeedback()),
    ];
  }

  dispose(): void {
    this.tool.peek().putAway?.();
    for (const stop of this.stops) stop();
  }

  select(tool: Tool): void {
    if (tool === this.tool.peek()) return;
    this.previous = this.tool.peek();
    batch(() => {
      this.previous.hover?.(null);
      this.previous.putAway?.();
      this.tool.value = tool;
      tool.takeUp?.();
      tool.hover?.(this.pointer);
    });
  }

  /** A walker's drag should turn their head, so they start with Look in hand. */
  setMode(mode: Mode): void {
    if (mode === "walk") this.select(this.tools[0]);
    this.view.pilot.setMode(mode);
  }

  /** Takes up the tool that makes such an edit, with its settings. False if there is none. */
  adopt(edit: Operation): boolean {
    const tool = this.tools.find(({ id, makes = [id] }) => makes.includes(nameOfEdit(edit)));
    if (!tool?.adopt && !tool?.makes) return false;
    this.select(tool);
    tool.adopt?.(edit);
    return true;
  }

  /** Notes where the pointer is, without telling the tool. */
  track(at: Pixel | null): void {
    this.pointer = at;
    this.cursor.value = at && this.view.pick(at);
  }

  hover(at: Pixel | null): void {
    this.track(at);
    this.tool.value.hover?.(at);
  }

  /** The camera has moved, so other ground is under the pointer. */
  hoverAgain(): void {
    if (this.pointer) this.hover(this.pointer);
  }

  apply(): void {
    if (!this.isSuspended.peek()) this.tool.peek().apply?.();
  }

  /** Undoes or redoes one's own newest entry. */
  async flip(type: "undo" | "redo"): Promise<void> {
    if (!this.canEdit) return;
    if (this.view.standIn.peek()?.isPast) return this.bench.notify("Go back to now to edit.");
    const answer = await this.world.request({ type });
    if (answer.type === "ack" && answer.skipped?.length) {
      const count = answer.skipped.length;
      this.bench.notify(`Later edits that now cross the height bounds were left out: ${count}.`);
    }
  }

  private showFeedback(): void {
    const own = this.feedback.value;
    const rings: Ring[] = this.world.others.value.flatMap((person) => {
      return person.brush ? [{ ...person.brush, colour: colourOf(person) }] : [];
    });
    if (own) rings.unshift(...own.rings.map((ring) => ({ ...ring, colour: own.colour })));
    if (rings.length > 0 || this.view.rings.peek().length > 0) this.view.rings.value = rings;
    this.view.guide.value = own?.guide ? { ...own.guide, colour: own.colour } : null;
  }
}
