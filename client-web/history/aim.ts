// Tells aiming at a widget from sculpting where a widget happens to stand.

import { distance } from "../base/plane.ts";
import type { Pixel } from "../scene/view.ts";

/** The pointer must rest this long on a widget, and this long after sculpting. */
export const DWELL_MS = 200;
export const AFTER_SCULPTING_MS = 900;
/** Pixels from the last spot sculpted: how far the pointer must go, and how near it may return. */
const LEAVING = 20;
const SAME_SPOT = 6;

export class Aim {
  private last: { at: Pixel; time: number; wasLeft: boolean } | null = null;
  private resting: { key: string; since: number } | null = null;

  /** A press that went to a tool has ended here. */
  sculpted(at: Pixel, time: number): void {
    this.last = { at, time, wasLeft: false };
    this.resting = null;
  }

  /** The pointer is at `at`, over the widget `key`. Gives when that will answer, or null if never. */
  point(at: Pixel | null, key: string | null, time: number): number | null {
    if (!at || this.isAtLastSpot(at) || key === null) {
      this.resting = null;
      return null;
    }
    if (this.resting?.key !== key) this.resting = { key, since: time };
    const calm = (this.last?.time ?? -Infinity) + AFTER_SCULPTING_MS;
    return Math.max(this.resting.since + DWELL_MS, calm);
  }

  private isAtLastSpot(at: Pixel): boolean {
    if (!this.last) return false;
    const away = distance(at, this.last.at);
    this.last.wasLeft ||= away > LEAVING;
    return !this.last.wasLeft || away <= SAME_SPOT;
  }
}
