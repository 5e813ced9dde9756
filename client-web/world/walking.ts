// How tall and how fast a walker is in a world, and what they stand on.
import type { Grid, Point } from "./grid.ts";
import type { Surface } from "./surface.ts";

const EYE_METRES = 1.7;
/** In a world too small to walk about in, the walker shrinks until it is so many of them across. */
const LEAST_EYES_ACROSS = 20;
const EYES_A_SECOND = 3;
/** Ground that rises more steeply than this, so many cells ahead, fills the view. */
const STEEPEST_VIEW = 0.25;
const CELLS_AHEAD = [0.5, 1, 2, 4, 8];
const TURNS = [0, 45, -45, 90, -90, 135, -135, 180];

export function eyeHeight(grid: Grid): number {
  return Math.min(EYE_METRES, grid.extent / LEAST_EYES_ACROSS);
}

/** Metres a second: a run, or on a coarse grid a cell, since less would seem to stand still. */
export function walkingSpeed(grid: Grid): number {
  return Math.max(EYES_A_SECOND * eyeHeight(grid), grid.cell);
}

/** A cell is drawn as two triangles, which can lie well above its smooth surface. */
export function footingAt(surface: Surface, x: number, y: number): number {
  const { cell_x, cell_y } = surface.ground.grid.shape;
  const [column, row] = [Math.floor(x / cell_x), Math.floor(y / cell_y)];
  const corner = (east: number, south: number) =>
    surface.heightAt((column + east) * cell_x, (row + south) * cell_y);
  const twist = corner(0, 0) + corner(1, 1) - corner(1, 0) - corner(0, 1);
  const [u, v] = [x / cell_x - column, y / cell_y - row];
  const byDiagonal = [Math.min(u, v) - u * v, Math.max(u + v - 1, 0) - u * v];
  return surface.heightAt(x, y) + Math.max(...byDiagonal.map((share) => share * twist));
}

/** Degrees: `heading`, or the nearest to it in which a walker sees more than a wall of ground. */
export function openHeading(surface: Surface, { x, y }: Omit<Point, "z">, heading: number): number {
  const eye = surface.heightAt(x, y) + eyeHeight(surface.ground.grid);
  const isOpen = (degrees: number) => {
    const radians = (degrees * Math.PI) / 180;
    return CELLS_AHEAD.every((cells) => {
      const metres = cells * surface.ground.grid.cell;
      const there = surface.heightAt(
        x + metres * Math.sin(radians),
        y - metres * Math.cos(radians),
      );
      return there - eye < STEEPEST_VIEW * metres;
    });
  };
  return TURNS.map((turn) => heading + turn).find(isOpen) ?? heading;
}
