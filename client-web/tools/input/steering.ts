// Moves the camera for as long as keys, or the stick on the screen, are held.
import type { Pilot } from "../../scene/pilot.ts";

/** Each from -1 to 1. */
export interface Push {
  right?: number;
  ahead?: number;
  turn?: number;
  tilt?: number;
  closer?: number;
}

/** Keys that act for as long as they are held. */
interface HeldKeys {
  when: "aloft" | "aloft with Shift" | "on foot";
  /** How they are written for people. */
  label: string;
  does: string;
  /** By `KeyboardEvent.key`, or by `code` for those that go by where they are on the keyboard. */
  pushes: Record<string, Push>;
}

const ZOOMS = { "+": { closer: 1 }, "=": { closer: 1 }, "-": { closer: -1 } };

function arrows(left: Push, right: Push, up: Push, down: Push): Record<string, Push> {
  return { ArrowLeft: left, ArrowRight: right, ArrowUp: up, ArrowDown: down };
}

export const HELD_KEYS: HeldKeys[] = [
  {
    when: "aloft",
    label: "Arrows",
    does: "Pan",
    pushes: arrows({ right: -1 }, { right: 1 }, { ahead: 1 }, { ahead: -1 }),
  },
  {
    when: "aloft with Shift",
    label: "Shift+Arrows",
    does: "Turn and tilt",
    pushes: arrows({ turn: 1 }, { turn: -1 }, { tilt: 1 }, { tilt: -1 }),
  },
  { when: "aloft", label: "+ −", does: "Zoom", pushes: ZOOMS },
  {
    when: "on foot",
    label: "W A S D",
    does: "Walk; Shift runs",
    pushes: { KeyW: { ahead: 1 }, KeyS: { ahead: -1 }, KeyA: { right: -1 }, KeyD: { right: 1 } },
  },
  {
    when: "on foot",
    label: "Arrows",
    does: "Walk and turn",
    pushes: arrows({ turn: -1 }, { turn: 1 }, { ahead: 1 }, { ahead: -1 }),
  },
  {
    when: "on foot",
    label: "PgUp PgDn",
    does: "Look up and down",
    pushes: { PageUp: { tilt: -1 }, PageDown: { tilt: 1 } },
  },
];

function pushFor({ key, code }: KeyboardEvent, state: HeldKeys["when"]): Push | undefined {
  const rows = HELD_KEYS.filter(({ when }) => when === state);
  return rows.map(({ pushes }) => pushes[key] ?? pushes[code]).find(Boolean);
}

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
    const { target, code, shiftKey } = event;
    this.isRunning = shiftKey;
    // A Mac reports no release of a key while Cmd is down.
    if (event.metaKey) this.stop();
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
    if (target instanceof Element && target.matches(USES_ARROWS)) return false;
    const push =
      this.pilot.mode.peek() === "walk"
        ? pushFor(event, "on foot")
        : (shiftKey && pushFor(event, "aloft with Shift")) || pushFor(event, "aloft");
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
