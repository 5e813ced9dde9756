import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { studio } from "../rigs/browser.ts";
import { folder, knoll } from "../rigs/knoll.ts";

const MIDDLE = [480, 290];
/** Not quite to the borders: the software renderer leaves pinholes in triangles that it clips. */
const BELOW_HORIZON = { left: 16, top: 170, right: 944, bottom: 584 };

/** Runs in the page. Paints the sky magenta, which no ground is, so that any gap shows. */
function magentaSky() {
  const { shaderSource } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.shaderSource = function (shader, source) {
    const painted = source.replace(/}\s*$/, "gl_FragColor = vec4(1, 0, 1, 1); }");
    shaderSource.call(this, shader, source.includes("NADIR") ? painted : source);
  };
}

/** Even a pixel that is only partly sky. */
const isSky = ({ r, g, b }) => g < Math.min(r, b) - 12;

/** The sky-coloured pixels that the sky round the world does not reach. */
function holesIn(picture) {
  const key = ({ x, y }) => 4096 * y + x;
  const holes = new Set(picture.find(isSky).map(key));
  assert.ok(holes.has(0), "the top left corner is not sky");
  for (const reached = [0]; reached.length > 0; ) {
    const at = reached.pop();
    const near = [-4097, -4096, -4095, -1, 0, 1, 4095, 4096, 4097].map((step) => at + step);
    reached.push(...near.filter((place) => holes.delete(place)));
  }
  return [...holes].map((place) => [place % 4096, Math.floor(place / 4096)]);
}

/** Ground that is jagged at every level, with a void in its middle and one on its edge. */
function writeJagged(path, width, height, cell) {
  const samples = new Float32Array(width * height).map((_, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    const isVoid =
      Math.hypot(x - 0.6 * width, y - 0.4 * height) < height / 12 || x + y < height / 5;
    const waves = [2.3, 7, 19, 53].map((size) => size * Math.sin(x / size) * Math.cos(y / size));
    return isVoid ? Number.NaN : cell * -0.4 * waves.reduce((sum, wave) => sum + wave);
  });
  writeFileSync(path, new Uint8Array(samples.buffer));
}

describe("the view", () => {
  const rig = studio();

  async function visitJagged(name, [width, height], cells) {
    const file = join(folder(), "jagged.r32");
    writeJagged(file, width, height, cells[0]);
    const options = ["--size", `${width}x${height}`, "--cell", cells.join()];
    await knoll(["import", file, join(rig.worlds, `${name}.knoll`), ...options]);
    const requests = [];
    const prepare = (page) => {
      page.on("websocket", (socket) => {
        socket.on("framesent", ({ payload }) => requests.push(JSON.parse(payload)));
      });
      return page.addInitScript(magentaSky);
    };
    return { window: await rig.visit(name, { prepare }), requests };
  }

  it("has no cracks where levels meet, and fetches fine tiles only near the eye", async () => {
    const { window, requests } = await visitJagged("mixed", [1999, 1403], [2, 3]);
    const tiles = (type) =>
      requests.filter((r) => r.type === type && r.layer === 0).flatMap((r) => r.tiles);
    const finest = () => tiles("subscribe").filter(([level]) => level === 0).length;
    assert.deepEqual(holesIn(await window.picture()), []);
    assert.equal(finest(), 0);

    await window.button("Look").click();
    await window.page.mouse.move(...MIDDLE);
    await window.page.mouse.wheel(0, -1300);
    await window.drag([480, 400], [480, 360], { steps: 1 });
    for (const round of [0, 1, 2]) {
      await window.settled();
      const picture = await window.picture();
      assert.deepEqual(picture.find(isSky, BELOW_HORIZON), [], `round ${round}`);
      if (round === 0) assert.ok(finest() > 4 && finest() < (32 * 22) / 4, `${finest()} tiles`);
      await window.drag([300, 400], [720, 400], { steps: 1 });
    }
    await window.settled();
    assert.ok(tiles("unsubscribe").length > 0);
    await window.keepScreenshot("view-mixed-levels");

    // At full quality vertices slide between levels. A map is the cheapest way to draw that.
    for (const name of ["View", "Map", "Full", "View"]) await window.button(name).click();
    await window.settled();
    assert.deepEqual((await window.picture()).find(isSky, BELOW_HORIZON), [], "at full quality");
    await window.close();
  });

  const SHAPES = [
    ["smallest", [2, 2], [1]],
    ["floor", [514, 515], [0.0036]],
    ["strip", [4100, 130], [27, 110]],
  ];
  for (const [name, size, cells] of SHAPES) {
    it(`draws the whole of a ${size.join("x")} world with ${cells.join("x")} m cells`, async () => {
      const { window } = await visitJagged(name, size, cells);
      const picture = await window.picture();
      await window.keepScreenshot(`view-${name}`);
      assert.deepEqual(holesIn(picture), []);
      const ground = picture.find((colour) => !isSky(colour));
      assert.ok(ground.length > 20_000, `${ground.length} pixels of ground`);
      assert.ok(ground.every(({ x, y }) => x > 10 && x < 950 && y > 10 && y < 590));
      await window.close();
    });
  }

  it("zooms to the pointer, pans, orbits, and draws nothing while idle", async () => {
    await rig.make("island", { size: [257, 257], cell: 4, preset: "island" });
    const countFrames = () => {
      const { clear } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.clear = function (mask) {
        globalThis.framesDrawn = (globalThis.framesDrawn ?? 0) + 1;
        clear.call(this, mask);
      };
    };
    const window = await rig.visit("island", {
      prepare: (page) => page.addInitScript(countFrames),
    });
    await window.button("Look").click();
    await window.keepScreenshot("view-island");
    const whole = await window.picture();
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    const [spot, aside] = [
      [600, 300],
      [400, 300],
    ];

    const [far, near] = [await window.groundAt(aside), await window.groundAt(spot)];
    await window.page.mouse.wheel(0, -400);
    assert.ok(apart(await window.groundAt(aside), near) < 0.7 * apart(far, near));
    assert.ok(apart(await window.groundAt(spot), near) < 4);

    const middle = await window.groundAt([480, 300]);
    await window.page.keyboard.down("Space");
    await window.drag([480, 300], [380, 300], { steps: 2 });
    await window.page.keyboard.up("Space");
    assert.ok(apart(await window.groundAt([380, 300]), middle) < 8);

    const [pivot, before] = [await window.groundAt([480, 300]), await window.groundAt(aside)];
    await window.drag([480, 300], [700, 320], { button: "middle", steps: 2 });
    assert.ok(apart(await window.groundAt([480, 300]), pivot) < 4);
    assert.ok(apart(await window.groundAt(aside), before) > 30);

    await window.page.keyboard.press("f");
    await window.settled(0);
    assert.deepEqual(whole.differences(await window.picture()), []);
    const [drawn, later] = await window.page.evaluate(async () => {
      const first = globalThis.framesDrawn;
      for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
      return [first, globalThis.framesDrawn];
    });
    assert.ok(drawn > 0 && later === drawn);
    await window.close();
  });
});
