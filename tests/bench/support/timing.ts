// Times whole commands.
import { spawnSync } from "node:child_process";

/** The processor time of a command and of all its children. */
export function secondsOf(command: (string | number)[], env = {}): number {
  const script = 'TIMEFORMAT="%U %S"; time "$@" >/dev/null';
  const { status, stderr } = spawnSync("bash", ["-c", script, "-", ...command.map(String)], {
    encoding: "utf8",
    env: { ...process.env, ...env, LC_ALL: "C" },
  });
  if (status !== 0) throw new Error(`${command[0]} failed: ${stderr}`);
  const [user, system] = stderr.trim().split(/\s/).slice(-2).map(Number);
  return user + system;
}
