// Dropping a file on the page.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { PNG } from "pngjs";
import { studio, Window } from "../rigs/browser.ts";
import { heightsOf } from "../rigs/exports.ts";
import { TOKEN, until } from "../rigs/knoll.ts";

const slope = (x, y) => 100 + x + y / 4;
const SAMPLES = Float32Array.from({ length: 41 * 30 }, (_, i) => slope(i % 41, Math.floor(i / 41)));

/** Blue in the west, shading to yellow in the east. */
function colouredMap() {
  const png = new PNG({ width: 52, height: 20 });
  for (let i = 0; i < 52 * 20; i++) {
    const level = 5 * (i % 52);
    png.data.set([level, level, 255 - level, 255], 4 * i);
  }
  return PNG.sync.write(png);
}

/** Waits for the preview to be about what is typed, and to say this. */
function shows({ page }, text) {
  return page.locator('dialog [aria-busy="false"]').filter({ hasText: text }).waitFor();
}

/** The pixel that lies so far across and down a picture. */
async function pixelOf({ page }, name, across, down) {
  const picture = page.getByRole("img", { name });
  await picture.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await picture.boundingBox();
  return [x + 0.5 + across * (width - 1), y + 0.5 + down * (height - 1)];
}

describe("the import dialog", () => {
  const rig = studio();
  const questions = ({ page }) =>
    page.locator(".columns > .fields > fieldset > legend").allInnerTexts();

  /** The editor that it goes on to is left out, since that is costly to draw. */
  async function home() {
    const window = await Window.open(
      rig.browser,
      `http://127.0.0.1:${rig.server.port}/#token=${TOKEN}`,
    );
    await window.page.route("**/w/*", (route) => route.fulfill({ body: "The editor" }));
    await window.button("Import").waitFor();
    return window;
  }

  async function make(window, name) {
    await window.button("Make the world").click();
    await window.page.waitForURL(`**/w/${name}`);
    await window.close();
    return heightsOf(rig.server.url(name));
  }

  it("asks for what a raw file does not say, and crops it and fills its voids", async () => {
    const window = await home();
    const holed = SAMPLES.map((z, i) => (i === 9 * 41 + 30 ? -9999 : z));
    await window.drop({ "Höhe (final) & <b>.r32": holed.buffer });
    await shows(window, "give its shape with “Size”");
    assert.deepEqual(await questions(window), ["Size (samples)"]);
    assert.ok(await window.button("Make the world").isDisabled());
    await window.keepScreenshot("import-question");

    await window.page.keyboard.type("41");
    await window.field("Size: Down").fill("30");
    await window.button("Void value: -9999").click();
    await window.field("Cell size: East").fill("2,5");
    await window.field("Fill voids").check();
    await shows(window, /100 m × 72.5 m.*100.0 m to 147.3 m/);
    const corners = [
      [0.51, 0.01],
      [1, 0.49],
    ];
    const [from, to] = await Promise.all(corners.map((at) => pixelOf(window, /ground/, ...at)));
    await window.drag(from, to, { steps: 2 });
    await shows(window, "21 × 16");
    await window.keepScreenshot("import-crop");

    const wanted = Float32Array.from({ length: 21 * 16 }, (_, i) =>
      slope(20 + (i % 21), Math.floor(i / 21)),
    );
    assert.deepEqual(await make(window, "Hohe-final-b"), wanted);
  });

  it("asks nothing of a grid and its .prj, and sends it again if the server has lost it", async () => {
    const window = await home();
    window.expectComplaint(/404/);
    const uploaded = window.page.waitForResponse(/uploads$/);
    const chooser = window.page.waitForEvent("filechooser");
    await window.button("Import").click();
    await (await chooser).setFiles(
      Object.entries({
        "first.prj": "+proj=utm +zone=33 +datum=WGS84 +units=m",
        "first.asc":
          "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\n1 2\n3 4\n",
      }).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
    );
    await shows(window, /30 m × 30 m.*Place/);
    assert.deepEqual(await questions(window), []);
    await window.button("Make the world").click();
    await window.page.getByText("There is already a world named “first”.").waitFor();

    await rig.server.ok("DELETE", `worlds/first/jobs/${(await (await uploaded).json()).id}`);
    await window.field("Name").fill("grid");
    assert.deepEqual([...(await make(window, "grid"))], [1, 2, 3, 4]);
  });

  it("asks nothing of a .bil and its .hdr, however long that is", async () => {
    const window = await home();
    const header = `ENVI\r\ndescription = {${"A survey. ".repeat(900)}}\r\nsamples = 41\r\nlines = 30
      data type = 4\r\nbyte order = 0\r\nmap info = {UTM, 1, 1, 5e5, 4e6, 2, 2, 33, North, WGS-84}`;
    await window.drop({
      "survey.hdr": new TextEncoder().encode(header).buffer,
      "survey.bil": SAMPLES.buffer,
    });
    await shows(window, /80 m × 58 m.*Place/);
    assert.deepEqual(await questions(window), []);
    await window.keepScreenshot("import-header");
    assert.deepEqual(await make(window, "survey"), SAMPLES);
  });

  it("reads a coloured map by colours that are picked from it", async () => {
    const window = await home();
    await window.drop({ "map.png": colouredMap() });
    await shows(window, "For a coloured map, give “Legend”");
    for (const [across, height] of [
      [0, "-10"],
      [1, "92"],
    ]) {
      await window.page.mouse.click(...(await pixelOf(window, "The map", across, 0.5)));
      await window.page.keyboard.type(height);
    }
    await shows(window, "-10 m to 92 m");
    await window.keepScreenshot("import-legend");
    const heights = await make(window, "map");
    assert.deepEqual([...heights.subarray(0, 3)], [-10, -8, -6]);
  });

  it("cancels an upload that is stuck, tries again, and drops it on closing", async () => {
    const window = await home();
    await window.page.route(/uploads$/, () => {}, { times: 1 });
    const sent = window.page.waitForRequest(/uploads$/);
    await window.drop({ "notes.txt": "Dear reader" });
    await sent;
    const aborted = window.page.waitForEvent("requestfailed");
    await window.button("Cancel").click();
    await aborted;
    const uploaded = window.page.waitForResponse(/uploads$/);
    await window.button("Try again").click();
    await shows(window, /gdal_translate|numbers/);
    const use = `worlds/notes/import/preview?upload=${(await (await uploaded).json()).id}`;
    await window.button("Close").click();
    await until(
      async () => (await rig.server.call("POST", use)).status === 404,
      "the upload to go",
    );
    await window.close();
  });

  it("lays a file into the open world where one clicks, as one's own edit", async () => {
    await rig.make("site", { cell: 1, flat: 7 });
    const { url } = await rig.server.ok("POST", "worlds/site/invites", {
      role: "editor",
      name: "Editor",
    });
    const window = await Window.open(rig.browser, url);
    await window.settled(0);
    const start = await rig.server.ok("GET", "worlds/site");
    await window.drop({
      "mound.asc":
        "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 20\n50 50 50\n50 70 50\n50 50 50",
    });
    await shows(window, "in the middle");
    await window.page.mouse.click(...(await pixelOf(window, "The world, from above", 0.25, 0.75)));
    const centre = (way) => window.field(`Centre: ${way}`).inputValue().then(Number);
    const [x, y] = [await centre("East"), await centre("South")];
    assert.ok(Math.hypot(x - 32, y - 96) < 2, `${x}, ${y}`);
    await window.field("Blended edge").fill("0");
    await shows(window, /^(?!.*in the middle)/);
    await window.button("Raise or lower it to meet the ground").click();
    await window.keepScreenshot("import-inlay");
    await window.button("Lay it in").click();
    await window.settled(1);
    await window.keepScreenshot("import-laid");
    const heights = await heightsOf(rig.server.url("site"));
    assert.deepEqual([heights[y * 129 + x], heights[y * 129 + x - 20], heights[0]], [27, 7, 7]);

    await window.page.keyboard.press("Control+z");
    await window.settled(2);
    assert.equal((await rig.server.ok("GET", "worlds/site")).hash, start.hash);
    await window.close();
  });
});
