// One of a crowd: a client that outlasts its connections, resends as docs/protocol.md says, and
// reports all that it learns to a ledger.
import assert from "node:assert/strict";
import { createHash, randomUUID } from "node:crypto";
import WebSocket from "ws";
import { decodeFrame } from "../../client-web/net/frame.ts";
import { decodeShelf } from "../../client-web/scenery/wire.ts";
import { addDiff } from "./client.ts";
import { TOKEN } from "./knoll.ts";

/** What can befall a sound request. */
const FAIR_REFUSALS = ["busy", "not_found", "out_of_bounds"];

const fingerprint = (bytes) => createHash("sha1").update(bytes).digest("base64");

export class Member {
  socket = null;
  isOnline = false;
  /** By seq. */
  readonly unanswered = new Map();
  /** By "layer level x y". */
  readonly tiles = new Map();
  /** By number; each holds its records by id. */
  readonly shelves = new Map();
  /** Of each tile and shelf. */
  readonly fingerprints = new Map();
  lastFrame = null;
  bytesHeard = 0;
  private readonly hello = { client: randomUUID(), person: randomUUID() };
  private seq = 0;

  constructor(private readonly ledger) {}

  /** `wishes` are the messages that say what it follows. */
  join(server, name, wishes) {
    this.drop();
    for (const held of [this.tiles, this.shelves, this.fingerprints]) held.clear();
    this.lastFrame = null;
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/api/v1/worlds/${name}/socket`);
    this.socket = socket;
    socket.on("open", () => this.tell({ type: "hello", protocol: 1, token: TOKEN, ...this.hello }));
    socket.on("message", (bytes, isBinary) => {
      if (isBinary) this.takeFrame(bytes);
      else this.takeMessage(JSON.parse(bytes), wishes);
    });
    socket.on("close", () => this.drop());
    socket.on("error", () => {});
  }

  /** With no goodbye, and deaf to whatever is on its way. */
  drop() {
    this.socket?.removeAllListeners().on("error", () => {});
    this.socket?.terminate();
    this.socket = null;
    this.isOnline = false;
  }

  tell(message) {
    this.socket.send(JSON.stringify(message));
  }

  request(fields) {
    const request = { ...fields, seq: ++this.seq };
    this.unanswered.set(request.seq, request);
    if (this.isOnline) this.tell(request);
  }

  isAt(revision) {
    return this.lastFrame?.complete && this.lastFrame.revision === revision;
  }

  private takeMessage(message, wishes) {
    if (message.type === "welcome") {
      this.isOnline = true;
      for (const each of [...wishes, ...this.unanswered.values()]) this.tell(each);
      this.ledger.counts.resends += this.unanswered.size;
      return;
    }
    const request = this.unanswered.get(message.seq);
    assert.ok(request, `${JSON.stringify(message)} answers nothing`);
    this.unanswered.delete(message.seq);
    if (message.type === "error") {
      assert.ok(FAIR_REFUSALS.includes(message.code), message.message);
      this.ledger.counts.refusals++;
    } else if (request.type !== "end") {
      this.ledger.noteEdit(request, message);
    }
    this.onAnswer(request, message);
  }

  protected onAnswer(_request, _answer) {}

  private takeFrame(bytes) {
    const { sections, ...header } = decodeFrame(bytes);
    for (const section of sections) {
      if (section.kind === "tile" || section.kind === "diff") this.takeTile(section);
      if (section.kind === "shelf" || section.kind === "shelf diff") this.takeShelf(section);
      if (section.kind === "message") this.onNews(section.message);
    }
    this.bytesHeard += bytes.length;
    this.lastFrame = header;
    this.ledger.noteFrame(header);
    if (!header.complete) return;
    if (this.shelves.size > 0) {
      const inUse = [...this.fingerprints.keys()].filter((key) => key.startsWith("shelf "));
      this.fingerprints.set("shelves in use", inUse.sort().join());
    }
    this.ledger.noteHoldings(header.revision, this.fingerprints);
  }

  protected onNews(_message) {}

  private takeTile(section) {
    const key = `${section.layer} ${section.level} ${section.x} ${section.y}`;
    if (section.kind === "diff") {
      addDiff(this.tiles.get(key), section);
    } else {
      if (this.tiles.has(key)) this.ledger.counts.refreshed++;
      this.tiles.set(key, section);
    }
    this.fingerprints.set(key, fingerprint(this.tiles.get(key).values));
  }

  private takeShelf({ kind, bytes }) {
    const { shelf, removed, records } = decodeShelf(bytes, kind === "shelf diff");
    const held = kind === "shelf diff" ? this.shelves.get(shelf) : new Map();
    for (const id of removed) held.delete(id);
    for (const { id, group, x, y, turn, scale, recipe } of records) {
      held.set(id, [id, group, x, y, turn, scale, recipe.text]);
    }
    this.shelves.set(shelf, held);
    // Most shelves stay empty, and are compared all at once, as those not in use.
    const rows = [...held.values()].sort(([a], [b]) => a - b);
    if (rows.length > 0) this.fingerprints.set(`shelf ${shelf}`, fingerprint(JSON.stringify(rows)));
    else this.fingerprints.delete(`shelf ${shelf}`);
  }
}
