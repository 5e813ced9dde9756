// Lays an even slope from where a drag begins to where it ends.

import { formatLength } from "../base/format.ts";
import { distance } from "../base/plane.ts";
import { type Reach, type Span, SpanTool } from "./span-tool.ts";
import type { Feedback } from "./tool.ts";

/** How far a notch lifts the end, as a share of the outer radius. */
const NOTCH = 0.1;

export class RampTool extends SpanTool {
  readonly hint = "Drag from one end to the other";
  readonly nudgeHint = "lifts or lowers the end";
  readonly shortcut = "a";

  protected spanOf({ surface, start, under, notches }: Reach): Span {
    const lift = notches * NOTCH * this.form.radii().outer;
    const from = { ...start, z: surface.groundAt(start) };
    return { op: this.id, from, to: { ...under, z: surface.groundAt(under) + lift } };
  }

  protected show({ from, to }: Span, down: boolean): Omit<Feedback, "edit"> {
    const radii = this.form.radii();
    const rings = [{ x: to.x, y: to.y, to: from, ...radii, down }];
    const run = distance(from, to);
    if (run === 0) return { rings };
    const caption = `${formatLength(run)} at ${((100 * (to.z - from.z)) / run).toFixed(1)}%`;
    return { rings, caption, guide: { shape: "band", from, to, radius: radii.inner } };
  }
}
