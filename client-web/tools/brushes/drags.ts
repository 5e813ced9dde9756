// The drags that apply a brush: along a path, or on one spot.
import type { Operation } from "../../net/messages.ts";
import type { Pixel } from "../../scene/view.ts";
import type { Point } from "../../world/grid.ts";
import type { Stroke } from "../stroke.ts";
import type { Drag, Pointing } from "../tool.ts";
import type { Dab, DabTrail } from "./dabs.ts";
import { AmountFeed, DabFeed } from "./feeds.ts";

/** On one spot, a brush that has no amount dabs this lightly for every so many pixels. */
const RATCHET = { pixels: 10, pressure: 0.25 };

interface PathOptions {
  stroke: Stroke;
  trail: DabTrail;
  editFor: (dab: Dab) => Operation;
  aim: (at: Pixel) => Point | null;
}

/**
 * A browser delivers pointer events just before a frame, so only at a frame is it known that the
 * pointer has lingered where it was last seen.
 */
export function dragAlong(pressed: Pointing, { stroke, trail, editFor, aim }: PathOptions): Drag {
  const feed = new DabFeed(stroke);
  let place = aim(pressed);
  let { pressure } = pressed;
  const reach = (time: number) => {
    if (!place) return trail.lift();
    const dabs = trail.advance({ x: place.x, y: place.y, time, pressure });
    for (const dab of dabs) feed.add(editFor(dab), dab);
  };
  let frame = requestAnimationFrame(function onFrame(time) {
    reach(time);
    frame = requestAnimationFrame(onFrame);
  });
  reach(pressed.time);
  feed.flush();
  return {
    move(to) {
      place = aim(to);
      pressure = to.pressure;
      reach(to.time);
    },
    end({ time }) {
      cancelAnimationFrame(frame);
      reach(time);
      feed.end();
    },
  };
}

interface AmountOptions {
  stroke: Stroke;
  metresPerPixel: number;
  stepOf: (amount: number) => Operation;
  onChange: (amount: number) => void;
}

/** The amount is how far the pointer is above the press. */
export function dragAmount(pressed: Pixel, options: AmountOptions): Drag {
  const feed = new AmountFeed(options.stroke, options.stepOf);
  return {
    move({ y }) {
      feed.wanted = (pressed.y - y) * options.metresPerPixel;
      options.onChange(feed.wanted);
    },
    end: () => feed.end(),
  };
}

/** For what cannot be taken back by its opposite: the further up or down, the more dabs. */
export function dragRatchet(pressed: Pixel, stroke: Stroke, edit: Operation, spot: Point): Drag {
  const feed = new DabFeed(stroke);
  let dabs = 0;
  return {
    move({ y }) {
      for (; dabs + 1 <= Math.abs(y - pressed.y) / RATCHET.pixels; dabs++) {
        feed.add(edit, [spot.x, spot.y, RATCHET.pressure]);
      }
    },
    end: () => feed.end(),
  };
}
