// The Layout tool: a drag marks out a forest, a field, a village, a mountain, a range or all of them.

import { computed, signal } from "@preact/signals";
import { formatLength } from "../../base/format.ts";
import { clamp, rounded } from "../../base/numbers.ts";
import { distance } from "../../base/plane.ts";
import type { OperationInfo } from "../../net/api.ts";
import type { Operation } from "../../net/messages.ts";
import type { Point } from "../../world/grid.ts";
import { sizesOf } from "../advice.ts";
import type { Form } from "../form.ts";
import type { Advice } from "../settings.ts";
import type { Drag, Feedback, Pointing } from "../tool.ts";
import { type FigureKind, lengthOf, pairOf, thinned } from "./figures.ts";
import { GroundTool } from "./ground-tool.ts";
import { formOf, hasParameter, newSeed, recipeOf } from "./recipes.ts";

const HINTS: Record<FigureKind, string> = {
  box: "Drag from corner to corner",
  disc: "Drag out from its centre",
  outline: "Drag round its edge",
  line: "Drag along its line",
};
/** Heights that are left blank: of a mountain's radius, and of a range's length. */
const HEIGHT_SHARES = { mountain: 0.6, range: 0.15 };

class LayoutKind {
  readonly name: string;
  readonly form: Form;
  /** Those that its table has the fields for. */
  readonly figures: FigureKind[];
  readonly figure;

  constructor(table: OperationInfo, extent: number) {
    this.name = table.name;
    const isArea = hasParameter(table, "polygon");
    const only = hasParameter(table, "line") ? "line" : "disc";
    this.figures = isArea ? ["box", "disc", "outline", "line"] : [only];
    this.figure = signal(this.figures[0]);
    const lengths: Advice = { blank: "auto", slider: [0, rounded(extent / 4)] };
    const width = this.name === "field" ? { ...lengths, value: 24 } : lengths;
    this.form = formOf(table, { height: lengths, width });
  }

  /** Whether it can do without an area, and take the whole world. */
  get canFillWorld(): boolean {
    return this.figures.length > 1;
  }
}

export class LayoutTool extends GroundTool {
  readonly id = "layout";
  readonly shortcut = "o";
  readonly kinds = this.tables().map((table) => new LayoutKind(table, this.bench.grid.extent));
  readonly makes = this.kinds.map(({ name }) => name);
  readonly kind = signal(this.kinds[0]);
  readonly feedback = computed((): Feedback | null => {
    const [place, trail] = [this.place.value, this.trail.value];
    const places = trail ?? (place && [place]);
    return places && { edit: { op: this.kind.value.name }, ...this.show(places, trail !== null) };
  });

  get hint(): string {
    return HINTS[this.figure];
  }

  press(at: Pointing): Drag | null {
    const isOnGround = this.bench.view.pick(at) !== null;
    return this.followArea(at, (trail) => {
      if (isOnGround || trail.length > 1) this.make(this.fieldsAlong(trail));
    });
  }

  apply(): void {
    const place = this.bench.view.pick(this.middle);
    if (place) this.make(this.fieldsAlong([place]));
  }

  adopt({ op }: Operation): void {
    this.kind.value = this.kinds.find(({ name }) => name === op) ?? this.kind.peek();
  }

  fillWorld(): void {
    this.make({ width: undefined });
  }

  /** A mountain is an operation, and stands before the range among the layouts. */
  private tables(): OperationInfo[] {
    const { layouts, ops } = this.bench.operations;
    const mountain = ops.filter(({ name }) => name === "mountain");
    return layouts.flatMap((table) => (table.name === "range" ? [...mountain, table] : [table]));
  }

  private get figure(): FigureKind {
    return this.kind.value.figure.value;
  }

  private show(trail: Point[], down: boolean): Omit<Feedback, "edit"> {
    const [from, to] = [trail[0], trail[trail.length - 1]];
    const ring = { x: to.x, y: to.y, inner: 0, outer: this.bench.grid.cell, down };
    if (from === to) return { rings: [ring] };
    if (this.figure === "disc") {
      const outer = distance(from, to);
      const rings = [{ ...ring, x: from.x, y: from.y, outer }];
      return { rings, caption: `${formatLength(2 * outer)} across` };
    }
    if (this.figure === "line") {
      const radius = Number(this.kind.value.form.edit().width ?? 0) / 2;
      const guide = { shape: "ribbon" as const, path: trail, radius, handles: [] };
      return { rings: [ring], guide, caption: formatLength(lengthOf(trail)) };
    }
    if (this.figure === "outline") return { rings: [ring], guide: this.outline(trail) };
    const box = this.boxAlong(trail);
    const sides = [box[1], box[3]].map((corner) => formatLength(distance(from, corner)));
    return { rings: [ring], guide: this.outline(box), caption: sides.join(" × ") };
  }

  /** A mere click makes one of a size that suits the world. */
  private fieldsAlong(trail: Point[]): object {
    const { name, form } = this.kind.peek();
    const [from, to] = [trail[0], trail[trail.length - 1]];
    const usual = 2 * sizesOf(this.bench.grid).radius;
    const tall = (metres: number) => ({ height: form.edit().height || rounded(metres) });
    if (name === "range") {
      const crest =
        from === to ? [-1, 1].map((way) => ({ x: to.x + way * usual, y: to.y })) : trail;
      return { line: thinned(crest).map(pairOf), ...tall(HEIGHT_SHARES.range * lengthOf(crest)) };
    }
    if (from === to || this.figure === "disc") {
      const { min, max } = form.find("radius")?.parameter ?? {};
      const radius = clamp(distance(from, to) || usual, min ?? 0, max ?? Infinity);
      const disc = { at: pairOf(from), radius, width: undefined };
      if (name === "mountain") return { ...disc, ...tall(HEIGHT_SHARES.mountain * radius) };
      return name === "village" && from === to ? { at: disc.at } : disc;
    }
    if (this.figure === "line") return { line: thinned(trail).map(pairOf) };
    const corners = this.figure === "box" ? this.boxAlong(trail) : thinned(trail);
    return { polygon: corners.map(pairOf), width: undefined };
  }

  private make(area: object): void {
    const { model, ...settings } = recipeOf(this.kind.peek().form);
    const fields = { ...settings, ...area, seed: newSeed() };
    if (model !== "mountain") void this.layOut({ model, ...fields });
    else void this.bench.world.request({ type: "step", op: { op: model, ...fields } });
  }
}
