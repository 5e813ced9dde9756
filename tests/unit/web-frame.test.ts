import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeFrame, FrameError } from "../../client-web/net/frame.ts";
import { randomFrom } from "../rigs/grounds.ts";

const GOLDEN = new URL("../../proto/golden/", import.meta.url);
const KINDS = { 1: "message", 2: "tile", 3: "diff" };
const HEADER_BYTES = 18;

const names = readdirSync(GOLDEN)
  .filter((file) => file.endsWith(".bin"))
  .map((file) => file.replace(".bin", ""));
const bytesOf = (name) => new Uint8Array(readFileSync(new URL(`${name}.bin`, GOLDEN)));
const frameOf = (...rest) => new Uint8Array([1, ...Array(HEADER_BYTES - 1).fill(0), ...rest]);
const tileOf = (kind, ...body) => frameOf(kind, 6 + body.length, 0, 0, 0, 0, 0, 0, ...body);

test("there are golden frames", () => assert.ok(names.length > 0));

for (const name of names) {
  test(`decodes the golden frame "${name}"`, () => {
    const golden = JSON.parse(readFileSync(new URL(`${name}.json`, GOLDEN), "utf8"));
    const sections = golden.sections
      .filter(({ kind }) => kind in KINDS)
      .map(({ kind, values, ...rest }) => ({
        ...rest,
        kind: KINDS[kind],
        ...(values && { values: new Int32Array(values) }),
      }));
    const { complete, revision, hash } = golden;
    assert.deepEqual(decodeFrame(bytesOf(name)), { complete, revision, hash, sections });
  });
}

test("ignores a binary message of another kind", () => {
  assert.equal(decodeFrame(new Uint8Array([2, 0xff])), null);
});

test("names what is wrong with a damaged frame", () => {
  const cases = [
    [frameOf().subarray(0, 9), /cut short/],
    [frameOf(1, 5, 0x7b), /cut short/],
    [frameOf(1, 0xff, 0xff, 0xff, 0xff, 0x10), /2\^32/],
    [frameOf(1, 0x80, 0x80, 0x80, 0x80, 0x80, 0), /2\^32/],
    [frameOf(1, 1, 0x7b), /not JSON/],
    [frameOf(1, 1, 0x37), /not an object/],
    [tileOf(3, 60, 0, 5, 1, 0, 1), /leaves its tile/],
    [tileOf(3, 0, 0, 0, 1, 0, 1), /empty/],
    [tileOf(2, 1, 0, 1, 1, 0, 1), /corner/],
    [tileOf(2, 0, 0, 1, 1, 32, 1), /shift of 32/],
    [tileOf(2, 0, 0, 64, 64, 0, 1), /values are cut short/],
  ];
  for (const [bytes, cause] of cases) assert.throws(() => decodeFrame(bytes), cause);
});

test("a frame with random bytes changed is decoded or refused, and nothing else", () => {
  const random = randomFrom(1);
  let refusals = 0;
  for (const original of names.map(bytesOf)) {
    for (let round = 0; round < 300; round++) {
      const bytes = original.slice(0, round % 3 ? undefined : random() * original.length);
      // Most often near the start, where the lengths and rectangles are.
      bytes[Math.floor(random() ** 3 * bytes.length)] = random() * 256;
      try {
        decodeFrame(bytes);
      } catch (error) {
        assert.ok(error instanceof FrameError, error);
        refusals++;
      }
    }
  }
  assert.ok(refusals > 0);
});
