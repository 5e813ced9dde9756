// The shadows that scenery casts: its impostors, seen from the sun, in a fine map and a wide one.
import {
  Box3,
  Camera,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  type PerspectiveCamera,
  RedFormat,
  Scene,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Cell } from "../../scenery/cells.ts";
import type { Range } from "../../world/grid.ts";
import { cardsGeometry, instances } from "./geometry.ts";
import type { Programs } from "./programs.ts";
import { boxOfCell, type SeenCell } from "./sight.ts";

/** Each map reaches so many times as far as the nearest scenery, and so many metres more. */
const REACHES = [
  { times: 1.6, metres: 70 },
  { times: 6, metres: 700 },
];

export class Shadows {
  /** The indices of the cells to draw into each map. */
  casters: number[][] = [];
  private readonly target: WebGLRenderTarget;
  private readonly cards = cardsGeometry();
  /** Each cell's box, on the sun's axes. */
  private boxes: Box3[] = [];
  private squares: number[][] = [];
  private readonly toSun = new Matrix4();
  private isStale = true;

  constructor(
    private readonly programs: Programs,
    private readonly side: number,
  ) {
    const depthTexture = new DepthTexture(2 * side, side);
    depthTexture.compareFunction = LessEqualCompare;
    depthTexture.minFilter = LinearFilter;
    depthTexture.magFilter = LinearFilter;
    this.target = new WebGLRenderTarget(2 * side, side, { depthTexture, format: RedFormat });
    this.target.scissorTest = true;
    programs.uniforms.shadowMap.value = depthTexture;
    programs.uniforms.shadowTexel.value = 1 / side;
  }

  /** Call it when the sun, the objects or their looks have changed. */
  restart(cells: Cell[], ranges: Range[]): void {
    const { sun, sunAxes, shadowDepths } = this.programs.uniforms;
    const right = new Vector3(sun.value.z + 1e-6, 0, -sun.value.x).normalize();
    this.toSun.makeBasis(right, sun.value.clone().cross(right), sun.value);
    sunAxes.value.setFromMatrix4(this.toSun);
    this.toSun.transpose();
    this.boxes = cells.map((cell) =>
      boxOfCell(cell, ranges[cell.index], new Box3()).applyMatrix4(this.toSun),
    );
    const all = new Box3();
    for (const box of this.boxes) if (!box.isEmpty()) all.union(box);
    shadowDepths.value = all.isEmpty() ? [0, 1] : [all.max.z + 50, all.max.z - all.min.z + 100];
    this.isStale = true;
  }

  /** Fits the maps to what is seen. Each takes at most `mostCells`, the nearest to its middle. */
  fit(seen: SeenCell[], camera: PerspectiveCamera, mostCells: number): void {
    const nearest = seen.reduce((least, { distance }) => Math.min(least, distance), camera.far);
    const squares = REACHES.map(({ times, metres }) =>
      this.squareFor(seen, camera, times * nearest + metres),
    );
    this.isStale ||= String(squares) !== String(this.squares);
    this.squares = squares;
    this.programs.uniforms.shadowSquares.value = squares.flat();
    this.casters = this.isStale ? squares.map((square) => this.cellsIn(square, mostCells)) : [];
  }

  /** The casters lie in the table of cells, one list after the other, from `firstCell` on. */
  draw(renderer: WebGLRenderer, firstCell: number): void {
    const { uniforms, caster } = this.programs;
    let first = firstCell;
    for (const [map, cells] of this.casters.entries()) {
      this.target.viewport.set(map * this.side, 0, this.side, this.side);
      this.target.scissor.copy(this.target.viewport);
      const cards = instances(this.cards, cells.length, caster, () => {
        uniforms.firstCell.value = first;
        uniforms.castSquare.value = this.squares[map];
      });
      renderer.setRenderTarget(this.target);
      renderer.render(new Scene().add(cards), new Camera());
      first += cells.length;
    }
    renderer.setRenderTarget(null);
    this.isStale = false;
  }

  /** Its size and middle move in steps of whole texels, so shadows hold still as the eye moves. */
  private squareFor(seen: SeenCell[], camera: Camera, reach: number): number[] {
    const box = new Box3();
    for (const { cell, distance } of seen) if (distance < reach) box.union(this.boxes[cell.index]);
    const ahead = new Vector3(0, 0, -reach / 2).applyMatrix4(camera.matrixWorld);
    const size = new Vector3().setScalar(1.3 * reach);
    box.intersect(new Box3().setFromCenterAndSize(ahead.applyMatrix4(this.toSun), size));
    if (box.isEmpty()) return [0, 0, 1];
    box.getSize(size);
    const half = 2 ** (Math.ceil(2 * Math.log2(0.65 * Math.max(size.x, size.y) + 4)) / 2);
    const { x, y } = box.getCenter(new Vector3());
    return [...[x, y].map((middle) => (Math.round((8 * middle) / half) * half) / 8), half];
  }

  private cellsIn([x, y, half]: number[], most: number): number[] {
    const gap = ({ min, max }: Box3) => Math.max(min.x - x, x - max.x, min.y - y, y - max.y);
    const gaps = this.boxes.map(gap);
    const inside = [...gaps.keys()].filter((index) => gaps[index] < half);
    return inside.sort((a, b) => gaps[a] - gaps[b]).slice(0, most);
  }
}
