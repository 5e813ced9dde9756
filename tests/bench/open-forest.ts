// What a page with a great deal of scenery fetches, and what it asks of WebGL for a frame.
import { join } from "node:path";
import { launch, Window } from "../rigs/browser.ts";
import { folder, knoll, RELEASE, Server, TOKEN } from "../rigs/knoll.ts";
import { verdict } from "./support/row.ts";

const GENERATE = { op: "generate", octaves: 5, min: 0, max: 90 };
const SPECIES = ["oak", "birch", "spruce"];
const SIDE_METRES = 2048;
const TREES_AN_EDIT = 10_000;
const LIMITS = { megabytes: 10, draws: 300, triangles: 3e6 };

/**
 * Runs in the page. It passes for one with a GPU, whose budgets are the larger, and so its draws are
 * counted and not carried out.
 */
function countDraws() {
  localStorage.setItem("knoll.quality", "full");
  // By default it stops noting what is fetched after 250 files.
  performance.setResourceTimingBufferSize(1e6);
  const gl = WebGL2RenderingContext.prototype;
  const { getParameter } = gl;
  gl.getParameter = function (name) {
    const UNMASKED_RENDERER = 0x9246;
    return name === UNMASKED_RENDERER ? "A graphics card" : getParameter.call(this, name);
  };
  for (const name of ["clear", "generateMipmap"]) gl[name] = () => {};
  globalThis.busiest = { draws: 0, triangles: 0 };
  let frame = null;
  for (const name of [
    "drawArrays",
    "drawArraysInstanced",
    "drawElements",
    "drawElementsInstanced",
  ]) {
    const [corners, instances] = name.includes("Arrays") ? [2, 3] : [1, 4];
    gl[name] = function (...words) {
      const isBaking = this.getParameter(this.DRAW_BUFFER1) === this.COLOR_ATTACHMENT1;
      if (isBaking) return;
      if (!frame) {
        queueMicrotask(() => {
          for (const key in frame) busiest[key] = Math.max(busiest[key], frame[key]);
          frame = null;
        });
      }
      frame ??= { draws: 0, triangles: 0 };
      frame.draws++;
      frame.triangles += Math.ceil(words[corners] / 3) * (words[instances] ?? 1);
    };
  }
}

function planting(trees, variants) {
  const recipes = Array.from({ length: variants }, (_, seed) => {
    return { model: "tree", species: SPECIES[seed % SPECIES.length], seed };
  });
  const scatter = (index, step) => Math.round(((index * step) % 1) * SIDE_METRES * 10) / 10;
  const objects = Array.from({ length: trees }, (_, i) => {
    return [scatter(i, 0.7548776662), scatter(i, 0.569840291), (i * 137) % 360, 1, i % variants];
  });
  return Array.from({ length: trees / TREES_AN_EDIT }, (_, edit) => {
    const some = objects.slice(edit * TREES_AN_EDIT, (edit + 1) * TREES_AN_EDIT);
    return { op: "place", recipes, objects: some };
  });
}

function row(work, value, limit, unit) {
  const [measured, most] = [value, limit].map((n) => `${n.toLocaleString("en")} ${unit}`);
  return { work, measured, beside: `limit ${most}`, verdict: verdict(value > 0 && value < limit) };
}

async function visit(browser, link, work) {
  let socketBytes = 0;
  const prepare = async (page) => {
    await page.addInitScript(countDraws);
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        socketBytes += Buffer.byteLength(payload);
      }),
    );
  };
  const window = await Window.open(browser, link, {
    width: 1280,
    height: 720,
    prepare,
    everyFrame: true,
  });
  const measure = async (view) => {
    await window.standBack();
    await window.settled();
    const { draws, triangles, meshBytes } = await window.page.evaluate(() => {
      const meshes = performance
        .getEntriesByType("resource")
        .filter(({ name }) => /mesh/.test(name));
      return { ...busiest, meshBytes: meshes.reduce((sum, one) => sum + one.encodedBodySize, 0) };
    });
    if (meshBytes === 0) throw new Error("the page fetched no scenery");
    const megabytes = (socketBytes + meshBytes) / 1e6;
    return [
      row(`${work}, ${view}: fetched so far, with the ground`, megabytes, LIMITS.megabytes, "MB"),
      row(`${work}, ${view}: the busiest frame`, draws, LIMITS.draws, "draw calls"),
      row(`${work}, ${view}: the busiest frame`, triangles, LIMITS.triangles, "triangles"),
    ];
  };
  const rows = await measure("from above");
  await window.page.mouse.move(640, 340);
  await window.page.mouse.wheel(0, -6000);
  await window.drag([640, 400], [640, 260], { button: "middle", steps: 1 });
  rows.push(...(await measure("then at eye height")));
  await window.close();
  return rows;
}

async function open(work, ops) {
  const worlds = folder();
  const file = join(worlds, "forest.knoll");
  const program = RELEASE;
  await knoll(["new", file, "--size", "1025x1025", "--cell", "2", "--flat", "0"], { program });
  const input = [GENERATE, ...ops].map((each) => JSON.stringify(each)).join("\n");
  await knoll(["apply", file, "-"], { program, input });
  const [server, browser] = await Promise.all([Server.start(worlds, { program }), launch()]);
  try {
    return await visit(browser, `${server.url("forest")}#token=${TOKEN}`, work);
  } finally {
    await browser.close();
    await server.stop();
  }
}

export function openForest() {
  return open("A forest of 100,000 trees at 1280x720", planting(100_000, 24));
}

export function openSingles() {
  return open("10,000 single trees at 1280x720", planting(10_000, 10_000));
}
