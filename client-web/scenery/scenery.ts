// The world's scenery at one moment. It never changes, so a tool may keep one.
import type { Area } from "../world/grid.ts";
import { type Cell, cellsOf, inCurveOrder, overlaps } from "./cells.ts";
import type { SceneryObject } from "./wire.ts";

interface Index {
  objects: SceneryObject[];
  cells: Cell[];
  groups: SceneryObject[];
}

export class Scenery {
  private madeIndex?: Index;
  private byId?: Map<number, SceneryObject>;

  constructor(private readonly shelves: SceneryObject[][]) {}

  get isEmpty(): boolean {
    return this.shelves.every((records) => records.length === 0);
  }

  /** Those that are drawn, in the order of their cells. */
  get objects(): SceneryObject[] {
    return this.index.objects;
  }

  get cells(): Cell[] {
    return this.index.cells;
  }

  /** A group's recipe is what its objects came from, and its place how far it has been moved. */
  get groups(): SceneryObject[] {
    return this.index.groups;
  }

  /** An object or a group. */
  find(id: number): SceneryObject | undefined {
    this.byId ??= new Map(this.shelves.flat().map((record) => [record.id, record]));
    return this.byId.get(id);
  }

  /** Those whose foot is in the area. */
  within(area: Area): SceneryObject[] {
    const { west, north, east, south } = area;
    const near = this.inCells((cell) => overlaps(cell, area));
    return near.filter(({ x, y }) => x >= west && x <= east && y >= north && y <= south);
  }

  inCells(isWanted: (cell: Cell) => boolean): SceneryObject[] {
    return this.cells.filter(isWanted).flatMap(({ first, end }) => this.objects.slice(first, end));
  }

  /** Made when first needed, since several changes may come between two frames. */
  private get index(): Index {
    if (this.madeIndex) return this.madeIndex;
    const records = ([] as SceneryObject[]).concat(...this.shelves);
    const objects = inCurveOrder(records.filter(({ id, group }) => id !== group));
    const groups = records.filter(({ id, group }) => id === group);
    this.madeIndex = { objects, cells: cellsOf(objects), groups };
    return this.madeIndex;
  }
}
