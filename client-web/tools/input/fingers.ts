// A touch screen: one finger works the tool, and two move the camera.
import { distance } from "../../base/plane.ts";
import type { Pilot } from "../../scene/pilot.ts";
import type { Pixel } from "../../scene/view.ts";

/** Two fingers never land together, so the first waits this long, or until it has moved this far. */
const GRACE = { ms: 120, pixels: 10 };

/** What takes the events of a mouse, a pen or a lone finger. */
export interface PointerHandler {
  press(event: PointerEvent): void;
  move(event: PointerEvent): void;
  release(event: PointerEvent): void;
}

interface Grip {
  middle: Pixel;
  spread: number;
  /** Radians clockwise. */
  angle: number;
}

function pixelOf({ clientX, clientY }: PointerEvent): Pixel {
  return { x: clientX, y: clientY };
}

function gripOf([a, b]: Pixel[]): Grip {
  return {
    middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
    spread: Math.max(distance(a, b), 1),
    angle: Math.atan2(b.y - a.y, b.x - a.x),
  };
}

export class Fingers implements PointerHandler {
  private readonly down = new Map<number, Pixel>();
  /** The first finger's press, until it is known to be alone. */
  private waiting: PointerEvent | null = null;
  private timer?: ReturnType<typeof setTimeout>;
  /** Null until the tool has the first finger; it then ignores any other, such as a resting palm. */
  private working: number | null = null;

  constructor(
    private readonly pilot: Pick<Pilot, "focus" | "pan" | "rotate" | "zoom">,
    private readonly lone: PointerHandler,
  ) {}

  press(event: PointerEvent): void {
    if (this.working !== null) return;
    this.down.set(event.pointerId, pixelOf(event));
    this.forget();
    if (this.down.size === 1) {
      this.waiting = event;
      this.timer = setTimeout(() => this.begin(), GRACE.ms);
    }
  }

  move(event: PointerEvent): void {
    if (!this.down.has(event.pointerId)) return;
    const [at, before] = [pixelOf(event), [...this.down.values()]];
    this.down.set(event.pointerId, at);
    const start = this.waiting && pixelOf(this.waiting);
    if (start && distance(at, start) > GRACE.pixels) this.begin();
    if (this.working !== null) this.lone.move(event);
    else if (before.length > 1) this.follow(gripOf(before), gripOf([...this.down.values()]));
  }

  release(event: PointerEvent): void {
    if (!this.down.delete(event.pointerId)) return;
    if (event.type === "pointerup") this.begin();
    this.forget();
    if (this.working !== null) this.lone.release(event);
    this.working = null;
  }

  /** Drops a press that the tool has not been given yet. */
  forget(): void {
    clearTimeout(this.timer);
    this.waiting = null;
  }

  private begin(): void {
    const press = this.waiting;
    if (!press) return;
    this.forget();
    this.working = press.pointerId;
    this.lone.press(press);
  }

  private follow(from: Grip, to: Grip): void {
    this.pilot.focus();
    this.pilot.pan(to.middle.x - from.middle.x, to.middle.y - from.middle.y);
    this.pilot.zoom(from.spread / to.spread, to.middle);
    this.pilot.rotate(from.angle - to.angle, 0);
  }
}
