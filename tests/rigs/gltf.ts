// Reads a glTF file with the Khronos validator and glTF-Transform, and lays it back on the samples.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { validateBytes } from "gltf-validator";

function elementsOf(accessor) {
  return Array.from({ length: accessor?.getCount() ?? 0 }, (_, i) => accessor.getElement(i, []));
}

function readMesh(mesh) {
  const [primitive] = mesh.listPrimitives();
  const positions = elementsOf(primitive.getAttribute("POSITION"));
  const corners = Array.from(primitive.getIndices().getArray(), (index) => positions[index]);
  return {
    positions,
    normals: elementsOf(primitive.getAttribute("NORMAL")),
    uvs: elementsOf(primitive.getAttribute("TEXCOORD_0")),
    texture: primitive.getMaterial().getBaseColorTexture()?.getImage(),
    triangles: Array.from({ length: corners.length / 3 }, (_, i) =>
      corners.slice(3 * i, 3 * i + 3),
    ),
  };
}

/** The validator must find no error, and give no warning. */
export async function assertValidGltf(bytes) {
  const { issues } = await validateBytes(new Uint8Array(bytes));
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity < 2),
    [],
  );
}

/** The scene's meshes by name, from a valid file. */
export async function readGltf(path) {
  await assertValidGltf(readFileSync(path));
  const scene = (await new NodeIO().read(path)).getRoot().getDefaultScene();
  const meshes = scene.listChildren().flatMap((node) => node.getMesh() ?? []);
  return Object.fromEntries(meshes.map((mesh) => [mesh.getName(), readMesh(mesh)]));
}

/** Twice a triangle's area, positive if it faces up. */
function turn(a, b, c) {
  return (b.row - a.row) * (c.column - a.column) - (b.column - a.column) * (c.row - a.row);
}

function between(values) {
  const least = Math.min(...values);
  return Array.from({ length: Math.max(...values) - least + 1 }, (_, i) => least + i);
}

/** The mesh's height over each sample, NaN where it has none, and its area in cells. */
export function surfaceOf(mesh, width, height, [cellX, cellY]) {
  const heights = new Float64Array(width * height).fill(Number.NaN);
  let area = 0;
  for (const triangle of mesh.triangles) {
    const [a, b, c] = triangle.map(([x, up, z]) => ({ column: x / cellX, row: z / cellY, up }));
    const whole = turn(a, b, c);
    assert.ok(whole > 0, "a triangle faces down");
    area += whole / 2;
    for (const row of between([a.row, b.row, c.row])) {
      for (const column of between([a.column, b.column, c.column])) {
        const sample = { column, row };
        const [ofA, ofB, ofC] = [turn(b, c, sample), turn(c, a, sample), turn(a, b, sample)];
        if (ofA >= 0 && ofB >= 0 && ofC >= 0) {
          heights[row * width + column] = (ofA * a.up + ofB * b.up + ofC * c.up) / whole;
        }
      }
    }
  }
  return { heights, area };
}
