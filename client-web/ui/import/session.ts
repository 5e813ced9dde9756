// One file on its way in: what has been typed about it, and what the server makes of that.
import { batch, computed, effect, signal } from "@preact/signals";
import { Task } from "../../base/task.ts";
import { ApiError } from "../../net/api.ts";
import type { Progress } from "../../net/jobs.ts";
import type { ImportPreview, Query, Upload } from "../../net/upload.ts";
import { isMention, partsOf } from "./advice.ts";
import { type Group, isBlank, queryOf, type Typed, type Values } from "./fields.ts";

/** How long typing must pause before the file is read again. */
const PAUSE_MS = 350;

/** Refusals that the same file and options will get again. */
const LASTING = ["invalid", "too_large"];
const FOR_WORLD: Group[] = ["reading", "shape"];
const FOR_INLAY: Group[] = [...FOR_WORLD, "place"];

export interface Shown {
  preview: ImportPreview;
  notes: string[];
  /** That it was made with. */
  query: Query;
}

export class ImportSession {
  readonly values = signal<Values>({});
  /** Whether it is to be laid into a world, and not to become one. */
  readonly isInlay = signal(false);
  /** The fields that the server has had cause to name. None goes again, even once it is settled. */
  readonly asked = signal<ReadonlySet<string>>(new Set());
  /** The last preview that could be made. */
  readonly shown = signal<Shown | null>(null);
  /** Why the last one could not. */
  readonly problem = signal("");
  /** Why the import itself failed. */
  readonly failure = signal("");
  readonly task = signal(new Task());
  readonly isSubmitting = signal(false);

  readonly query = computed(() =>
    queryOf(this.values.value, this.isInlay.value ? FOR_INLAY : FOR_WORLD),
  );
  /** Whether `shown`, or else `problem`, is about what is typed now. */
  readonly isCurrent = computed(() => this.question.value === this.answered.value);
  readonly canSubmit = computed(() => {
    const isBlendWhole = !this.isInlay.value || queryOf(this.values.value, ["blend"]) !== null;
    return this.isCurrent.value && isBlendWhole && !this.problem.value && !this.isSubmitting.value;
  });
  /** The last reading was cancelled, or failed for a cause that is not the file's. */
  readonly canRetry = signal(false);

  private readonly question = computed(() =>
    JSON.stringify([this.isInlay.value, this.query.value]),
  );
  private readonly answered = signal("");
  private readonly stopWatching: () => void;

  constructor(
    readonly upload: Upload,
    values: Values,
    isInlay: boolean,
  ) {
    this.values.value = values;
    this.isInlay.value = isInlay;
    this.stopWatching = effect(() => {
      this.canRetry.value = false;
      const isAnswered = this.question.value === this.answered.peek();
      const pause = this.answered.peek() ? PAUSE_MS : 0;
      const timer = setTimeout(() => isAnswered || this.refresh(), pause);
      return () => {
        clearTimeout(timer);
        this.task.peek().cancel();
      };
    });
  }

  dispose(): void {
    this.stopWatching();
    this.upload.dispose();
  }

  set(name: string, typed: Typed): void {
    this.values.value = { ...this.values.peek(), [name]: typed };
    this.failure.value = "";
  }

  refresh(): void {
    const [query, question] = [this.query.peek(), this.question.peek()];
    if (!query) return;
    this.canRetry.value = false;
    void this.run("Reading", async (progress) => {
      const kind = this.isInlay.peek() ? "inlay" : "import";
      const outcome = await this.upload
        .preview(kind, query, progress)
        .catch((error: Error) => error);
      if (question !== this.question.peek()) return;
      const isLasting = outcome instanceof ApiError && LASTING.includes(outcome.code);
      this.canRetry.value = progress.signal.aborted || (outcome instanceof Error && !isLasting);
      if (progress.signal.aborted) return;
      batch(() => {
        if (outcome instanceof Error) this.showProblem(outcome.message);
        else this.show({ ...outcome, query });
        this.answered.value = question;
      });
    });
  }

  async submit(work: (query: Query, progress: Progress) => Promise<void>): Promise<void> {
    const query = this.query.peek();
    if (!query) return;
    this.failure.value = "";
    this.isSubmitting.value = true;
    await this.run("Importing", (progress) =>
      work(query, progress).catch((error: Error) => {
        if (!progress.signal.aborted) this.failure.value = error.message;
      }),
    );
    this.isSubmitting.value = false;
  }

  /** Each run has its own task, so that one which was overtaken ends unseen. */
  private run(stage: string, work: (progress: Progress) => Promise<void>): Promise<void> {
    this.task.peek().cancel();
    this.task.value = new Task();
    return this.task.peek().run(stage, work);
  }

  private show(shown: Shown): void {
    this.shown.value = shown;
    this.problem.value = "";
    this.askFor(shown.notes, shown.preview.nodata_cells > 0 ? ["fill_voids"] : []);
  }

  private showProblem(message: string): void {
    this.problem.value = message;
    this.askFor([message], []);
  }

  /** A field that is filled in has been found already, and must not move from under the hand. */
  private askFor(messages: string[], more: string[]): void {
    const mentions = messages.flatMap(partsOf).filter(isMention);
    const names = [...mentions.map(({ field }) => field.name), ...more];
    const values = this.values.peek();
    this.asked.value = new Set([
      ...this.asked.peek(),
      ...names.filter((name) => isBlank(values[name])),
    ]);
  }
}
