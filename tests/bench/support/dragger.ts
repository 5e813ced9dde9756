// An editor who drags a brush round in circles, sending what the browser sends, and as often.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import WebSocket from "ws";
import { until } from "../../rigs/knoll.ts";
import { microsecondsNow, type Sending } from "./audience.ts";

const STEP_MS = 33;
const PRESENCE_MS = 50;
const STEPS_PER_STROKE = 60;
/** Metres. */
const BRUSH = { inner: 0, outer: 16 };
const DAB_SPACING = 4;
const CIRCLE_RADIUS = 40;

/** How near the world's edge a circle's centre may lie, in metres. */
export const DRAG_MARGIN = CIRCLE_RADIUS + BRUSH.outer;

export class Dragger {
  /** The steps that have been acknowledged. */
  readonly steps: Sending[] = [];
  /** Called with each frame. */
  onFrame = (_frame: Buffer) => {};
  private readonly unanswered = new Map<number, number | null>();
  private timers = [];
  private seq = 0;
  private dabs = 0;

  private constructor(
    private readonly socket: WebSocket,
    private readonly centre: number[],
  ) {
    socket.on("message", (bytes, isBinary) =>
      isBinary ? this.onFrame(bytes) : this.takeAnswer(JSON.parse(bytes)),
    );
  }

  static async join(port: number, token: string, subscribe: object, centre: number[]) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/api/v1/worlds/w/socket`);
    await once(socket, "open");
    const dragger = new Dragger(socket, centre);
    dragger.send({ type: "hello", protocol: 1, token, client: randomUUID(), name: "An editor" });
    await once(socket, "message");
    const [x, y] = centre;
    const view = { mode: "orbit", x, y, z: x / 7, distance: y / 3, heading: x / 9, pitch: y / 11 };
    dragger.send({ type: "presence", view });
    dragger.send(subscribe);
    return dragger;
  }

  start(): void {
    this.timers = [
      setInterval(() => this.step(), STEP_MS),
      setInterval(() => this.showBrush(), PRESENCE_MS),
    ];
  }

  async stop(): Promise<void> {
    this.timers.forEach(clearInterval);
    await until(() => this.unanswered.size === 0, "the last answers");
    this.socket.terminate();
  }

  private place() {
    const angle = (this.dabs * DAB_SPACING) / CIRCLE_RADIUS;
    const [x, y] = this.centre;
    return { x: x + CIRCLE_RADIUS * Math.cos(angle), y: y + CIRCLE_RADIUS * Math.sin(angle) };
  }

  private step(): void {
    const stroke = Math.floor(this.dabs / STEPS_PER_STROKE);
    const { x, y } = this.place();
    const op = { op: "raise", at: [[x, y]], ...BRUSH, amount: 1 };
    this.ask({ type: "step", stroke, op }, microsecondsNow());
    if (++this.dabs % STEPS_PER_STROKE === 0) this.ask({ type: "end", stroke }, null);
  }

  private showBrush(): void {
    this.send({ type: "presence", brush: { op: "raise", ...this.place(), ...BRUSH, down: true } });
  }

  private ask(request: object, time: number | null): void {
    this.unanswered.set(++this.seq, time);
    this.send({ ...request, seq: this.seq });
  }

  private send(message: object): void {
    this.socket.send(JSON.stringify(message));
  }

  private takeAnswer(answer): void {
    if (answer.type === "error") throw new Error(`an editor was refused: ${answer.message}`);
    const time = this.unanswered.get(answer.seq);
    if (time) this.steps.push({ revision: answer.revision, time });
    this.unanswered.delete(answer.seq);
  }
}
