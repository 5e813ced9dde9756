// Dependencies point one way: no folder of C includes from one that lies above it here.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../rigs/knoll.ts";

/** Lowest first. A folder's subfolders are part of it, unless they are listed. */
const SHARED = [
  "common/base",
  "common/terrain",
  "common/look",
  "common/mesh",
  "common/scenery",
  "common/ops",
  "common/history",
  "common/route",
  "common/road",
  "common/layout",
  "proto",
];

const PROGRAMS = {
  server: ["report", "formats", "script", "store", "room", "jobs", "api", "net", "cli"],
  "client-vr": ["world", "render", "headset", "floor"],
};

function sourcesIn(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return sourcesIn(path);
    return /\.[ch]$/.test(path) ? [path] : [];
  });
}

function includesOf(path) {
  const lines = readFileSync(join(ROOT, path), "utf8").matchAll(/^#include "(.+)"/gm);
  return [...lines].map((line) => line[1]);
}

function rankOf(path, layers) {
  return layers.findLastIndex((layer) => path.startsWith(`${layer}/`));
}

function faultsIn(folder, layers) {
  return sourcesIn(folder).flatMap((path) => {
    const own = rankOf(path, layers);
    if (own < 0) return [`${path} is in no layer`];
    return includesOf(path)
      .filter((header) => rankOf(header, layers) < 0 || rankOf(header, layers) > own)
      .map((header) => `${path} includes ${header}`);
  });
}

for (const folder of ["common", "proto"]) {
  test(`${folder} includes only from below`, () => assert.deepEqual(faultsIn(folder, SHARED), []));
}

for (const [program, parts] of Object.entries(PROGRAMS)) {
  test(`${program} includes only from below`, () => {
    const layers = [...SHARED, ...parts.map((part) => `${program}/${part}`)];
    const faults = faultsIn(program, layers).filter((fault) => !fault.startsWith("server/main.c"));
    assert.deepEqual(faults, []);
  });
}

test("common names no library of sockets, SQL, JSON or graphics", () => {
  const headers = /#include <(sqlite3|uv|libwebsockets|jansson|sys\/socket|fcntl|epoxy\/\w+)\.h>/;
  const faults = sourcesIn("common").filter((path) =>
    headers.test(readFileSync(join(ROOT, path), "utf8")),
  );
  assert.deepEqual(faults, []);
});
