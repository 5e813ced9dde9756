// Adds, moves, renames and removes the world's markers, and goes to them.

import { computed, signal } from "@preact/signals";
import { clamp } from "../base/numbers.ts";
import { distance } from "../base/plane.ts";
import { sentence, unusedName } from "../base/words.ts";
import type { Spot } from "../navigation/measure.ts";
import { layOutTags, type Tag, tagAt } from "../navigation/tags.ts";
import { worldPath } from "../net/api.ts";
import type { Marker, MarkerFields } from "../net/markers.ts";
import { sightOf } from "../scene/sight.ts";
import type { Pixel } from "../scene/view.ts";
import { asOneself } from "../together/oneself.ts";
import { dragCamera } from "./camera.ts";
import type { Drag, Pointing, Tool, Workbench } from "./tool.ts";

/** A press that moves no more than this many pixels is a click. */
const SLACK = 5;
/** Going to a marker comes at least as close as this share of the world's side. */
const CLOSE_UP = 0.5;
/** As navigation.css draws tags. */
const FONT = "700 12px system-ui, sans-serif";

export type MarkerTag = Tag & { marker: Marker; isBehindHill: boolean };

export class MarkerTool implements Tool {
  readonly id = "markers";
  readonly shortcut = "b";
  readonly hint: string;
  readonly chosenId = signal<number | null>(null);
  /** The id of the last one added here, which is waiting for its name. */
  readonly newId = signal<number | null>(null);
  /** One that is being dragged, until the server has answered. */
  private readonly moving = signal<Marker | null>(null);
  readonly markers = computed(() => {
    const moving = this.moving.value;
    return this.bench.world.markers.value.map((each) => (each.id === moving?.id ? moving : each));
  });
  readonly chosen = computed(() => this.markers.value.find(({ id }) => id === this.chosenId.value));
  private readonly pen = document.createElement("canvas").getContext("2d");

  constructor(
    private readonly bench: Workbench,
    readonly canEdit: boolean,
  ) {
    this.hint = canEdit ? "Click to name a place; drag a marker to move it" : "Click a marker";
    if (this.pen) this.pen.font = FONT;
  }

  /** Those that are on the screen. The chosen one's name always shows. */
  tags(): MarkerTag[] {
    const chosen = this.chosen.value;
    const others = this.markers.value.filter((marker) => marker !== chosen);
    const seen = (chosen ? [chosen, ...others] : others).flatMap((marker) => {
      const sight = sightOf(this.bench.view, marker.x, marker.y);
      if (!sight) return [];
      const textWidth = this.pen?.measureText(marker.name).width ?? Infinity;
      return [{ x: sight.x, y: sight.y, marker, textWidth, isBehindHill: sight.isHidden(SLACK) }];
    });
    return layOutTags(seen);
  }

  putAway(): void {
    this.dismiss();
  }

  dismiss(): void {
    this.chosenId.value = null;
  }

  /** Anywhere but on a marker, a drag orbits. */
  press(at: Pointing): Drag {
    const { view } = this.bench;
    const tag = tagAt(this.tags(), at);
    if (tag) this.chosenId.value = tag.marker.id;
    const drag = tag && this.canEdit ? this.dragTag(tag, at) : dragCamera(view, "turn", at);
    let isClick = true;
    return {
      move(to) {
        isClick &&= distance(at, to) <= SLACK;
        if (!isClick) drag.move(to);
      },
      end: (to) => {
        if (!isClick) drag.end(to);
        else if (!tag) void this.add(view.pick(at));
      },
      abandon: () => drag.abandon?.(),
    };
  }

  /** For the keyboard: adds one in the middle of the screen. */
  apply(): void {
    void this.add(this.bench.view.pilot.middle);
  }

  moveToMiddle(marker: Marker): void {
    const { middle } = this.bench.view.pilot;
    if (middle) void this.change(marker, this.within(middle));
  }

  goTo(marker: Marker): void {
    const { view, grid } = this.bench;
    this.chosenId.value = marker.id;
    view.pilot.takeOver();
    view.pilot.visit(marker, { within: CLOSE_UP * grid.extent });
  }

  async change({ id }: Marker, fields: Partial<MarkerFields>): Promise<void> {
    const changed = await this.call("PUT", `/${id}`, fields);
    const { markers } = this.bench.world;
    if (changed) markers.value = markers.peek().map((each) => (each.id === id ? changed : each));
  }

  async remove({ id }: Marker): Promise<void> {
    await this.call("DELETE", `/${id}`);
  }

  private async add(spot: Spot | null): Promise<void> {
    if (!spot || !this.canEdit) return;
    const name = unusedName("Marker", this.markers.peek());
    const added = await this.call("POST", "", { name, ...this.within(spot) });
    if (!added) return;
    this.newId.value = added.id;
    this.chosenId.value = added.id;
  }

  private dragTag({ marker, x, y }: MarkerTag, from: Pixel): Drag {
    const letGo = () => {
      this.moving.value = null;
    };
    return {
      move: (to) => {
        const spot = this.bench.view.pick({ x: x + to.x - from.x, y: y + to.y - from.y });
        if (spot) this.moving.value = { ...marker, ...this.within(spot) };
      },
      end: () => {
        const moved = this.moving.peek();
        if (moved) void this.change(marker, this.within(moved)).then(letGo);
      },
      abandon: letGo,
    };
  }

  /** A pick at the world's edge can be a rounding error outside it. */
  private within({ x, y }: Spot): Spot {
    const { east, south } = this.bench.grid.area;
    return { x: clamp(x, 0, east), y: clamp(y, 0, south) };
  }

  /** Null if it failed, which the person is told. */
  private async call(method: string, rest: string, body?: object): Promise<Marker | null> {
    const { grid, notify } = this.bench;
    const own = asOneself(this.bench);
    try {
      return await own.call(method, `${worldPath(grid.shape.name)}/markers${rest}`, body);
    } catch (error) {
      const undone = method === "DELETE" ? "removed" : "saved";
      notify(`The marker was not ${undone}. ${sentence((error as Error).message)}`);
      return null;
    }
  }
}
