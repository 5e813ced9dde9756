// Translucent shapes in the air that show what a tool is about to do: a sphere, a ramp, a road.
import {
  Color,
  Group,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import type { Point } from "../world/grid.ts";
import { type ModelsShape, Previews } from "./previews.ts";
import { Ribbon, type RibbonShape, X_RAY } from "./ribbon.ts";
import bubbleFragment from "./shaders/bubble.fragment.glsl";
import bubbleVertex from "./shaders/bubble.vertex.glsl";
import type { Space } from "./space.ts";

interface StraightShape {
  /** A sphere at `to`, or a band that reaches `radius` to each side of the line. */
  shape: "sphere" | "band";
  from: Point;
  to: Point;
  radius: number;
}

export type GuideShape = StraightShape | RibbonShape | ModelsShape;
export type Guide = GuideShape & { colour: string };

export class Guides {
  readonly group = new Group();
  private readonly colour = new Color();
  private readonly sphere = new Mesh(
    new SphereGeometry(1, 40, 24),
    new ShaderMaterial({
      uniforms: { colour: { value: this.colour } },
      vertexShader: bubbleVertex,
      fragmentShader: bubbleFragment,
      transparent: true,
      depthWrite: false,
    }),
  );
  /** Both run from the origin to 1 along x, and are put in place by their matrix. */
  private readonly band = new Mesh(
    new PlaneGeometry(1, 2).translate(0.5, 0, 0),
    new MeshBasicMaterial({ ...X_RAY, opacity: 0.45 }),
  );
  private readonly line = new Line2(
    new LineGeometry().setPositions([0, 0, 0, 1, 0, 0]),
    new LineMaterial({ ...X_RAY, linewidth: 3 }),
  );
  private readonly straight = new Group().add(this.sphere, this.band, this.line);
  private readonly ribbon = new Ribbon(this.colour);
  private readonly previews = new Previews();

  constructor() {
    this.group.add(this.straight, this.ribbon.group, this.previews.group);
    for (const part of [this.band, this.line]) {
      part.material.color = this.colour;
      part.matrixAutoUpdate = false;
    }
  }

  update(guide: Guide | null, space: Space): void {
    this.group.visible = guide !== null;
    if (!guide) return;
    this.colour.set(guide.colour);
    this.ribbon.group.visible = guide.shape === "ribbon";
    this.previews.group.visible = guide.shape === "models";
    this.straight.visible = guide.shape === "sphere" || guide.shape === "band";
    if (guide.shape === "ribbon") this.ribbon.update(guide, space);
    else if (guide.shape === "models") this.previews.update(guide, space);
    else this.placeStraight(guide, space);
  }

  private placeStraight(guide: StraightShape, space: Space): void {
    const { shape, radius } = guide;
    const [from, to] = [space.toScene(guide.from), space.toScene(guide.to)];
    this.sphere.visible = shape === "sphere";
    this.sphere.position.copy(to);
    this.sphere.scale.copy(space.toScene({ x: radius, y: radius, z: radius }));

    const along = to.clone().sub(from);
    const across = new Vector3(-along.z, 0, along.x).setLength(radius);
    const placed = new Matrix4().makeBasis(along, across, new Vector3(0, 1, 0)).setPosition(from);
    this.line.visible = along.lengthSq() > 0;
    this.band.visible = this.line.visible && shape === "band";
    for (const part of [this.band, this.line]) {
      part.matrix.copy(placed);
      part.matrixWorldNeedsUpdate = true;
    }
  }
}
