// Stamps and paint, through the real program.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { heightsOf, saved } from "../rigs/exports.ts";
import { ask, folder, knoll, Server, start, until } from "../rigs/knoll.ts";
import { apply, DAB, inBothPlaces, jsonLines, Place } from "../rigs/places.ts";

/** A 16-bit grey PNG. */
function png(width, height, levelAt) {
  const levels = Uint16Array.from({ length: width * height }, (_, i) =>
    levelAt(i % width, Math.floor(i / width)),
  );
  const grey = { bitDepth: 16, colorType: 0, inputColorType: 0, inputHasAlpha: false };
  return PNG.sync.write({ width, height, data: Buffer.from(levels.buffer) }, grey);
}

/** Runs from black at the north-west to white at the south-east, with detail in its lowest bits. */
function slope(x, y) {
  return x === 20 && y === 20 ? 65535 : 1001 * x + 37 * y;
}

/** One pixel of a 21x21 image to a sample, and one level to 1/64 m. */
const STAMP = { op: "stamp", at: [[32, 32]], inner: 10, outer: 10, amount: 65535 / 64 };

async function serving(...words) {
  const place = new Place();
  await place.flat(...words);
  const server = await Server.start(place.folder);
  return { place, server, world: server.url("w1") };
}

inBothPlaces({
  async "a stamp keeps all 16 bits of the file that it names, and is undone without the file"(
    place,
  ) {
    const world = await place.flat();
    const image = saved("my hill é.PNG", png(21, 21, slope));
    const [hill] = await apply(world, DAB, { ...STAMP, image }, { ...STAMP, image, amount: 0 });
    writeFileSync(image, "");
    await knoll(["undo", world, hill]);
    for (const [i, height] of (await heightsOf(world)).entries()) {
      const [x, y] = [(i % 65) - 22, Math.floor(i / 65) - 22];
      assert.equal(height * 64, Math.hypot(x - 10, y - 10) <= 10 ? slope(x, y) : 0);
    }
    await knoll(["verify", world]);
  },

  async "nothing is applied if a stamp's file cannot be used"(place) {
    const world = await place.flat();
    const blank = png(4, 4, () => 9);
    const causes = [
      [join(folder(), "none.png"), /cannot read .*none\.png/],
      [folder(), /not an ordinary file/],
      [saved("empty.png", ""), /empty\.png: .*empty/],
      [saved("cut.png", png(21, 21, slope).subarray(0, 60)), /cut\.png: .*truncated/],
      [saved("blank.png", blank), /blank\.png: .*one shade/],
      ["", /line 2: .*'image'/],
    ];
    for (const [image, cause] of causes) {
      const input = jsonLines(DAB, { ...STAMP, image });
      assert.match((await knoll(["apply", world, "-"], { input, status: 1 })).stderr, cause);
    }
    assert.equal((await ask(["info", world])).revision, 0);
  },
});

test("an editor's upload is shrunk, named by its content, and outlasts a crash", async () => {
  const { place, server } = await serving();
  const { token } = await server.ok("POST", "worlds/w1/invites", { role: "editor" });
  const wide = png(2048, 8, (x) => x);
  const { status, body } = await server.call("POST", "worlds/w1/stamps", wide, { token });
  assert.deepEqual([status, body.width, body.height], [201, 1024, 4]);
  assert.deepEqual(await server.ok("POST", "worlds/w1/stamps?filename=b.png", wide), body);
  await server.kill();
  const again = await Server.start(place.folder);
  await again.ok("POST", "worlds/w1/ops", { ...STAMP, image: body.image });
  assert.ok((await again.ok("GET", "worlds/w1")).max > 500);
  await again.stop();
});

test("uploads and stamps are refused with their cause", async () => {
  const { server } = await serving();
  const viewer = await server.ok("POST", "worlds/w1/invites", { role: "viewer" });
  const image = png(21, 21, slope);
  const refusals = [
    [403, /editor/, "w1/stamps", image, viewer],
    [404, /none/, "none/stamps", image],
    [400, /'cell'/, "w1/stamps?cell=2", image],
    [400, /empty/, "w1/stamps", Buffer.alloc(0)],
    [413, /32 MB/, "w1/stamps", Buffer.alloc(32 * 2 ** 20 + 1)],
    [400, /'image'/, "w1/ops", { ...STAMP, image: "hill.png" }],
    [404, /uploaded/, "w1/ops", { ...STAMP, image: "0".repeat(32) }],
  ];
  for (const [status, cause, path, body, options] of refusals) {
    const reply = await server.call("POST", `worlds/${path}`, body, options);
    assert.equal(reply.status, status, path);
    assert.match(reply.body.error.message, cause);
  }
  await server.stop();
});

test("paint changes the hash, reaches a watcher, and is undone", async () => {
  const { server, world } = await serving("--size", "130x70", "--preset", "island");
  const watcher = start(["watch", world]);
  const seen = async () => {
    const { revision, hash } = await ask(["info", world]);
    await until(() => watcher.stdout.includes(hash), `the hash of revision ${revision}`);
    return hash;
  };
  const paint = { op: "paint", at: [[64, 40]], inner: 20, outer: 60 };
  const hashes = new Set([await seen()]);
  // Half cover of snow alone has the bits of a void.
  const [snow] = await apply(world, { ...paint, material: "snow", strength: 128 / 255 });
  hashes.add(await seen());
  await apply(world, { ...paint, material: "dirt", max_slope: 30 });
  hashes.add(await seen());
  await knoll(["undo", world, snow]);
  hashes.add(await seen());
  assert.equal(hashes.size, 4);
  await knoll(["verify", world]);
  watcher.child.kill();
  await server.stop();
});
