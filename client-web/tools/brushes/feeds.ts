// Turn what the pointer has done into a stroke's steps, no faster than the server takes them.
import type { Operation } from "../../net/messages.ts";
import type { Stroke } from "../stroke.ts";
import type { Dab } from "./dabs.ts";

/** The server's tick: sending more often would show nobody more. */
const SEND_MS = 33;
/** With this many steps unanswered, what is new gathers to go together in a later one. */
const STEPS_IN_FLIGHT = 4;
/** Well within what the server allows one step. */
const STEP_LIMIT = { dabs: 256, samples: 2 ** 24 };

/** Sends on a clock, from when it is made until it is ended. */
abstract class Feed {
  private readonly timer = setInterval(() => this.flush(), SEND_MS);

  constructor(protected readonly stroke: Stroke) {}

  flush(): void {
    if (this.stroke.inFlight < STEPS_IN_FLIGHT) this.sendAll();
  }

  end(): void {
    clearInterval(this.timer);
    this.sendAll();
    this.stroke.end();
  }

  protected abstract sendAll(): void;
}

export class DabFeed extends Feed {
  private readonly queue: { edit: Operation; at: Dab[] }[] = [];
  private isRefused = false;

  /** Dabs that are given the very same `edit` may share a step. */
  add(edit: Operation, dab: Dab): void {
    const samples = ((2 * Number(edit.outer)) / this.stroke.grid.cell) ** 2;
    const most = Math.min(STEP_LIMIT.samples / samples, STEP_LIMIT.dabs);
    const last = this.queue.at(-1);
    if (last?.edit === edit && last.at.length < most) last.at.push(dab);
    else this.queue.push({ edit, at: [dab] });
  }

  /** After one refusal the rest is dropped: it would be refused too, or leave a broken line. */
  protected sendAll(): void {
    const steps = this.queue.splice(0);
    for (const { edit, at } of this.isRefused ? [] : steps) {
      void this.stroke.send({ ...edit, at }).then((isApplied) => {
        this.isRefused ||= !isApplied;
      });
    }
  }
}

/** Follows an amount up and down, with steps that add up to it. */
export class AmountFeed extends Feed {
  /** Metres. */
  wanted = 0;
  /** The sum of the steps that have not been refused. */
  private sent = 0;
  /** What was wanted at the last step: an amount that is refused is not asked for twice running. */
  private asked = 0;

  constructor(
    stroke: Stroke,
    private readonly stepOf: (amount: number) => Operation,
  ) {
    super(stroke);
  }

  /** One step at a time, since each counts on those before it. */
  override flush(): void {
    if (this.stroke.inFlight === 0) this.sendAll();
  }

  protected sendAll(): void {
    const change = this.wanted - this.sent;
    if (this.wanted === this.asked || change === 0) return;
    this.asked = this.wanted;
    this.sent = this.wanted;
    void this.stroke.send(this.stepOf(change)).then((isApplied) => {
      if (!isApplied) this.sent -= change;
    });
  }
}
