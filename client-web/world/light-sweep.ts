// Carries the sun's light across one page, row by row from its two sunward edges.
import { TILE } from "../net/frame.ts";
import { type Grid, type TileId, VOID } from "./grid.ts";
import { PAGE } from "./pages.ts";
import type { Surface } from "./surface.ts";

/** The way to the sun: a metre east and south, and how many metres up. */
export interface Sunward {
  east: number;
  south: number;
  rise: number;
}

/** Samples along the side of a page of shade, which has no border. */
export const SHADE_SIDE = TILE + 1;
const AREA = SHADE_SIDE * SHADE_SIDE;
/** A shadow's edge is blurred over these shares of its length and of a sample's spacing. */
const BLUR = { length: 0.09, spacing: 0.9 };

/** Both are in metres, for each sample. */
export interface Shadow {
  /** How far the shadow's top is above the ground; negative in the sun. */
  depths: Float32Array;
  /** The depth at which it is wholly dark. */
  blurs: Float32Array;
}

export function newShadow(): Shadow {
  return { depths: new Float32Array(AREA), blurs: new Float32Array(AREA) };
}

/** A way across a page, away from the sun. */
export interface Axis {
  /** The column or row of the sunward edge, and the way from there: 1 or -1. */
  first: number;
  way: number;
  /** From one sample to the next in a page. */
  step: number;
  /** Samples crossed by a metre of the sun's ray, at level 0. */
  pace: number;
  /** The tile beyond the sunward edge. */
  dx: number;
  dy: number;
}

/** First the axis that the light runs more nearly along. */
export function axesOf({ east, south }: Sunward, { shape }: Grid): Axis[] {
  const axis = (pace: number, step: number) => {
    const [first, way] = pace > 0 ? [TILE, -1] : [0, 1];
    const [dx, dy] = step === 1 ? [-way, 0] : [0, -way];
    return { first, way, step, pace: Math.abs(pace), dx, dy };
  };
  const axes = [axis(east / shape.cell_x, 1), axis(south / shape.cell_y, SHADE_SIDE)];
  return axes.sort((a, b) => b.pace - a.pace);
}

/** The surface of the page being swept, in metres. */
const tops = new Float64Array(AREA);

export class Sweep {
  readonly axes: Axis[];
  private readonly grid: Grid;
  private readonly lowest: number;
  private readonly water: number;

  constructor(
    { ground, range, water }: Surface,
    private readonly sunward: Sunward,
  ) {
    this.grid = ground.grid;
    this.lowest = range.min;
    this.water = water ?? -Infinity;
    this.axes = axesOf(sunward, this.grid);
  }

  /**
   * Fills a shadow that has its sunward edges. Each sample looks one row towards the sun, between
   * the two samples that its ray passes.
   */
  across({ depths, blurs }: Shadow, id: TileId, heights: Int32Array): void {
    this.findTops(id, heights);
    const [main, side] = this.axes;
    const [ahead, aside] = [main.way * main.step, side.way * side.step];
    const corner = main.first * main.step + side.first * side.step;
    const slant = side.pace / main.pace;
    const drop = (this.sunward.rise * 2 ** id.level) / main.pace;
    const [least, widening] = [BLUR.spacing * drop, BLUR.length * drop];
    for (let row = 1; row <= TILE; row++) {
      for (let column = 1; column <= TILE; column++) {
        const at = corner + row * ahead + column * aside;
        const near = at - ahead;
        const far = near - aside;
        const nearTop = tops[near] + Math.max(depths[near], 0);
        const farTop = tops[far] + Math.max(depths[far], 0);
        const nearBlur = depths[near] > 0 ? blurs[near] : least;
        const farBlur = depths[far] > 0 ? blurs[far] : least;
        depths[at] = nearTop + (farTop - nearTop) * slant - drop - tops[at];
        blurs[at] = nearBlur + (farBlur - nearBlur) * slant + widening;
      }
    }
  }

  /** Voids, and what lies beyond the world, cast no shadow. */
  private findTops({ level, x, y }: TileId, heights: Int32Array): void {
    const { grid, water } = this;
    const { step } = grid.shape;
    const columns = Math.min(grid.lastColumn(level) + 1 - x * TILE, TILE);
    const rows = Math.min(grid.lastRow(level) + 1 - y * TILE, TILE);
    tops.fill(this.lowest);
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const sample = heights[(row + 1) * PAGE + column + 1];
        if (sample !== VOID) tops[row * SHADE_SIDE + column] = Math.max(sample * step, water);
      }
    }
  }
}
