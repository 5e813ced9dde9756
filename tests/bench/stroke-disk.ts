// What a stroke adds to the world's file, sent as a browser sends it: a step for each dab.
import { statSync } from "node:fs";
import { join } from "node:path";
import { Client, seeded } from "../rigs/client.ts";
import { folder, Server } from "../rigs/knoll.ts";
import { makeWorld, release } from "./support/ground.ts";
import { growth, verdict } from "./support/row.ts";

const STROKES = 32;
const DABS = 60;
const LENGTH = 200;
const MOST_BYTES = 100_000;

async function drawStroke(client, stroke, random) {
  const [x, y, heading] = [300 + random() * 1400, 300 + random() * 1400, random() * 2 * Math.PI];
  for (let dab = 0; dab < DABS; dab++) {
    const along = (dab / (DABS - 1)) * LENGTH;
    const at = [[x + along * Math.cos(heading), y + along * Math.sin(heading)]];
    const op = { op: "raise", at, outer: 32, amount: 1 };
    client.send({ type: "step", seq: ++client.seq, stroke, op });
  }
  await client.ask({ type: "end", stroke });
}

async function bytesOfStrokes(count) {
  const worlds = folder();
  const file = join(worlds, "w.knoll");
  // Enough steps for a cut, so that none of the ground itself is still to be saved.
  const padding = Array(127).fill({ op: "water" });
  await makeWorld(file, 2049, 1, { op: "generate", octaves: 8, max: 400 }, ...padding);

  const before = statSync(file).size;
  const server = await Server.start(worlds, release);
  const client = await Client.join(server, "w");
  const random = seeded(1);
  for (let stroke = 1; stroke <= count; stroke++) await drawStroke(client, stroke, random);
  await server.stop();
  return statSync(file).size - before;
}

export async function strokeDisk() {
  const bytes = await bytesOfStrokes(STROKES);
  return [
    {
      work: `Disk for a stroke of ${DABS} dabs, radius 32 and ${LENGTH} cells long, on eight-octave ground`,
      measured: `${(bytes / STROKES / 1000).toFixed(0)} KB`,
      beside: `under ${MOST_BYTES / 1000} KB`,
      verdict: verdict(bytes < MOST_BYTES * STROKES),
      growth: growth("bytes", bytes, await bytesOfStrokes(10 * STROKES), "strokes"),
    },
  ];
}
