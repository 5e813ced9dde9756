// The Script tool: a draft in Lua, and its runs on the server.
import { signal } from "@preact/signals";
import { recall, remember } from "../../base/memory.ts";
import { Task } from "../../base/task.ts";
import { type Job, worldPath } from "../../net/api.ts";
import { dropJob, finishJob, jobPath, type Progress } from "../../net/jobs.ts";
import { asOneself } from "../../together/oneself.ts";
import { dragCamera } from "../camera.ts";
import { Form } from "../form.ts";
import type { Drag, Pointing, Tool, Workbench } from "../tool.ts";
import { decodeScript, lineOfError } from "./script-text.ts";

export interface Example {
  name: string;
  title: string;
  source: string;
}

const DRAFT = "script";
const MOST_BYTES = 512 * 1024;
const FIRST_DRAFT = `-- Ctrl+Enter runs this, and Undo takes it back.
local x, y = terrain.size_x / 2, terrain.size_y / 2
for i = -2, 2 do
  tree{species = "poplar", at = {x + 8 * i, y},
       height = random(15, 25)}
end
print("Five poplars")
`;

function runForm(): Form {
  const seed = {
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    help: "The same seed gives the same result",
  };
  const params = [{ ...seed, name: "seed", type: "integer" as const, default: 1, required: false }];
  return new Form({ name: "script", summary: "", params });
}

export class ScriptTool implements Tool {
  readonly id = "script";
  readonly hint = "Write a script, and run it; drag to look around";
  readonly keys = [{ chords: ["Ctrl+Enter"], does: "run", run: () => void this.run() }];
  readonly makes = ["script"];
  readonly form = runForm();
  readonly task = new Task();
  readonly examples = signal<Example[]>([]);
  readonly source = signal(recall(DRAFT) ?? FIRST_DRAFT);
  /** One's own text, which an example or a file has taken the place of. */
  readonly displaced = signal<string | null>(null);
  readonly printed = signal<string[]>([]);
  /** What the last run came to, if it ended well. */
  readonly outcome = signal("");
  /** Counted from 1. An edit clears it, since lines may have moved. */
  readonly faultyLine = signal<number | null>(null);
  /** Of the file that it is saved as. */
  fileName = "script.lua";

  constructor(readonly bench: Workbench) {}

  async takeUp(): Promise<void> {
    if (this.examples.peek().length > 0) return;
    try {
      const served = await this.bench.api.call<{ examples: Example[] }>("GET", "/scripts");
      this.examples.value = served.examples;
    } catch (error) {
      this.bench.notify((error as Error).message);
    }
  }

  press(at: Pointing): Drag {
    return dragCamera(this.bench.view, "turn", at);
  }

  write(source: string): void {
    this.source.value = source;
    this.faultyLine.value = null;
    if (!remember(DRAFT, source)) {
      this.bench.notify("The browser has no room to keep this draft. Save it as a file.");
    }
  }

  load(source: string, fileName: string): void {
    const old = this.source.peek();
    const isOwn = old !== FIRST_DRAFT && !this.examples.peek().some((each) => each.source === old);
    if (isOwn && old.trim() !== "" && old !== source) this.displaced.value = old;
    else if (this.displaced.peek() === source) this.displaced.value = null;
    this.fileName = fileName;
    this.task.error.value = "";
    this.write(source);
  }

  async open(file: File): Promise<void> {
    if (file.size > MOST_BYTES) return this.bench.notify("A script may be at most 512 KB.");
    this.load(decodeScript(new Uint8Array(await file.arrayBuffer())), file.name);
  }

  async run(): Promise<void> {
    if (this.task.isRunning) return;
    if (this.bench.view.standIn.peek()?.isPast) return this.bench.notify("Go back to now to edit.");
    const source = this.source.peek();
    this.printed.value = [];
    this.outcome.value = "";
    this.faultyLine.value = null;
    await this.task.run("Running", (progress) => this.runAndApply(source, progress));
    const error = this.task.error.peek();
    if (!error && !this.outcome.peek()) this.outcome.value = "Cancelled. Nothing was changed.";
    if (source === this.source.peek()) this.faultyLine.value = lineOfError(error);
  }

  private async runAndApply(source: string, progress: Progress): Promise<void> {
    const { world, grid } = this.bench;
    const { name } = grid.shape;
    const api = asOneself(this.bench);
    const body = { source, seed: this.form.edit().seed };
    const job = await api.call<Job>("POST", `${worldPath(name)}/scripts`, body);
    const watch = ({ printed }: Job) => {
      if (printed) this.printed.value = printed;
    };
    try {
      await finishJob(api, name, job, "Running", { ...progress, watch });
      progress.signal.throwIfAborted();
      progress.report("Applying", 1);
      type Applied = { id: number | null; revision: number };
      const { id } = await world.edit(api.call<Applied>("POST", `${jobPath(name, job)}/apply`, {}));
      this.outcome.value = id === null ? "Done. It changed nothing." : "Done. Undo takes it back.";
    } finally {
      await dropJob(api, name, job);
    }
  }
}
