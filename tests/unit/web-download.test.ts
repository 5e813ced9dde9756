// What the download dialog makes of what is typed in it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exportWorld } from "../../client-web/net/jobs.ts";
import { formatLabelled } from "../../client-web/ui/download/formats.ts";
import {
  edgesAround,
  namingFields,
  requestOf,
  samplesIn,
} from "../../client-web/ui/download/request.ts";
import { randomFrom } from "../rigs/grounds.ts";

const INFO = { width: 301, height: 101, cell_x: 0.1, cell_y: 3, min: -5, max: 80 };

function sent(label, typed) {
  return JSON.parse(JSON.stringify(requestOf(formatLabelled(label), typed, INFO)));
}

test("only the fields that a format shows are sent, and blanks are the world's own", () => {
  const typed = { high: " 1,500 ", max_error: "0,25", print_size: "", tile_size: "many" };
  assert.deepEqual(sent("R16", typed), { format: "r16", range: [-5, 1500] });
  assert.deepEqual(sent("STL", typed), { format: "stl", max_error: 0.25 });
  assert.deepEqual(sent("Normals", { ...typed, North: "12.5", East: " " }), {
    format: "png",
    map: "normals",
    region: [0, 12.5, 30, 300],
  });
});

test("a field that holds no number is named", () => {
  assert.throws(() => sent("Unity", { tile_size: "many" }), /“Largest tile” .* not “many”/);
  assert.throws(() => sent("R32", { South: "12 ft" }), /“South” must be a number/);
});

test("a region holds the samples on its edges, whichever way round, and none outside", () => {
  assert.deepEqual(samplesIn([0.7, 9, 0.3, 1], INFO), [3, 1, 7, 3]);
  assert.deepEqual(samplesIn([-9, -9, 999, 999], INFO), [0, 0, 300, 100]);
  assert.equal(samplesIn([0, 1, 30, 5], INFO), null);
  assert.equal(samplesIn([40, 0, 50, 300], INFO), null);
});

test("dragged edges are short numbers, and hold just the samples that were meant", () => {
  assert.deepEqual(edgesAround(3, 1200, 66.27), ["198", "79524"]);
  assert.deepEqual(edgesAround(3, 7, 0.1), ["0.3", "0.7"]);
  const random = randomFrom(1);
  for (let round = 0; round < 1000; round++) {
    const cell = 10 ** (6 * random() - 3);
    const first = Math.floor(8000 * random());
    const last = first + 1 + Math.floor(8000 * random());
    const [west, east] = edgesAround(first, last, cell).map(Number);
    const info = { ...INFO, width: 16385, cell_x: cell };
    assert.deepEqual(samplesIn([west, 0, east, 3], info), [first, 0, last, 1], `cell ${cell}`);
  }
});

test("the server's names for options become the dialog's", () => {
  assert.equal(namingFields("1 m; --max-error sets that."), "1 m; “Greatest error” sets that.");
  assert.equal(namingFields("'tile_size' must be 33"), "“Largest tile” must be 33");
  assert.equal(namingFields("'region' holds 1x1 samples"), "the region holds 1x1 samples");
});

test("a download that is cut off says that the server is out of reach", async () => {
  const body = new ReadableStream({
    pull: (stream) => stream.error(new TypeError("network error")),
  });
  const api = {
    call: async () => ({ id: 1, state: "done" }),
    send: async () => new Response(body),
  };
  const progress = { signal: new AbortController().signal, report: () => {} };
  await assert.rejects(exportWorld(api, "w", { format: "r16" }, progress), { code: "unreachable" });
});
