// The Arrange tool: selects scenery, and moves it.

import { computed, effect, signal } from "@preact/signals";
import { formatLength } from "../../base/format.ts";
import { distance } from "../../base/plane.ts";
import type { Pixel } from "../../scene/view.ts";
import { servedMeshes } from "../../scenery/library.ts";
import type { SceneryObject } from "../../scenery/wire.ts";
import type { Point } from "../../world/grid.ts";
import { ARROWS, DELETE_KEYS, type LocalKey } from "../input/keymap.ts";
import { type Drag, type Feedback, NO_DRAG, type Pointing } from "../tool.ts";
import { isInBox, pairOf } from "./figures.ts";
import { GroundTool } from "./ground-tool.ts";
import { Inspector } from "./inspector.ts";
import { speciesAsGrown } from "./looks.ts";
import { fieldsOf } from "./recipes.ts";
import { Samples } from "./samples.ts";
import { isGroup, Selection } from "./selection.ts";

/** Degrees, and metres, for a press of a key. */
export const TURN = 15;
const NUDGE = { fine: 1, coarse: 10 };
/** How many of the objects in a move are shown at their new places. */
const MOST_PREVIEWS = 60;

const hasSelection = ({ selection }: ArrangeTool) => selection.records.peek().length > 0;

const KEYS: LocalKey<ArrangeTool>[] = [
  {
    chords: Object.keys(ARROWS),
    label: "Arrows",
    does: "nudge; Shift goes far",
    applies: (tool, { target }) =>
      hasSelection(tool) && !(target instanceof Element && target.matches("input, .history *")),
    run: (tool, { key, shiftKey }) => tool.nudge(ARROWS[key], shiftKey ? NUDGE.coarse : NUDGE.fine),
  },
  {
    chords: [",", "."],
    does: "turn",
    applies: hasSelection,
    run: ({ selection }, { key }) => selection.move({ turn: key === "." ? TURN : -TURN }),
  },
  {
    chords: DELETE_KEYS,
    label: "Delete",
    does: "remove",
    applies: hasSelection,
    run: ({ selection }) => selection.erase(),
  },
];

export class ArrangeTool extends GroundTool {
  readonly id = "arrange";
  readonly shortcut = "m";
  readonly keys = KEYS;
  readonly makes = ["move", "regrow"];
  readonly selection = new Selection(this.bench);
  readonly inspector = new Inspector(this.selection, this.bench.operations, (group, changes) =>
    this.layOutAgain(group, changes),
  );
  readonly feedback = computed((): Feedback | null => {
    const trail = this.trail.value;
    if (!trail || trail.length < 2) return null;
    const { x, y } = trail[trail.length - 1];
    const rings = [{ x, y, inner: 0, outer: this.bench.grid.cell, down: true }];
    const carried = this.carried.value;
    const shown = carried
      ? this.showMove(trail, carried)
      : { guide: this.outline(this.boxAlong(trail)) };
    return { edit: { op: "move" }, rings, ...shown };
  });

  /** Those that stand for the selection while it is dragged; null while a box is. */
  private readonly carried = signal<SceneryObject[] | null>(null);
  private readonly previews = new Samples(servedMeshes(this.bench.api, this.bench.grid.shape.name));
  private stops: (() => void)[] = [];

  get hint(): string {
    const hasAny = this.selection.records.value.length > 0;
    return hasAny
      ? "Drag it to move it; Delete removes it"
      : "Click scenery, or drag a box round it";
  }

  takeUp(): void {
    const { highlighted } = this.bench.view;
    const highlight = () => {
      const { ids, isTinted } = this.selection;
      highlighted.value = isTinted.value ? ids.value : new Set();
    };
    this.stops = [effect(highlight), this.inspector.watch()];
  }

  putAway(): void {
    for (const stop of this.stops) stop();
    this.bench.view.highlighted.value = new Set();
  }

  override hover(at: Pixel | null): void {
    const { selection } = this;
    const under = at && !selection.isTinted.peek() && this.bench.view.pickScenery(at);
    if (under && selection.has(under)) selection.isTinted.value = true;
  }

  press(at: Pointing): Drag | null {
    const { view } = this.bench;
    const picked = view.pickScenery(at);
    this.selection.isTinted.value = true;
    if (picked && !at.isAdding) return this.grab(at, picked);
    this.carried.value = null;
    const click = () => (at.isAdding ? this.toggle(picked) : this.dismiss());
    const finish = (trail: Point[]) => (trail.length > 1 ? this.enclose(trail, at) : click());
    const drag = this.followArea(at, finish);
    if (!drag) click();
    return drag ?? NO_DRAG;
  }

  /** Selects the next of the objects nearest the middle of the view. */
  apply(): void {
    const place = this.bench.view.pick(this.middle);
    const { objects } = this.bench.world.scenery.peek();
    if (!place || objects.length === 0) return;
    const nearest = [...objects].sort((a, b) => distance(a, place) - distance(b, place));
    const current = nearest.findIndex(({ id }) => this.selection.ids.peek().has(id));
    this.selection.set([nearest[(current + 1) % nearest.length].id]);
  }

  dismiss(): void {
    this.selection.set([]);
  }

  resize(scale: number): void {
    this.selection.move({ scale });
  }

  /** As seen on the screen. */
  nudge([aside, down]: [number, number], metres: number): void {
    const { x, y } = this.selection.objects.peek()[0] ?? { x: 0, y: 0 };
    const { right } = this.bench.view.motionAt({ x, y, z: 0 });
    const step = metres / Math.hypot(right.x, right.y);
    const [east, south] = [aside * right.x - down * right.y, aside * right.y + down * right.x];
    this.selection.move({ by: pairOf({ x: step * east, y: step * south }) });
  }

  private layOutAgain(group: SceneryObject, changes: object): Promise<boolean> {
    const { selection, bench } = this;
    selection.isTinted.value = false;
    const [recipe, grown] = [fieldsOf(group), selection.recipes.peek()];
    const isForest = recipe.model === "forest";
    const defined = isForest ? speciesAsGrown(recipe, grown, bench.operations.models) : undefined;
    return this.layOut({ ...changes, defined }, `scenery/${group.id}/layout`);
  }

  /** A first click takes an object's whole group, and a second the object alone. */
  private grab(at: Pointing, picked: SceneryObject): Drag | null {
    const { selection } = this;
    const wasSelected = selection.has(picked);
    const isWithinGroup = selection.records
      .peek()
      .some((record) => !isGroup(record) && record.group === picked.group);
    if (!wasSelected) selection.set([isWithinGroup ? picked.id : picked.group || picked.id]);
    const objects = selection.objects.peek();
    const stride = Math.ceil(objects.length / MOST_PREVIEWS);
    const carried = objects.filter((_, index) => index % stride === 0);
    this.carried.value = carried;
    this.previews.order([...new Set(carried.map(({ recipe }) => recipe.text))]);
    const finish = (trail: Point[]) => {
      if (trail.length > 1) selection.move({ by: this.shiftAlong(trail) });
      else if (wasSelected) selection.set([picked.id]);
    };
    // A crown may have only sky behind it.
    const foot = { x: picked.x, y: picked.y, z: 0 };
    return this.follow(at, finish, {
      start: this.bench.view.pick(at) ?? foot,
      keepsToGround: true,
    });
  }

  private toggle(picked: SceneryObject | null): void {
    const ids = new Set(this.selection.ids.peek());
    if (picked && !ids.delete(picked.group) && !ids.delete(picked.id)) ids.add(picked.id);
    this.selection.set(ids);
  }

  private enclose(trail: Point[], { isAdding }: Pointing): void {
    const box = this.boxAlong(trail);
    const inside = this.bench.world.scenery.peek().objects.filter((object) => isInBox(object, box));
    const kept = isAdding ? this.selection.ids.peek() : [];
    this.selection.set([...kept, ...inside.map(({ id }) => id)]);
  }

  private shiftAlong(trail: Point[]): [number, number] {
    const [from, to] = [trail[0], trail[trail.length - 1]];
    return pairOf({ x: to.x - from.x, y: to.y - from.y });
  }

  private showMove(trail: Point[], carried: SceneryObject[]): Pick<Feedback, "guide" | "caption"> {
    const [east, south] = this.shiftAlong(trail);
    const surface = this.bench.view.surface.peek();
    const models = carried.flatMap(({ x, y, turn, scale, recipe }) => {
      const mesh = this.previews.find(recipe.text);
      const at = { x: x + east, y: y + south, z: surface?.heightAt(x + east, y + south) ?? 0 };
      return mesh ? [{ mesh, at, turn, scale }] : [];
    });
    return { guide: { shape: "models", models }, caption: formatLength(Math.hypot(east, south)) };
  }
}
