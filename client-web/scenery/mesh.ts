// Decodes the meshes of docs/scenery-models.md into plain triangles.
import { ByteReader, FrameError } from "../net/reader.ts";

const FORMAT = 1;
const VERTEX_BYTES = 6;
const LEAF_BYTES = 12;
const MOST_VERTICES = 2 ** 23;

/** Metres, with x east, y up and z south, from the object's foot. */
export interface Shape {
  positions: Float32Array;
  /** Four for each vertex: x, y and z of length 127, and then 127 on a leaf, or else 0. */
  normals: Int8Array;
  /** Four for each vertex: red, green and blue in sRGB, and one unused. */
  colours: Uint8Array;
  indices: Uint32Array;
}

interface Leaves {
  count: number;
  places: Float32Array;
  sizes: Float32Array;
  /** Across, along, normal and colour: three bytes each. */
  bytes: Uint8Array;
}

function newShape(vertices: number, indices: number): Shape {
  return {
    positions: new Float32Array(3 * vertices),
    normals: new Int8Array(4 * vertices),
    colours: new Uint8Array(4 * vertices),
    indices: new Uint32Array(indices),
  };
}

/** Each thing counted takes at least a byte, so a false count cannot claim much memory. */
function readCount(reader: ByteReader): number {
  const count = reader.varint();
  if (count > reader.remaining) throw new FrameError("a mesh is cut short");
  return count;
}

/** Reads `width` columns of `count` numbers, and interleaves them. */
function readColumns(reader: ByteReader, count: number, width: number): Float32Array {
  const values = new Float32Array(count * width);
  for (let column = 0; column < width; column++) {
    const bytes = reader.take(8 + 2 * count);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const [low, step] = [view.getFloat32(0, true), view.getFloat32(4, true)];
    for (let row = 0; row < count; row++) {
      values[row * width + column] = low + step * view.getUint16(8 + 2 * row, true);
    }
  }
  return values;
}

function readShape(reader: ByteReader): Shape {
  const vertices = readCount(reader);
  const shape = newShape(vertices, 3 * readCount(reader));
  shape.positions = readColumns(reader, vertices, 3);
  const bytes = reader.take(VERTEX_BYTES * vertices);
  for (let vertex = 0; vertex < vertices; vertex++) {
    for (let axis = 0; axis < 3; axis++) {
      shape.normals[4 * vertex + axis] = bytes[VERTEX_BYTES * vertex + axis];
      shape.colours[4 * vertex + axis] = bytes[VERTEX_BYTES * vertex + 3 + axis];
    }
  }
  let index = 0;
  for (let at = 0; at < shape.indices.length; at++) {
    const change = reader.varint();
    index += (change >>> 1) ^ -(change & 1);
    if (index < 0 || index >= vertices) throw new FrameError("a mesh names a vertex that it lacks");
    shape.indices[at] = index;
  }
  return shape;
}

function readLeaves(reader: ByteReader): Leaves {
  const count = readCount(reader);
  const places = readColumns(reader, count, 3);
  const sizes = readColumns(reader, count, 1);
  return { count, places, sizes, bytes: reader.take(LEAF_BYTES * count) };
}

/** Writes a copy of the element for each leaf into `shape`, from its vertex `first` on. */
function placeLeaves(shape: Shape, first: number, element: Shape, leaves: Leaves): void {
  const signed = new Int8Array(leaves.bytes.buffer, leaves.bytes.byteOffset, leaves.bytes.length);
  const corners = element.positions.length / 3;
  for (let leaf = 0; leaf < leaves.count; leaf++) {
    const at = LEAF_BYTES * leaf;
    for (let axis = 0; axis < 3; axis++) {
      const [next, last] = [at + ((axis + 1) % 3), at + ((axis + 2) % 3)];
      const across = signed[at + axis] / 127;
      const along = signed[at + 3 + axis] / 127;
      const out = (signed[next] * signed[last + 3] - signed[last] * signed[next + 3]) / 127 ** 2;
      for (let corner = 0; corner < corners; corner++) {
        const vertex = first + leaf * corners + corner;
        const offset =
          element.positions[3 * corner] * across +
          element.positions[3 * corner + 1] * along +
          element.positions[3 * corner + 2] * out;
        const tint = (leaves.bytes[at + 9 + axis] * element.colours[4 * corner + axis]) / 255;
        shape.positions[3 * vertex + axis] =
          leaves.places[3 * leaf + axis] + leaves.sizes[leaf] * offset;
        shape.normals[4 * vertex + axis] = signed[at + 6 + axis];
        shape.normals[4 * vertex + 3] = 127;
        shape.colours[4 * vertex + axis] = tint;
      }
    }
  }
}

function flatten(solid: Shape, element: Shape, leaves: Leaves): Shape {
  const [first, corners] = [solid.positions.length / 3, element.positions.length / 3];
  const vertices = first + leaves.count * corners;
  const indices = solid.indices.length + leaves.count * element.indices.length;
  if (Math.max(vertices, indices / 3) > MOST_VERTICES) throw new FrameError("a mesh is too large");
  const shape = newShape(vertices, indices);
  for (const part of ["positions", "normals", "colours", "indices"] as const) {
    shape[part].set(solid[part]);
  }
  placeLeaves(shape, first, element, leaves);
  let at = solid.indices.length;
  for (let leaf = 0; leaf < leaves.count; leaf++) {
    for (const index of element.indices) shape.indices[at++] = first + leaf * corners + index;
  }
  return shape;
}

/** Throws a FrameError if they are damaged. */
export function decodeMeshes(bytes: Uint8Array): Shape[] {
  const reader = new ByteReader(bytes);
  const shapes: Shape[] = [];
  while (reader.remaining > 0) {
    if (reader.u8() !== FORMAT) throw new FrameError("a mesh is in an unknown format");
    shapes.push(flatten(readShape(reader), readShape(reader), readLeaves(reader)));
  }
  return shapes;
}
