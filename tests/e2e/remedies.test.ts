// The server's own refusals and notes, as the page words them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { REMEDIES } from "../../client-web/base/remedies.ts";
import { sentence } from "../../client-web/base/words.ts";
import { ApiError } from "../../client-web/net/api.ts";
import { namingFields } from "../../client-web/ui/download/request.ts";
import { jobEnd } from "../rigs/client.ts";
import { ROOT, Server, smallWorlds } from "../rigs/knoll.ts";

const FLAGS = { headers: { prefer: "flags" } };
const server = await Server.start(await smallWorlds());
after(() => server.stop());

test("a refusal says what to do next, and names no field of a request", async () => {
  await server.ok("POST", "worlds/w/ops", { op: "bounds", min: -5, max: 5 });
  await server.ok("POST", "worlds/w/ops", { op: "water", level: 2 });
  const dab = { at: [[30, 30]], outer: 9 };
  for (const [path, body, remedy] of [
    ["ops", { op: "raise", ...dab, amount: 9 }, /with the Bounds tool\.$/],
    ["ops", { op: "bounds", min: 1, max: 5 }, /level the ground first\.$/],
    ["ops", { op: "bounds", min: 5, max: 1 }, /the lowest \(5 m\) must be below the highest/],
    [
      "ops",
      { op: "paint", ...dab, material: "sand", min_slope: 9, max_slope: 3 },
      /the least slope/,
    ],
    ["layouts", { model: "forest", box: [0, 0, 60, 60] }, /Try another place/],
    ["routes", { from: [1, 1], to: [60, 60] }, /Move the pin\.$/],
  ]) {
    const text = sentence((await server.call("POST", `worlds/w/${path}`, body)).body.error.message);
    assert.match(text, remedy);
    assert.doesNotMatch(text, /'\w+'/);
    assert.equal(sentence(text), text);
  }
});

/** The C sources, with each string that is split across lines joined up again. */
function serverText() {
  const find = ["common", "proto", "server", "-name", "*.c"];
  const paths = execFileSync("find", find, { cwd: ROOT, encoding: "utf8" }).trim().split("\n");
  const sources = paths.map((path) => readFileSync(join(ROOT, path), "utf8"));
  return sources.join("").replace(/"\s+"/g, "");
}

test("each phrase that a remedy looks for is one that the server says", () => {
  const text = serverText();
  const phrases = REMEDIES.flatMap(([{ source }]) => source.split(/\\.|\?:|[.*+?|()$]/));
  const telling = phrases.map((phrase) => phrase.trim()).filter(({ length }) => length >= 12);
  assert.ok(telling.length >= REMEDIES.length);
  assert.deepEqual(
    telling.filter((phrase) => !text.includes(phrase)),
    [],
  );
});

test("an outage says what to do next, and says it once", () => {
  for (const { message } of [ApiError.unreachable(), ApiError.fromReply(502, "<h1>")]) {
    assert.match(sentence(sentence(message)), /^[^.]+\. [^.]*try again[^.]*\.$/i);
  }
});

test("the notes on a download name no flag of the command line", async () => {
  await server.ok("PUT", "worlds/hills", { size: [33, 20], preset: "hills" });
  const flaggedNotes = [];
  for (const format of ["r16", "r32", "png", "stl", "glb"]) {
    const job = await server.ok("POST", "worlds/hills/exports", { format });
    const { notes } = await jobEnd(server, "hills", job);
    assert.ok(notes.length > 0, format);
    assert.doesNotMatch(notes.join(), /--/);
    const flagged = await server.ok("GET", `worlds/hills/jobs/${job.id}`, undefined, FLAGS);
    flaggedNotes.push(...flagged.notes);
  }
  assert.match(flaggedNotes.join(), /--/);
  for (const note of flaggedNotes) assert.doesNotMatch(namingFields(note), /--/);
});

test("the API names its own fields, and flags to those who prefer them", async () => {
  const refusal = async (options) =>
    (await server.call("POST", "worlds/w/exports", { format: "zip" }, options)).body.error.message;
  assert.match(await refusal({}), /: 'for' unity/);
  assert.match(await refusal(FLAGS), /: --for unity/);
  const script = await server.ok("POST", "worlds/w/scripts", { source: 'error("my --cell")' });
  assert.match((await jobEnd(server, "w", script)).error.message, /my --cell/);
});
