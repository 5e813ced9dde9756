// A socket client written from docs/protocol.md, on an independent WebSocket library. It checks every
// message that the server sends against the schema.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import WebSocket from "ws";
import { decodeFrame, TILE } from "../../client-web/net/frame.ts";
import { ROOT, TOKEN, until } from "./knoll.ts";

const schema = JSON.parse(readFileSync(join(ROOT, "proto/messages.schema.json"), "utf8"));
const ajv = new Ajv({ allowUnionTypes: true }).addSchema(schema, "wire");
const isServerMessage = ajv.getSchema("wire#/$defs/server");

export class Client {
  /** Every message so far, as text or in a frame. */
  messages = [];
  /** Every frame so far: its header, its size, and how many tiles came whole and as diffs. */
  frames = [];
  tiles = new Map();
  people = new Map();
  closeCode = null;
  seq = 0;
  world;
  welcome;

  private constructor(readonly socket) {
    socket.on("message", (bytes, isBinary) =>
      isBinary ? this.takeFrame(bytes) : this.takeMessage(JSON.parse(bytes)),
    );
    socket.on("close", (code) => {
      this.closeCode = code;
    });
    socket.on("error", () => {});
  }

  /** Connected, with no hello yet. */
  static async connect(server, name, options = {}) {
    const address = `ws://127.0.0.1:${server.port}/api/v1/worlds/${name}/socket`;
    const client = new Client(new WebSocket(address, { agent: server.agent, ...options }));
    await once(client.socket, "open");
    return client;
  }

  static async join(server, name, hello = {}) {
    const client = await Client.connect(server, name);
    client.hello(hello);
    client.welcome = await client.next("welcome");
    client.world = client.welcome.world;
    return client;
  }

  hello(fields = {}) {
    this.send({ type: "hello", protocol: 1, token: TOKEN, client: randomUUID(), ...fields });
  }

  send(message) {
    this.socket.send(JSON.stringify(message));
  }

  /** Takes the oldest unread message of a type, waiting for one if need be. */
  async next(type, fits = (_message) => true) {
    const find = () => this.messages.find((message) => message.type === type && fits(message));
    const message = await until(find, `a message '${type}'`);
    this.messages.splice(this.messages.indexOf(message), 1);
    return message;
  }

  /** Sends a request, and gives its ack or its error. */
  async ask(request) {
    const seq = request.seq ?? ++this.seq;
    this.send({ ...request, seq });
    const answer = await until(() => this.messages.find((m) => m.seq === seq), `answer ${seq}`);
    return this.next(answer.type, (message) => message === answer);
  }

  closed() {
    return until(() => this.closeCode, "the socket to close");
  }

  sideAt(level, side) {
    return ((side - 1) >> level) + 1;
  }

  /** Subscribes to all of these levels, and waits for their tiles. */
  async follow(...levels) {
    const blocks = levels.map((level) => [
      ...[level, 0, 0],
      Math.ceil(this.sideAt(level, this.world.width) / TILE),
      Math.ceil(this.sideAt(level, this.world.height) / TILE),
    ]);
    const count = blocks.reduce((sum, block) => sum + block[3] * block[4], this.tiles.size);
    this.send({ type: "subscribe", layer: 0, tiles: blocks });
    await until(() => this.tiles.size === count, "the tiles");
  }

  /** Waits until all its tiles are at this revision. */
  reach(revision) {
    const isThere = (frame) => frame?.complete && frame.revision === revision;
    return until(() => isThere(this.frames.at(-1)), `revision ${revision}`);
  }

  /** Requires that every sample it holds is the one in a whole grid of metres. */
  assertHolds(metres) {
    assert.ok(this.tiles.size > 0);
    for (const { level, x, y, width, values } of this.tiles.values()) {
      values.forEach((value, index) => {
        const column = (x * TILE + (index % width)) << level;
        const row = (y * TILE + Math.floor(index / width)) << level;
        if (value * this.world.step !== metres[row * this.world.width + column]) {
          assert.fail(`level ${level} differs at ${column}, ${row}`);
        }
      });
    }
  }

  private takeMessage(message) {
    assert.ok(isServerMessage(message), `${JSON.stringify(message)} does not fit the schema`);
    this.messages.push(message);
    if (message.type !== "people") return;
    if (message.reset) this.people.clear();
    for (const person of message.changed) this.people.set(person.session, person);
    for (const session of message.left) this.people.delete(session);
  }

  private takeFrame(bytes) {
    const { sections, ...header } = decodeFrame(bytes);
    for (const section of sections) {
      const key = `${section.level} ${section.x} ${section.y}`;
      if (section.kind === "message") this.takeMessage(section.message);
      if (section.kind === "tile") this.tiles.set(key, section);
      if (section.kind === "diff") addDiff(this.tiles.get(key), section);
    }
    const count = (kind) => sections.filter((section) => section.kind === kind).length;
    this.frames.push({
      ...header,
      size: bytes.length,
      wholes: count("tile"),
      diffs: count("diff"),
    });
  }
}

export function addDiff(tile, diff) {
  diff.values.forEach((change, index) => {
    const row = diff.top + Math.floor(index / diff.width);
    tile.values[row * tile.width + diff.left + (index % diff.width)] += change;
  });
}

/** Waits for a job to end, and gives its last description. */
export function jobEnd(server, name, job, options = {}) {
  return until(async () => {
    const now = await server.ok("GET", `worlds/${name}/jobs/${job.id}`, undefined, options);
    return !["queued", "running"].includes(now.state) && now;
  }, "the job to end");
}

/** The world's heights in metres, by way of an export. */
export async function servedHeights(server, name) {
  const job = await server.ok("POST", `worlds/${name}/exports`, { format: "r32" });
  await jobEnd(server, name, job);
  const bytes = await server.ok("GET", `worlds/${name}/jobs/${job.id}/result`);
  return new Float32Array(Uint8Array.from(bytes).buffer);
}

/** A seeded source of numbers from 0 up to 1. */
export function seeded(seed) {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
