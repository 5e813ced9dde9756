// Moves a view's camera: as the person steers, or by itself to a viewpoint.

import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals-core";
import { MathUtils, type Vector3 } from "three";
import { isSameViewpoint, type Mode, soundPart, type Viewpoint } from "../net/viewpoint.ts";
import type { Point } from "../world/grid.ts";
import type { Surface } from "../world/surface.ts";
import { eyeHeight, footingAt, openHeading, walkingSpeed } from "../world/walking.ts";
import { Flight } from "./flight.ts";
import { boxOf } from "./lens.ts";
import { type Orbit, START } from "./orbit.ts";
import { baseHeight, Space } from "./space.ts";
import { prefersStillness } from "./stillness.ts";
import type { Pixel } from "./view.ts";

/** What a pilot needs of its view. */
export interface Cockpit {
  canvas: { clientWidth: number; clientHeight: number };
  surface: ReadonlySignal<Surface | null>;
  space: Signal<Space>;
  pick(pixel: Pixel): Point | null;
}

type Place = Pick<Point, "x" | "y">;

/** The camera comes no closer to the ground than this many cells. */
const NEAREST_CELLS = 8;
/** Radians turned by a drag of the screen's height. A walker's hand holds on to the picture. */
const TURN = { orbit: 3, top: 3, walk: -1.3 };
const FLIGHT_MS = 650;
/** Seconds of walking that a drag of the screen's height, or a zoom to half, stands for. */
const STRIDE_SECONDS = 4;
const WALKERS_PITCH = 6;

/** Enough points of the world's block to frame it by: a lattice on its surface, and on its base. */
function outline(surface: Surface, base: number): Point[] {
  const { east, south } = surface.ground.grid.area;
  const shares = Array.from({ length: 17 }, (_, index) => index / 16);
  const places = shares.flatMap((u) => shares.map((v) => ({ x: u * east, y: v * south })));
  return places.flatMap(({ x, y }) => [base, surface.heightAt(x, y)].map((z) => ({ x, y, z })));
}

export class Pilot {
  /** Null until a world has been framed. */
  readonly viewpoint = signal<Viewpoint | null>(null);
  readonly mode = computed(() => this.viewpoint.value?.mode ?? "orbit");
  /** Counts the person's own moves, as against those made for them. */
  readonly steered = signal(0);

  private flight: Flight | null = null;
  /** It is taken again for each frame, since ground that is still coarse can be in the way. */
  private goal: Partial<Viewpoint> | null = null;
  /** The shape of the screen that the whole world was framed for, until the camera is moved. */
  private framedAspect: number | null = null;
  /** What to go back to after a walk. */
  private distanceAloft?: number;

  constructor(
    private readonly orbit: Orbit,
    private readonly view: Cockpit,
    private readonly redraw: () => void,
  ) {}

  get isFlying(): boolean {
    return this.flight !== null;
  }

  /** The ground in the middle of the screen. */
  get middle(): Point | null {
    const { clientWidth, clientHeight } = this.view.canvas;
    return this.view.pick({ x: clientWidth / 2, y: clientHeight / 2 });
  }

  /** Frames a world that is new to the view. */
  begin(): void {
    this.flight = this.goal = null;
    this.orbit.mode = "orbit";
    this.frameWorld();
    this.settle();
  }

  /** Call it before each frame. */
  advance(): void {
    const pose = this.flight?.poseAt(performance.now());
    if (pose) this.orbit.pose = pose;
    else this.land();
    if (this.goal && !this.flight) this.take(this.goal);
    const isReshaped = this.framedAspect !== null && this.framedAspect !== this.orbit.camera.aspect;
    if (isReshaped && !this.flight) this.frameWorld();
    this.settle();
  }

  flyTo(changes: Partial<Viewpoint>, { ms = FLIGHT_MS } = {}): void {
    this.glide(() => this.take(changes), ms);
    if (this.viewpoint.peek()) this.goal = changes;
  }

  jumpTo(changes: Partial<Viewpoint>): void {
    this.flyTo(changes, { ms: 0 });
  }

  /** Brings a place to the middle, from the same angle and from no further than `within`. */
  visit({ x, y }: Place, { ms = FLIGHT_MS, within = Infinity } = {}): void {
    this.focus();
    const z = this.view.surface.peek()?.heightAt(x, y);
    this.glide(() => this.take({ x, y, z, distance: Math.min(this.orbit.distance, within) }), ms);
  }

  /** Says that the move which follows is the person's own wish. */
  takeOver(): void {
    this.steered.value = this.steered.peek() + 1;
  }

  showAll(): void {
    this.takeOver();
    this.glide(() => this.frameWorld());
  }

  zoomTo(points: Point[]): void {
    this.takeOver();
    this.glide(() => this.orbit.approach(points.map((at) => this.view.space.peek().toScene(at))));
  }

  faceNorth(): void {
    this.takeOver();
    this.focus();
    this.flyTo({ heading: 0 });
  }

  setMode(mode: Mode): void {
    if (mode === this.orbit.mode) return;
    this.takeOver();
    this.focus();
    const [surface, here] = [this.view.surface.peek(), this.read()];
    if (!surface) return;
    const angles = {
      orbit: { pitch: MathUtils.radToDeg(START.pitch) },
      top: { heading: 0 },
      walk: { pitch: WALKERS_PITCH, heading: openHeading(surface, here, here.heading) },
    };
    if (here.mode !== "walk") this.distanceAloft = here.distance;
    const distance = this.distanceAloft ?? surface.ground.grid.extent / 4;
    this.flyTo({ mode, distance, ...angles[mode] });
  }

  /** Stretches the heights, and moves the camera with the ground that it looks at. */
  exaggerate(factor: number): void {
    this.land();
    this.focus();
    this.orbit.target.y *= factor / this.view.space.peek().exaggeration;
    this.view.space.value = new Space(factor);
    this.settle();
    this.redraw();
  }

  /** Makes the ground in the middle of the screen the pivot of what follows. */
  focus(): void {
    const middle = this.flight || this.orbit.mode === "walk" ? null : this.middle;
    if (middle) this.orbit.focus(this.view.space.peek().toScene(middle));
  }

  /** These two take pixels. */
  turn(right: number, down: number): void {
    const perPixel = TURN[this.orbit.mode] / this.view.canvas.clientHeight;
    this.rotate(perPixel * right, perPixel * down);
  }

  pan(right: number, down: number): void {
    const [across, along] = [right, down].map((pixels) => pixels / this.view.canvas.clientHeight);
    if (this.orbit.mode === "walk") this.walk(-STRIDE_SECONDS * across, STRIDE_SECONDS * along);
    else this.steer(() => this.orbit.pan(across, along));
  }

  /** Radians clockwise, and down. */
  rotate(heading: number, pitch: number): void {
    this.steer(() => this.orbit.turn(heading, pitch));
  }

  /** Towards the ground at a pixel, or by default in the middle. */
  zoom(factor: number, pixel?: Pixel): void {
    if (this.orbit.mode === "walk") this.walk(0, -STRIDE_SECONDS * Math.log2(factor));
    else this.steer(() => this.orbit.zoom(factor, this.anchorAt(pixel)));
  }

  /** So many seconds' worth, to the right and ahead. */
  walk(right: number, ahead: number): void {
    const grid = this.view.surface.peek()?.ground.grid;
    const speed = grid ? walkingSpeed(grid) : 0;
    this.steer(() => this.orbit.slide(speed * right, speed * ahead));
  }

  private anchorAt(pixel?: Pixel): Vector3 {
    const point = pixel ? this.view.pick(pixel) : this.middle;
    return point ? this.view.space.peek().toScene(point) : this.orbit.target.clone();
  }

  /** A flight stops where it is, unless that is no place for a camera of its mode to be. */
  private steer(change: () => void): void {
    const { flight } = this;
    if (this.orbit.mode !== "orbit" || flight?.from.fieldOfView !== flight?.to.fieldOfView) {
      this.land();
    }
    this.flight = this.goal = this.framedAspect = null;
    this.takeOver();
    change();
    this.settle();
    this.redraw();
  }

  /** Makes a change to where the camera is, or was flying to, and then flies there. */
  private glide(change: () => void, ms = FLIGHT_MS): void {
    const { orbit, isFlying } = this;
    if (!this.viewpoint.peek()) return;
    const from = orbit.pose;
    this.land();
    this.goal = this.framedAspect = null;
    change();
    this.confine();
    if (ms > 0 && !prefersStillness()) {
      this.flight = new Flight(from, orbit.pose, ms, isFlying);
      orbit.pose = from;
    }
    this.settle();
    this.redraw();
  }

  private land(): void {
    if (this.flight) this.orbit.pose = this.flight.to;
    this.flight = null;
  }

  private frameWorld(): void {
    const [surface, space] = [this.view.surface.peek(), this.view.space.peek()];
    if (!surface) return;
    const points = outline(surface, baseHeight(surface, space)).map((at) => space.toScene(at));
    this.orbit.frame(points, NEAREST_CELLS * surface.ground.grid.cell);
    this.framedAspect = this.orbit.camera.aspect;
  }

  private take(changes: Partial<Viewpoint>): void {
    const { mode, distance, heading, pitch, ...point } = { ...this.read(), ...soundPart(changes) };
    this.orbit.adopt(mode, {
      target: this.view.space.peek().toScene(point),
      distance,
      heading: MathUtils.degToRad(heading),
      pitch: MathUtils.degToRad(pitch),
    });
  }

  private read(): Viewpoint {
    const { mode, pose } = this.orbit;
    const grid = this.view.surface.peek()?.ground.grid;
    return {
      mode,
      ...this.view.space.peek().toWorld(pose.target),
      distance: pose.distance || (grid ? eyeHeight(grid) : 1),
      heading: MathUtils.euclideanModulo(MathUtils.radToDeg(pose.heading), 360),
      pitch: MathUtils.radToDeg(pose.pitch),
    };
  }

  private settle(): void {
    this.confine();
    const [before, now] = [this.viewpoint.peek(), this.read()];
    if (!before || !isSameViewpoint(before, now)) this.viewpoint.value = now;
  }

  private confine(): void {
    const [surface, space] = [this.view.surface.peek(), this.view.space.peek()];
    if (!surface) return;
    const { grid } = surface.ground;
    const heights = { min: baseHeight(surface, space), max: surface.range.max };
    this.orbit.confine({
      box: boxOf(space, grid.area, heights),
      floor: (eye) => footingAt(surface, eye.x, eye.z) * space.exaggeration,
      eyeHeight: eyeHeight(grid),
      isFlying: this.isFlying,
    });
  }
}
