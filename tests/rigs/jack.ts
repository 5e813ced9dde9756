// A JACK server of the test's own, whose dummy backend stands in for a sound card in real time.
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { folder, start, until } from "./knoll.ts";
import { stop } from "./screen.ts";

const LONGEST_RECORDING = 120; // seconds

/** What ports have played since `Jack.record`. */
class Tape {
  constructor(
    readonly recorder,
    readonly path,
    readonly channels,
  ) {}

  /** The samples so far, interleaved. The header's lengths are not written until the end. */
  samples() {
    const bytes = existsSync(this.path) ? readFileSync(this.path) : Buffer.alloc(0);
    const data = bytes.indexOf("data");
    if (data < 0) return new Int16Array();
    const frames = Math.floor((bytes.length - data - 8) / (2 * this.channels));
    return new Int16Array(bytes.buffer, bytes.byteOffset + data + 8, frames * this.channels);
  }

  /** Each channel's greatest so far, as a share of full scale. */
  peaks() {
    const peaks = new Array(this.channels).fill(0);
    const samples = this.samples();
    for (let index = 0; index < samples.length; index++) {
      const channel = index % this.channels;
      peaks[channel] = Math.max(peaks[channel], Math.abs(samples[index]) / 32768);
    }
    return peaks;
  }

  async stop() {
    await stop(this.recorder);
  }
}

export class Jack {
  constructor(
    readonly server,
    /** What a program needs to find it. PortAudio calls it "system". */
    readonly env,
  ) {}

  static async start({ channels = 36, period = 1024 } = {}) {
    const name = `knoll-${randomBytes(6).toString("hex")}`;
    const env = {
      JACK_DEFAULT_SERVER: name,
      JACK_NO_AUDIO_RESERVATION: "1",
      JACK_NO_START_SERVER: "1",
    };
    // Synchronous, so that a busy machine delays sound and drops none; with few ports, to fit in a
    // container's shared memory.
    const server = ["--name", name, "--no-realtime", "--sync", "--port-max", 256];
    const backend = ["-d", "dummy", "-r", 48000, "-p", period, "-C", 0, "-P", channels];
    // However the shell ends, the server then gets SIGTERM. One that was killed outright would keep
    // its place among the eight that a machine may have.
    const shell = ["-c", 'setpriv --pdeathsig TERM jackd "$@"; exit', "sh"];
    const jack = new Jack(start([...shell, ...server, ...backend], { program: "sh", env }), env);
    await until(async () => {
      if (jack.server.child.exitCode !== null) throw new Error(`no JACK: ${jack.server.stderr}`);
      return (await start([], { program: "jack_lsp", env }).ended) === 0;
    }, "JACK");
    return jack;
  }

  /** Waits until so many of the card's channels are played, and gives the ports that play them. */
  ports(count) {
    return until(async () => {
      const lister = start(["-c", "playback"], { program: "jack_lsp", env: this.env });
      await lister.ended;
      const ports = lister.stdout.match(/(?<=^ +)\S.*/gm) ?? [];
      return ports.length >= count && ports;
    }, `${count} channels to be played`);
  }

  /** Returns once the recording runs. */
  async record(count) {
    const ports = await this.ports(count);
    const path = join(folder(), "jack.wav");
    const words = ["-f", path, "-d", LONGEST_RECORDING, "-b", 16, "-B", 65536, ...ports];
    const tape = new Tape(start(words, { program: "jack_rec", env: this.env }), path, ports.length);
    await until(() => tape.samples().length > 0, "the recording");
    return tape;
  }

  async stop() {
    await stop(this.server);
  }
}
