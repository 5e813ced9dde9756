// The Monado OpenXR runtime, with a scripted head and hands. Both eyes show on its screen.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { homedir, machine } from "node:os";
import { join } from "node:path";
import { freePort, start, until } from "./knoll.ts";
import { PATIENCE, stop } from "./screen.ts";

const PREFIX = process.env.MONADO ?? join(homedir(), ".cache", "knoll", "monado-25.0.0");
const SERVICE = join(PREFIX, "bin", "monado-service");
/** The options of a test that needs it. */
export const WITH_MONADO = { skip: !existsSync(SERVICE) && "Monado is not built: make monado" };
/** Of the window that it opens at the screen's top left corner, the left eye first. */
export const EYES = { width: 960, height: 540 };

/** The remote driver's one packet, which holds the whole state. Offsets are in bytes. */
const PACKET = { size: 376, eyes: [8, 56], head: 104, hasEyes: 132, left: 136, right: 256 };
const LEVERS = { turn: 0, at: 16, trigger: 72, squeeze: 80, stick: 84 };
const SWITCHES = { active: 105, a: 108, b: 110, stickClick: 114 };

function startService(env) {
  // As root it would take real-time priority, and starve the rest.
  const [program, ...words] =
    process.getuid() === 0 ? ["setpriv", "--bounding-set", "-sys_nice", SERVICE] : [SERVICE];
  const settings = {
    VK_ICD_FILENAMES: `/usr/share/vulkan/icd.d/lvp_icd.${machine()}.json`,
    XRT_NO_STDIN: "1",
    XRT_COMPOSITOR_FORCE_XCB: "1",
    XRT_COMPOSITOR_SCALE_PERCENTAGE: process.env.XRT_COMPOSITOR_SCALE_PERCENTAGE ?? "40",
  };
  return start(words, { program, env: { ...env, ...settings } });
}

export class Monado {
  /** What a client needs to find it, with the validation layer on. */
  static readonly env = {
    XR_RUNTIME_JSON: join(PREFIX, "share", "openxr", "1", "openxr_monado.json"),
    XR_ENABLE_API_LAYERS: "XR_APILAYER_LUNARG_core_validation",
  };

  constructor(
    readonly service,
    readonly link,
    readonly state,
  ) {}

  static async start(screen) {
    const port = await freePort();
    const config = { active: "remote", remote: { version: 0, port, view_count: 2 } };
    mkdirSync(join(screen.home, "monado"), { recursive: true });
    writeFileSync(join(screen.home, "monado", "config_v0.json"), JSON.stringify(config));
    rmSync(join(screen.home, "monado_comp_ipc"), { force: true });
    const service = startService(screen.env);
    const hasStarted = () => {
      if (service.child.exitCode !== null) throw new Error(`no Monado: ${service.stderr}`);
      return /service has started/.test(service.stdout + service.stderr);
    };
    await until(hasStarted, "Monado", PATIENCE);

    const link = connect(port, "127.0.0.1").setNoDelay();
    link.on("error", () => {});
    const state = await until(() => link.read(PACKET.size), "Monado's devices", PATIENCE);
    const monado = new Monado(service, link.resume(), state);
    monado.hand("left", { active: false });
    monado.hand("right", { active: false });
    monado.head([0, 1.6, 0.2], -40);
    return monado;
  }

  /** Looks toward -Z, and so many degrees up. */
  head(at, pitch) {
    const half = (pitch * Math.PI) / 360;
    this.send(PACKET.head, [Math.sin(half), 0, 0, Math.cos(half), ...at]);
  }

  /** For each eye: radians left, right, up and down, and metres to the right. Or none, to reset. */
  eyes(eyes = []) {
    this.state[PACKET.hasEyes] = Number(eyes.length > 0);
    for (const [index, { field, offset }] of eyes.entries()) {
      this.write(PACKET.eyes[index], [...field, 0, 0, 0, 1, offset, 0, 0]);
    }
    this.send(0, []);
  }

  /** Changes some of LEVERS and SWITCHES. The rest stay as they were. */
  hand(side, changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (name in SWITCHES) this.state[PACKET[side] + SWITCHES[name]] = Number(value);
      else this.write(PACKET[side] + LEVERS[name], [value].flat());
    }
    this.send(0, []);
  }

  /** The amplitudes of the haptic pulses that a hand has had. */
  pulses(side) {
    const lines = this.service.stderr.matchAll(new RegExp(`HAPTIC ${side} amp=([\\d.]+)`, "g"));
    return [...lines].map((line) => Number(line[1]));
  }

  async stop() {
    await stop(this.service, "SIGKILL");
    this.link.destroy();
  }

  private write(offset, numbers) {
    for (const [index, number] of numbers.entries()) {
      this.state.writeFloatLE(number, offset + 4 * index);
    }
  }

  private send(offset, numbers) {
    this.write(offset, numbers);
    this.link.write(Buffer.from(this.state));
  }
}
