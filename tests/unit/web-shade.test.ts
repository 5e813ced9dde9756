// The ground's shadows: where they fall, how they cross tiles and levels, and what an edit redoes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { keyOf, VOID } from "../../client-web/world/grid.ts";
import { Ground } from "../../client-web/world/ground.ts";
import { SHADE_SIDE } from "../../client-web/world/light-sweep.ts";
import { Pages } from "../../client-web/world/pages.ts";
import { Shade, tilesSunwardOf } from "../../client-web/world/shade.ts";
import { Surface } from "../../client-web/world/surface.ts";
import { gridOf, groundOf, randomFrom } from "../rigs/grounds.ts";

const GRID = gridOf(257, 257, { cell_x: 2, cell_y: 3, step: 0.01 });
const FINEST = [0, 1, 2, 3].flatMap((y) => [0, 1, 2, 3].map((x) => ({ level: 0, x, y })));
const HILL = { x: 250, y: 380, radius: 45, height: 60 };

/** In metres. Its top is round, so that no grid misses it. */
function hill(x, y) {
  const away = Math.hypot(x - HILL.x, y - HILL.y) / HILL.radius;
  return HILL.height * Math.max(1 - away * away, 0);
}

const hillSample = (column, row) => Math.round(100 * hill(2 * column, 3 * row));

function sunAt(bearing, rise = 0.3) {
  const angle = (bearing * Math.PI) / 180;
  return { east: Math.sin(angle), south: -Math.cos(angle), rise };
}

function lit(ground, sunward, { water = null, earlier = undefined } = {}) {
  const pages = new Pages(ground, earlier?.pages);
  const surface = new Surface(ground, { min: 0, max: HILL.height, water });
  const shade = new Shade(surface, pages, sunward, earlier?.shade);
  const depthAt = (column, row) => {
    const { depths } = shade.get({ level: 0, x: column >> 6, y: row >> 6 }).shadow();
    return depths[(row & 63) * SHADE_SIDE + (column & 63)];
  };
  return { pages, shade, depthAt, all: () => FINEST.map((id) => shade.get(id)) };
}

/** How far the hill sticks up through the ray from the plain to the sun; negative if that clears it. */
function blockage(x, y, { east, south, rise }) {
  let most = -Infinity;
  for (let along = 1; along < 500; along++) {
    const top = hill(x + along * east, y + along * south);
    if (top > 0) most = Math.max(most, top - along * rise);
  }
  return most;
}

test("a hill shades what a ray to the sun says it does, from any bearing", () => {
  const ground = groundOf(GRID, FINEST, hillSample);
  const random = randomFrom(1);
  for (const bearing of [0, 20, 45, 90, 130, 180, 215, 245.5, 270, 300, 340]) {
    const sun = sunAt(bearing);
    const { depthAt } = lit(ground, sun);
    const counts = { dark: 0, sunny: 0 };
    for (let round = 0; round < 900; round++) {
      const [column, row] = [random(), random()].map((share) => Math.floor(64 + 128 * share));
      const [x, y] = [2 * column, 3 * row];
      // A shadow's sides are blurred, so only what is well in or out of it is judged.
      const near = [-18, 0, 18].map((by) => blockage(x + by * sun.south, y - by * sun.east, sun));
      const truth = Math.min(...near) > 1 ? "dark" : Math.max(...near) < -1 ? "sunny" : null;
      if (!truth || hill(x, y) > 0) continue;
      counts[truth]++;
      assert.equal(depthAt(column, row) > 0 ? "dark" : "sunny", truth, `${[x, y]} at ${bearing}°`);
    }
    assert.ok(counts.dark > 3 && counts.sunny > 300, JSON.stringify(counts));
  }
});

test("a hill whose own tiles are not held still shades those that are", () => {
  const { depthAt } = lit(groundOf(GRID, [{ level: 0, x: 2, y: 1 }], hillSample), sunAt(270));
  const whole = lit(groundOf(GRID, FINEST, hillSample), sunAt(270));
  assert.ok(whole.depthAt(170, 126) > 20);
  assert.ok(Math.abs(depthAt(170, 126) - whole.depthAt(170, 126)) < 3);
  assert.ok(depthAt(170, 80) <= 0);
});

test("water is shaded at its surface, and a void casts nothing", () => {
  const ground = groundOf(GRID, FINEST, hillSample);
  const [dry, wet] = [null, 20].map((water) => lit(ground, sunAt(270), { water }));
  assert.ok(Math.abs(dry.depthAt(170, 126) - wet.depthAt(170, 126) - 20) < 0.01);
  const holed = groundOf(GRID, FINEST, (column, row) => (hillSample(column, row) ? VOID : 0));
  const pages = lit(holed, sunAt(250)).all();
  assert.ok(pages.every((page) => page.shadow().depths.every((depth) => depth <= 0)));
});

test("an edit redoes the pages that it darkens, and no others", () => {
  const [flat, hilly] = [() => 0, hillSample].map((sample) => groundOf(GRID, FINEST, sample));
  const sun = sunAt(270, 0.2);
  const earlier = lit(flat, sun);
  const before = earlier.all();
  const after = lit(new Ground(GRID, hilly.tiles), sun, { earlier }).all();
  const shadows = (pages) => pages.map((page) => [page.darkness, page.shadow()]);
  assert.deepEqual(shadows(after), shadows(lit(hilly, sun).all()));
  const redone = FINEST.filter((_, at) => after[at] !== before[at]).map(({ x, y }) => `${x},${y}`);
  assert.deepEqual(redone, ["1,1", "2,1", "3,1", "1,2", "2,2", "3,2"]);
});

test("the tiles fetched for shadows lie towards the sun, and are few", () => {
  const grid = gridOf(16385, 16385);
  const tiles = tilesSunwardOf(grid, [{ level: 0, x: 100, y: 100 }], sunAt(250));
  assert.equal(new Set(tiles.map(keyOf)).size, tiles.length);
  assert.ok(tiles.length > 6 && tiles.length <= 21, `${tiles.length} tiles`);
  assert.ok(tiles.every(({ level, x, y }) => x <= 100 >> level && y >= 100 >> level));
});
