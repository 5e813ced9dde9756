import assert from "node:assert/strict";

/** It fails on a NaN. The default tolerance allows only for rounding. */
export function assertNear(actual, expected, tolerance = 1e-9) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${actual} is not ${expected} ± ${tolerance}`,
  );
}
