// What the editor's page costs: to fetch, at rest, under a moving brush, and over the largest world.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, Window } from "../rigs/browser.ts";
import { folder, knoll, RELEASE, Server, TOKEN } from "../rigs/knoll.ts";
import { verdict } from "./support/row.ts";

const MOVES = 10;
const IDLE_MS = 3000;
/** For the server, once it runs again, to answer the moves that it missed. */
const CATCHING_UP_MS = 1000;
const SIDE = 16385;
const STOPS = 24;

/** Runs in the page. Counts its frames and WebGL calls, and notes where the last ring was drawn. */
function watchDrawing() {
  const seen = { calls: 0, ring: null };
  globalThis.seen = seen;
  const gl = WebGL2RenderingContext.prototype;
  const { getUniformLocation, uniform4fv } = gl;
  const ringUniforms = new Set();
  gl.getUniformLocation = function (program, name) {
    const place = getUniformLocation.call(this, program, name);
    if (name === "rings[0]") ringUniforms.add(place);
    return place;
  };
  gl.uniform4fv = function (place, values) {
    if (ringUniforms.has(place)) seen.ring = { x: values[0], y: values[1] };
    uniform4fv.call(this, place, values);
  };
  for (const name of ["clear", "drawArrays", "drawElements", "requestAnimationFrame"]) {
    const owner = name in gl ? gl : globalThis;
    const original = owner[name];
    owner[name] = function (...words) {
      seen.calls++;
      return original.apply(this, words);
    };
  }
}

/** Runs in the page. With a GPU, it would hold more tiles. */
function passForGpu() {
  const { getParameter } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    const UNMASKED_RENDERER = 0x9246;
    return name === UNMASKED_RENDERER ? "A graphics card" : getParameter.call(this, name);
  };
}

function row(work, measured, beside, isMet) {
  return { work, measured, beside, verdict: verdict(isMet) };
}

/** `make` is given the path of the world's file. */
async function inEditor(make, script, measure) {
  const worlds = folder();
  await make(join(worlds, "bench.knoll"));
  const [server, browser] = await Promise.all([
    Server.start(worlds, { program: RELEASE }),
    launch(),
  ]);
  try {
    const prepare = (page) => page.addInitScript(script);
    const link = `${server.url("bench")}#token=${TOKEN}`;
    const window = await Window.open(browser, link, { width: 1280, height: 720, prepare });
    await window.settled();
    const rows = await measure(window, server, browser);
    await window.close();
    return rows;
  } finally {
    await browser.close();
    await server.stop();
  }
}

async function fetched({ page }) {
  const bytes = await page.evaluate(() => {
    const files = performance
      .getEntriesByType("resource")
      .filter(({ name }) => /\.(js|css)$/.test(name));
    return files.reduce((sum, file) => sum + file.encodedBodySize, 0);
  });
  const work = "The editor's script and styles, as served";
  return row(work, `${Math.round(bytes / 1000)} kB`, "limit 500 kB", bytes > 0 && bytes < 500_000);
}

async function idle({ page }) {
  const calls = () => page.evaluate(() => seen.calls);
  const before = await calls();
  await page.waitForTimeout(IDLE_MS);
  const count = (await calls()) - before;
  const work = `The editor left alone for ${IDLE_MS / 1000} s, with a brush on the ground`;
  return row(work, `${count} frames or draw calls`, "limit 0", before > 0 && count === 0);
}

async function ring(window, { running }) {
  let followed = 0;
  running.child.kill("SIGSTOP");
  try {
    for (let move = 0; move < MOVES; move++) {
      const under = await window.groundAt([540 + 20 * move, 380]);
      const drawn = await window.page.evaluate(() => seen.ring);
      if (drawn && Math.hypot(drawn.x - under.x, drawn.y - under.y) < 1) followed++;
    }
  } finally {
    running.child.kill("SIGCONT");
  }
  const work = "The brush ring is under the pointer by the next frame, with the server suspended";
  return row(work, `${followed} moves`, `of ${MOVES}`, followed === MOVES);
}

export function editorAtWork() {
  const options = ["--size", "513x513", "--cell", "4", "--preset", "island"];
  const make = (file) => knoll(["new", file, ...options], { program: RELEASE });
  return inEditor(make, watchDrawing, async (window, server) => {
    const rows = [await fetched(window), await ring(window, server)];
    await window.page.waitForTimeout(CATCHING_UP_MS);
    await window.settled();
    return [...rows, await idle(window)];
  });
}

/** Megabytes of a process's own memory, and of each region that it shares, by inode. */
function memoryOf({ id }) {
  const megabytes = (text, field) => (text.match(`${field}:\\s+(\\d+)`)[1] * 1024) / 1e6;
  const shared = new Map();
  for (const mapping of readFileSync(`/proc/${id}/smaps`, "utf8").split(/^(?=[\da-f]+-)/m)) {
    // Only these are in RssShmem, so only these may be taken from it.
    const [, inode] = mapping.match(/^\S+ ...s \S+ \S+ (\d+) +\/(?:memfd:|dev\/shm\/)/) ?? [];
    if (inode) shared.set(inode, (shared.get(inode) ?? 0) + megabytes(mapping, "Rss"));
  }
  const status = readFileSync(`/proc/${id}/status`, "utf8");
  return { whole: megabytes(status, "RssAnon") + megabytes(status, "RssShmem"), shared };
}

/**
 * Of the page's process and the one that holds its textures, without Chromium's own code. Both map
 * the canvas and the buffers that carry textures, so `summed` has those twice.
 */
async function megabytesHeld(devTools) {
  const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
  const ofType = (wanted) => processInfo.filter(({ type }) => type === wanted).map(memoryOf);
  const [pages, [gpu]] = [ofType("renderer"), ofType("GPU")];
  const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
  const inBoth = ([inode, size]) => Math.min(size, gpu.shared.get(inode) ?? 0);
  const summed = sum([...pages, gpu].map(({ whole }) => whole));
  return { summed, once: summed - sum(pages.flatMap(({ shared }) => [...shared].map(inBoth))) };
}

/** Round the world, low and high by turns, with every tile fetched at each stop. */
async function fly(window, _server, browser) {
  const devTools = await browser.newBrowserCDPSession();
  const held = [];
  for (let stop = 0; stop < STOPS; stop++) {
    const angle = (2 * Math.PI * stop) / STOPS;
    const [x, y] = [Math.sin(angle), -Math.cos(angle)].map((part) => SIDE * (0.5 + 0.4 * part));
    const view = ["orbit", x, y, 200, stop % 2 ? 1200 : 300, 90 + (360 * stop) / STOPS, 20].join();
    await window.page.evaluate(async (view) => {
      const heard = new Promise((resolve) =>
        addEventListener("hashchange", resolve, { once: true }),
      );
      location.hash = `view=${view}`;
      await heard;
    }, view);
    await window.settled();
    held.push(await megabytesHeld(devTools));
  }
  await window.picture();
  held.push(await megabytesHeld(devTools));
  const most = (stops, figure) => Math.round(Math.max(...stops.map((sizes) => sizes[figure])));
  const [half, peak] = [most(held.slice(0, STOPS / 2), "once"), most(held, "once")];
  const work = `Fly round a ${SIDE}x${SIDE} world at 1280x720: the page's memory with its textures, at its fullest stop`;
  const measured = `${peak} MB (${half} by half way; ${most(held, "summed")} with what is shared counted twice)`;
  return [row(work, measured, "limit 500 MB", peak < 500)];
}

export function editorInFlight() {
  const program = RELEASE;
  const input = JSON.stringify({ op: "generate", octaves: 3, min: 0, max: 400 });
  const make = async (file) => {
    await knoll(["new", file, "--size", `${SIDE}x${SIDE}`, "--flat", "0"], { program });
    await knoll(["apply", file, "-"], { program, input });
  };
  return inEditor(make, passForGpu, fly);
}
