// A question to the server that is asked again whenever it changes, or the terrain does.
import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals-core";
import { NewestOnly } from "../base/newest.ts";
import type { LiveWorld } from "../world/live-world.ts";

export type Outcome<Answer> = { answer: Answer; error?: never } | { answer?: never; error: string };

/** During a stroke the terrain changes 30 times a second; wait for it to pause. */
const QUIET_MS = 150;
/** If it does not pause, ask this often, and let each answer come. */
const RESTLESS_MS = 1000;
/** An answer that comes this soon is worth showing, though the pin has moved on. */
const PATIENCE_MS = 300;
/** An answer that takes longer than this is shown to be on its way. */
const SLOW_MS = 700;

export class Inquiry<Question, Answer> {
  /** The last, which stays on show while the next is awaited. Null while there is no question. */
  readonly outcome = signal<Outcome<Answer> | null>(null);
  /** True while an answer is slow to come. */
  readonly isSlow = signal(false);
  private readonly asker: NewestOnly<Question>;
  /** For the terrain to pause; null while it is not waiting. */
  private readonly waitingSince = signal<number | null>(null);
  private readonly stopWatching: () => void;
  private asked: Question | null = null;

  constructor(
    world: Pick<LiveWorld, "status" | "hash">,
    question: ReadonlySignal<Question | null>,
    ask: (question: Question, signal: AbortSignal) => Promise<Answer>,
  ) {
    this.asker = new NewestOnly(async (asked, signal) => {
      const timer = setTimeout(() => {
        this.isSlow.value = true;
      }, SLOW_MS);
      const outcome = await ask(asked, signal).then(
        (answer) => ({ answer }),
        (error: Error) => ({ error: error.message }),
      );
      clearTimeout(timer);
      this.isSlow.value = false;
      if (!signal.aborted) this.outcome.value = outcome;
    });
    this.stopWatching = effect(() => {
      const [now, { state }] = [question.value, world.status.value];
      // Reading the hash has this run again when it changes.
      world.hash.value;
      return untracked(() => (now === null || state === "online" ? this.take(now) : undefined));
    });
  }

  get isBusy(): boolean {
    return this.asker.isBusy.value || this.waitingSince.value !== null;
  }

  /** Drops the outcome on show and the one awaited, for a question that has nothing to do with them. */
  forget(): void {
    this.asker.cancel();
    this.asked = null;
    this.waitingSince.value = null;
    this.outcome.value = null;
  }

  /** Has the server give up. The outcome on show goes too, since it answers an older question. */
  cancel(reason: string): void {
    this.asker.cancel();
    this.outcome.value = { error: reason };
  }

  dispose(): void {
    this.stopWatching();
    this.asker.cancel();
  }

  /** A new question goes at once. For one that waits, it gives a function that calls it off. */
  private take(question: Question | null): (() => void) | undefined {
    if (question === null) {
      this.forget();
    } else if (question !== this.asked) {
      this.send(question, PATIENCE_MS);
    } else {
      const now = performance.now();
      const since = this.waitingSince.value ?? now;
      if (now - since > RESTLESS_MS) this.send(question);
      this.waitingSince.value ??= now;
      const timer = setTimeout(() => this.send(question, PATIENCE_MS), QUIET_MS);
      return () => clearTimeout(timer);
    }
    return undefined;
  }

  private send(question: Question, patienceMs?: number): void {
    this.asked = question;
    this.asker.ask(question, patienceMs);
    this.waitingSince.value = null;
  }
}
