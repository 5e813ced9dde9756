// How much a frame may cost.

export const QUALITIES = ["auto", "full", "fast"] as const;
export type QualityChoice = (typeof QUALITIES)[number];

/** Frames that take longer than this, so many times in a row, are too slow to work with. */
const SLOW = { milliseconds: 70, frames: 20 };

/** Notices a GPU that cannot keep up. It never takes that back, or the picture would flicker. */
export class Pace {
  private slowFrames = 0;

  get isSlow(): boolean {
    return this.slowFrames >= SLOW.frames;
  }

  /** Takes the time from drawing a frame until the browser was ready for the next. */
  add(milliseconds: number): void {
    if (!this.isSlow) this.slowFrames = milliseconds > SLOW.milliseconds ? this.slowFrames + 1 : 0;
  }

  /** Call it within an animation frame that has drawn. */
  watchFrame(): void {
    const start = performance.now();
    requestAnimationFrame(() => this.add(performance.now() - start));
  }
}
