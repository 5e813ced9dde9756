// The camera, the gauges and the layout of names, with no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { footprintOf } from "../../client-web/navigation/footprint.ts";
import { Graticule, latticeOf } from "../../client-web/navigation/graticule.ts";
import { measure, roundLength, slopeAt } from "../../client-web/navigation/measure.ts";
import { layOutTags, TAG, tagAt } from "../../client-web/navigation/tags.ts";
import { formatViewpoint, MODES, parseViewpoint } from "../../client-web/net/viewpoint.ts";
import { Box3 } from "../../client-web/node_modules/three/build/three.module.js";
import { poseBetween } from "../../client-web/scene/flight.ts";
import { Orbit } from "../../client-web/scene/orbit.ts";
import { Pilot } from "../../client-web/scene/pilot.ts";
import { Space } from "../../client-web/scene/space.ts";
import { ScrollReader } from "../../client-web/tools/input/wheel.ts";
import { VOID } from "../../client-web/world/grid.ts";
import { Surface } from "../../client-web/world/surface.ts";
import { footingAt, openHeading } from "../../client-web/world/walking.ts";
import { gridOf, groundOf, randomFrom } from "../rigs/grounds.ts";
import { assertNear } from "../rigs/near.ts";

const groundWith = (sample, shape = {}) => groundOf(gridOf(61, 61, shape), [], sample);
const surfaceWith = (sample) => new Surface(groundWith(sample), { min: 0, max: 999, water: null });
const spots = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

test("the ruler goes over a ridge that a straight line goes through", () => {
  const ridge = groundWith((column) => 3 * (20 - Math.abs(column - 20)), { cell_x: 4, cell_y: 4 });
  const across = measure(ridge, spots([0, 8], [160, 8]));
  assertNear(across.overGround, 200);
  assert.deepEqual([across.straight, across.rise, across.bearing], [160, 0, 90]);
  const bent = measure(ridge, spots([80, 80], [80, 0], [0, 0]));
  assert.deepEqual([bent.level, bent.straight, bent.rise, bent.grade], [160, 180, -60, -0.375]);
  assertNear(bent.bearing, 315);
});

test("a void has no slope, and leaves the ruler what does not depend on it", () => {
  const ground = groundWith((column, row) => (column === 30 ? VOID : 2 * row), { cell_y: 2 });
  assertNear(slopeAt(ground, { x: 0, y: 0 }), 45);
  assert.equal(slopeAt(ground, { x: 30, y: 9 }), null);
  const { overGround, straight } = measure(ground, spots([20, 4], [40, 4]));
  assert.deepEqual([overGround, straight], [null, 20]);
});

test("a scale bar is a round length", () => {
  assert.deepEqual([0.031, 1, 199, 5000, 9999].map(roundLength), [0.02, 1, 100, 5000, 5000]);
});

test("degrees are right to a centimetre, over the date line and round a pole", () => {
  const area = { west: 0, north: 0, east: 100_000, south: 80_000 };
  const DEGREES = 180 / Math.PI;
  const dateLine = ([x, y]) => [((359.5 + x / 1e5) % 360) - 180, 60 - y / 1e5];
  const pole = ([x, y]) => {
    const [u, v] = [x - 51_000, y - 33_000];
    return [Math.atan2(u, v) * DEGREES, 90 - 2 * Math.atan(Math.hypot(u, v) / 12.7e6) * DEGREES];
  };
  const random = randomFrom(1);
  for (const project of [dateLine, pole]) {
    const graticule = new Graticule(area, latticeOf(area).map(project));
    for (let round = 0; round < 200; round++) {
      const [x, y] = [random() * area.east, random() * area.south];
      const [[lon, lat], expected] = [graticule.degreesAt({ x, y }), project([x, y])];
      assertNear(lat, expected[1], 1e-7);
      assertNear((lon - expected[0]) * Math.cos(lat / DEGREES), 0, 1e-7);
    }
  }
});

test("a footprint ends at the ground, or at its reach where it looks at the sky", () => {
  const origin = { x: 5, y: 5, z: 30 };
  const rays = [-1, -0.001, 1].map((z) => ({ origin, direction: { x: 1, y: 0, z } }));
  assert.deepEqual(footprintOf(rays, 10, 100), spots([25, 5], [105, 5], [105, 5]));
});

test("names never overlap, and the first always shows", () => {
  const random = randomFrom(2);
  const place = () => ({ x: 600 * random(), y: 400 * random(), textWidth: 300 * random() });
  const tags = layOutTags(Array.from({ length: 200 }, place));
  const shown = tags.filter(({ isShown }) => isShown);
  assert.ok(tags[0].isShown && shown.length > 20);
  for (const tag of shown) {
    const overlaps = ({ x, y, width }) =>
      Math.abs(x - tag.x) < (width + tag.width) / 2 && Math.abs(y - tag.y) < TAG.height;
    assert.deepEqual(shown.filter(overlaps), [tag]);
    assert.equal(tagAt(tags, { x: tag.x, y: tag.y - TAG.lift - 5 }), tag);
  }
});

test("a viewpoint survives a link at any scale, and a garbled one is refused", () => {
  for (const size of [0.05, 7, 90_000]) {
    const [x, y, z] = [size / 3, size / 7, -size / 9];
    const given = { mode: "top", x, y, z, distance: size, heading: 12.345, pitch: -6.789 };
    const read = parseViewpoint(formatViewpoint(given));
    for (const name of ["x", "y", "z", "distance"])
      assertNear(read[name], given[name], size / 2000);
    assertNear(read.pitch, given.pitch, 0.01);
  }
  const GARBLED = ["", "top", "fly,1,1,1,1,1,1", "top,1,1,,1,1,1", "top,1,NaN,1,1,1,1"];
  for (const text of [...GARBLED, "top,1e999,1,1,1,1,1"]) assert.equal(parseViewpoint(text), null);
});

test("a walker stands above both ways of cutting a cell into triangles", () => {
  const saddles = surfaceWith((column, row) => 8 * ((column + row) % 2));
  assert.deepEqual([footingAt(saddles, 0.5, 0.5), footingAt(saddles, 1.5, 0.5)], [8, 8]);
  assert.equal(footingAt(saddles, 2, 2), 0);
});

test("a walker who is set down facing a wall turns away from it, and otherwise does not", () => {
  const risingEast = surfaceWith((column) => 3 * column);
  assert.equal(openHeading(risingEast, { x: 30, y: 30 }, 250), 250);
  assert.ok(openHeading(risingEast, { x: 30, y: 30 }, 100) > 180);
});

test("in any pose, and between any two, the eye is above the ground", () => {
  const random = randomFrom(3);
  const floor = ({ x, z }) => 50 + 50 * Math.sin(x / 30) * Math.cos(z / 20);
  const orbit = new Orbit();
  const vector = (x, y, z) => orbit.target.clone().set(x, y, z);
  const box = new Box3(vector(0, 0, 0), vector(500, 100, 500));
  orbit.frame([box.min, box.max], 8);
  const heightOfEye = (isFlying) => {
    orbit.confine({ box, floor, eyeHeight: 1.7, isFlying });
    assert.ok(orbit.camera.near > 0 && orbit.camera.near < orbit.camera.far);
    return orbit.camera.position.y - floor(orbit.camera.position);
  };
  for (let round = 0; round < 300; round++) {
    const [from, any] = [orbit.pose, () => 2000 * (random() - 0.5)];
    const target = vector(any(), any(), any());
    orbit.adopt(MODES[round % 3], { target, distance: any(), heading: any(), pitch: any() / 500 });
    if (orbit.mode === "walk") assertNear(heightOfEye(false), 1.7);
    else assert.ok(heightOfEye(false) > 1.99);
    const to = orbit.pose;
    assertNear(poseBetween(from, to, 1).target.distanceTo(to.target), 0);
    assert.ok(Math.abs(poseBetween(from, to, 1).heading - from.heading) <= Math.PI);
    orbit.pose = poseBetween(from, to, random());
    assert.ok(heightOfEye(true) > 1.69);
    orbit.pose = to;
  }
});

test("a wheel is told from a trackpad, also when one follows the other", () => {
  const reader = new ScrollReader();
  const read = (timeStamp, deltaY, more = {}) =>
    reader.deviceOf({ timeStamp, deltaX: 0, deltaY, deltaMode: 0, ctrlKey: false, ...more });
  assert.equal(read(0, 100, { wheelDeltaY: -120 }), "wheel");
  assert.equal(read(1000, 2, { wheelDeltaY: -6 }), "trackpad");
  assert.equal(read(1016, 80, { wheelDeltaY: -240 }), "trackpad");
  assert.equal(read(2000, 4, { wheelDeltaY: -120 }), "wheel");
  assert.equal(read(3000, 7.5, { deltaX: 1 }), "trackpad");
  assert.equal(read(4000, 7.5), "trackpad");
  assert.equal(read(5000, 3, { ctrlKey: true }), "pinch");
  assert.equal(read(6000, 3, { deltaMode: 1 }), "wheel");
});

test("the whole world is framed again when the screen is turned, until the camera is moved", () => {
  const grid = gridOf(65, 65);
  const surface = new Surface(
    groundOf(grid, [grid.root], () => 0),
    { min: 0, max: 0, water: null },
  );
  const orbit = new Orbit();
  const canvas = { clientWidth: 600, clientHeight: 600 };
  const cockpit = { canvas, surface: { peek: () => surface }, space: { peek: () => new Space(1) } };
  const pilot = new Pilot(orbit, cockpit, () => {});
  const distanceAt = (aspect) => {
    orbit.camera.aspect = aspect;
    pilot.advance();
    return orbit.distance;
  };
  pilot.begin();
  const [upright, wide] = [distanceAt(0.5), distanceAt(2)];
  assert.ok(wide < upright / 2, `${wide} and ${upright}`);
  pilot.turn(10, 0);
  assert.equal(distanceAt(0.5), wide);
});

test("a square world and a wide one both fill an upright screen, and neither leaves it", () => {
  for (const east of [500, 1500]) {
    const orbit = new Orbit();
    orbit.camera.aspect = 0.5;
    const corners = [0, east].flatMap((x) =>
      [0, 500].map((z) => orbit.target.clone().set(x, 0, z)),
    );
    orbit.frame(corners, 8);
    const { min, max } = new Box3().setFromPoints(corners.map((at) => at.project(orbit.camera)));
    assert.ok(Math.max(-min.x, -min.y, max.x, max.y) < 1);
    const share = ((max.x - min.x) * (max.y - min.y)) / 4;
    assert.ok(share > 0.3, `${share} of the screen`);
  }
});
