// The WebGL side of a view: it turns a description of one frame into pixels.

import { Group, Mesh, type PerspectiveCamera, PlaneGeometry, Scene, WebGLRenderer } from "three";
import type { MeshLibrary } from "../scenery/library.ts";
import type { Scenery } from "../scenery/scenery.ts";
import { type Patch, type Quality, splitPixels } from "../world/detail.ts";
import type { Point } from "../world/grid.ts";
import type { Ground } from "../world/ground.ts";
import type { Surface } from "../world/surface.ts";
import { Bodies, type Figure } from "./bodies.ts";
import { shaderColour } from "./colour.ts";
import { Ghost } from "./ghost.ts";
import { type Guide, Guides } from "./guides.ts";
import type { Look } from "./look.ts";
import { Materials } from "./materials.ts";
import type { Overlay } from "./overlay.ts";
import { Pace, type QualityChoice } from "./quality.ts";
import type { Ring } from "./rings.ts";
import { RouteLine, SideLines } from "./route-line.ts";
import { SceneryLayer } from "./scenery/layer.ts";
import type { Space } from "./space.ts";
import { type Light, lightOf } from "./sun.ts";
import { Terrain } from "./terrain.ts";

export type Graphics = "none" | "software" | "hardware";

export interface Picture {
  camera: PerspectiveCamera;
  /** How far away the ground looks half lost in haze. */
  hazeDistance: number;
  space: Space;
  surface: Surface;
  patches: Patch[];
  rings: Ring[];
  guide: Guide | null;
  route: Point[];
  sideLines: Point[][];
  overlay: Overlay | null;
  ghost: Ground | null;
  figures: Figure[];
  look: Look;
  /** Metres between contours. */
  interval: number;
  /** Null if there is none to show. */
  scenery: Scenery | null;
  highlighted: ReadonlySet<number>;
}

/** At most about 0.8 million triangles on a GPU, and 0.1 million without one. */
const HARDWARE: Quality = { pixelsPerSample: 2.5, stride: 2, patches: 400 };
const SOFTWARE: Quality = { pixelsPerSample: 2.5, stride: 4, patches: 200 };

/** Triangles large enough to be seen. */
const WIRE = { pixelsPerSample: 4, stride: 4 };
/** Samples that are far apart understate slopes, so these are as close as the screen can show. */
const SLOPES = { pixelsPerSample: 1.25, stride: 4 };

/** A frame with scenery keeps within these, less a little for routes, guides and people. */
const FRAME = { draws: 300 - 12, triangles: 3e6 - 5e4 };
const SOFTWARE_TRIANGLES = 1.2e6;
/** Leaves scenery about a third of the draw calls. */
const PATCHES_WITH_SCENERY = 160;

export function probeGraphics(): Graphics {
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) return "none";
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  const name = gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name) ? "software" : "hardware";
}

/** Takes the canvas's size in CSS pixels. Setting it clears the canvas, so only a change does. */
export function fitCanvas(
  renderer: WebGLRenderer,
  width: number,
  height: number,
  maxPixelRatio: number,
): void {
  const ratio = Math.min(devicePixelRatio, maxPixelRatio);
  const canvas = renderer.domElement;
  const fits = (pixels: number, size: number) => pixels === Math.floor(size * ratio);
  if (fits(canvas.width, width) && fits(canvas.height, height)) return;
  renderer.setDrawingBufferSize(width, height, ratio);
}

export class Painter {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly materials = new Materials();
  private readonly terrain: Terrain;
  private readonly route = new RouteLine();
  private readonly sideLines = new SideLines();
  private readonly guides = new Guides();
  private readonly ghost = new Ghost();
  private readonly bodies = new Bodies();
  private readonly sky = new Mesh(new PlaneGeometry(2, 2), this.materials.sky);
  private readonly pace = new Pace();
  private detail = SOFTWARE;
  /** Made when there is first any scenery. */
  private scenery?: SceneryLayer;
  private readonly sceneryGroup = new Group();

  constructor(
    canvas: HTMLCanvasElement,
    private readonly graphics: Graphics,
    private readonly library: MeshLibrary,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.terrain = new Terrain(this.renderer, this.materials);
    // Drawn in the order added: near ground first, so that hidden pixels are never shaded.
    this.renderer.sortObjects = false;
    this.sky.frustumCulled = false;
    this.scene.add(
      this.terrain.group,
      this.sky,
      this.sceneryGroup,
      this.sideLines.group,
      this.route.group,
      this.ghost.group,
      this.bodies.group,
      this.guides.group,
    );
  }

  /** Whether the last frame was one of an animation. */
  get isMoving(): boolean {
    return this.terrain.isMoving || (this.terrain.isShaded && !!this.scenery?.isMoving);
  }

  get isFull(): boolean {
    return this.materials.isFull;
  }

  /** Settles the quality of the next frame, and says how finely to choose its patches. */
  plan(
    choice: QualityChoice,
    { style }: Look,
    overlay: Overlay | null,
    hasScenery: boolean,
  ): Quality {
    const canKeepUp = this.graphics === "hardware" && !this.pace.isSlow;
    this.materials.isFull = choice === "auto" ? canKeepUp : choice === "full";
    this.detail = {
      ...(this.isFull ? HARDWARE : SOFTWARE),
      ...((style === "slope" || overlay?.showsSlope) && SLOPES),
      ...(style === "wire" && WIRE),
      ...(hasScenery && { patches: PATCHES_WITH_SCENERY }),
    };
    return this.detail;
  }

  resize(width: number, height: number): void {
    fitCanvas(this.renderer, width, height, this.isFull ? 2 : 1);
  }

  paint(picture: Picture): void {
    const { camera, hazeDistance, space, surface, guide, route } = picture;
    const { uniforms } = this.materials;
    uniforms.hazeDistance.value = hazeDistance;
    const focalLength = camera.projectionMatrix.elements[5];
    uniforms.pixelAngle.value = 2 / focalLength / this.renderer.domElement.height;
    uniforms.screenToScene.value
      .extractRotation(camera.matrixWorld)
      .multiply(camera.projectionMatrixInverse);
    this.setLook(picture);
    this.setDetail(picture);
    this.terrain.isShaded = picture.scenery !== null;
    this.terrain.update(picture);
    this.updateScenery(picture);
    this.ghost.update(picture.ghost, surface, space);
    this.bodies.update(picture.figures, space);
    this.guides.update(guide, space);
    this.route.update(route, space, camera.position);
    this.sideLines.update(picture.sideLines, space, camera.position);
    this.renderer.render(this.scene, camera);
    if (this.isFull) this.pace.watchFrame();
  }

  dispose(): void {
    this.renderer.dispose();
  }

  private setLook({ look, interval }: Picture): void {
    const { uniforms } = this.materials;
    for (const [name, colour] of Object.entries(lightOf(look.sun))) {
      uniforms[name as keyof Light].value.copy(colour);
    }
    uniforms.bands.value.set(look.bands.flatMap(({ to, colour }) => [...shaderColour(colour), to]));
    uniforms.bandCount.value = look.bands.length;
    uniforms.isBlended.value = look.isBlended;
    uniforms.contourInterval.value = interval;
    this.sky.material = this.materials.sky;
  }

  private setDetail({ camera, patches, surface }: Picture): void {
    const { uniforms } = this.materials;
    const pixelsAtOneMetre =
      (camera.projectionMatrix.elements[5] * this.renderer.domElement.clientHeight) / 2;
    const meshPixels = this.detail.stride * splitPixels(patches, this.detail);
    uniforms.splitRange.value = (surface.ground.grid.cell * pixelsAtOneMetre) / meshPixels;
    uniforms.usualStride.value = this.detail.stride;
  }

  private updateScenery({ scenery, highlighted, camera, surface, space }: Picture): void {
    this.sceneryGroup.clear();
    if (!scenery) return;
    const { drawn, draws, triangles } = this.terrain;
    const budget = {
      draws: FRAME.draws - draws,
      triangles: (this.isFull ? FRAME.triangles : SOFTWARE_TRIANGLES) - triangles,
    };
    const [{ ground }, { exaggeration }] = [surface, space];
    this.scenery ??= new SceneryLayer(this.renderer, this.materials, this.library, this.isFull);
    this.scenery.update({ scenery, highlighted, camera, ground, drawn, exaggeration, budget });
    this.sceneryGroup.add(this.scenery.group);
  }
}
