// A small client of the wire in docs/protocol.md: it follows a world's heights, and edits them.
// It needs only the standard WebSocket, and shares no code with the rest of Knoll. It does not
// reconnect, and it follows the finest level alone, which suits a world that fits in memory.
import { decodeValues } from "./coded-values.ts";

const TILE_SIDE = 64;
const VOID = -2147483648;
const FRAME = { kind: 1, complete: 1, headerBytes: 18 };
const SECTION = { wholeTile: 2, diff: 3, tileHeaderBytes: 10 };

export type World = { width: number; height: number; step: number };
export type Ack = { id: number; revision: number };
type Waiter = { resolve: (ack: Ack) => void; reject: (error: Error) => void };

export class Client {
  /** The revision that the heights are at, and the server's hash of it. */
  revision = -1;
  hash = "";

  private readonly socket: WebSocket;
  private readonly world: World;
  /** Row by row from the north-west, in steps of `world.step` metres. */
  private readonly samples: Int32Array;
  private readonly unanswered = new Map<number, Waiter>();
  private seq = 0;
  private hasTiles = false;
  private ending: Error | undefined;
  private readonly sleepers: (() => void)[] = [];

  /** `url` is like ws://127.0.0.1:7420/api/v1/worlds/demo/socket. */
  static join(url: string, token: string): Promise<Client> {
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    const hello = { type: "hello", protocol: 1, token, client: String(Math.random()) };
    return new Promise((resolve, reject) => {
      socket.onopen = () => socket.send(JSON.stringify(hello));
      socket.onerror = () => reject(new Error(`cannot reach ${url}`));
      socket.onmessage = ({ data }) => {
        const answer = JSON.parse(data);
        if (answer.type === "welcome") resolve(new Client(socket, answer.world));
        else reject(new Error(answer.message));
      };
    });
  }

  private constructor(socket: WebSocket, world: World) {
    this.socket = socket;
    this.world = world;
    this.samples = new Int32Array(world.width * world.height);
    socket.onmessage = ({ data }) =>
      typeof data === "string" ? this.readAnswer(data) : this.readFrame(new DataView(data));
    socket.onclose = ({ code }) => this.end(new Error(`the socket closed with ${code}`));

    const [columns, rows] = [world.width, world.height].map((side) => Math.ceil(side / TILE_SIDE));
    socket.send(JSON.stringify({ type: "subscribe", layer: 0, tiles: [[0, 0, 0, columns, rows]] }));
  }

  /** In metres; NaN at a void. */
  heightAt(column: number, row: number): number {
    const sample = this.samples[row * this.world.width + column];
    return sample === VOID ? Number.NaN : sample * this.world.step;
  }

  /** Sends a `step`, an `undo` or the like, and resolves once it is on the server's disk. */
  request(message: object): Promise<Ack> {
    if (this.ending) return Promise.reject(this.ending);
    const seq = ++this.seq;
    this.socket.send(JSON.stringify({ ...message, seq }));
    return new Promise((resolve, reject) => this.unanswered.set(seq, { resolve, reject }));
  }

  /** Resolves once all the heights are at `revision`, or a later one. */
  async reach(revision = 0): Promise<void> {
    while (this.revision < revision) {
      if (this.ending) throw this.ending;
      await new Promise<void>((wake) => this.sleepers.push(wake));
    }
  }

  close() {
    this.socket.close();
  }

  private readAnswer(text: string) {
    const answer = JSON.parse(text);
    const waiter = this.unanswered.get(answer.seq);
    this.unanswered.delete(answer.seq);
    if (answer.type === "ack") waiter?.resolve(answer);
    if (answer.type === "error") waiter?.reject(new Error(answer.message));
  }

  private readFrame(frame: DataView) {
    if (frame.getUint8(0) !== FRAME.kind) return;
    for (const { kind, body } of sectionsOf(frame)) {
      if (kind === SECTION.wholeTile || kind === SECTION.diff) this.readTile(kind, body);
    }
    // A frame from before the subscription is complete too, with no tiles.
    if (this.hasTiles && frame.getUint8(1) & FRAME.complete) {
      this.revision = Number(frame.getBigUint64(2, true));
      this.hash = frame.getBigUint64(10, true).toString(16).padStart(16, "0");
      this.wakeSleepers();
    }
  }

  private readTile(kind: number, body: Uint8Array) {
    const header = new DataView(body.buffer, body.byteOffset);
    const [left, top, width, height] = body.subarray(6, SECTION.tileHeaderBytes);
    const west = header.getUint16(2, true) * TILE_SIDE + left;
    const north = header.getUint16(4, true) * TILE_SIDE + top;
    const values = decodeValues(body.subarray(SECTION.tileHeaderBytes), width, height);
    for (const [index, value] of values.entries()) {
      const at = (north + Math.floor(index / width)) * this.world.width + west + (index % width);
      // An Int32Array wraps its sums modulo 2^32, as diffs require.
      this.samples[at] = kind === SECTION.diff ? this.samples[at] + value : value;
    }
    this.hasTiles = true;
  }

  private end(cause: Error) {
    this.ending = cause;
    for (const waiter of this.unanswered.values()) waiter.reject(cause);
    this.wakeSleepers();
  }

  private wakeSleepers() {
    for (const wake of this.sleepers.splice(0)) wake();
  }
}

function* sectionsOf(frame: DataView) {
  let at = FRAME.headerBytes;
  while (at < frame.byteLength) {
    const kind = frame.getUint8(at++);
    let length = 0;
    for (let weight = 1, more = true; more; weight *= 128) {
      const byte = frame.getUint8(at++);
      length += (byte & 127) * weight;
      more = byte >= 128;
    }
    yield { kind, body: new Uint8Array(frame.buffer, at, length) };
    at += length;
  }
}
