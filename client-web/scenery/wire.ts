// Decodes the scenery sections of a frame, as docs/protocol.md gives them.
import { ByteReader, FrameError } from "../net/reader.ts";

/** All that decides a mesh. Equal recipes have equal text. */
export interface Recipe {
  /** Canonical JSON. */
  readonly text: string;
  /** Metres from the foot, at a scale of 1. */
  radius: number;
  top: number;
}

export interface SceneryObject {
  readonly id: number;
  /** 0 for none. A record whose group is its own id is that group, and is not drawn. */
  readonly group: number;
  /** Metres east and south. */
  readonly x: number;
  readonly y: number;
  /** Degrees clockwise, seen from above. */
  readonly turn: number;
  readonly scale: number;
  readonly recipe: Recipe;
  /** When it was seen to get its recipe, by `performance.now()`; -Infinity if it came with it. */
  grownAt: number;
}

export interface ShelfChange {
  shelf: number;
  removed: number[];
  recipes: Recipe[];
  records: SceneryObject[];
}

const texts = new TextDecoder();

function unsigned(reader: ByteReader): number {
  let value = 0;
  for (let weight = 1; weight < 2 ** 56; weight *= 128) {
    const byte = reader.u8();
    value += (byte & 0x7f) * weight;
    if (byte < 0x80) return value;
  }
  throw new FrameError("a number in the scenery is too long");
}

function signed(reader: ByteReader): number {
  const value = unsigned(reader);
  return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
}

function readList<T>(reader: ByteReader, read: () => T): T[] {
  const items: T[] = [];
  for (let left = unsigned(reader); left > 0; left--) items.push(read());
  return items;
}

function readRecords(reader: ByteReader, recipes: Recipe[]): SceneryObject[] {
  let [id, group, east, south] = [0, 0, 0, 0];
  return readList(reader, () => {
    id += unsigned(reader);
    group += signed(reader);
    east += signed(reader);
    south += signed(reader);
    const turn = unsigned(reader) / 10;
    const scale = unsigned(reader) / 1000;
    const recipe = recipes[unsigned(reader)];
    if (!recipe) throw new FrameError("a piece of scenery names a recipe that was not sent");
    return { id, group, x: east / 1000, y: south / 1000, turn, scale, recipe, grownAt: -Infinity };
  });
}

/** The recipes' extents are 0 until `readExtents` has had the next section. */
export function decodeShelf(bytes: Uint8Array, isDiff: boolean): ShelfChange {
  const reader = new ByteReader(bytes);
  const shelf = reader.u16();
  let id = 0;
  const nextId = () => {
    id += unsigned(reader);
    return id;
  };
  const removed = isDiff ? readList(reader, nextId) : [];
  if (reader.remaining === 0) return { shelf, removed, recipes: [], records: [] };
  const readRecipe = () => ({ text: texts.decode(reader.takeThroughZero()), radius: 0, top: 0 });
  const recipes = readList(reader, readRecipe);
  return { shelf, removed, recipes, records: readRecords(reader, recipes) };
}

export function readExtents(bytes: Uint8Array, recipes: Recipe[]): void {
  if (bytes.length !== 8 * recipes.length) throw new FrameError("extents do not fit their recipes");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (const [index, recipe] of recipes.entries()) {
    recipe.radius = view.getFloat32(8 * index, true);
    recipe.top = view.getFloat32(8 * index + 4, true);
  }
}
