// Draws a world's scenery: meshes for what is near, impostors for the rest, and their shadows.

import {
  Group,
  type InstancedBufferGeometry,
  MathUtils,
  type PerspectiveCamera,
  Vector3,
  type WebGLRenderer,
} from "three";
import { CELL } from "../../scenery/cells.ts";
import { chooseStandIns } from "../../scenery/kin.ts";
import type { MeshLibrary } from "../../scenery/library.ts";
import type { Shape } from "../../scenery/mesh.ts";
import { Scenery } from "../../scenery/scenery.ts";
import type { Ground } from "../../world/ground.ts";
import type { Materials } from "../materials.ts";
import { prefersStillness } from "../stillness.ts";
import { Atlas } from "./atlas.ts";
import { type Budget, Cast, WATCHED_PIXELS } from "./casting.ts";
import { type DrawnPatch, Footing } from "./footing.ts";
import { CELL_TRIANGLES, cardsGeometry, instances, shapeGeometry } from "./geometry.ts";
import { GROWTH_SECONDS, Programs } from "./programs.ts";
import { Shadows } from "./shadows.ts";
import { Sight } from "./sight.ts";
import { Table } from "./table.ts";

export interface SceneryFrame {
  scenery: Scenery;
  /** The ids of objects, and of groups. */
  highlighted: ReadonlySet<number>;
  camera: PerspectiveCamera;
  ground: Ground;
  drawn: DrawnPatch[];
  exaggeration: number;
  budget: Budget;
}

/** Of the triangles: for the impostors on the screen, and for those in each shadow map. */
const SHARES = { impostors: 0.4, casters: 0.12 };
/** The impostors, and the two shadow maps. */
const FIXED_DRAWS = 3;
/** Frames for which a mesh stays on the GPU unused. */
const KEPT_FRAMES = 120;
const LONG_AGO = -1e6;

export class SceneryLayer {
  readonly group = new Group();
  /** Something is growing or dissolving, so another frame is due. */
  isMoving = false;
  private readonly programs: Programs;
  private readonly atlas: Atlas;
  private readonly shadows: Shadows;
  private readonly tables: Record<
    "objects" | "feet" | "lies" | "meshShares" | "uses" | "cells",
    Table
  >;
  private readonly cards = cardsGeometry();
  private readonly geometries = new Map<Shape, { made: InstancedBufferGeometry; frame: number }>();
  private readonly sun = new Vector3();
  private scenery = new Scenery([]);
  private footing = new Footing(this.scenery, new Float32Array());
  private highlighted?: ReadonlySet<number>;
  private cast?: Cast;
  private lastGrowth = -Infinity;
  private wasGrowing = false;
  private frames = 0;

  constructor(
    private readonly renderer: WebGLRenderer,
    materials: Materials,
    private readonly library: MeshLibrary,
    isFull: boolean,
  ) {
    this.programs = new Programs(materials);
    this.atlas = new Atlas(this.programs, isFull ? 128 : 32);
    this.shadows = new Shadows(this.programs, isFull ? 2048 : 1024);
    const { objects, feet, lies, meshShares, uses, cells } = this.programs.uniforms;
    this.tables = {
      objects: new Table(objects, 4),
      feet: new Table(feet, 1),
      lies: new Table(lies, 4),
      meshShares: new Table(meshShares, 1),
      uses: new Table(uses, 4),
      cells: new Table(cells, 1),
    };
    renderer.domElement.addEventListener("webglcontextrestored", () => this.atlas.bakeAgain());
  }

  /** Draws the impostors that are due and the shadows, and fills the group. */
  update(frame: SceneryFrame): void {
    const { camera, budget } = frame;
    const now = prefersStillness() ? Infinity : performance.now();
    const { uniforms } = this.programs;
    uniforms.now.value = Math.min(now / 1000, -LONG_AGO * 1000);
    this.refresh(frame, now);
    const sight = new Sight(this.scenery, this.footing, camera, uniforms.pixelAngle.value);
    const mostCells = (share: number) => Math.floor((share * budget.triangles) / CELL_TRIANGLES);
    const seen = sight.cells.slice(0, mostCells(SHARES.impostors));
    this.shadows.fit(seen, camera, mostCells(SHARES.casters));
    const cells = seen.map(({ cell }) => cell.index).concat(...this.shadows.casters);
    this.tables.cells.show(cells);

    // The casters' share is set aside even when they are not drawn, or meshes would come and go.
    const casters = 2 * Math.min(this.scenery.cells.length, mostCells(SHARES.casters));
    const triangles = budget.triangles - CELL_TRIANGLES * (seen.length + casters);
    const cast = this.castMeshes(sight, { draws: budget.draws - FIXED_DRAWS, triangles }, now);
    this.fillGroup(cast, seen.length);
    this.shadows.draw(this.renderer, seen.length);
    this.library.endRound();
    this.isMoving = cast.isMoving || this.wasGrowing;
  }

  /** Brings up to date all that does not depend on the camera. */
  private refresh(frame: SceneryFrame, now: number): void {
    const { scenery, highlighted } = frame;
    const isNew = scenery !== this.scenery;
    if (isNew) {
      this.scenery = scenery;
      this.tables.feet.reset(scenery.objects.length);
      this.tables.lies.reset(scenery.objects.length);
      this.footing = new Footing(scenery, this.tables.feet.values, this.tables.lies.values);
      this.atlas.choose(chooseStandIns(scenery.objects));
    }
    const hasMoved = this.footing.update(frame.ground, frame.drawn, frame.exaggeration);
    if (hasMoved) for (const table of [this.tables.feet, this.tables.lies]) table.touch();
    const isBaked = this.atlas.update(this.renderer, this.library);
    if (isNew || isBaked || highlighted !== this.highlighted) this.listObjects(highlighted);
    const sun = this.programs.uniforms.sun.value;
    if (isNew || hasMoved || isBaked || this.wasGrowing || !sun.equals(this.sun)) {
      this.shadows.restart(scenery.cells, this.footing.ranges);
    }
    this.sun.copy(sun);
    this.wasGrowing = now < this.lastGrowth + 1000 * GROWTH_SECONDS;
  }

  /** As placing.glsl reads them. */
  private listObjects(highlighted: ReadonlySet<number>): void {
    const { objects, cells } = this.scenery;
    this.highlighted = highlighted;
    this.tables.objects.reset(2 * CELL * cells.length);
    const { values } = this.tables.objects;
    for (let index = 0; index < objects.length; index++) {
      const { id, group, x, y, turn, scale, recipe, grownAt } = objects[index];
      values[8 * index] = x;
      values[8 * index + 1] = y;
      values[8 * index + 2] = MathUtils.degToRad(turn);
      values[8 * index + 3] = Math.max(grownAt / 1000, LONG_AGO);
      values[8 * index + 4] = recipe.radius * scale;
      values[8 * index + 5] = recipe.top * scale;
      values[8 * index + 6] = this.atlas.find(recipe, id)?.slot ?? -1;
      values[8 * index + 7] = Number(highlighted.has(id) || highlighted.has(group));
      this.lastGrowth = Math.max(this.lastGrowth, grownAt);
    }
  }

  private castMeshes(sight: Sight, budget: Budget, now: number): Cast {
    const { library, atlas, tables } = this;
    const earlier = this.cast?.roles ?? new Map();
    const cast = new Cast(
      library,
      ({ recipe, id }) => atlas.find(recipe, id),
      budget,
      earlier,
      now,
    );
    for (const seen of sight.objectsOver(WATCHED_PIXELS)) cast.add(seen);
    tables.meshShares.reset(CELL * this.scenery.cells.length);
    for (const [index, share] of cast.shares) tables.meshShares.values[index] = share;
    tables.uses.show([...cast.batches.values()].flatMap(({ uses }) => uses));
    this.cast = cast;
    return cast;
  }

  private fillGroup(cast: Cast, cellCount: number): void {
    const { uniforms, mesh, impostor } = this.programs;
    this.group.clear();
    let useCount = 0;
    for (const { shape, recipe, uses } of cast.batches.values()) {
      const first = useCount;
      const prepare = () => {
        uniforms.firstUse.value = first;
        uniforms.meshExtent.value = [recipe.radius, recipe.top];
      };
      this.group.add(instances(this.geometryOf(shape), uses.length / 4, mesh, prepare));
      useCount += uses.length / 4;
    }
    const fromFirst = () => {
      uniforms.firstCell.value = 0;
    };
    this.group.add(instances(this.cards, cellCount, impostor, fromFirst));
    this.dropUnusedGeometries();
  }

  private geometryOf(shape: Shape): InstancedBufferGeometry {
    const made = this.geometries.get(shape)?.made ?? shapeGeometry(shape);
    this.geometries.set(shape, { made, frame: this.frames });
    return made;
  }

  private dropUnusedGeometries(): void {
    this.frames++;
    for (const [shape, { made, frame }] of this.geometries) {
      if (frame >= this.frames - KEPT_FRAMES) continue;
      made.dispose();
      this.geometries.delete(shape);
    }
  }
}
