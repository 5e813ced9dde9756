// Drives the editor in Chromium as a person would, and reads the pixels that it shows.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { drawSkippedFrame, skipFrames } from "./frugal.ts";
import { BUILD, folder, knoll, Server, TOKEN } from "./knoll.ts";

const QUIET_NETWORK = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-quic",
  "--disable-sync",
  "--no-first-run",
];
/** WebGL runs on the processor. So would the rest of the page, and far more slowly, through it. */
const SOFTWARE = [
  "--enable-unsafe-swiftshader",
  "--disable-gpu-compositing",
  "--disable-gpu-rasterization",
];
/** The first is the same engine with no tabs or toolbar to draw. */
const PROGRAMS = ["chromium-headless-shell", "chromium"];
const TIMEOUT_MS = 90_000;
/** A pixel of the canvas that is off the terrain when a world has just opened. */
export const SKY = [930, 500];

/** Launches $CHROMIUM, or the Chromium on PATH. It draws WebGL in software. */
export function launch() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH, and CHROMIUM is not set");
  return chromium.launch({
    executablePath,
    args: [...QUIET_NETWORK, ...SOFTWARE],
  });
}

/** What a window showed. Colours are `{r, g, b}`, and boxes `{left, top, right, bottom}`. */
export class Picture {
  constructor(readonly png) {}

  at(x, y) {
    const { data, width } = this.png;
    const first = 4 * (y * width + x);
    return { r: data[first], g: data[first + 1], b: data[first + 2] };
  }

  /** The places whose colour passes `test`. */
  find(test, { left = 0, top = 0, right = this.png.width, bottom = this.png.height } = {}) {
    const found = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (test(this.at(x, y), x, y)) found.push({ x, y });
      }
    }
    return found;
  }

  /** The places that look plainly different in another picture. */
  differences(other, box = {}) {
    const differs = ({ r, g, b }, x, y) => {
      const there = other.at(x, y);
      return Math.abs(r - there.r) + Math.abs(g - there.g) + Math.abs(b - there.b) > 24;
    };
    return this.find(differs, box);
  }
}

/** Runs in the page. A blank one has no storage. */
function knowTheEditor() {
  if (location.protocol === "about:") return;
  localStorage["knoll.tools"] = "all";
  for (const role of ["editing", "looking"]) localStorage[`knoll.hint.${role}`] = "done";
}

/** One person's browser window, with storage of its own. */
export class Window {
  private readonly complaints = [];
  private readonly hosts = new Set();
  private readonly excuses = [];
  private devTools = null;

  constructor(readonly page) {
    page.on("pageerror", (error) => this.complaints.push(error.stack));
    page.on("console", (line) => line.type() === "error" && this.complaints.push(line.text()));
    page.on("request", (request) => this.hosts.add(new URL(request.url()).origin));
    page.on("websocket", (socket) => this.hosts.add(new URL(socket.url()).origin));
  }

  /**
   * `prepare` gets the page before it has loaded anything. Unless `everyFrame` is set, the terrain
   * is filled in only for `picture` and `keepScreenshot`; unless `animated` is, widgets hold still.
   * Unless `isNewcomer` is, the first hint has been seen and the toolbar shows every tool.
   */
  static async open(browser, link, options = {}) {
    const { width = 960, height = 600, prepare, everyFrame = false, animated = false } = options;
    const { isNewcomer = false, hasTouch = false } = options;
    const reducedMotion = animated ? "no-preference" : "reduce";
    const context = await browser.newContext({
      viewport: { width, height },
      reducedMotion,
      hasTouch,
    });
    if (!isNewcomer) await context.addInitScript(knowTheEditor);
    if (!everyFrame) await context.addInitScript(skipFrames);
    context.setDefaultTimeout(TIMEOUT_MS);
    const window = new Window(await context.newPage());
    await prepare?.(window.page);
    await window.page.goto(link);
    return window;
  }

  /** Chromium itself logs each refused request and socket: name those that the test will cause. */
  expectComplaint(pattern) {
    this.excuses.push(pattern);
  }

  /** The server will go away, perhaps while a request is on its way. */
  expectOutage() {
    this.expectComplaint(/WebSocket connection .* failed|net::ERR_|status of 503/);
  }

  /** Its world will be replaced, which refuses any request that is then on its way. */
  expectReplacement() {
    this.expectComplaint(/status of 503/);
  }

  /** Closes it, and requires that it logged no error and spoke to its own server alone. */
  async close() {
    const { host } = new URL(this.page.url());
    await this.page.context().close();
    const isExcused = (text) => this.excuses.some((pattern) => pattern.test(text));
    const unexpected = this.complaints.filter((text) => !isExcused(text));
    assert.deepEqual(unexpected, []);
    const asked = [...this.hosts].map((origin) => new URL(origin).host);
    assert.deepEqual([...new Set(asked)], [host]);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  async type(label, text) {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
  }

  /** Waits until every edit is answered, and every wanted tile has arrived and been drawn. */
  async settled(revision = undefined) {
    const at = revision === undefined ? "" : `[data-revision="${revision}"]`;
    await this.page.locator(`canvas[aria-busy="false"]${at}`).waitFor();
  }

  async revision() {
    return Number(await this.page.locator("canvas[data-revision]").getAttribute("data-revision"));
  }

  /** The ground at a pixel, as the page reads it out; null if there is none. */
  async groundAt([x, y]) {
    await this.page.mouse.move(x, y);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    const [text] = await this.page.locator(".readout").allTextContents();
    if (!text) return null;
    const [east, south, z] = text.replaceAll(",", "").match(/-?[\d.]+/g);
    return { x: Number(east), y: Number(south), z: z === undefined ? null : Number(z) };
  }

  async drag(from, to, { button = "left", steps = 6 } = {}) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to, { steps });
    await this.page.mouse.up({ button });
  }

  /** Moves the pointer off the canvas, which takes its brush off the terrain. */
  async standBack() {
    await this.page.locator("h1").hover();
  }

  /** Takes the terrain alone, without what floats over it, save what the selector `kept` names. */
  async picture(kept = "canvas") {
    const hide = ([value, kept]) => {
      for (const part of document.querySelectorAll(`.editor > :not(canvas, ${kept}), .notices`)) {
        part.style.opacity = value;
      }
    };
    await this.page.evaluate(hide, ["0", kept]);
    const bytes = await this.screenshot();
    await this.page.evaluate(hide, ["", kept]);
    return new Picture(PNG.sync.read(bytes));
  }

  private async screenshot() {
    await this.page.evaluate(drawSkippedFrame);
    this.devTools ??= await this.page.context().newCDPSession(this.page);
    const { data } = await this.devTools.send("Page.captureScreenshot", { optimizeForSpeed: true });
    return Buffer.from(data, "base64");
  }

  /** If $SCREENSHOTS is set, saves the whole window as $BUILD/screenshots/NAME.png. */
  async keepScreenshot(name) {
    if (!process.env.SCREENSHOTS) return;
    mkdirSync(join(BUILD, "screenshots"), { recursive: true });
    writeFileSync(join(BUILD, "screenshots", `${name}.png`), await this.screenshot());
  }

  /** Drops files on the page: contents, by name. */
  async drop(files) {
    const { page } = this;
    const listed = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
    const dataTransfer = await page.evaluateHandle((listed) => {
      const held = new DataTransfer();
      for (const [name, bytes] of listed) held.items.add(new File([new Uint8Array(bytes)], name));
      return held;
    }, listed);
    await page.dispatchEvent("main", "dragover", { dataTransfer });
    await page.getByText("Drop a file of heights to import it").waitFor();
    await page.dispatchEvent("main", "drop", { dataTransfer });
  }

  /** Saves a format from the download dialog, which is open. */
  async save(format) {
    await this.page.getByRole("radio", { name: format, exact: true }).check();
    const started = this.page.waitForEvent("download");
    await this.button(/^Save /).click();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** Downloads the world through the dialog that `opener` opens, and closes that. */
  async download(format, opener = this.button("Download")) {
    await opener.click();
    const file = await this.save(format);
    await this.page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
    return file;
  }
}

/** Call it within a `describe`: one browser and one server, which last as long as that suite. */
export function studio() {
  const shared = {
    browser: null,
    server: null,
    worlds: folder(),
    /** Makes a world from the options of `knoll new`: by default flat, and 129 samples a side. */
    make: (name, options = {}) =>
      shared.server.ok("PUT", `worlds/${name}`, { size: [129, 129], ...options }),
    /** Opens a world with the server's token, and waits for it to be drawn. */
    async visit(name, options = {}) {
      const link = `${shared.server.url(name)}#token=${TOKEN}`;
      const window = await Window.open(shared.browser, link, options);
      await window.settled();
      return window;
    },
  };
  before(async () => {
    // With a world there, the server makes no demo.
    await knoll(["new", join(shared.worlds, "first.knoll"), "--size", "33x33"]);
    [shared.browser, shared.server] = await Promise.all([launch(), Server.start(shared.worlds)]);
  });
  after(async () => {
    await shared.browser.close();
    await shared.server.stop();
  });
  return shared;
}
