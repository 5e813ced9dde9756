import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeFrame, FrameError } from "../../client-web/net/frame.ts";
import { Cast } from "../../client-web/scene/scenery/casting.ts";
import { Footing } from "../../client-web/scene/scenery/footing.ts";
import { chooseStandIns } from "../../client-web/scenery/kin.ts";
import { decodeMeshes } from "../../client-web/scenery/mesh.ts";
import { pickScenery } from "../../client-web/scenery/picking.ts";
import { SceneryReplica } from "../../client-web/scenery/replica.ts";
import { Scenery } from "../../client-web/scenery/scenery.ts";
import { decodeShelf } from "../../client-web/scenery/wire.ts";

const golden = (name) => readFileSync(new URL(`../../proto/golden/${name}`, import.meta.url));
const tree = (id, x, y, fields = {}) => {
  const text = JSON.stringify({ model: "tree", seed: id, ...fields });
  return { id, group: 0, x, y, turn: 0, scale: 1, recipe: { text, radius: 4, top: 20 } };
};
const wood = Array.from({ length: 3000 }, (_, i) => tree(i + 1, (i * 617) % 997, (i * 271) % 991));

test("the golden mesh decodes to the triangles that C makes of it", () => {
  const [shape, again] = decodeMeshes(
    Buffer.concat([golden("mesh/sprig.bin"), golden("mesh/sprig.bin")]),
  );
  assert.deepEqual(again, shape);
  const corners = JSON.parse(golden("mesh/sprig.json"));
  assert.equal(shape.indices.length, corners.length);
  for (const [corner, [position, normal, colour]] of corners.entries()) {
    const at = shape.indices[corner];
    for (const axis of [0, 1, 2]) {
      assert.ok(Math.abs(shape.positions[3 * at + axis] - position[axis]) < 1e-3);
      assert.equal(shape.normals[4 * at + axis], normal[axis]);
      assert.ok(Math.abs(shape.colours[4 * at + axis] - colour[axis]) <= 1);
    }
  }
});

test("a mesh that is cut short is refused", () => {
  const bytes = golden("mesh/sprig.bin");
  for (let size = 1; size < bytes.length; size++) {
    assert.throws(() => decodeMeshes(bytes.subarray(0, size)), FrameError);
  }
});

for (const name of ["empty", "whole", "diff"]) {
  test(`the golden shelf "${name}" decodes to the records that C has`, () => {
    const { shelf, before, after } = JSON.parse(golden(`scenery/${name}.json`));
    const [{ kind, bytes }] = decodeFrame(golden(`scenery/${name}.bin`)).sections;
    const change = decodeShelf(bytes, kind === "shelf diff");
    const held = new Map((before ?? []).map((record) => [record.id, record]));
    for (const id of change.removed) held.delete(id);
    for (const { id, group, x, y, turn, scale, recipe } of change.records) {
      const [east, south, size] = [x, y, scale].map((number) => Math.round(1000 * number));
      const stance = { x: east, y: south, turn: Math.round(10 * turn), scale: size };
      held.set(id, { id, group, ...stance, recipe: recipe.text });
    }
    const records = [...held.values()].sort((a, b) => a.id - b.id);
    assert.deepEqual([change.shelf, records], [shelf, after]);
  });
}

test("the replica takes shelves and diffs, and only what is new grows", () => {
  const replica = new SceneryReplica();
  const extents = { kind: "extents", bytes: new Uint8Array(new Float32Array([3, 9]).buffer) };
  const apply = (now, kind, ...bytes) => {
    const sections = [{ kind, bytes: new Uint8Array([7, 0, ...bytes]) }, extents];
    replica.apply({ complete: true, sections }, now);
    return [5, 6, 7].map((id) => replica.scenery.find(id)?.grownAt);
  };
  const recipes = [1, ...Buffer.from("{}"), 0];
  const record = (idGap) => [idGap, 0, 100, 19, 15, 0xd0, 0x0f, 0];
  const first = apply(1, "shelf", ...recipes, 2, ...record(5), ...record(1));
  assert.deepEqual(first, [-Infinity, -Infinity, undefined]);
  const { x, y, turn, scale, recipe } = replica.scenery.find(6);
  assert.deepEqual([x, y, turn, scale, recipe.radius, recipe.top], [0.1, -0.02, 1.5, 2, 3, 9]);
  const second = apply(2, "shelf diff", 1, 5, ...recipes, 2, ...record(6), ...record(1));
  assert.deepEqual(second, [undefined, -Infinity, 2]);
});

test("an area gives just the objects in it, from cells that hardly overlap", () => {
  const scenery = new Scenery([wood]);
  const ids = (objects) => objects.map(({ id }) => id).sort();
  const inside = wood.filter(({ x, y }) => x >= 100 && x <= 420 && y >= 700 && y <= 810);
  assert.deepEqual(
    ids(scenery.within({ west: 100, east: 420, north: 700, south: 810 })),
    ids(inside),
  );
  const areas = scenery.cells.map((cell) => (cell.east - cell.west) * (cell.south - cell.north));
  assert.ok(areas.reduce((sum, area) => sum + area) < 2e6);
});

test("a ray picks the nearest crown, passes beside trunks, and stops at the ground", () => {
  const scenery = new Scenery([[tree(1, 50, 0), tree(2, 30, 0)]]);
  const pick = (y, z, hill = null) => {
    const ray = { origin: { x: 0, y, z }, direction: { x: 1, y: 0, z: 0 } };
    return pickScenery(scenery, { ground: { heightAt: () => 100 }, pick: () => hill }, ray, 1)?.id;
  };
  assert.equal(pick(2, 112), 2);
  assert.equal(pick(0, 101), 2);
  assert.equal(pick(2, 101), undefined);
  assert.equal(pick(2, 112, { x: 10, y: 2, z: 112 }), undefined);
});

test("a crop follows the slope, as it is exaggerated, and a tree stands upright", () => {
  const scenery = new Scenery([[tree(1, 50, 50), tree(2, 60, 50, { model: "crop" })]]);
  const grid = { area: { west: 0, north: 0, east: 99, south: 99 } };
  const lies = new Float32Array(8);
  const footing = new Footing(scenery, new Float32Array(2), lies);
  footing.update({ grid, heightAt: (x, y) => x / 8 - y / 4 }, [], 2);
  const rises = scenery.objects.map(({ id }, i) => [id, lies[4 * i + 2], lies[4 * i + 3]]);
  assert.deepEqual(rises.sort(), [
    [1, 0, 0],
    [2, 0.25, -0.5],
  ]);
});

test("a rare species has a stand-in before a common one has its second", () => {
  const palm = tree(9999, 0, 0, { species: "palm" });
  const chosen = chooseStandIns([...wood, palm]);
  assert.equal(chosen.length, 9);
  assert.equal(chosen[1], palm.recipe);
});

test("meshes keep within their budget, the nearest exact and the rest borrowed", () => {
  const shapeOf = (triangles) => ({ indices: { length: 3 * triangles } });
  const library = { peek: (_, level) => shapeOf(level === "full" ? 30_000 : 4000) };
  const standIn = { shape: shapeOf(4000), recipe: wood[0].recipe };
  const cast = new Cast(library, () => standIn, { draws: 40, triangles: 1e6 }, new Map(), Infinity);
  for (const [index, object] of wood.entries()) cast.add({ object, index, pixels: 3000 - index });
  const batches = [...cast.batches.values()];
  const triangles = batches.map(({ shape, uses }) => (shape.indices.length * uses.length) / 12);
  assert.ok(batches.length <= 40);
  assert.ok(triangles.reduce((sum, count) => sum + count) <= 1e6);
  assert.equal(cast.roles.get(2).look.recipe, wood[1].recipe);
  assert.equal(cast.roles.get(100).look, standIn);
  assert.equal(cast.roles.get(2000).look, null);
});

test("a view asks for one mesh of an object, and for few of them however much it may draw", () => {
  const asked = [];
  const library = { peek: () => undefined, want: (text, level) => asked.push({ text, level }) };
  const cast = new Cast(
    library,
    () => undefined,
    { draws: 1e4, triangles: 1e9 },
    new Map(),
    Infinity,
  );
  for (const [index, object] of wood.entries()) cast.add({ object, index, pixels: 500 });
  assert.equal(new Set(asked.map(({ text }) => text)).size, asked.length);
  const full = asked.filter(({ level }) => level === "full").length;
  assert.ok(full > 10 && full < 30 && asked.length < 120, `${full} of ${asked.length}`);
});
