import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { Client } from "../rigs/client.ts";
import { folder, knoll, Server } from "../rigs/knoll.ts";

const MARKERS = "worlds/w/markers";

describe("a world's markers", () => {
  const worlds = folder();
  let server: Server;
  const list = async () => (await server.ok("GET", MARKERS)).markers;
  const call = (method, rest, body, token) =>
    server.call(method, `/api/v1/${MARKERS}${rest}`, body, token && { token });
  before(async () => {
    await knoll(["new", join(worlds, "w.knoll"), "--size", "101x51", "--cell", "2"]);
    server = await Server.start(worlds);
  });
  after(() => server.stop());

  it("are told to everyone, stay out of the history, and outlast a restart", async () => {
    const client = await Client.join(server, "w");
    assert.deepEqual((await client.next("markers")).markers, []);
    const added = await server.ok("POST", MARKERS, { name: "<b>Zoë's</b> camp", x: 200, y: 0.5 });
    assert.deepEqual((await client.next("markers")).markers, [added]);
    await server.ok("PUT", `${MARKERS}/${added.id}`, { x: 0 });
    const changed = await server.ok("PUT", `${MARKERS}/${added.id}`, { name: "Ford" });
    assert.deepEqual(changed, { ...added, name: "Ford", x: 0 });
    client.socket.close();
    await server.stop();
    server = await Server.start(worlds);
    assert.deepEqual(await list(), [changed]);
    assert.equal((await server.ok("GET", "worlds/w")).revision, 0);
  });

  it("refuse what is blank, too long, outside the world or unknown", async () => {
    const held = await list();
    const bad = [{ name: " " }, { name: "é".repeat(40) }, { x: 201 }, { y: -1 }, { height: 1 }];
    for (const fields of bad) {
      const added = await call("POST", "", { name: "A", x: 1, y: 1, ...fields });
      for (const reply of [added, await call("PUT", `/${held[0].id}`, fields)]) {
        assert.equal(reply.status, 400);
        assert.match(reply.body.error.message, new RegExp(`'${Object.keys(fields)[0]}'`));
      }
    }
    assert.equal((await call("POST", "", { name: "A", x: 1 })).status, 400);
    assert.equal((await call("PUT", "/99", { name: "A" })).status, 404);
    assert.equal((await call("DELETE", "/99")).status, 404);
    assert.deepEqual(await list(), held);
  });

  it("can be read by a viewer, but not changed", async () => {
    const { token } = await server.ok("POST", "worlds/w/invites", { role: "viewer" });
    const { id, name, x, y } = (await call("GET", "", undefined, token)).body.markers[0];
    assert.equal((await call("POST", "", { name, x, y }, token)).status, 403);
    assert.equal((await call("PUT", `/${id}`, { name }, token)).status, 403);
    assert.equal((await call("DELETE", `/${id}`, undefined, token)).status, 403);
  });

  it("are at most 200, and a removed one's id is not used again", async () => {
    const marker = { name: "Cairn", x: 1, y: 1 };
    for (let round = 0; round < 10; round++) {
      await Promise.all(Array.from({ length: 20 }, () => call("POST", "", marker)));
    }
    assert.match((await call("POST", "", marker)).body.error.message, /at most 200 markers/);
    const full = await list();
    assert.equal(full.length, 200);
    await server.ok("DELETE", `${MARKERS}/${full[199].id}`);
    assert.ok((await server.ok("POST", MARKERS, marker)).id > full[199].id);
  });
});
