// Tells a mouse's wheel, which zooms, from two fingers on a trackpad, which pan. A browser does not.

/** What is used of a WheelEvent. Chrome and Safari add the last, which is 120 for each notch. */
export interface Scroll {
  deltaX: number;
  deltaY: number;
  deltaMode: number;
  ctrlKey: boolean;
  timeStamp: number;
  wheelDeltaY?: number;
}

export type Device = "wheel" | "trackpad" | "pinch";

/** Events closer together than this are one gesture. */
const GESTURE_MS = 250;
/** No notch scrolls fewer pixels than this, and no gesture of fingers begins with more. */
const NOTCH_PIXELS = 50;
const NOTCH = 120;

/** Null if the first event of a gesture could be from either. */
function deviceOfFirst({ deltaY, deltaMode, wheelDeltaY = 0 }: Scroll): Device | null {
  if (deltaMode !== 0 || Math.abs(deltaY) >= NOTCH_PIXELS) return "wheel";
  if (deltaY === 0 || wheelDeltaY === 0) return null;
  if (wheelDeltaY % NOTCH === 0) return "wheel";
  return wheelDeltaY === -3 * deltaY ? "trackpad" : null;
}

export class ScrollReader {
  private device: Device = "wheel";
  private lastTime = -Infinity;

  deviceOf(scroll: Scroll): Device {
    const { deltaX, deltaY, deltaMode, ctrlKey, timeStamp } = scroll;
    if (timeStamp - this.lastTime > GESTURE_MS) this.device = deviceOfFirst(scroll) ?? this.device;
    this.lastTime = timeStamp;
    // No wheel turns two ways at once.
    if (deltaMode === 0 && deltaX !== 0 && deltaY !== 0) this.device = "trackpad";
    // A pinch comes as a scroll with Ctrl held.
    return ctrlKey && deltaMode === 0 && Math.abs(deltaY) < NOTCH_PIXELS ? "pinch" : this.device;
  }
}
