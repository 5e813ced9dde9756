// Turns a pointer's path into dabs: one every so many metres, and lighter ones while it lingers.
// They depend on where the pointer was and when, not on how often that was reported.

/** Metres east and south, and a pressure if it is not 1. */
export type Dab = [number, number] | [number, number, number];

export interface Moment {
  x: number;
  y: number;
  /** Milliseconds. */
  time: number;
  /** A pen's, from 0 to 1. */
  pressure?: number;
}

export const LINGER_MS = 80;
/** A click that is over by then is exactly one dab. */
export const CLICK_MS = 300;
const LINGER_PRESSURE = 0.2;
/** A page that was frozen for longer than this does not make up for all of it. */
const LONGEST_GAP_MS = 2000;

function between(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function dabOf(x: number, y: number, pressure: number): Dab {
  return pressure >= 1 ? [x, y] : [x, y, Math.max(pressure, 0)];
}

export class DabTrail {
  private at: Moment | null = null;
  private metresToNext = 0;
  private msToNext = 0;

  constructor(
    private readonly spacing: number,
    private readonly lingers = true,
  ) {}

  /** The pointer has left the ground: no line is drawn to where it comes back. */
  lift(): void {
    this.at = null;
  }

  /** The dabs on the straight way from the last moment to this one. */
  advance(to: Moment): Dab[] {
    const from = this.at;
    this.at = { ...to, time: Math.max(to.time, from?.time ?? to.time) };
    if (from) return this.walk(from, this.at);
    this.metresToNext = this.spacing;
    this.msToNext = CLICK_MS;
    return [dabOf(to.x, to.y, to.pressure ?? 1)];
  }

  private walk(from: Moment, to: Moment): Dab[] {
    const metres = Math.hypot(to.x - from.x, to.y - from.y);
    const ms = Math.min(to.time - from.time, LONGEST_GAP_MS);
    const dabs: Dab[] = [];
    for (let done = 0; ; ) {
      const byDistance = metres > 0 ? this.metresToNext / metres : Infinity;
      const byTime = ms > 0 && this.lingers ? this.msToNext / ms : Infinity;
      const share = Math.min(byDistance, byTime, 1 - done);
      this.metresToNext -= share * metres;
      this.msToNext -= share * ms;
      if (share < Math.min(byDistance, byTime)) return dabs;
      done += share;
      const x = between(from.x, to.x, done);
      const y = between(from.y, to.y, done);
      const pressure = between(from.pressure ?? 1, to.pressure ?? 1, done);
      dabs.push(dabOf(x, y, share === byDistance ? pressure : pressure * LINGER_PRESSURE));
      if (share === byDistance) this.metresToNext = this.spacing;
      this.msToNext = LINGER_MS;
    }
  }
}
