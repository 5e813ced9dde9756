// Follows imports and exports to their end.
import { type Api, ApiError, type Job, throwCutOff, worldPath } from "./api.ts";
import type { ReachQuery } from "./routes.ts";

const POLL_MS = 200;

export interface Progress {
  signal: AbortSignal;
  /** `fraction` runs from 0 to 1 within each stage. */
  report: (stage: string, fraction: number) => void;
  /** Told of the job each time that it is heard of. */
  watch?: (job: Job) => void;
}

/** The options of docs/exports.md. */
export interface ExportRequest extends Partial<ReachQuery> {
  format: string;
  region?: [x0: number, y0: number, x1: number, y1: number];
  range?: [min: number, max: number];
  max_error?: number;
  print_size?: number;
  map?: string;
  for?: string;
  tile_size?: number;
  scenery?: string;
}

export interface Exported {
  file: Blob;
  notes: string[];
}

export function jobPath(world: string, job: Job): string {
  return `${worldPath(world)}/jobs/${job.id}`;
}

/** Frees the server's copy of a result early; if that fails, it expires anyway. */
export async function dropJob(api: Api, world: string, job: Job): Promise<void> {
  await api.call("DELETE", jobPath(world, job)).catch(() => {});
}

/** Gives the job once it is done. Aborting the signal cancels it on the server. */
export async function finishJob(
  api: Api,
  world: string,
  started: Job,
  stage: string,
  { signal, report, watch }: Progress,
): Promise<Job> {
  let job = started;
  watch?.(job);
  while (job.state === "queued" || job.state === "running") {
    report(job.state === "queued" ? "Waiting for a turn" : stage, job.progress);
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    job = await api.call<Job>(signal.aborted ? "DELETE" : "GET", jobPath(world, job));
    watch?.(job);
  }
  if (job.state === "done") return job;
  throw new ApiError(job.error?.code ?? "cancelled", job.error?.message ?? "It was cancelled.");
}

export async function exportWorld(
  api: Api,
  world: string,
  request: ExportRequest,
  progress: Progress,
): Promise<Exported> {
  const started = await api.call<Job>("POST", `${worldPath(world)}/exports`, request);
  const job = await finishJob(api, world, started, "Preparing", progress);
  progress.report("Downloading", 0);
  try {
    const path = `${jobPath(world, job)}/result`;
    const response = await api.send("GET", path, undefined, progress.signal);
    return { file: await readBody(response, progress), notes: job.notes };
  } finally {
    await dropJob(api, world, job);
  }
}

async function readBody(response: Response, { report, signal }: Progress): Promise<Blob> {
  const total = Number(response.headers.get("Content-Length"));
  const reader = response.body?.getReader();
  const read = () => reader?.read().catch(() => throwCutOff(signal));
  const chunks: BlobPart[] = [];
  let received = 0;
  for (let part = await read(); part?.value; part = await read()) {
    chunks.push(part.value);
    received += part.value.length;
    report("Downloading", total > 0 ? received / total : 0);
  }
  return new Blob(chunks);
}
