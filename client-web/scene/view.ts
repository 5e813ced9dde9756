// A world on a canvas. It draws only when something has changed, and asks for the tiles it needs.
import { computed, effect, signal } from "@preact/signals";
import { type PerspectiveCamera, Raycaster, Vector2 } from "three";
import type { MeshLibrary } from "../scenery/library.ts";
import { pickScenery } from "../scenery/picking.ts";
import type { SceneryObject } from "../scenery/wire.ts";
import { choosePatches, type Patch, splitPixels, tilesFor } from "../world/detail.ts";
import type { Grid, Point, TileId } from "../world/grid.ts";
import type { Ground } from "../world/ground.ts";
import type { LiveWorld } from "../world/live-world.ts";
import { overviewTiles } from "../world/overview.ts";
import { tilesSunwardOf } from "../world/shade.ts";
import { along, type Ray, Surface } from "../world/surface.ts";
import type { Figure } from "./bodies.ts";
import { type ChartScale, chartScale } from "./chart.ts";
import type { Guide } from "./guides.ts";
import { makeLens } from "./lens.ts";
import { type Look, PLAIN_STYLING } from "./look.ts";
import { type Motion, motionAt } from "./motion.ts";
import { Orbit } from "./orbit.ts";
import type { Overlay } from "./overlay.ts";
import { type Graphics, Painter } from "./painter.ts";
import { Pilot } from "./pilot.ts";
import type { QualityChoice } from "./quality.ts";
import type { Ring } from "./rings.ts";
import { naturalExaggeration, Space } from "./space.ts";
import { AFTERNOON, sunwardOf } from "./sun.ts";

/** CSS pixels from the canvas's top left corner. */
export interface Pixel {
  x: number;
  y: number;
}

/** What is shown in place of the live world. To show more of it, set a new one. */
export interface StandIn {
  surface: Surface;
  /** It is the world as it once was, so not even an undo would show. */
  isPast?: boolean;
  /** Told, at each frame drawn, which tiles the view would like. Their ancestors are not listed. */
  want?: (tiles: TileId[]) => void;
}

/** Among scenery, distances are felt in metres, and a small world must not lie in fog. */
const CLEAR_METRES = 1500;

export class View {
  readonly space = signal(new Space(1));
  readonly rings = signal<Ring[]>([]);
  readonly guide = signal<Guide | null>(null);
  readonly route = signal<Point[]>([]);
  /** Drawn thinner than the route: those that are saved, and outlines. */
  readonly sideLines = signal<Point[][]>([]);
  readonly overlay = signal<Overlay | null>(null);
  /** The heights to aim for. */
  readonly ghost = signal<Ground | null>(null);
  /** People in headsets. */
  readonly figures = signal<Figure[]>([]);
  readonly sun = signal(AFTERNOON);
  private readonly styling = signal(PLAIN_STYLING);
  readonly look = computed<Look>(() => {
    const { exaggeration } = this.space.value;
    return { ...this.styling.value, sun: this.sun.value, exaggeration };
  });
  readonly quality = signal<QualityChoice>("auto");
  /** Of the last frame, for its legend and its labels. */
  readonly drawn = signal<(ChartScale & { isFull: boolean; patches: Patch[] }) | null>(null);
  /** The ids of scenery to pick out in colour: of objects, or of whole groups. */
  readonly highlighted = signal<ReadonlySet<number>>(new Set());
  /** Counts the frames drawn: whatever is placed over the canvas follows it. */
  readonly frames = signal(0);
  /** True from a change until it has been drawn. */
  readonly stale = signal(true);
  /** While there is one, the tools do not edit. */
  readonly standIn = signal<StandIn | null>(null);
  /** Null until there is something to draw. */
  readonly surface = computed(() => {
    const still = this.standIn.value?.surface;
    if (still?.ground.grid === this.world.grid.value) return still;
    const [ground, state] = [this.world.ground.value, this.world.state.value];
    return state && ground?.tile(ground.grid.root) ? new Surface(ground, state) : null;
  });
  /** Null if there is none to show. A checkpoint's tiles come without any. */
  readonly scenery = computed(() => {
    const scenery = this.world.scenery.value;
    return this.standIn.value?.isPast || scenery.isEmpty ? null : scenery;
  });

  /** Called once, before the first frame is drawn: it may put the camera elsewhere. */
  onFirstFraming?: () => void;

  private readonly orbit = new Orbit();
  readonly pilot: Pilot = new Pilot(this.orbit, this, () => this.invalidate());
  private readonly painter: Painter;
  private readonly resizes = new ResizeObserver(() => this.invalidate());
  private readonly stopWatching: () => void;
  private framed?: Grid;
  private request: number | null = null;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly world: LiveWorld,
    graphics: Graphics,
    readonly meshes: MeshLibrary,
  ) {
    this.painter = new Painter(canvas, graphics, meshes);
    this.resizes.observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.invalidate());
    this.stopWatching = effect(() => {
      const { surface, space, rings, guide, route, sideLines, overlay } = this;
      for (const input of [surface, space, rings, guide, route, sideLines, overlay]) input.value;
      for (const input of [this.ghost, this.figures, this.look, this.quality]) input.value;
      for (const input of [this.scenery, this.highlighted, meshes.news]) input.value;
      this.invalidate();
    });
  }

  /** For what is drawn over the canvas. */
  get camera(): PerspectiveCamera {
    return this.orbit.camera;
  }

  dispose(): void {
    cancelAnimationFrame(this.request ?? 0);
    this.stopWatching();
    this.resizes.disconnect();
    this.painter.dispose();
  }

  /** The place on `surface` that is seen at a pixel. */
  pick(pixel: Pixel, surface = this.surface.peek()): Point | null {
    return surface?.pick(this.rayAt(pixel)) ?? null;
  }

  /** Where a pixel's ray meets the level plane at a height, which goes on beyond the world. */
  pickLevel(pixel: Pixel, height: number): Point | null {
    const ray = this.rayAt(pixel);
    const distance = (height - ray.origin.z) / ray.direction.z;
    return distance > 0 && distance < Infinity ? along(ray, distance) : null;
  }

  /** The piece of scenery that is seen at a pixel. */
  pickScenery(pixel: Pixel): SceneryObject | null {
    const [scenery, surface] = [this.scenery.peek(), this.surface.peek()];
    const { exaggeration } = this.space.peek();
    return scenery && surface && pickScenery(scenery, surface, this.rayAt(pixel), exaggeration);
  }

  /** The pixel of a place, by default on the surface; null if that is behind the eye. */
  project(x: number, y: number, z = this.surface.peek()?.heightAt(x, y) ?? 0): Pixel | null {
    const onScreen = this.space.peek().toScene({ x, y, z }).project(this.orbit.camera);
    if (Math.abs(onScreen.z) > 1) return null;
    const { clientWidth, clientHeight } = this.canvas;
    return { x: ((onScreen.x + 1) * clientWidth) / 2, y: ((1 - onScreen.y) * clientHeight) / 2 };
  }

  motionAt(point: Point): Motion {
    return motionAt(point, this.orbit, this.space.peek(), this.canvas.clientHeight);
  }

  zoomTo(points: Point[]): void {
    this.pilot.zoomTo(points);
  }

  setLook({ sun, exaggeration, ...styling }: Partial<Look>): void {
    this.styling.value = { ...this.styling.peek(), ...styling };
    if (sun) this.sun.value = sun;
    if (exaggeration && exaggeration !== this.space.peek().exaggeration) {
      this.exaggerate(exaggeration);
    }
  }

  exaggerate(factor: number): void {
    this.pilot.exaggerate(factor);
  }

  rayAt(pixel: Pixel): Ray {
    const { clientWidth, clientHeight } = this.canvas;
    const caster = new Raycaster();
    const onScreen = new Vector2((2 * pixel.x) / clientWidth - 1, 1 - (2 * pixel.y) / clientHeight);
    caster.setFromCamera(onScreen, this.orbit.camera);
    const space = this.space.peek();
    const { origin, direction } = caster.ray;
    return { origin: space.toWorld(origin), direction: space.toWorld(direction) };
  }

  private invalidate(): void {
    this.stale.value = true;
    this.request ??= requestAnimationFrame(() => {
      this.request = null;
      this.draw();
    });
  }

  private draw(): void {
    const surface = this.surface.peek();
    const { clientWidth, clientHeight } = this.canvas;
    if (!surface || clientWidth === 0 || clientHeight === 0) return;
    const { grid } = surface.ground;
    const { orbit, painter } = this;
    orbit.camera.aspect = clientWidth / clientHeight;
    const scenery = this.scenery.peek();
    orbit.canWalk = !this.world.scenery.peek().isEmpty;
    if (this.framed !== grid) this.begin(grid);
    this.pilot.advance();

    const space = this.space.peek();
    const lens = makeLens(orbit, clientHeight, space, surface);
    const [look, overlay] = [this.look.peek(), this.overlay.peek()];
    const quality = painter.plan(this.quality.peek(), look, overlay, scenery !== null);
    const patches = choosePatches(grid, lens, quality);
    const scale = chartScale(surface.ground, patches, surface.range, splitPixels(patches, quality));
    const tiles = tilesFor(grid, patches);
    if (painter.isFull) tiles.push(...tilesSunwardOf(grid, patches, sunwardOf(look.sun, 1)));
    this.world.want([...tiles, ...overviewTiles(grid)]);
    this.standIn.peek()?.want?.(tiles);
    painter.resize(clientWidth, clientHeight);
    painter.paint({
      camera: orbit.camera,
      hazeDistance: 3.5 * orbit.distance + 0.3 * grid.extent + (orbit.canWalk ? CLEAR_METRES : 0),
      space,
      surface,
      patches,
      rings: this.rings.peek(),
      guide: this.guide.peek(),
      route: this.route.peek(),
      sideLines: this.sideLines.peek(),
      overlay,
      ghost: this.ghost.peek(),
      figures: this.figures.peek(),
      look,
      interval: scale.interval,
      scenery,
      highlighted: this.highlighted.peek(),
    });
    if (painter.isMoving || this.pilot.isFlying) this.invalidate();
    this.drawn.value = { ...scale, isFull: painter.isFull, patches };
    this.frames.value++;
    this.stale.value = this.request !== null;
  }

  private begin(grid: Grid): void {
    this.framed = grid;
    this.space.value = new Space(naturalExaggeration(grid));
    this.pilot.begin();
    this.onFirstFraming?.();
    this.onFirstFraming = undefined;
  }
}
