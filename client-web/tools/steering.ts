// Moves the camera for as long as keys, or the stick on the screen, are held.
import type { Pilot } from "../scene/pilot.ts";

/** Each from -1 to 1. */
export interface Push {
  right?: number;
  ahead?: number;
  turn?: number;
  tilt?: number;
  closer?: number;
}

const ZOOMS: [string, Push][] = [
  ["+", { closer: 1 }],
  ["=", { closer: 1 }],
  ["-", { closer: -1 }],
];
const ALOFT = new Map<string, Push>([
  ["ArrowLeft", { right: -1 }],
  ["ArrowRight", { right: 1 }],
  ["ArrowUp", { ahead: 1 }],
  ["ArrowDown", { ahead: -1 }],
  ...ZOOMS,
]);
const ALOFT_WITH_SHIFT = new Map<string, Push>([
  ["ArrowLeft", { turn: 1 }],
  ["ArrowRight", { turn: -1 }],
  ["ArrowUp", { tilt: 1 }],
  ["ArrowDown", { tilt: -1 }],
  ...ZOOMS,
]);
/** The letters go by where they are on the keyboard. */
const ON_FOOT = new Map<string, Push>([
  ["ArrowLeft", { turn: -1 }],
  ["ArrowRight", { turn: 1 }],
  ["ArrowUp", { ahead: 1 }],
  ["ArrowDown", { ahead: -1 }],
  ["KeyW", { ahead: 1 }],
  ["KeyS", { ahead: -1 }],
  ["KeyA", { right: -1 }],
  ["KeyD", { right: 1 }],
  ["PageUp", { tilt: -1 }],
  ["PageDown", { tilt: 1 }],
]);

/** In a second. */
const RATES = { pixels: 600, radians: 1.4, halvings: 1.8 };
const RUNNING = 5;
/** A tap moves at least this long, and a slow frame at most. */
const SECONDS = { tap: 0.04, frame: 0.25 };
const USES_ARROWS = "input, select, textarea, dialog *, .pin, [role=tab], .history *";

export class Steering {
  /** By `KeyboardEvent.code`, or any other name. */
  private readonly held = new Map<string, Push>();
  private isRunning = false;
  private request: number | null = null;
  private lastTime = 0;

  constructor(private readonly pilot: Pilot) {}

  /** Says whether the key is one that steers. */
  press(event: KeyboardEvent): boolean {
    const { target, key, code, shiftKey } = event;
    this.isRunning = shiftKey;
    // A Mac reports no release of a key while Cmd is down.
    if (event.metaKey) this.stop();
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (target instanceof Element && target.matches(USES_ARROWS)) return false;
    const aloft = shiftKey ? ALOFT_WITH_SHIFT : ALOFT;
    const keys = this.pilot.mode.peek() === "walk" ? ON_FOOT : aloft;
    const push = keys.get(key) ?? keys.get(code);
    if (push) this.hold(code, push);
    return push !== undefined;
  }

  release({ code, shiftKey }: KeyboardEvent): void {
    this.isRunning = shiftKey;
    this.held.delete(code);
  }

  hold(name: string, push: Push): void {
    if (!this.held.has(name)) this.apply(push, SECONDS.tap);
    this.held.set(name, push);
    if (this.request !== null) return;
    this.lastTime = performance.now();
    this.request = requestAnimationFrame(() => this.tick());
  }

  stop(): void {
    this.held.clear();
  }

  private tick(): void {
    const now = performance.now();
    const seconds = Math.min((now - this.lastTime) / 1000, SECONDS.frame);
    this.lastTime = now;
    for (const push of this.held.values()) this.apply(push, seconds);
    this.request = this.held.size > 0 ? requestAnimationFrame(() => this.tick()) : null;
  }

  private apply(push: Push, seconds: number): void {
    const { right = 0, ahead = 0, turn = 0, tilt = 0, closer = 0 } = push;
    const { pilot } = this;
    pilot.focus();
    const radians = RATES.radians * seconds;
    if (turn || tilt) pilot.rotate(turn * radians, (tilt * radians) / 2);
    if (closer) pilot.zoom(2 ** (-closer * RATES.halvings * seconds));
    if (!right && !ahead) return;
    const walked = seconds * (this.isRunning ? RUNNING : 1);
    if (pilot.mode.peek() === "walk") pilot.walk(right * walked, ahead * walked);
    else pilot.pan(-right * RATES.pixels * seconds, ahead * RATES.pixels * seconds);
  }
}
