// The coarse tiles that a map of the whole world is drawn from, wherever the camera is.
import { type Grid, keyOf, type TileId } from "./grid.ts";
import { Ground } from "./ground.ts";

/** With so many levels under the root, the longer side has 129 to 256 samples. */
const DEPTH = 2;

export function overviewTiles(grid: Grid): TileId[] {
  const below = (id: TileId): TileId[] => {
    const isDeepest = id.level === Math.max(grid.root.level - DEPTH, 0);
    return isDeepest ? [id] : [id, ...grid.childrenOf(id).flatMap(below)];
  };
  return below(grid.root);
}

/** Those of a ground's heights; `earlier` itself, if it has the very same. */
export function overviewOf(ground: Ground, earlier?: Ground): Ground {
  const ids = overviewTiles(ground.grid);
  if (earlier?.grid === ground.grid && ids.every((id) => earlier.tile(id) === ground.tile(id))) {
    return earlier;
  }
  const keys = new Set(ids.map(keyOf));
  return new Ground(ground.grid, new Map([...ground.tiles].filter(([key]) => keys.has(key))));
}
