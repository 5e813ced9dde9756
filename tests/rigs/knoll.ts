// Runs the real `knoll` for tests and benchmarks: commands, and servers on free loopback ports.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = process.env.BUILD ?? join(ROOT, "build");
/** Built with ASan and UBSan; or, for `make test-threads`, with ThreadSanitizer. */
export const CHECKED = process.env.RACED_KNOLL ?? join(BUILD, "checked", "knoll");
/** What users run. */
export const RELEASE = join(BUILD, "knoll");
/** For trials under load, which ASan would slow too much, and in which races are likeliest. */
export const UNDER_LOAD = process.env.RACED_KNOLL ?? RELEASE;
const SLOWNESS = process.env.RACED_KNOLL ? 10 : 1;
export const TOKEN = "token-for-tests-0123456789abcdef";

const scratch = mkdtempSync(join(tmpdir(), "knoll-test-"));
const children = new Set<ChildProcess>();

process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true });
});

/** A new empty folder, removed when the process ends. */
export function folder() {
  return mkdtempSync(join(scratch, "t"));
}

/** On loopback. */
export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Polls until `condition` gives something truthy, and returns that. */
export async function until(condition, what, seconds = 60) {
  const deadline = Date.now() + seconds * SLOWNESS * 1000;
  for (;;) {
    const found = await condition();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await sleep(20);
  }
}

/** Starts `knoll`. Its output gathers in `stdout` and `stderr`; `ended` gives its exit status. */
export function start(words, { program = CHECKED, env = {}, input = "" } = {}) {
  const child = spawn(program, words.map(String), {
    // A sanitizer's report must not pass for a refusal, which exits with 1.
    env: {
      ...process.env,
      KNOLL_TOKEN: TOKEN,
      ASAN_OPTIONS: "exitcode=99",
      UBSAN_OPTIONS: "exitcode=99",
      ...env,
    },
  });
  children.add(child);
  const ended = once(child, "close").then(([status, signal]) => {
    children.delete(child);
    return status ?? signal;
  });
  const running = { child, stdout: "", stderr: "", ended };
  child.stdout.setEncoding("utf8").on("data", (text) => {
    running.stdout += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    running.stderr += text;
  });
  child.stdin.on("error", () => {}).end(input);
  return running;
}

/** Runs a command to its end, and requires its exit status. */
export async function knoll(words, { status = 0, ...options } = {}) {
  const running = start(words, options);
  const got = await running.ended;
  if (got !== status) {
    throw new Error(`knoll ${words.join(" ")} exited ${got}, not ${status}: ${running.stderr}`);
  }
  return running;
}

/** Runs a command with --json, and returns what it printed. */
export async function ask(words, options = {}) {
  return JSON.parse((await knoll([...words, "--json"], options)).stdout);
}

/** A new folder with one small flat world, `w`, so that a server need not make its demo. */
export async function smallWorlds(size = "65x65") {
  const worlds = folder();
  await knoll(["new", join(worlds, "w.knoll"), "--size", size]);
  return worlds;
}

/** What a process's descriptors lead to, as Linux names them. */
export function openFilesOf(pid) {
  const descriptors = `/proc/${pid}/fd`;
  return readdirSync(descriptors).flatMap((number) => {
    try {
      return [readlinkSync(join(descriptors, number))];
    } catch {
      return []; // It has been closed meanwhile.
    }
  });
}

export class Server {
  /** Makes its connections; by default, a plain one for each request. */
  agent = false;

  constructor(
    readonly running,
    /** The link that it printed. */
    readonly link,
    readonly port = Number(new URL(link).port),
  ) {}

  static async start(worlds, { port = 0, words = [], ...options } = {}) {
    const running = start(["serve", worlds, "--listen", `127.0.0.1:${port}`, ...words], options);
    const [, link] = await until(() => {
      if (running.child.exitCode !== null) throw new Error(`no server: ${running.stderr}`);
      return running.stdout.match(/(http:\/\/127\.0\.0\.1:\S+)\s/);
    }, "the server's link");
    return new Server(running, link);
  }

  /** The processor time that it has used. Linux counts it in hundredths of a second. */
  secondsWorked() {
    const stat = readFileSync(`/proc/${this.running.child.pid}/stat`, "utf8").split(" ");
    return (Number(stat[13]) + Number(stat[14])) / 100;
  }

  openFiles() {
    return openFilesOf(this.running.child.pid);
  }

  url(name) {
    return `http://127.0.0.1:${this.port}/w/${name}`;
  }

  /** A path that does not begin with a slash lies under /api/v1/. A Buffer is sent as it is. */
  async call(method, path, body = undefined, { token = TOKEN, headers = {} } = {}) {
    const bytes = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body) ?? "");
    const sent = request({
      host: "127.0.0.1",
      port: this.port,
      agent: this.agent,
      method,
      path: path.startsWith("/") ? path : `/api/v1/${path}`,
      headers: {
        "content-length": bytes.length,
        ...(token ? { authorization: `Bearer ${token}` } : {}),
        ...headers,
      },
    });
    sent.end(bytes);
    const [reply] = await once(sent, "response");
    sent.on("error", () => {});
    const chunks = [];
    for await (const chunk of reply) chunks.push(chunk);
    const data = Buffer.concat(chunks);
    const isJson = data.length > 0 && reply.headers["content-type"]?.includes("json");
    return {
      status: reply.statusCode,
      headers: reply.headers,
      body: isJson ? JSON.parse(data.toString()) : data,
    };
  }

  /** As `call`, but requires success and returns the body. */
  async ok(method, path, body = undefined, options = {}) {
    const reply = await this.call(method, path, body, options);
    if (reply.status >= 300) {
      throw new Error(`${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
    }
    return reply.body;
  }

  /** Stops it with SIGTERM, and requires a clean exit: a sanitizer's report fails here. */
  async stop() {
    this.running.child.kill("SIGTERM");
    const status = await this.running.ended;
    if (status !== 0) throw new Error(`the server exited ${status}: ${this.running.stderr}`);
  }

  async kill() {
    this.running.child.kill("SIGKILL");
    await this.running.ended;
  }
}
