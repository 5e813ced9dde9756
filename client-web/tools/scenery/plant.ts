// The Scenery tool: places one thing from the library, brushes many, or erases.
import { computed, effect, signal } from "@preact/signals";
import type { Operation } from "../../net/messages.ts";
import { servedMeshes } from "../../scenery/library.ts";
import type { Point } from "../../world/grid.ts";
import { adviceFor, sizesOf } from "../advice.ts";
import { Form } from "../form.ts";
import type { Drag, Feedback, Pointing, Workbench } from "../tool.ts";
import { Eraser } from "./eraser.ts";
import { pairOf, thinned } from "./figures.ts";
import { GroundTool } from "./ground-tool.ts";
import { type Fields, formOf, newSeed, recipeOf, type Specimen, specimensOf } from "./recipes.ts";
import { Samples } from "./samples.ts";

export type PlantMode = "one" | "many" | "erase";

const HINTS: Record<PlantMode, string> = {
  one: "Click to place one; drag to turn it",
  many: "Drag to scatter many",
  erase: "Drag to erase scenery",
};
/** These stand square unless they are turned. The rest face any way. */
const SQUARE = ["building", "crop"];

function brushForm({ grid }: Workbench): Form {
  const number = { type: "number", required: true } as const;
  const params = [
    { ...number, name: "outer", unit: "m", min: 0.1, max: 10_000, help: "How far it reaches" },
    { ...number, name: "density", min: 0.01, max: 1, help: "From a few to as many as fit" },
  ];
  const table = { name: "brush", summary: "", params };
  return new Form(table, adviceFor(table, sizesOf(grid), { density: { value: 0.6 } }));
}

export class PlantTool extends GroundTool {
  readonly id = "scenery";
  readonly shortcut = "c";
  readonly makes = ["place", "erase"];
  readonly mode = signal<PlantMode>("one");
  readonly specimens = specimensOf(this.bench.operations.models);
  readonly chosen = signal(this.specimens[0]);
  readonly season = signal("summer");
  readonly brush = brushForm(this.bench);
  /** Of the library's specimens. */
  readonly pictures = new Samples(servedMeshes(this.bench.api, this.bench.grid.shape.name));
  readonly feedback = computed(() => {
    const [place, trail] = [this.place.value, this.trail.value];
    const places = trail ?? (place && [place]);
    if (!places) return null;
    return this.mode.value === "one" ? this.showOne(places) : this.showBrush(places);
  });

  /** By specimen, so that an oak's height is not a birch's. */
  private readonly forms = new Map<Specimen, Form>();
  private readonly previews = new Samples(servedMeshes(this.bench.api, this.bench.grid.shape.name));
  /** Of the next to be placed, which is the one in the preview. */
  private readonly seed = signal(newSeed());
  private readonly next = computed(() => ({ ...this.recipe, seed: this.seed.value }));
  private stopPreviews?: () => void;

  get hint(): string {
    return HINTS[this.mode.value];
  }

  get form(): Form {
    return this.formFor(this.chosen.value);
  }

  /** The text of the recipe that stands for it in the library. */
  pictured(specimen: Specimen): string {
    return JSON.stringify(this.inSeason(specimen));
  }

  choose(specimen: Specimen): void {
    this.chosen.value = specimen;
    if (this.mode.peek() === "erase") this.mode.value = "one";
  }

  adopt({ op, outer }: Operation): void {
    this.mode.value = op === "erase" ? "erase" : "one";
    if (typeof outer === "number" && outer > 0) this.brush.find("outer")?.set(outer);
  }

  takeUp(): void {
    this.stopPreviews = effect(() => {
      this.previews.order([JSON.stringify(this.next.value)]);
      this.pictures.order(this.specimens.map((specimen) => this.pictured(specimen)));
    });
  }

  putAway(): void {
    this.stopPreviews?.();
  }

  resize(factor: number): void {
    this.brush.resize(factor, ["outer"]);
  }

  press(at: Pointing): Drag | null {
    if (this.mode.peek() === "erase") return this.erase(at);
    const isOne = this.mode.peek() === "one";
    return this.follow(at, (trail) => (isOne ? this.placeOne(trail) : this.scatter(trail)));
  }

  apply(): void {
    const at = { ...this.middle, time: performance.now() };
    this.press(at)?.end(at);
  }

  private formFor(specimen: Specimen): Form {
    const table = this.bench.operations.models.find(({ name }) => name === specimen.fields.model);
    if (!table) throw new Error(`there is no model for ${specimen.name}`);
    const form = this.forms.get(specimen) ?? formOf(table);
    this.forms.set(specimen, form);
    return form;
  }

  private inSeason(specimen: Specimen): Fields {
    const hasSeasons = this.formFor(specimen).find("season") !== undefined;
    return hasSeasons ? { ...specimen.fields, season: this.season.value } : specimen.fields;
  }

  private get recipe(): Fields {
    return { ...recipeOf(this.form), ...this.inSeason(this.chosen.value) };
  }

  private get radius(): number {
    return this.brush.radii().outer;
  }

  /** A drag turns its front, which is its south side, to the pointer. */
  private turnAlong(trail: Point[]): number {
    const [from, to] = [trail[0], trail[trail.length - 1]];
    if (from !== to) return Math.round((Math.atan2(from.x - to.x, to.y - from.y) * 180) / Math.PI);
    return SQUARE.includes(this.recipe.model) ? 0 : this.seed.value % 360;
  }

  private showOne(trail: Point[]): Feedback {
    const [at] = trail;
    const mesh = this.previews.find(JSON.stringify(this.next.value));
    const models = mesh ? [{ mesh, at, turn: this.turnAlong(trail), scale: 1 }] : [];
    const outer = Math.max(2, 2 * this.bench.grid.cell);
    const rings = [{ x: at.x, y: at.y, inner: 0, outer, down: this.trail.value !== null }];
    return { edit: { op: "place" }, rings, guide: { shape: "models", models } };
  }

  private showBrush(path: Point[]): Feedback {
    const { x, y } = path[path.length - 1];
    const { radius } = this;
    const rings = [{ x, y, inner: 0, outer: radius, down: this.trail.value !== null }];
    if (this.mode.value === "erase") return { edit: { op: "erase" }, rings };
    return { edit: { op: "plant" }, rings, guide: { shape: "ribbon", path, radius, handles: [] } };
  }

  private placeOne(trail: Point[]): void {
    const objects = [[...pairOf(trail[0]), (this.turnAlong(trail) + 360) % 360]];
    const op = { op: "place", recipes: [this.next.peek()], objects };
    void this.bench.world.request({ type: "step", op });
    this.seed.value = newSeed();
  }

  /** The server lays them out, since it knows the roads and all of the ground. */
  private scatter(trail: Point[]): void {
    const { name, fields } = this.chosen.peek();
    const strip = { line: thinned(trail).map(pairOf), width: 2 * this.radius };
    const common = { ...strip, season: this.season.peek(), seed: newSeed() };
    const { density } = this.brush.edit();
    // The group's season is left to decide, so that it can be changed.
    const defined = { [name]: { ...recipeOf(this.form), ...fields } };
    const forest = { species: name, defined, density, clearings: 0, undergrowth: 0, edge: 0 };
    void this.layOut(
      fields.model === "crop"
        ? { model: "field", ...common, crop: name, hedge: 0 }
        : { model: "forest", ...common, ...forest },
    );
  }

  private erase(pressed: Pointing): Drag {
    const eraser = new Eraser(this.bench, this.radius);
    const move = (to: Pointing) => {
      const place = this.bench.view.pick(to);
      if (!place) return;
      this.trail.value = [place];
      eraser.sweepTo(place);
    };
    move(pressed);
    const end = () => {
      this.trail.value = null;
      eraser.end();
    };
    return { move, end };
  }
}
