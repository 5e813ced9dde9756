// Places a floor: by dragging it or its handles, and by numbers.

import { computed, signal } from "@preact/signals";
import { NewestOnly } from "../base/newest.ts";
import { clamp } from "../base/numbers.ts";
import { distance } from "../base/plane.ts";
import { type Parameter, worldPath } from "../net/api.ts";
import type { Floor, Placement } from "../net/floors.ts";
import type { Spot } from "../net/history.ts";
import type { Pixel } from "../scene/view.ts";
import { asOneself } from "../together/oneself.ts";
import { atTiles, cornersOf, defaultFloor, toWorld } from "../world/floor.ts";
import { dragCamera } from "./camera.ts";
import { Form } from "./form.ts";
import type { Drag, Pointing, Tool, Workbench } from "./tool.ts";

/** The pointer is on a handle within this many pixels. */
const NEAR = 14;
const [LEAST_SCALE, MOST_SCALE] = [0.01, 100_000];

function field(name: keyof Placement, help: string, more: Partial<Parameter>): Parameter {
  return { name, help, type: "number", required: true, ...more };
}

const FIELDS = [
  field("x", "Its centre, east of the world's corner", { unit: "m" }),
  field("y", "Its centre, south of the world's corner", { unit: "m" }),
  field("heading", "Clockwise from north", { unit: "degrees", min: -360, max: 360 }),
  field("scale", "1 is life size; more makes the walkers giants", {
    unit: "×",
    min: LEAST_SCALE,
    max: MOST_SCALE,
  }),
  field("refill", "About how long a print lasts: at least 10 seconds, or 0 for ever", {
    unit: "s",
    min: 0,
    max: 86_400,
  }),
];

/** What a drag makes of the floor, from where it began on the ground and where it is. */
type Handling = (floor: Floor, from: Spot, to: Spot) => Partial<Placement>;

const bearing = ({ x, y }: Floor, to: Spot) => (Math.atan2(to[0] - x, y - to[1]) * 180) / Math.PI;
const reach = ({ x, y }: Floor, to: Spot) => Math.hypot(to[0] - x, to[1] - y);

const moving: Handling = ({ x, y }, from, to) => ({
  x: Number((x + to[0] - from[0]).toFixed(3)),
  y: Number((y + to[1] - from[1]).toFixed(3)),
});

const turning: Handling = (floor, from, to) => ({
  heading: Math.round(floor.heading + bearing(floor, to) - bearing(floor, from) + 720) % 360,
});

/** It clings to life size. */
const scaling: Handling = (floor, from, to) => {
  const wanted = (floor.scale * reach(floor, to)) / reach(floor, from) || floor.scale;
  const scale = clamp(Number(wanted.toPrecision(3)), LEAST_SCALE, MOST_SCALE);
  return { scale: Math.abs(scale - 1) < 0.03 ? 1 : scale };
};

export interface Handle {
  kind: "move" | "turn" | "scale";
  at: Pixel;
}

const HANDLINGS = { move: moving, turn: turning, scale: scaling };

export class FloorTool implements Tool {
  readonly id = "floor";
  readonly hint = "Drag it to move, a corner to scale, the knob to turn";
  readonly form = new Form(
    { name: this.id, summary: this.hint, params: FIELDS },
    { refill: { label: "Refill in" }, heading: { slider: [0, 359] } },
  );
  readonly chosen = signal("main");
  /** The one in hand, with any change that the server has yet to confirm. */
  readonly floor = computed((): Floor => {
    const floors = this.bench.world.floors.value;
    const known = floors.find(({ id }) => id === this.chosen.value) ?? floors[0];
    return { ...(known ?? defaultFloor(this.bench.grid)), ...this.changes.value };
  });

  private readonly changes = signal<Partial<Placement>>({});
  private readonly sending = new NewestOnly<Partial<Placement>>((changes) => this.send(changes));
  private stops: (() => void)[] = [];

  constructor(readonly bench: Workbench) {}

  takeUp(): void {
    this.stops = this.form.settings.flatMap((setting) => {
      const name = setting.parameter.name as keyof Placement;
      const shown = computed(() => Number(this.floor.value[name].toPrecision(10)));
      return [
        shown.subscribe((value) => setting.set(value)),
        setting.value.subscribe((value) => value === shown.peek() || this.set({ [name]: value })),
      ];
    });
  }

  putAway(): void {
    for (const stop of this.stops.splice(0)) stop();
  }

  /** The centre comes first, so that a floor too small to see is moved and not stretched. */
  handles(): Handle[] {
    const floor = this.floor.value;
    const places: [Handle["kind"], Spot][] = [
      ["move", [0, 0]],
      ["turn", atTiles(floor, floor.columns / 2, -0.12 * floor.rows)],
      ...cornersOf(floor).map((corner): ["scale", Spot] => ["scale", corner]),
    ];
    return places.flatMap(([kind, place]) => {
      const at = this.bench.view.project(...toWorld(floor, place));
      return at ? [{ kind, at }] : [];
    });
  }

  press(at: Pointing): Drag | null {
    const floor = this.floor.peek();
    const handle = this.handles().find((each) => distance(each.at, at) <= NEAR);
    const from = this.placeAt(at);
    if (!from || !(handle || this.covers(from))) return dragCamera(this.bench.view, "turn", at);
    const handling = HANDLINGS[handle?.kind ?? "move"];
    const move = (to: Pixel) => {
      const place = this.placeAt(to);
      if (place) this.set(handling(floor, from, place));
    };
    return { move, end() {}, abandon: () => this.set(handling(floor, from, from)) };
  }

  show(): void {
    const floor = this.floor.peek();
    const surface = this.bench.view.surface.peek();
    const corners = cornersOf(floor).map((corner) => toWorld(floor, corner));
    this.bench.view.zoomTo(corners.map(([x, y]) => ({ x, y, z: surface?.heightAt(x, y) ?? 0 })));
  }

  wipe(): Promise<void> {
    return this.call("POST", "/wipe");
  }

  remove(): Promise<void> {
    return this.call("DELETE", "");
  }

  /** As the person at this page, so that their Undo takes a wipe back. */
  private async call(method: string, rest: string): Promise<void> {
    const { grid, notify } = this.bench;
    const path = `${worldPath(grid.shape.name)}/floors/${this.floor.peek().id}${rest}`;
    const own = asOneself(this.bench);
    await own.call(method, path).catch((error: Error) => notify(error.message));
  }

  private placeAt(pixel: Pixel): Spot | null {
    const point = this.bench.view.pick(pixel);
    return point && [point.x, point.y];
  }

  private covers([x, y]: Spot): boolean {
    const floor = this.floor.peek();
    const inverse = { ...floor, x: 0, y: 0, heading: -floor.heading, scale: 1 / floor.scale };
    const [east, south] = toWorld(inverse, [x - floor.x, y - floor.y]);
    const [halfWidth, halfLength] = atTiles(floor, floor.columns, floor.rows);
    return Math.abs(east) <= halfWidth && Math.abs(south) <= halfLength;
  }

  private set(changes: Partial<Placement>): void {
    this.changes.value = { ...this.changes.peek(), ...changes };
    this.sending.ask(this.changes.peek());
  }

  private async send(changes: Partial<Placement>): Promise<void> {
    await this.bench.world.setFloor(this.floor.peek().id, changes);
    if (this.changes.peek() === changes) this.changes.value = {};
  }
}
