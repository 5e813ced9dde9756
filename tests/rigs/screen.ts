// A private X display, its pictures, and `knoll-vr` on it.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { PNG } from "pngjs";
import { Picture } from "./browser.ts";
import { BUILD, folder, start, until } from "./knoll.ts";

/** Built with ASan and UBSan. */
export const CLIENT = join(BUILD, "checked", "knoll-vr");
/** Software drawing is slow, and slower on a busy machine. */
export const PATIENCE = 150;
/** Graphics drivers keep memory to the end. */
export const SANITIZER = { ASAN_OPTIONS: "exitcode=99:detect_leaks=0" };

export async function stop(running, signal = "SIGTERM") {
  running.child.kill(signal);
  return await running.ended;
}

/** Xvfb keeps its screen in a file, in the form of an X window dump. */
function readDump(path) {
  const dump = readFileSync(path);
  const [header, width, height, pitch, colours] = [0, 16, 20, 48, 76].map((at) =>
    dump.readUInt32BE(at),
  );
  const png = new PNG({ width, height });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const pixel = dump.readUInt32LE(header + 12 * colours + y * pitch + 4 * x);
      png.data.writeUInt32BE(((pixel << 8) | 255) >>> 0, 4 * (y * width + x));
    }
  }
  return new Picture(png);
}

export class Screen {
  constructor(
    readonly xvfb,
    readonly home,
    readonly env,
  ) {}

  static async start(width, height) {
    const home = folder();
    const words = ["-displayfd", 1, "-screen", 0, `${width}x${height}x24`, "-fbdir", home];
    const xvfb = start([...words, "-nolisten", "tcp", "-noreset"], { program: "Xvfb" });
    const [number] = await until(() => xvfb.stdout.match(/^\d+(?=\n)/), "Xvfb", PATIENCE);
    return new Screen(xvfb, home, {
      DISPLAY: `:${number}`,
      XDG_RUNTIME_DIR: home,
      XDG_CONFIG_HOME: home,
      XDG_STATE_HOME: home,
      // Shaders are compiled once for all the tests.
      MESA_SHADER_CACHE_DIR: join(BUILD, "shader-cache"),
      MESA_DEBUG: "1",
      LP_NUM_THREADS: "0",
    });
  }

  picture() {
    return readDump(join(this.home, "Xvfb_screen0"));
  }

  /** Waits for a picture that passes `test`, and keeps the last one seen in build/screenshots. */
  async shows(what, test, prefix = "vr") {
    let picture: Picture;
    try {
      const passes = async () => {
        await new Promise((wake) => setTimeout(wake, 150));
        picture = this.picture();
        return test(picture);
      };
      await until(passes, what, PATIENCE);
      return picture;
    } finally {
      mkdirSync(join(BUILD, "screenshots"), { recursive: true });
      const name = `${prefix}-${what.replaceAll(/\W+/g, "-")}.png`;
      writeFileSync(join(BUILD, "screenshots", name), PNG.sync.write(picture.png));
    }
  }

  /** Moves the mouse and presses keys. */
  async xdotool(...words) {
    const env = { ...process.env, ...this.env };
    await promisify(execFile)("xdotool", words.map(String), { env });
  }

  startClient(words, env = {}) {
    return start(words, { program: CLIENT, env: { ...this.env, ...SANITIZER, ...env } });
  }

  async stop() {
    await stop(this.xvfb);
  }
}

export function isGrass({ r, g, b }) {
  return g > r + 8 && g > b + 30;
}

export function centreOf(places) {
  const mean = (axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length;
  return { x: mean("x"), y: mean("y") };
}
