import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { GROUPS } from "../../client-web/ui/download/formats.ts";
import { studio, Window } from "../rigs/browser.ts";
import { exported, saved } from "../rigs/exports.ts";
import { knoll, TOKEN } from "../rigs/knoll.ts";

const ISLAND = { size: [301, 201], cell: 10, preset: "island", seed: 3 };

describe("the download dialog", () => {
  const rig = studio();

  async function dialogOf(name, world, options = {}) {
    if (world) await rig.make(name, world);
    const link = `http://127.0.0.1:${rig.server.port}/#token=${TOKEN}`;
    const window = await Window.open(rig.browser, link, options);
    await window.page
      .getByRole("listitem")
      .filter({ hasText: name })
      .getByRole("button", { name: "Download" })
      .click();
    await window.page.getByAltText("The world, north up").evaluate((image) => image.decode());
    return window;
  }

  it("saves the part that is dragged out on its map, over the range that is typed", async () => {
    const window = await dialogOf("isle", ISLAND, { height: 720 });
    await window.keepScreenshot("download");
    const { x, y, width, height } = await window.page.getByRole("img").last().boundingBox();
    assert.deepEqual([width, height], [300, 200]);
    await window.drag([x + 90, y + 120], [x + 400, y + 30]);
    assert.equal(await window.field("Size").innerText(), "2.1 km × 900 m · 211 × 91 samples");
    await window.field("Black is at (m)").fill("-100");
    await window.field("White is at (m)").fill("1,000");
    const { name, bytes } = await window.save("PNG");
    const words = ["--region", "900,300,3000,1200", "--range", "-100,1000"];
    const wanted = await exported(rig.server.url("isle"), "part.png", words);
    assert.deepEqual([name, bytes], ["isle.png", wanted.bytes]);
    await window.page.getByText("Level 0 is -100 m and level 65535 is 1000 m.").waitFor();
    await window.keepScreenshot("download-saved");

    await window.button("Take the whole world").click();
    assert.equal(PNG.sync.read((await window.save("Hillshade")).bytes).width, 301);
    await window.close();
  });

  it("saves scenery unless it is to be left out", async () => {
    await rig.make("grove", { size: [9, 9] });
    const tree = { op: "place", recipes: [{ model: "tree" }], objects: [[4, 4]] };
    await rig.server.ok("POST", "worlds/grove/ops", tree);
    const window = await dialogOf("grove");
    assert.ok(unzipSync((await window.save("Unity")).bytes)["scenery.csv"]);
    await window.page.getByLabel("Scenery").selectOption("Left out");
    await window.keepScreenshot("download-scenery");
    assert.ok(!unzipSync((await window.save("Unity")).bytes)["scenery.csv"]);
    assert.equal((await window.save("PNG")).name, "grove.png");
    await window.close();
  });

  it("saves every format under a name of its own", async () => {
    const window = await dialogOf("small", { ...ISLAND, size: [20, 9] });
    const formats = Object.values(GROUPS).flat();
    const files = new Map();
    for (const { label } of formats) {
      const { name, bytes } = await window.save(label);
      files.set(name, bytes);
    }
    assert.equal(files.size, formats.length);
    assert.equal(
      new Set([...files.values()].map((bytes) => bytes.toString("hex"))).size,
      files.size,
    );
    assert.ok(unzipSync(files.get("small-unreal.zip"))["weight_rock.png"]);
    await window.close();
  });

  it("saves a .prj with the ASC of a world on Earth", async () => {
    const grid = "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\n1 2\n3 4\n";
    await knoll(["import", saved("a.asc", grid), rig.server.url("placed"), "--epsg", "32633"]);
    const window = await dialogOf("placed");
    const prj = window.page.waitForEvent(
      "download",
      (file) => file.suggestedFilename() === "placed.prj",
    );
    assert.equal((await window.save("ASC")).name, "placed.asc");
    assert.match(readFileSync(await (await prj).path(), "utf8"), /^PROJCS.*UTM_Zone_33N/);
    await window.close();
  });

  it("names the field at fault, and fits a phone", async () => {
    const window = await dialogOf("phone", ISLAND, { width: 380, height: 760 });
    window.expectComplaint(/400/);
    await window.field("Unreal").check();
    await window.type("Largest tile (px)", "20");
    assert.match(await window.page.locator("dialog .problem").innerText(), /^“Largest tile” must/);
    await window.keepScreenshot("download-phone");
    const dialog = window.page.getByRole("dialog");
    assert.ok(await dialog.evaluate((box) => box.scrollWidth <= box.clientWidth));
    await window.close();
  });
});
