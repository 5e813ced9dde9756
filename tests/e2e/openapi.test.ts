// proto/openapi.json must describe the real server, and the routes of the manual.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { WebSocket } from "ws";
import { folder, knoll, ROOT, Server, until } from "../rigs/knoll.ts";
import { DAB } from "../rigs/places.ts";

const api = JSON.parse(readFileSync(join(ROOT, "proto/openapi.json"), "utf8"));
const routes = Object.entries(api.paths).flatMap(([path, item]) =>
  Object.entries(item)
    .filter(([method]) => method !== "parameters")
    .map(([method, about]) => ({ path, method: method.toUpperCase(), ...about })),
);

/** The published schemas let answers grow. These do not, so that a field left out of them shows. */
function closed(_, value) {
  return value?.properties ? { additionalProperties: false, ...value } : value;
}

function assertFits(schema, value, what) {
  const whole = JSON.parse(JSON.stringify({ ...schema, components: api.components }), closed);
  const fits = new Ajv({ strict: false }).compile(whole);
  assert.ok(fits(value), `${what}: ${JSON.stringify([fits.errors, value])}`);
}

/** Calls routes by their operationId, and checks each request and answer. */
class Caller {
  readonly uncalled = new Set(routes.map((route) => route.operationId));

  constructor(readonly server) {}

  async call(operationId, { name = "w", id = 1, query = "", body = undefined } = {}) {
    const route = routes.find((route) => route.operationId === operationId);
    const path = `/api/v1${route.path.replace("{name}", name).replace("{id}", id)}${query}`;
    const bodySchema = route.requestBody?.content["application/json"]?.schema;
    if (bodySchema) assertFits(bodySchema, body, `the request of ${operationId}`);
    const options = route.security ? { token: "" } : {};
    const reply = await this.server.call(route.method, path, body, options);
    const documented = route.responses[reply.status];
    if (documented) this.uncalled.delete(operationId);
    const content = (documented ?? api.components.responses.Refusal).content;
    const media = content[reply.headers["content-type"].split(";")[0]];
    assert.ok(media, `${operationId} answered ${reply.headers["content-type"]}`);
    if (media.schema) assertFits(media.schema, reply.body, `the answer of ${operationId}`);
    return reply.body;
  }

  /** Starts a job, and gives it as it ended. */
  async finish(operationId, request) {
    const { id } = await this.call(operationId, request);
    return until(async () => {
      const job = await this.call("describeJob", { name: request.name, id });
      return !["queued", "running"].includes(job.state) && job;
    }, "the job");
  }
}

async function edit(caller) {
  await caller.call("makeWorld", { body: { size: [65, 65], cell: 1, flat: 0, bounds: [-9, 9] } });
  await caller.call("applyOperation", { body: DAB });
  assert.equal((await caller.call("applyBatch", { body: { ops: [DAB] } })).error, null);
  assert.ok((await caller.call("applyBatch", { body: { ops: [DAB] } })).error);
  assert.equal((await caller.call("applyOperation", { body: DAB })).error.code, "out_of_bounds");
  for (const verb of ["lock", "unlock", "undo", "redo"]) await caller.call(`${verb}Entry`);
  assert.equal((await caller.call("listHistory", { query: "?after=0&limit=1" })).next, 1);
  await caller.call("findRoute", { body: { from: [0, 0], to: [9, 9], via: [[4, 0]] } });
  await caller.call("designRoad", {
    body: {
      through: [
        [50, 50],
        [60, 60],
      ],
      width: 3,
    },
  });
  await caller.call("verifyWorld");
}

async function plan(caller) {
  const rings = [
    [
      [20, 20],
      [30, 20],
      [30, 30],
    ],
  ];
  const shape = (type, coordinates) => Buffer.from(JSON.stringify({ type, coordinates }));
  const { zones } = await caller.call("readZones", { body: shape("Polygon", rings) });
  const query = { from: [0, 0], to: [9, 9], zones, factors: { mud: 2 } };
  await caller.call("findRoute", { body: { ...query, format: "csv" } });
  await caller.call("findReach", { body: { from: [0, 0], hours: 0.001 } });
  await caller.call("locatePoints", { body: { points: [[1, 2]] } });
  await caller.call("measureTrack", { body: shape("LineString", rings[0]) });
  await caller.call("saveRoute", { body: { ...query, name: "Near" } });
  await caller.call("saveRoute", { body: { ...query, name: "Barred", to: [28, 22] } });
  await caller.call("replaceSavedRoute", { body: { ...query, name: "Nearer", to: [5, 5] } });
  await caller.call("listSavedRoutes");
  await caller.call("planSavedRoute", { query: "?attach=csv" });
  await caller.call("removeSavedRoute");
}

async function mark(caller) {
  for (const verb of ["lock", "unlock", "undo", "redo"]) {
    await caller.call(`${verb}Entries`, { body: { ids: [2] } });
  }
  await caller.call("makeGroup", { body: { name: "Hills", ids: [1] } });
  await caller.call("makeRegionLock", { body: { from: [0, 0], to: [9, 9] } });
  await caller.call("makeCheckpoint", { body: { name: "Start" } });
  await caller.call("readCheckpoint", { body: { tiles: [[0, 0, 0]] } });
  await caller.call("previewOperation", { body: { op: "generate", max: 5 } });
  await caller.call("cancelWork", { body: { what: "busy" } });
  for (const list of ["Marks", "Authors", "History"]) await caller.call(`list${list}`);
  for (const kind of ["Group", "RegionLock", "Checkpoint"]) await caller.call(`remove${kind}`);
}

async function plant(caller) {
  const op = { op: "plant", recipe: { model: "forest" }, recipes: [{ model: "tree" }] };
  const body = { ops: [{ ...op, objects: [[5, 5]] }] };
  const [id] = (await caller.call("applyEntry", { query: "?label=script", body })).first;
  const { first } = await caller.call("applyOperation", { body: body.ops[0] });
  for (const each of [id, first + 1]) await caller.call("readScenery", { id: each });
  for (const list of ["Models", "Scenery", "SceneryGroups"]) await caller.call(`list${list}`);
}

async function script(caller) {
  const body = { model: "forest", at: [30, 30], radius: 25 };
  const [id] = (await caller.call("layOut", { body })).first;
  await caller.call("layOutAgain", { id, body: { season: "winter" } });
  for (const source of ["print(1)", "rock{at = {5, 5}}"]) {
    const job = await caller.finish("startScript", { body: { source, seed: 2, seconds: 99 } });
    await caller.call("applyJob", { id: job.id, body: {} });
  }
  for (const list of ["Layouts", "ExampleScripts"]) await caller.call(`list${list}`);
}

async function runJobs(caller) {
  const { id } = await caller.finish("startExport", { body: { format: "png", range: [0, 9] } });
  const body = await caller.call("downloadResult", { id });
  await caller.call("cancelJob", { id });
  await caller.call("drawThumbnail");
  await caller.call("buildMesh", { query: `?recipe=${encodeURIComponent('{"model":"tree"}')}` });
  await caller.call("buildMeshes", { body: { recipes: [{ model: "tree" }], level: "coarse" } });
  await caller.call("uploadStamp", { query: "?filename=a.png", body });
  const request = { name: "copy", query: "?filename=a.png&force=true", body };
  assert.equal((await caller.finish("importWorld", request)).state, "done");
  const cut = { ...request, body: body.subarray(0, 99) };
  assert.equal((await caller.finish("importWorld", cut)).state, "failed");
  await useUpload(caller, (await caller.call("uploadFile", { body })).id);
  assert.equal((await caller.finish("resampleWorld", { body: { size: [9, 9] } })).state, "done");
}

async function useUpload(caller, upload) {
  const request = { query: `?upload=${upload}` };
  for (const kind of ["previewImport", "previewInlay"]) {
    const { id } = await caller.finish(kind, request);
    assert.equal((await caller.call("downloadResult", { id })).width, 65);
  }
  const { id } = await caller.finish("prepareInlay", request);
  await caller.call("applyJob", { id, body: { feather: 3, offset: -1 } });
}

async function lookAfter(caller) {
  const { id } = await caller.finish("backUpWorld", { body: { invites: true } });
  const body = await caller.call("downloadResult", { id });
  const restoring = { name: "copy", query: "?force=true&invites=true", body };
  assert.equal((await caller.finish("restoreBackup", restoring)).state, "done");
  await caller.call("compactWorld", { body: { older_than: 1, dry_run: true } });
  await caller.call("compactWorld", { body: { keep: 1 } });
}

async function markPlace(caller) {
  const { id } = await caller.call("addMarker", { body: { name: "Camp", x: 1, y: 2 } });
  await caller.call("changeMarker", { id, body: { name: "Ford" } });
  assert.equal((await caller.call("listMarkers")).markers[0].name, "Ford");
  await caller.call("removeMarker", { id });
}

async function placeFloor(caller) {
  const id = "main";
  await caller.call("describeFloor", { id });
  await caller.call("setFloor", { id, body: { x: 1, y: 2, heading: 30, scale: 5 } });
  await caller.call("wipeFloor", { id });
  assert.ok((await caller.call("listFloors")).floors[0].wiped);
  await caller.call("removeFloor", { id });
}

async function moveAbout(caller) {
  await caller.finish("duplicateWorld", { body: { name: "twin" } });
  const { name } = await caller.call("renameWorld", { name: "twin", body: { name: "moved" } });
  await caller.call("restoreWorld", {
    ...(await caller.call("deleteWorld", { name })),
    body: { name },
  });
  const deleted = await caller.call("deleteWorld", { name });
  assert.equal((await caller.call("listWorlds")).trash[0].id, deleted.id);
  await caller.call("purgeWorld", deleted);
}

async function study(caller) {
  const name = "wet";
  await caller.call("setTarget", { name, body: { world: "w" } });
  await caller.call("describeTarget", { name });
  await caller.call("removeTarget", { name });
  await caller.call("setUpStudy", { name, body: { time_limit: 600 } });
  for (const verb of ["enrol", "start", "stop"]) await caller.call(`${verb}Participant`, { name });
  await caller.call("recordAnswer", { name, body: { question: "discomfort", rating: 1 } });
  for (const verb of ["finish", "withdraw"]) await caller.call(`${verb}Participant`, { name });
  for (const file of ["Scores", "Gestures", "Answers"])
    await caller.call(`download${file}`, { name });
  await caller.call("describeStudy", { name });
}

test("every route exists, and its answers fit its schemas", async () => {
  const worlds = folder();
  await knoll(["new", join(worlds, "wet.knoll"), "--size", "9x9", "--preset", "island"]);
  writeFileSync(join(worlds, "foreign.knoll"), "notes");
  const caller = new Caller(await Server.start(worlds));
  await edit(caller);
  await plan(caller);
  await mark(caller);
  await plant(caller);
  await script(caller);
  await runJobs(caller);
  await placeFloor(caller);
  await markPlace(caller);
  await study(caller);
  await lookAfter(caller);
  await moveAbout(caller);
  const invite = await caller.call("makeInvite", {
    body: { role: "viewer", name: "North", expires: "7d" },
  });
  assert.equal((await caller.call("listInvites")).invites.length, 1);
  await caller.call("revokeInvite", { id: invite.id });
  await caller.call("listOperations");
  assert.equal((await caller.call("listWorlds")).worlds.length, 4);
  for (const name of ["w", "wet", "none"]) await caller.call("describeWorld", { name });

  await caller.call("releaseWorld", { name: "wet" });

  assert.deepEqual([...caller.uncalled], ["openSocket"]);
  const { path } = routes.find((route) => route.operationId === "openSocket");
  const socket = new WebSocket(
    `ws://127.0.0.1:${caller.server.port}/api/v1${path.replace("{name}", "w")}`,
  );
  await once(socket, "open");
  socket.terminate();
  await caller.server.stop();
});

test("it has the routes of the manual, and no others", () => {
  const manual = [
    "http.md",
    "planner.md",
    "history.md",
    "scenery.md",
    "scripts.md",
    "layouts.md",
    "study.md",
  ]
    .map((page) => readFileSync(join(ROOT, "docs", page), "utf8"))
    .join("");
  const rows = manual.matchAll(/^\| `([A-Z]+) ([^`?]+)[^`]*`((?:, `\/\w+`)*)/gm);
  const documented = [...rows].flatMap(([, method, path, others]) =>
    [path, ...(others.match(/\/\w+/g) ?? []).map((last) => path.replace(/\/\w+$/, last))].map(
      (each) => `${method} ${each.replace("NAME", "{name}").replace("ID", "{id}")}`,
    ),
  );
  const described = routes.map((route) => `${route.method} ${route.path}`);
  assert.deepEqual(described.sort(), documented.sort());
});

test("it has every option that the commands have", async () => {
  const { Recipe, RouteQuery, ExportOptions, ImportOptions, InlayBlend } = api.components.schemas;
  const importing = Object.keys({ ...ImportOptions.properties, ...InlayBlend.properties });
  const described = {
    new: Object.keys(Recipe.properties),
    route: [
      ...Object.keys(RouteQuery.properties).filter((name) => !/^(format|attach)$/.test(name)),
      "out",
    ],
    export: Object.keys(ExportOptions.properties).filter((name) => name !== "format"),
    import: [...importing.filter((name) => name !== "filename"), "force", "into", "at", "author"],
  };
  for (const [command, names] of Object.entries(described)) {
    const { stdout } = await knoll([command, "--help"]);
    const flags = [...stdout.matchAll(/^ {2}--([a-z-]+)/gm)].map(([, flag]) =>
      flag.replaceAll("-", "_"),
    );
    assert.deepEqual(flags.sort(), [...names, "json", "help"].sort());
  }
});
