import assert from "node:assert/strict";
import { test } from "node:test";
import { parseRange } from "../../client-web/base/format.ts";
import { portraitOf } from "../../client-web/scenery/portrait.ts";
import { boxOf, isInBox, thinned } from "../../client-web/tools/scenery/figures.ts";
import { readMix, writeMix } from "../../client-web/tools/scenery/mix.ts";
import { broken, decodeScript, indented } from "../../client-web/tools/scenery/script-text.ts";
import { describeStep, nameOfGroup } from "../../client-web/ui/scenery/words.ts";

test("a range is read however it is typed", () => {
  for (const text of ["2-5", "2 – 5", " 2 to 5 ", "2 5", "2, 5", "2..5", "2;5"]) {
    assert.deepEqual(parseRange(text), [2, 5], text);
  }
  assert.deepEqual(parseRange("1,5-2,5"), [1.5, 2.5]);
  assert.deepEqual(parseRange("100 300"), [100, 300]);
  assert.deepEqual(parseRange("1,000–3,000"), [1000, 3000]);
  assert.deepEqual(parseRange("2,5"), [2.5]);
  for (const text of ["", "tall", "1 2 3", "-4"]) assert.equal(parseRange(text), null, text);
});

test("a mix of species is read as the server reads it, and loses those with no share", () => {
  const mix = readMix("oak: 60%, star-wood=0.5; birch");
  assert.deepEqual(Object.fromEntries(mix), { oak: 60, "star-wood": 0.5, birch: 1 });
  assert.equal(writeMix(mix.set("oak", 0)), "star-wood 0.5, birch 1");
});

test("a box lies square to the screen, whichever way that faces", () => {
  const box = boxOf({ x: 0, y: 0 }, { x: 0, y: 10 }, { x: 3, y: 3 });
  assert.ok(isInBox({ x: 4, y: 5 }, box) && isInBox({ x: -4, y: 5 }, box));
  assert.ok(!isInBox({ x: 4, y: 1 }, box) && !isInBox({ x: 0, y: 11 }, box));
  const trail = thinned(Array.from({ length: 5000 }, (_, index) => index));
  assert.deepEqual([trail[0], trail.at(-1), trail.length < 1024], [0, 4999, true]);
});

test("a script's file is read however it was saved", () => {
  const [text, saved] = ["-- forêt\nprint(1)\n", "-- forêt\r\nprint(1)\r\n"];
  const wide = () => Buffer.from(`\ufeff${saved}`, "utf16le");
  const narrow = [Buffer.from(`\ufeff${saved}`), Buffer.from(saved, "latin1")];
  for (const bytes of [...narrow, wide(), wide().swap16(), wide().subarray(2)]) {
    assert.equal(decodeScript(bytes), text);
  }
});

test("Tab and Enter indent", () => {
  const source = "a\n  b\n\nc\n";
  const after = ({ start, end, text }) => source.slice(0, start) + text + source.slice(end);
  assert.equal(after(indented(source, 1, 1, false)), "a  \n  b\n\nc\n");
  assert.equal(after(indented(source, 0, 7, false)), "  a\n    b\n\nc\n");
  assert.equal(after(indented(source, 5, 5, true)), "a\nb\n\nc\n");
  assert.equal(after(broken(source, 5, 5)), "a\n  b\n  \n\nc\n");
});

test("a portrait shows the nearer of two faces, whichever comes first", () => {
  const face = (near) => [-1, 0, near, 1, 0, near, 0, 2, near];
  const [red, blue] = [
    [200, 0, 0, 0],
    [0, 0, 200, 0],
  ];
  for (const indices of [
    [0, 1, 2, 3, 4, 5],
    [3, 4, 5, 0, 1, 2],
  ]) {
    const shape = {
      positions: new Float32Array([...face(0.1), ...face(0)]),
      normals: new Int8Array(24),
      colours: new Uint8Array([red, red, red, blue, blue, blue].flat()),
      indices: new Uint32Array(indices),
    };
    const pixels = portraitOf(shape, 16);
    assert.deepEqual([...pixels.subarray(4 * (16 * 9 + 8)).slice(0, 4)], [170, 0, 0, 255]);
    assert.equal(pixels[3], 0);
  }
});

test("scenery's steps and groups are put in words", () => {
  const said = (settings) => describeStep(settings, 1);
  assert.equal(said({ op: "place", model: "bush", count: 2 }), "2 bushes");
  const set = { season: "autumn", bark_colour: null };
  assert.equal(
    said({ op: "regrow", set, taller: 1, fuller: 0.5 }),
    "autumn, new bark colour, sparser",
  );
  assert.equal(said({ op: "move", by: [3, 4], turn: 15, scale: 2 }), "by 5 m, turned 15°, larger");
  assert.equal(said({ op: "erase", groups: [1], count: 0 }), "1 group");
  assert.equal(said({ op: "raise", outer: 3 }), "");
  assert.equal(nameOfGroup({ model: "forest", species: "boulder" }), "Boulder group");
  assert.equal(nameOfGroup({ model: "field", crop: "wheat" }), "Wheat field");
});
