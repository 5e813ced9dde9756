// Roads and rivers, by command and in the browser.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { importAlps, inDegrees } from "../rigs/alps.ts";
import { studio } from "../rigs/browser.ts";
import { heightsOf } from "../rigs/exports.ts";
import { ask, folder, knoll } from "../rigs/knoll.ts";
import { apply, inBothPlaces } from "../rigs/places.ts";

const HILL = { op: "raise", at: [[32, 32]], outer: 30, amount: 12 };

async function volumeOf(world) {
  return (await heightsOf(world)).reduce((sum, height) => sum + height, 0);
}

inBothPlaces({
  async "a road moves what its dry run said, as one entry that can be undone"(place) {
    const world = await place.flat();
    await apply(world, HILL);
    const [before, { hash }] = [await volumeOf(world), await ask(["info", world])];
    const words = ["road", world, "--through", "2,30", "--through", "62,34", "--max-grade", "8"];
    const design = await ask([...words, "--dry-run"]);
    assert.ok(design.cut > 100 && design.fill > 10 && design.max_grade <= 8);
    assert.ok(Math.abs(design.built_grade - design.max_grade) < 0.5);
    assert.deepEqual(design.notes, []);
    assert.equal((await ask(["info", world])).hash, hash);

    const built = await ask([...words, "--author", "North"]);
    assert.ok(Math.abs((await volumeOf(world)) - before - design.fill + design.cut) < 1e-3);
    await knoll(["undo", world, built.id]);
    assert.equal((await ask(["info", world])).hash, hash);
  },

  async "a road follows a route from a file, however that was saved"(place) {
    const world = await place.flat();
    await apply(world, { op: "ramp", from: [0, 0, 0], to: [0, 64, 32], inner: 99, outer: 99 });
    const ends = ["--from", "32,8", "--to", "32,32"];
    const route = await ask(["route", world, ...ends, "--max-grade", "15", "--neighbours", "48"]);
    const file = join(folder(), "way.json");
    writeFileSync(file, `\ufeff${JSON.stringify(route, null, 2)}\r\n`, "utf16le");
    const design = await ask(["road", world, "--route", file, "--max-grade", "15", "--width", "2"]);
    assert.deepEqual(design.op.path.at(-1), [32, 32, 16]);
    assert.ok(design.max_grade <= 15 && design.length > 80);
    assert.match(design.notes[0], /as built, the ground reaches a grade of \d+% near .* too tight/);

    const refused = await knoll(["road", world, "--route", "-"], { input: "{}", status: 1 });
    assert.match(refused.stderr, /knoll route --json.*no path/);
  },
});

test("a road is the same whether its points or its route came in degrees or metres", async () => {
  const world = await importAlps(join(folder(), "alps.knoll"));
  const metres = [
    [3000, 4000],
    [9000, 4600],
  ];
  const designs = async ([from, to]: number[][], ...flags: string[]) => {
    const route = await knoll(["route", world, "--from", from, "--to", to, "--json", ...flags]);
    const road = ["road", world, "--dry-run"];
    return [
      await ask([...road, "--through", from, "--through", to, ...flags]),
      await ask([...road, "--route", "-"], { input: route.stdout }),
    ];
  };
  const wanted = await designs(metres);
  for (const [i, { length, cut }] of (await designs(inDegrees(metres), "--lonlat")).entries()) {
    assert.ok(Math.abs(length - wanted[i].length) < 1);
    assert.ok(Math.abs(cut / wanted[i].cut - 1) < 0.01);
  }
});

describe("in the browser", () => {
  const shared = studio();

  test("a road is drawn, reshaped, estimated, built and undone", async () => {
    await shared.make("drawn");
    await shared.server.ok("POST", "worlds/drawn/ops", { ...HILL, at: [[64, 64]], outer: 50 });
    const { hash } = await shared.server.ok("GET", "worlds/drawn");
    const window = await shared.visit("drawn");
    const { page } = window;
    await window.button("Road").click();
    await window.type("Grade limit", "9");
    for (const x of [440, 560, 620, 700]) await page.mouse.click(x, 330);
    await page.mouse.click(620, 330, { button: "right" });
    await window.drag([560, 330], [560, 290]);
    const panel = page.locator('.panel[aria-label="Road"][aria-busy="false"]');
    await panel.getByText(/m³, to .* deep/).waitFor();
    assert.ok(Number((await panel.textContent()).match(/Steepest([\d.]+)%/)[1]) <= 9);
    const bend = await window.groundAt([560, 290]);
    await window.keepScreenshot("road-drawn");
    assert.equal((await shared.server.ok("GET", "worlds/drawn")).hash, hash);

    await window.button("Build").click();
    await window.settled(2);
    await window.keepScreenshot("road-built");
    const [road] = (await shared.server.ok("GET", "worlds/drawn/history")).entries.slice(-1);
    assert.deepEqual([road.op, road.settings.material], ["road", "gravel"]);
    assert.ok(road.path.some(([x, y]) => Math.hypot(x - bend.x, y - bend.y) < 6));
    await page.keyboard.press("Control+z");
    await window.settled(3);
    assert.equal((await shared.server.ok("GET", "worlds/drawn")).hash, hash);
    await window.close();
  });

  test("a planned route is built as a road, after its figures are shown", async () => {
    await shared.make("planned");
    await shared.server.ok("POST", "worlds/planned/ops", { ...HILL, at: [[64, 64]], outer: 40 });
    const window = await shared.visit("planned");
    await window.button("Route").click();
    const start = await window.groundAt([440, 330]);
    for (const x of [440, 700]) await window.page.mouse.click(x, 330);
    await window.button("Build this route").click();
    await window.page
      .getByText(/m³, to /)
      .first()
      .waitFor();
    await window.keepScreenshot("road-along-route");
    assert.equal(await window.revision(), 1);

    // Someone else's edit has the line surveyed again, which must not hold up the building.
    await window.page.route("**/roads", () => {});
    const resurveyed = window.page.waitForRequest("**/roads");
    await shared.server.ok("POST", "worlds/planned/ops", { ...HILL, at: [[5, 5]], outer: 4 });
    await resurveyed;
    await window.button("Build").click();
    await window.settled(3);
    const [road] = (await shared.server.ok("GET", "worlds/planned/history")).entries.slice(-1);
    assert.equal(road.op, "road");
    assert.ok(Math.hypot(road.path[0][0] - start.x, road.path[0][1] - start.y) < 2);
    await window.close();
  });
});
