// What one dab costs a client on the wire, beside sending the tiles it touched as deflated float32.
import { deflateSync } from "node:zlib";
import { Client, seeded } from "../rigs/client.ts";
import { folder, Server } from "../rigs/knoll.ts";
import { release } from "./support/ground.ts";
import { growth, verdict } from "./support/row.ts";

const SIDE = 1025;
const RADIUS = 16;
const DABS = 100;
const WANTED_RATIO = 30;

function deflatedSize(tile, step) {
  return deflateSync(Float32Array.from(tile.values, (sample) => sample * step)).length;
}

/** The mean bytes of a dab, and of the tiles that it touched. */
async function bytesOfDabs(server, client, outer) {
  const random = seeded(1);
  const place = () => outer + random() * (SIDE - 1 - 2 * outer);
  let [ours, theirs] = [0, 0];
  for (let dab = 0; dab < DABS; dab++) {
    const before = new Map([...client.tiles.values()].map((tile) => [tile, tile.values.slice()]));
    const firstFrame = client.frames.length;
    const op = { op: "raise", at: [[place(), place()]], outer, amount: 1 };
    await client.reach((await server.ok("POST", "worlds/w/ops", op)).revision);
    for (const frame of client.frames.slice(firstFrame)) ours += frame.size;
    for (const [tile, old] of before) {
      const isTouched = tile.values.some((sample, index) => sample !== old[index]);
      if (isTouched) theirs += deflatedSize(tile, client.world.step);
    }
  }
  return { ours: ours / DABS, theirs: theirs / DABS };
}

export async function dabBytes() {
  const server = await Server.start(folder(), release);
  await server.ok("PUT", "worlds/w", { size: [SIDE, SIDE] });
  await server.ok("POST", "worlds/w/ops", { op: "generate", octaves: 8, max: 200 });
  const client = await Client.join(server, "w");
  await client.follow(0);
  const { ours, theirs } = await bytesOfDabs(server, client, RADIUS);
  const tenfold = await bytesOfDabs(server, client, RADIUS * Math.sqrt(10));
  await server.stop();

  return [
    {
      work: `A raise of radius ${RADIUS} by 1 m, whole frame on the wire`,
      measured: `${Math.round(ours)} bytes, 1/${(theirs / ours).toFixed(0)}`,
      beside: `${Math.round(theirs)} bytes of deflated float32 tiles; at most 1/${WANTED_RATIO}`,
      verdict: verdict(theirs >= WANTED_RATIO * ours),
      growth: growth("bytes", ours, tenfold.ours, "samples"),
    },
  ];
}
