// A client's copy of the tiles that it has subscribed to, in every layer.
import type { Frame } from "../net/frame.ts";
import type { Notice } from "../net/messages.ts";
import { type Grid, parentOf, type TileId } from "./grid.ts";
import { Ground, HEIGHT_LAYER, LAYERS } from "./ground.ts";
import { Subscriptions } from "./subscriptions.ts";

/** Paint packs badly, so except close up it is fetched a level coarser: a quarter of the samples. */
function paintTileFor(grid: Grid, id: TileId): TileId {
  return id.level === 0 || id.level === grid.root.level ? id : parentOf(id);
}

export class Replica {
  ground: Ground;
  private readonly layers: Subscriptions[];

  constructor(
    readonly grid: Grid,
    tell: (notice: Notice) => void,
  ) {
    this.layers = LAYERS.map((layer) => new Subscriptions(grid, layer, tell));
    this.ground = new Ground(grid);
    this.want([]);
  }

  /** True while a subscribed tile has yet to arrive. */
  get loading(): boolean {
    return this.layers.some(({ loading }) => loading);
  }

  /** Subscribes to what drawing these tiles takes, and lets go of what is longest unwanted. */
  want(ids: TileId[]): void {
    const ofPaint = ids.map((id) => paintTileFor(this.grid, id));
    for (const each of this.layers) each.want(each.layer === HEIGHT_LAYER ? ids : ofPaint);
    this.publish();
  }

  /** Subscribes again on a new connection. The old tiles are kept to draw meanwhile. */
  resubscribe(): void {
    for (const each of this.layers) each.resubscribe();
  }

  apply(frame: Frame): void {
    const sections = frame.sections.filter((section) => "values" in section);
    for (const each of this.layers)
      each.apply(sections.filter(({ layer }) => layer === each.layer));
    this.publish();
  }

  private publish(): void {
    const layers = this.layers.map(({ tiles }) => tiles);
    if (layers.some((tiles, layer) => tiles !== this.ground.layers[layer])) {
      this.ground = new Ground(this.grid, ...layers);
    }
  }
}
