// Where floors lie, their wipes and timers, and what their controllers show.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { Client } from "../rigs/client.ts";
import { folder, knoll, Server, until } from "../rigs/knoll.ts";

const STEP = { op: "footstep", at: [[0.2, 0.2]], force: 100 };

describe("a world's floors", () => {
  const worlds = folder();
  let server: Server;
  const get = (path = "") => server.ok("GET", `worlds/w${path}`);
  before(async () => {
    await knoll(["new", join(worlds, "w.knoll"), "--size", "101x101", "--cell", "0.004"]);
    server = await Server.start(worlds);
  });
  after(() => server.stop());

  it("have defaults, change outside the history, and outlast a restart", async () => {
    const usual = await get("/floors/main");
    assert.deepEqual([usual.x, usual.y, usual.heading, usual.scale], [0.2, 0.2, 0, 1]);
    assert.deepEqual(await get("/floors"), { floors: [] });
    await server.ok("PUT", "worlds/w/floors/main", { ...usual, heading: 30 });
    await server.ok("PUT", "worlds/w/floors/main", { x: 0.25 });
    for (const [name, value] of Object.entries({ scale: 0, refill: 3, headng: 1 })) {
      const reply = await server.call("PUT", "/api/v1/worlds/w/floors/main", { [name]: value });
      assert.equal(reply.status, 400);
      assert.match(reply.body.error.message, new RegExp(name));
    }
    await server.stop();
    server = await Server.start(worlds);
    assert.deepEqual(await get("/floors"), { floors: [{ ...usual, heading: 30, x: 0.25 }] });
    assert.equal((await get()).revision, 0);
  });

  it("tell of a wipe that covers them, which can be undone", async () => {
    await server.ok("PUT", "worlds/w/floors/far", { x: 50 });
    const clean = await get();
    await server.ok("POST", "worlds/w/ops", STEP);
    const walked = await get();
    const wipe = await server.ok("POST", "worlds/w/floors/main/wipe");
    assert.equal((await get()).hash, clean.hash);
    const client = await Client.join(server, "w");
    const { now, floors } = await client.next("floors");
    assert.equal(floors[0].wiped, null);
    assert.equal(floors[1].wiped.revision, wipe.revision);
    assert.ok(floors[1].wiped.time <= now);
    await server.ok("POST", `worlds/w/ops/${wipe.id}/undo`);
    assert.equal((await get()).hash, walked.hash);
    assert.notEqual(walked.hash, clean.hash);
    client.socket.close();
  });

  it("refill on a timer, in one entry, and log nothing once clean", async () => {
    const client = await Client.join(server, "w");
    const refills = async () =>
      (await get("/history")).entries.filter(({ op }) => op === "refill").map(({ steps }) => steps);
    for (const id of ["far", "main"]) {
      await client.ask({ type: "set_floor", id, floor: { refill: 10 } });
    }
    await until(async () => (await refills())[0] >= 2, "two refills");
    assert.equal((await refills()).length, 1, "the clean floor has logged a refill");
    await client.ask({ type: "set_floor", id: "main", floor: { refill: 0 } });
    await server.ok("POST", "worlds/w/verify");
    client.socket.close();
  });

  it("pass on what an editor's controller senses, until it leaves", async () => {
    const { token } = await server.ok("POST", "worlds/w/invites", { role: "viewer", name: "V" });
    const viewer = await Client.join(server, "w", { token });
    const controller = await Client.join(server, "w");
    const floor = { id: "main", forces: [-2, 700.4], feet: [{ at: [0.1, 0.2] }] };
    viewer.send({ type: "presence", floor });
    assert.equal((await viewer.next("error")).code, "forbidden");
    assert.equal(
      (await viewer.ask({ type: "set_floor", id: "main", floor: {} })).code,
      "forbidden",
    );
    controller.send({ type: "presence", floor: { ...floor, forces: ["heavy"] } });
    assert.match((await controller.next("error")).message, /'forces'/);
    controller.send({ type: "presence", floor });
    const sensed = () => viewer.people.get(controller.welcome.session)?.floor;
    assert.deepEqual((await until(sensed, "the forces")).forces, [0, 700]);
    assert.deepEqual(sensed().feet[0].at, [0.1, 0.2]);
    controller.socket.close();
    await until(() => !sensed(), "the floor to go offline");
    viewer.socket.close();
  });
});
