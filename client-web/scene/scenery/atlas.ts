// Impostors: pictures of a real mesh from all round and from above, with normals to light them by.
import {
  Camera,
  LinearMipmapLinearFilter,
  Scene,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { namesOf } from "../../scenery/kin.ts";
import type { MeshLibrary } from "../../scenery/library.ts";
import type { Shape } from "../../scenery/mesh.ts";
import type { Recipe } from "../../scenery/wire.ts";
import { instances, shapeGeometry } from "./geometry.ts";
import { type Programs, VIEW_PIXELS, VIEWS_ROUND, VIEWS_UP } from "./programs.ts";

export interface Impostor {
  slot: number;
  recipe: Recipe;
  shape: Shape;
}

const [WIDTH, HEIGHT] = [VIEWS_ROUND * VIEW_PIXELS, VIEWS_UP * VIEW_PIXELS];
const COLUMNS = 4;
const LEAST_SLOTS = 8;

export class Atlas {
  private target?: WebGLRenderTarget;
  private slots = 0;
  private impostors: Impostor[] = [];
  private unbaked = new Set<Impostor>();
  private byName = new Map<string, Impostor[]>();
  private chosen: Recipe[] = [];

  constructor(
    private readonly programs: Programs,
    private readonly mostSlots: number,
  ) {}

  /** Takes the recipes that should have an impostor, the most deserving first. */
  choose(recipes: Recipe[]): void {
    this.chosen = recipes.slice(0, this.mostSlots);
    this.index();
  }

  /** Its own, or else the likest that there is. `chance` picks among equals. */
  find(recipe: Recipe, chance: number): Impostor | undefined {
    const own = this.byName.get(recipe.text);
    if (own) return own[0];
    const alike = namesOf(recipe).map((name) => this.byName.get(name));
    const likest = alike.find(Boolean);
    return likest?.[chance % likest.length];
  }

  /** The pictures went with the context. */
  bakeAgain(): void {
    this.unbaked = new Set(this.impostors);
  }

  /** Bakes the meshes that have come, and says whether any picture changed. */
  update(renderer: WebGLRenderer, library: MeshLibrary): boolean {
    for (const recipe of this.chosen.filter(({ text }) => !this.has(text))) {
      const shape = library.want(recipe.text, "middle");
      if (shape) this.add(recipe, shape);
    }
    if (this.unbaked.size === 0) return false;
    const target = this.fitTarget();
    for (const impostor of this.unbaked) {
      this.unbaked.delete(impostor);
      for (const texture of target.textures) texture.generateMipmaps = this.unbaked.size === 0;
      this.bake(renderer, target, impostor);
    }
    this.index();
    return true;
  }

  private has(text: string): boolean {
    return this.impostors.some(({ recipe }) => recipe.text === text);
  }

  private isChosen({ recipe }: Impostor): boolean {
    return this.chosen.some(({ text }) => text === recipe.text);
  }

  /** One that is no longer chosen stands in for its successors until its slot is needed. */
  private add(recipe: Recipe, shape: Shape): void {
    const isFull = this.impostors.length >= Math.max(this.slots, this.chosen.length);
    const spare = isFull ? this.impostors.find((each) => !this.isChosen(each)) : undefined;
    const impostor = { slot: spare?.slot ?? this.impostors.length, recipe, shape };
    if (spare) this.unbaked.delete(spare);
    this.impostors[impostor.slot] = impostor;
    this.unbaked.add(impostor);
  }

  private index(): void {
    this.byName = new Map();
    for (const impostor of this.impostors) {
      for (const name of namesOf(impostor.recipe)) {
        this.byName.set(name, [...(this.byName.get(name) ?? []), impostor]);
      }
    }
  }

  private fitTarget(): WebGLRenderTarget {
    if (this.target && this.slots >= this.chosen.length) return this.target;
    this.slots = Math.max(2 ** Math.ceil(Math.log2(this.chosen.length)), LEAST_SLOTS);
    const columns = this.columns;
    const rows = this.slots / columns;
    this.target?.dispose();
    const options = { count: 2, generateMipmaps: true, minFilter: LinearMipmapLinearFilter };
    this.target = new WebGLRenderTarget(columns * WIDTH, rows * HEIGHT, options);
    this.target.scissorTest = true;
    const { uniforms } = this.programs;
    [uniforms.atlasColours.value, uniforms.atlasRelief.value] = this.target.textures;
    uniforms.atlasSize.value = [columns, rows];
    this.bakeAgain();
    return this.target;
  }

  private get columns(): number {
    return this.slots > 32 ? 2 * COLUMNS : COLUMNS;
  }

  private bake(renderer: WebGLRenderer, target: WebGLRenderTarget, impostor: Impostor): void {
    const { slot, recipe, shape } = impostor;
    const [column, row] = [slot % this.columns, Math.floor(slot / this.columns)];
    target.viewport.set(column * WIDTH, row * HEIGHT, WIDTH, HEIGHT);
    target.scissor.copy(target.viewport);
    const geometry = shapeGeometry(shape);
    const views = instances(geometry, VIEWS_ROUND * VIEWS_UP, this.programs.bake, () => {
      this.programs.uniforms.meshExtent.value = [recipe.radius, recipe.top];
    });
    renderer.setRenderTarget(target);
    renderer.setClearAlpha(0);
    renderer.render(new Scene().add(views), new Camera());
    renderer.setRenderTarget(null);
    renderer.setClearAlpha(1);
    geometry.dispose();
  }
}
