// Long work that a person has asked for: its progress, its cancelling and its failure.
import { signal } from "@preact/signals";
import type { Progress } from "../net/jobs.ts";
import { sentence } from "./words.ts";

export class Task {
  /** Null while nothing runs. A null fraction is work of unknown length. */
  readonly progress = signal<{ stage: string; fraction: number | null } | null>(null);
  readonly error = signal("");
  private control = new AbortController();

  get isRunning(): boolean {
    return this.progress.value !== null;
  }

  async run(stage: string, work: (progress: Progress) => Promise<void>): Promise<void> {
    this.control = new AbortController();
    const { signal } = this.control;
    const report = (stage: string, fraction: number | null) => {
      if (!signal.aborted) this.progress.value = { stage, fraction };
    };
    this.error.value = "";
    report(stage, null);
    try {
      await work({ signal, report });
    } catch (error) {
      if (!signal.aborted) this.error.value = sentence((error as Error).message);
    }
    this.progress.value = null;
  }

  cancel(): void {
    this.control.abort();
    if (this.progress.peek()) this.progress.value = { stage: "Cancelling", fraction: null };
  }
}
