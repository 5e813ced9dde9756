// Scenery in glTF and in the engine bundles.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { NodeIO } from "@gltf-transform/core";
import { unzipSync } from "fflate";
import { assertNear, exported, holed, worldOf } from "../rigs/exports.ts";
import { assertValidGltf } from "../rigs/gltf.ts";
import { folder, knoll } from "../rigs/knoll.ts";

/** By metres. */
const plane = (x, y) => 100 + x / 8 + y / 4;

const recipes = ["oak", "pine"].map((species) => ({ model: "tree", species, leaves: 300 }));
const OVER_THE_VOID = [520, 135];
const objects = [[101, 50, 90, 2], [598, 387], [300.5, 200, 0, 1, 1], OVER_THE_VOID];
const world = await worldOf(
  (x, y) => plane(2 * x, 3 * y) + 0 * holed(x, y),
  [{ op: "plant", recipe: { model: "forest" }, recipes, objects }],
);

async function nodesOf(name, words = []) {
  const { path, bytes } = await exported(world, name, words);
  await assertValidGltf(bytes);
  const nodes = (await new NodeIO().read(path)).getRoot().listNodes();
  return nodes.find((node) => node.getName() === "scenery")?.listChildren();
}

const trianglesOf = (node) => node.getMesh().listPrimitives()[0].getIndices().getCount() / 3;

test("objects share meshes, and stand turned and scaled on the ground", async () => {
  const [first, corner, pine, ...others] = await nodesOf("a.glb");
  assert.deepEqual(others, []);
  assert.ok(first.getMesh() === corner.getMesh() && first.getMesh() !== pine.getMesh());
  assertNear(corner.getTranslation(), [598, plane(598, 387), 387], 1e-3);
  // Turned a quarter clockwise, what pointed east points south.
  const matrix = [0, 0, 2, 0, 0, 2, 0, 0, -2, 0, 0, 0, 101, plane(101, 50), 50, 1];
  assertNear(first.getWorldMatrix(), matrix, 1e-3);

  const words = ["--region", "200,90,400,300", "--scenery", "coarse"];
  const [cropped, ...outside] = await nodesOf("a.gltf", words);
  assert.deepEqual(outside, []);
  assertNear(cropped.getTranslation(), [100.5, plane(300.5, 200), 110], 1e-3);
  assert.ok(trianglesOf(cropped) <= 500 && trianglesOf(cropped) < trianglesOf(pine));
  assert.equal(await nodesOf("a.glb", ["--scenery", "none"]), undefined);
});

test("a patch of a crop lies along the slope", async () => {
  const field = await worldOf(
    (x, y) => plane(2 * x, 3 * y),
    [{ op: "place", recipes: [{ model: "crop" }], objects: [[0.5, 50, 30]] }],
  );
  const { path } = await exported(field, "a.glb", ["--scenery", "coarse"]);
  const nodes = (await new NodeIO().read(path)).getRoot().listNodes();
  const matrix = nodes.find((node) => node.getName().startsWith("crop")).getWorldMatrix();
  const normal = [-1 / 8, 1, -1 / 4];
  const up = normal.map((part) => part / Math.hypot(...normal));
  assertNear(matrix.slice(4, 7), up, 5e-3);
  assertNear([Math.atan2(matrix[2], matrix[0])], [Math.PI / 6], 0.03);
});

test("with --gpu-instancing each mesh has one node", async () => {
  const { bytes } = await exported(world, "a.glb", ["--gpu-instancing"]);
  await assertValidGltf(bytes);
  const length = bytes.readUInt32LE(12);
  const { nodes, accessors, bufferViews } = JSON.parse(bytes.subarray(20, 20 + length).toString());
  const columns = nodes.flatMap(
    (node) => node.extensions?.EXT_mesh_gpu_instancing.attributes ?? [],
  );
  const counts = columns.map(({ TRANSLATION }) => accessors[TRANSLATION].count);
  assert.deepEqual(counts, [2, 1]);
  const firstOf = (accessor, width) => {
    const start = 28 + length + bufferViews[accessors[accessor].bufferView].byteOffset;
    return Array.from({ length: width }, (_, i) => bytes.readFloatLE(start + 4 * i));
  };
  assertNear(firstOf(columns[0].TRANSLATION, 3), [101, plane(101, 50), 50], 1e-3);
  assertNear(firstOf(columns[0].ROTATION, 4), [0, -Math.SQRT1_2, 0, Math.SQRT1_2], 1e-6);
  assertNear(firstOf(columns[0].SCALE, 3), [2, 2, 2], 0);
  const words = ["export", world, join(folder(), "a.stl"), "--scenery", "full"];
  assert.match((await knoll(words, { status: 1 })).stderr, /applies to .glb/);
});

test("a bundle lists placements in its engine's axes, with their meshes", async () => {
  const height = plane(101, 50);
  for (const [engine, wanted] of Object.entries({
    unity: [101, height, 387 - 50, 270],
    unreal: [10100, 5000, 100 * height, 90],
    godot: [101, height, 50, 270],
  })) {
    const words = ["--for", engine, "--scenery", "coarse", "--region", "0,0,110,387"];
    const files = unzipSync((await exported(world, "a.zip", words)).bytes);
    const text = (name) => Buffer.from(files[name]).toString();
    const [header, ...rows] = text(JSON.parse(text("terrain.json")).scenery)
      .trim()
      .split("\n");
    assert.deepEqual([header, rows.length], ["id,mesh,x,y,z,yaw,scale,group", 1]);
    const [id, mesh, ...numbers] = rows[0].split(",");
    assertNear([id, ...numbers].map(Number), [1e7 + 1, ...wanted, 2, 1e7], 1e-2);
    await assertValidGltf(files[`scenery/${mesh}.glb`]);
    assert.match(text("README.txt"), /scenery\.csv.*= yaw/s);
  }
});

test("a large forest gets less detail unless more is asked for", async () => {
  const many = Array.from({ length: 30000 }, (_, i) => [i % 500, Math.floor(i / 500)]);
  const wooded = await worldOf(plane, [
    { op: "place", recipes: [{ model: "tree" }], objects: many },
  ]);
  const noteWith = async (...words) =>
    (await exported(wooded, "a.glb", ["--gpu-instancing", ...words])).notes;
  assert.match(await noteWith(), /objects 30000, meshes 1, at middle detail/);
  assert.match(await noteWith("--scenery", "full"), /at full detail/);
});
