// Runs the fan-out benchmark's viewers (audience.c), and reads what they saw.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { BUILD } from "../../rigs/knoll.ts";

/** On the clock that the viewers use too. */
export function microsecondsNow(): number {
  return Number(process.hrtime.bigint() / 1000n);
}

/** A C program of the benchmarks, by its path under tests/bench/. */
export function programOf(name: string): string {
  return join(BUILD, "release/tests/bench", name);
}

/** A child that ends with its input, and may have as many sockets as the system allows. */
export function startHelper(program: string, words: unknown[]) {
  const line = ["-c", 'ulimit -n "$(ulimit -Hn)" && exec "$@"', "sh", program];
  const child = spawn("sh", [...line, ...words.map(String)], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async (): Promise<string> => {
    const { value, done } = await lines.next();
    if (done) throw new Error(`${program} ended early`);
    return value;
  };
  return { child, nextLine };
}

/** Something that was sent, and the revision that shows it. */
export interface Sending {
  revision: number;
  time: number;
}

export interface Sightings {
  /** How many viewers were complete at the last revision. */
  reached: number;
  /** Of the ground that each witness decoded. */
  hashes: (string | null)[];
  /** For each viewer, its frames: revision, microseconds, revision, and so on. */
  arrivals: number[][];
}

/** Once all have joined and are idle, gives a function that waits for a revision and ends them. */
export async function seatAudience(port: number, count: number, subscribe = {}, tokens = ["none"]) {
  const words = [port, "/api/v1/worlds/w/socket", count, JSON.stringify(subscribe), ...tokens];
  const { child, nextLine } = startHelper(programOf("support/audience"), words);
  await nextLine();
  return async (revision: number): Promise<Sightings> => {
    child.stdin.end(`${revision}\n`);
    return JSON.parse(await nextLine());
  };
}

export function framesBetween({ arrivals }: Sightings, from: number, to: number): number {
  const isWithin = (value, index) => index % 2 === 1 && value >= from && value < to;
  return arrivals.reduce((sum, frames) => sum + frames.filter(isWithin).length, 0);
}

/** The 99th percentile, over every sending and every viewer. One that never came takes for ever. */
export function p99Milliseconds({ arrivals }: Sightings, sendings: Sending[]): number {
  const ordered = [...sendings].sort((a, b) => a.revision - b.revision);
  const delays = new Float32Array(arrivals.length * ordered.length);
  let count = 0;
  for (const frames of arrivals) {
    let at = 0;
    for (const { revision, time } of ordered) {
      while (frames[at] < revision) at += 2;
      delays[count++] = ((frames[at + 1] ?? Infinity) - time) / 1000;
    }
  }
  return delays.sort()[Math.floor(0.99 * count)];
}
