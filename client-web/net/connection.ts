// One world's socket: it shakes hands, notices silence, reconnects, and resends what has no answer.
import { decodeFrame, type Frame } from "./frame.ts";
import {
  type Answer,
  type Notice,
  PROTOCOL,
  type Refusal,
  type Request,
  type Welcome,
} from "./messages.ts";
import { Outbox } from "./outbox.ts";

export type Status =
  | { state: "connecting" | "online" | "reconnecting" }
  /** Trying again would not help. */
  | { state: "refused"; message: string };

/** Requests with no answer, as they would be sent. */
export interface Unsent {
  client: string;
  texts: string[];
}

export interface ConnectionOptions {
  /** To pass for an earlier connection, and `resend` what that left. */
  client?: string;
  /** Opens a socket to the world: the browser's WebSocket, or one that acts like it. */
  open: () => WebSocket;
  /** Asked before each handshake. */
  identify: () => { token: string; person?: string; name?: string };
  onStatus: (status: Status) => void;
  onWelcome: (welcome: Welcome) => void;
  onFrame: (frame: Frame) => void;
  /** An error that answers no request. */
  onError: (error: Refusal) => void;
  /** The connection is over, and these are about to be refused. */
  onStranded?: (unsent: Unsent) => void;
}

const FINAL_CLOSE_CODES = [4400, 4401, 4404];
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
/** A world that will not open is often only being replaced, so at first the reason goes untold. */
const QUIET_FAILURES = 2;
/** Silence is counted in beats, not read from a clock: a page that was frozen has missed no pong. */
export const BEAT_MS = 4000;
const SILENT_BEATS_ALLOWED = 4;

function randomId(): string {
  const bytes = Array.from({ length: 16 }, () => Math.floor(Math.random() * 256));
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Connection {
  private readonly client: string;
  private readonly outbox = new Outbox();
  private socket: WebSocket | null = null;
  private online = false;
  private worldUid: string | null = null;
  private lastError = "";
  private refusal: string | null = null;
  private failures = 0;
  private silentBeats = 0;
  private heartbeat?: ReturnType<typeof setInterval>;
  private retry?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: ConnectionOptions) {
    this.client = options.client ?? randomId();
  }

  start(): void {
    this.options.onStatus({ state: "connecting" });
    this.connect();
  }

  /** Hangs up for good. Requests with no answer are refused with `reason`. */
  stop(reason = "The connection was closed."): void {
    this.refusal = reason;
    clearTimeout(this.retry);
    this.hangUp();
    if (this.outbox.size > 0) this.options.onStranded?.(this.unsent());
    this.outbox.refuseAll(reason);
  }

  unsent(): Unsent {
    return { client: this.client, texts: this.outbox.texts() };
  }

  /** As `request`, for a text of `unsent`. Call it before the connection is online. */
  resend(text: string): Promise<Answer> {
    return new Promise((settle) => this.outbox.adopt(text, settle));
  }

  /** Sends now or once online, and again until it is answered. Never rejects. */
  request(request: Request): Promise<Answer> {
    return new Promise((settle) => {
      const text = this.outbox.add(request, settle);
      if (this.refusal !== null) this.outbox.refuseAll(this.refusal);
      if (text !== null && this.online) this.send(text);
    });
  }

  /** Sends if online; otherwise it is dropped. */
  tell(notice: Notice): void {
    if (this.online) this.send(JSON.stringify(notice));
  }

  /** A socket starts to close some time before it says so, and sending then is an error. */
  private send(text: string): void {
    const { socket } = this;
    if (socket !== null && socket.readyState === socket.OPEN) socket.send(text);
  }

  private connect(): void {
    const socket = this.options.open();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const hello = { type: "hello", protocol: PROTOCOL, client: this.client };
      this.send(JSON.stringify({ ...hello, ...this.options.identify() }));
    };
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onclose = ({ code }) => this.lost(code);
    // A close event follows every error, and is where it is dealt with.
    socket.onerror = () => {};
    this.socket = socket;
    this.lastError = "";
    this.silentBeats = 0;
    this.heartbeat = setInterval(() => this.beat(), BEAT_MS);
  }

  private beat(): void {
    this.silentBeats++;
    if (this.silentBeats > SILENT_BEATS_ALLOWED) this.lost();
    else if (this.silentBeats > 1) this.tell({ type: "ping" });
  }

  private receive(data: string | ArrayBuffer): void {
    this.silentBeats = 0;
    try {
      if (typeof data === "string") this.receiveMessage(JSON.parse(data));
      else this.receiveFrame(new Uint8Array(data));
    } catch (error) {
      // The replica may now be wrong; a new connection brings whole tiles.
      const message = `The server's message could not be read: ${(error as Error).message}`;
      this.options.onError({ type: "error", code: "damaged", message });
      this.lost();
    }
  }

  private receiveFrame(bytes: Uint8Array): void {
    const frame = decodeFrame(bytes);
    if (frame === null) return;
    this.options.onFrame(frame);
    if (frame.complete) this.failures = 0;
  }

  private receiveMessage(message: Welcome | Answer): void {
    if (message.type === "welcome") this.welcomed(message);
    if (message.type !== "ack" && message.type !== "error") return;
    if (typeof message.seq === "number") this.outbox.answer(message.seq, message);
    else if (message.type === "error") this.complain(message);
  }

  private complain(error: Refusal): void {
    this.lastError = error.message;
    // These come before the socket is closed, and the status then tells of them.
    const isLast = error.code === "unauthorized" || error.code === "not_found";
    const isLasting = this.failures >= QUIET_FAILURES;
    if (!isLast && (this.online || isLasting)) this.options.onError(error);
  }

  private welcomed(welcome: Welcome): void {
    if (this.worldUid !== null && this.worldUid !== welcome.world.uid) {
      this.outbox.refuseAll("The world was replaced, so edits to the old one were dropped.");
    }
    this.worldUid = welcome.world.uid;
    this.online = true;
    for (const text of this.outbox.texts()) this.send(text);
    this.options.onWelcome(welcome);
    this.options.onStatus({ state: "online" });
  }

  private lost(code = 0): void {
    if (FINAL_CLOSE_CODES.includes(code)) {
      const message = this.lastError || "The server refused the connection.";
      this.stop(message);
      this.options.onStatus({ state: "refused", message });
      return;
    }
    this.hangUp();
    // The random part keeps a restarted server from being met by everyone at once.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    this.retry = setTimeout(() => this.connect(), wait * (0.5 + Math.random() / 2));
    this.options.onStatus({ state: "reconnecting" });
  }

  private hangUp(): void {
    clearInterval(this.heartbeat);
    this.online = false;
    if (this.socket === null) return;
    this.socket.onopen = null;
    this.socket.onmessage = null;
    this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
