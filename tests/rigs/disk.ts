// A folder of worlds whose disk fails on request: the other side of disk/faulty.c.
import * as fs from "node:fs";
import { join } from "node:path";
import { BUILD, folder, RELEASE } from "./knoll.ts";

export class FaultyDisk {
  readonly worlds = fs.realpathSync(folder());
  /** For `knoll` and `Server.start`. A sanitizer's library would have to be loaded first. */
  readonly options = {
    program: RELEASE,
    env: { LD_PRELOAD: join(BUILD, "faulty-disk.so"), FAULTY_FOLDER: this.worlds },
  };

  path(name) {
    return join(this.worlds, `${name}.knoll`);
  }

  files() {
    return fs.readdirSync(this.worlds);
  }

  fail(fault) {
    this.mend();
    fs.symlinkSync(fault, `${this.worlds}.fault`);
  }

  mend() {
    fs.rmSync(`${this.worlds}.fault`, { force: true });
  }

  /** The syncs, renames and removals since it was last asked, in order. */
  takeCalls() {
    const list = `${this.worlds}.calls`;
    const lines = fs.readFileSync(list, "utf8").split("\n").slice(0, -1);
    fs.rmSync(list);
    return lines.map((line) => line.split("\t")).map(([call, path, to]) => ({ call, path, to }));
  }
}
