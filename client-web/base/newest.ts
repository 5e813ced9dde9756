// Asks one question at a time, and of those that come up meanwhile only the newest. Calling off
// each one for the next would show nothing for as long as a slider kept moving.
import { signal } from "@preact/signals-core";

export class NewestOnly<Question> {
  /** True until the newest question has been dealt with. */
  readonly isBusy = signal(false);
  private waiting: Question[] = [];
  private running: AbortController | null = null;
  private startedAt = 0;

  /** `answer` must not reject, and must do nothing more once its signal is aborted. */
  constructor(
    private readonly answer: (question: Question, signal: AbortSignal) => Promise<void>,
  ) {}

  /** With `patienceMs`, the one under way is called off once it has taken that long. */
  ask(question: Question, patienceMs?: number): void {
    const { running } = this;
    if (running && patienceMs !== undefined) {
      setTimeout(() => running.abort(), this.startedAt + patienceMs - performance.now());
    }
    this.waiting = [question];
    if (!running) void this.run();
  }

  cancel(): void {
    this.waiting = [];
    this.running?.abort();
  }

  private async run(): Promise<void> {
    this.isBusy.value = true;
    while (this.waiting.length > 0) {
      this.running = new AbortController();
      this.startedAt = performance.now();
      await this.answer(this.waiting.splice(0)[0], this.running.signal);
    }
    this.running = null;
    this.isBusy.value = false;
  }
}
