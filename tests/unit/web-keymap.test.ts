import assert from "node:assert/strict";
import { test } from "node:test";
import { chordOf, Keymap } from "../../client-web/tools/input/keymap.ts";

test("a key is spelled the same on any layout", () => {
  for (const [chord, key, code, held] of [
    ["R", "r", "KeyR"],
    ["R", "R", "KeyR", { shiftKey: true }],
    ["R", "к", "KeyR"],
    ["A", "a", "KeyQ"],
    ["1", "&", "Digit1"],
    ["[", "[", "Digit8", { ctrlKey: true, altKey: true }],
    ["?", "?", "Digit7", { shiftKey: true }],
    ["Alt+R", "r", "KeyR", { altKey: true }],
    ["Ctrl+Shift+Z", "Z", "KeyY", { metaKey: true, shiftKey: true }],
    ["Ctrl+[", "[", "BracketLeft", { metaKey: true }],
    ["Esc", "Escape", "Escape"],
  ]) {
    assert.equal(chordOf({ key, code, ...held }), chord);
  }
});

test("a key that is taken cannot be bound, until it is let go", () => {
  const keymap = new Keymap();
  const unbind = keymap.bind({ chords: ["X", "Y"], does: "Ping" });
  const rival = { chords: ["Y"], does: "Cut" };
  assert.throws(() => keymap.bind(rival), /Y is both “Ping” and “Cut”/);
  unbind();
  keymap.bind(rival);
  assert.deepEqual(keymap.shortcuts, [rival]);
});
