// Editors drag while a crowd watches every tile that they touch. The frames that the server sent
// then go to as large a crowd, at the same pace, from a bare send() loop and from Node's `ws`.
// Neither peer reads an edit, saves it or waits for a tick. On loopback a sender's processor time
// includes the kernel's work of receiving, for all three alike.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../rigs/client.ts";
import { folder, knoll, RELEASE, ROOT, Server } from "../rigs/knoll.ts";
import {
  framesBetween,
  microsecondsNow,
  p99Milliseconds,
  programOf,
  type Sending,
  type Sightings,
  seatAudience,
  startHelper,
} from "./support/audience.ts";
import { DRAG_MARGIN, Dragger } from "./support/dragger.ts";
import { growth, type Row, verdict } from "./support/row.ts";

const EDITORS = 20;
const VIEWERS = 1000;
const VIEWERS_OF_LINK = 250;
const SIDE = 512;
const SUBSCRIBE = { type: "subscribe", layer: 0, tiles: [[0, 0, 0, SIDE / 64, SIDE / 64]] };
const WARM_UP_MS = 1000;
const TIMED_MS = 6000;
const TICK_MS = 1000 / 30;
const MOST = { timesBare: 2.5, cores: 1, ticksBehind: 2, idleKilobytes: 100 };
/** A second. A server that falls behind sends fewer frames, and so would look cheap. */
const LEAST_DELIVERIES = 25 * VIEWERS;

const counted = (count: number) => Math.round(count).toLocaleString("en");

/** Of its first thread, which is the one that sends. */
function senderMicroseconds(pid: number): number {
  return Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1000;
}

function residentKilobytes(pid: number): number {
  return Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]);
}

/** Watches a process through the timed part of a run that has just begun. */
async function watch(pid: number, secondsWorked = () => 0) {
  await sleep(WARM_UP_MS);
  const [from, sender, worked] = [microsecondsNow(), senderMicroseconds(pid), secondsWorked()];
  await sleep(TIMED_MS);
  const to = microsecondsNow();
  const sending = senderMicroseconds(pid) - sender;
  return { from, to, sending, cores: (1e6 * (secondsWorked() - worked)) / (to - from) };
}

function figuresOf({ from, to, sending, cores }, seen: Sightings, sendings: Sending[]) {
  const timed = sendings.filter(({ time }) => time >= from && time < to);
  const deliveries = framesBetween(seen, from, to);
  return {
    cores,
    perSecond: (1e6 * deliveries) / (to - from),
    perDelivery: sending / deliveries,
    p99: p99Milliseconds(seen, timed),
  };
}

async function startServer() {
  const worlds = folder();
  const file = join(worlds, "w.knoll");
  const input = JSON.stringify({ op: "generate", octaves: 8, max: 200 });
  await knoll(["new", file, "--size", `${SIDE}x${SIDE}`], { program: RELEASE });
  await knoll(["apply", file, "-"], { program: RELEASE, input });
  return Server.start(worlds, { program: RELEASE });
}

async function invite(server: Server, role: string): Promise<string> {
  return (await server.ok("POST", "worlds/w/invites", { role })).token;
}

async function joinEditors(server: Server): Promise<Dragger[]> {
  const token = await invite(server, "editor");
  const random = seeded(1);
  const coordinate = () => DRAG_MARGIN + random() * (SIDE - 2 * DRAG_MARGIN);
  const centres = Array.from({ length: EDITORS }, () => [coordinate(), coordinate()]);
  return Promise.all(centres.map((centre) => Dragger.join(server.port, token, SUBSCRIBE, centre)));
}

async function joinViewers(server: Server, count: number) {
  const links = Array.from({ length: Math.ceil(count / VIEWERS_OF_LINK) });
  const tokens = await Promise.all(links.map(() => invite(server, "viewer")));
  return seatAudience(server.port, count, SUBSCRIBE, tokens);
}

async function runKnoll(viewers: number) {
  const server = await startServer();
  const { pid } = server.running.child;
  const editors = await joinEditors(server);
  await sleep(10 * TICK_MS);
  const kilobytesBefore = residentKilobytes(pid);
  const dismiss = await joinViewers(server, viewers);
  const idleKilobytes = (residentKilobytes(pid) - kilobytesBefore) / viewers;

  const frames = [];
  editors[0].onFrame = (bytes) => frames.push({ bytes, time: microsecondsNow() });
  // People are not in step with each other.
  for (const editor of editors) {
    editor.start();
    await sleep(TICK_MS / EDITORS);
  }
  const watched = await watch(pid, () => server.secondsWorked());
  await Promise.all(editors.map((editor) => editor.stop()));
  const { revision, hash } = await server.ok("GET", "worlds/w");
  const seen = await dismiss(revision);
  await server.stop();

  const steps = editors.flatMap((editor) => editor.steps);
  return {
    ...figuresOf(watched, seen, steps),
    frames,
    idleKilobytes,
    steps: steps.length,
    revision,
    reached: seen.reached,
    matches: seen.hashes.map((decoded) => decoded === hash),
  };
}

async function replay(frames, input): Promise<Sending[]> {
  const shift = microsecondsNow() - frames[0].time;
  const sendings = [];
  for (const { bytes, time } of frames) {
    await sleep((time + shift - microsecondsNow()) / 1000);
    // Several frames may be of one revision, so each is given its own.
    const revision = sendings.length + 1;
    const message = Buffer.concat([Buffer.alloc(4), bytes]);
    message.writeUInt32LE(bytes.length);
    message.writeBigUInt64LE(BigInt(revision), 4 + 2);
    sendings.push({ revision, time: microsecondsNow() });
    input.write(message);
  }
  return sendings;
}

async function runPeer(program: string, words: unknown[], frames) {
  const { child, nextLine } = startHelper(program, words);
  const dismiss = await seatAudience(Number(await nextLine()), VIEWERS);
  const [watched, sendings] = await Promise.all([watch(child.pid), replay(frames, child.stdin)]);
  const seen = await dismiss(sendings.length);
  child.stdin.end();
  const figures = figuresOf(watched, seen, sendings);
  // Any delay of ours would be within an endless one.
  if (!Number.isFinite(figures.p99)) throw new Error("a peer did not deliver its frames");
  return figures;
}

export async function fanOut(): Promise<Row[]> {
  const few = await runKnoll(VIEWERS / 10);
  const ours = await runKnoll(VIEWERS);
  const bare = await runPeer(programOf("peers/bare_sender"), [VIEWERS], ours.frames);
  const forwarder = ["--import", "tsx", join(ROOT, "tests/bench/peers/ws-forwarder.ts")];
  const ws = await runPeer(process.execPath, forwarder, ours.frames);

  const work = `${EDITORS} editors drag and ${counted(VIEWERS)} viewers watch`;
  const growthOf = (cost, of) => growth(cost, of(few), of(ours), "viewers");
  const bytes = ours.frames.reduce((sum, frame) => sum + frame.bytes.length, 0);
  const kilobytes = (bytes / ours.frames.length / 1024).toFixed(1);
  const timesBare = ours.perDelivery / bare.perDelivery;
  const matched = ours.matches.filter(Boolean).length;
  return [
    {
      work: `${work}: the network thread's processor time for a delivery of ${kilobytes} KB`,
      measured: `${ours.perDelivery.toFixed(1)} us, ${timesBare.toFixed(2)}x`,
      beside: `a bare send() loop ${bare.perDelivery.toFixed(1)} us, at most ${MOST.timesBare}x; Node's ws ${ws.perDelivery.toFixed(1)} us`,
      verdict: verdict(timesBare <= MOST.timesBare),
      growth: growthOf("time", (run) => run.perDelivery * run.perSecond),
    },
    {
      work: `${work}: the whole server, with every edit durable`,
      measured: `${ours.cores.toFixed(2)} of a core, for ${counted(ours.perSecond)} deliveries a second`,
      beside: `limit ${MOST.cores} core, for at least ${counted(LEAST_DELIVERIES)}`,
      verdict: verdict(ours.cores <= MOST.cores && ours.perSecond >= LEAST_DELIVERIES),
      growth: growthOf("time", (run) => run.cores),
    },
    {
      work: `${work}: p99 from an edit to a viewer`,
      measured: `${ours.p99.toFixed(0)} ms`,
      beside: `Node's ws forwarding the frames ${ws.p99.toFixed(0)} ms; at most ${MOST.ticksBehind} ticks (${Math.round(MOST.ticksBehind * TICK_MS)} ms) more`,
      verdict: verdict(ours.p99 <= ws.p99 + MOST.ticksBehind * TICK_MS),
      growth: growthOf("delay", (run) => run.p99),
    },
    {
      work: `${work}: nothing lost of ${ours.steps} steps`,
      measured: `${ours.reached} viewers at the last revision; ${matched} of the ${ours.matches.length} who decode have the server's hash`,
      beside: "all of them",
      verdict: verdict(ours.reached === VIEWERS && matched === ours.matches.length),
    },
    {
      work: `The server's resident memory for each of ${counted(VIEWERS)} idle viewers, who joined at once`,
      measured: `${ours.idleKilobytes.toFixed(0)} KB`,
      beside: `limit ${MOST.idleKilobytes} KB`,
      verdict: verdict(ours.idleKilobytes < MOST.idleKilobytes),
      growth: growth("memory", few.idleKilobytes, 10 * ours.idleKilobytes, "viewers"),
    },
  ];
}
