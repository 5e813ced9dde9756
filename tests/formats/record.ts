// What a sample world holds, as a server tells it. It must stay the same in every later Knoll.
import { createHash } from "node:crypto";

export const SAMPLES = ["edited", "study"];

const pick = (object, names) => Object.fromEntries(names.split(" ").map((n) => [n, object[n]]));
const pickEach = (list, names) => list.map((object) => pick(object, names));
const digest = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

/** Flips each entry that is not locked, and flips it back. Gives the hash in between, by id. */
async function hashesOfFlips(server, name, entries) {
  const hashes = {};
  for (const { id, active, locked, region_locked } of entries) {
    if (locked || region_locked) continue;
    const [there, back] = active ? ["undo", "redo"] : ["redo", "undo"];
    await server.ok("POST", `worlds/${name}/ops/${id}/${there}`);
    hashes[id] = (await server.ok("GET", `worlds/${name}`)).hash;
    await server.ok("POST", `worlds/${name}/ops/${id}/${back}`);
  }
  return hashes;
}

async function recordStudy(get) {
  const { participants } = await get("/study");
  return {
    target: pick(await get("/target"), "checkpoint"),
    participants: pickEach(participants, "id condition phase score checkpoint answers"),
  };
}

/** It changes the world's revision, so give it a copy. */
export async function record(server, name) {
  const get = (path) => server.ok("GET", `worlds/${name}${path}`);
  const { entries } = await get("/history");
  const marks = await get("/marks");
  const { objects } = await get("/scenery");
  const places = objects.map(({ id, group, at, turn, scale }) => [id, group, at, turn, scale]);
  const fields = "id op author time steps active locked group";
  return {
    world: pick(
      await get(""),
      "width height cell_x cell_y epsg water bounds objects revision hash",
    ),
    history: entries.map((entry) => Object.values(pick(entry, fields)).join(" | ")),
    groups: pickEach(marks.groups, "id name entries"),
    locks: pickEach(marks.locks, "id name area"),
    checkpoints: pickEach(marks.checkpoints, "id name revision author time"),
    scenery: digest(JSON.stringify(places)),
    floors: pickEach((await get("/floors")).floors, "id x y heading scale wiped"),
    markers: pickEach((await get("/markers")).markers, "id name x y"),
    routes: pickEach((await get("/saved-routes")).routes, "id name author"),
    invites: pickEach((await get("/invites")).invites, "id role name"),
    study: name === "study" ? await recordStudy(get) : null,
    flips: await hashesOfFlips(server, name, entries),
    verified: pick(await server.ok("POST", `worlds/${name}/verify`), "steps hash"),
  };
}
