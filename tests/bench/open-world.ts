// What it costs to open a very large world in the browser.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch, Window } from "../rigs/browser.ts";
import { folder, Server, TOKEN } from "../rigs/knoll.ts";
import { makeWorld, release } from "./support/ground.ts";
import { growth, sideOfTenth, verdict } from "./support/row.ts";

const SIDE = 8193;
const GENERATE = { op: "generate", octaves: 8, min: 0, max: 1200 };
const MOST_TILE_MB = 3;
const MOST_SERVER_MB = 600;

function peakMegabytes(pid) {
  const [, kilobytes] = readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+) kB/);
  return (Number(kilobytes) * 1024) / 1e6;
}

/** Counts all that the socket brings until every tile that the view wants has been drawn. */
async function openInBrowser(link) {
  let bytes = 0;
  const count = ({ payload }) => {
    bytes += Buffer.byteLength(payload);
  };
  const prepare = (page) => page.on("websocket", (socket) => socket.on("framereceived", count));
  const browser = await launch();
  try {
    const window = await Window.open(browser, link, { width: 1280, height: 720, prepare });
    await window.settled(1);
    await window.keepScreenshot("bench-open-world");
    await window.close();
    return bytes / 1e6;
  } finally {
    await browser.close();
  }
}

/** In megabytes. */
async function costOfOpening(side) {
  const worlds = folder();
  await makeWorld(join(worlds, "w.knoll"), side, 1, GENERATE);
  const server = await Server.start(worlds, release);
  try {
    const bytes = await openInBrowser(`${server.url("w")}#token=${TOKEN}`);
    return { bytes, memory: peakMegabytes(server.running.child.pid) };
  } finally {
    await server.stop();
  }
}

export async function openWorld() {
  const tenth = await costOfOpening(sideOfTenth(SIDE));
  const whole = await costOfOpening(SIDE);
  const row = (what, cost, limit) => ({
    work: `Open an eight-octave ${SIDE}x${SIDE} world at 1280x720: ${what}`,
    measured: `${whole[cost].toPrecision(3)} MB`,
    beside: `limit ${limit} MB`,
    verdict: verdict(whole[cost] < limit),
    growth: growth(cost, tenth[cost], whole[cost], "samples"),
  });
  return [
    row("socket bytes", "bytes", MOST_TILE_MB),
    row("server's peak memory", "memory", MOST_SERVER_MB),
  ];
}
