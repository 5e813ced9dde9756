// Lays out names over places on the screen, so that none covers another.
import type { Pixel } from "../scene/view.ts";

/** In pixels. A tag is drawn to the size worked out here, and `lift` above its place. */
export const TAG = { height: 22, lift: 9, padding: 20, widest: 170, gap: 3 };
/** So near its place, a press is on it. */
const REACH = 12;

export interface Tag extends Pixel {
  width: number;
  /** If not, there is no room for its name, and it is a dot. */
  isShown: boolean;
}

function collide(a: Tag, b: Tag): boolean {
  const isBeside = Math.abs(a.x - b.x) >= (a.width + b.width) / 2 + TAG.gap;
  return !isBeside && Math.abs(a.y - b.y) < TAG.height + TAG.lift;
}

/** Earlier ones have the first claim. */
export function layOutTags<T extends Pixel & { textWidth: number }>(places: T[]): (T & Tag)[] {
  const tags: (T & Tag)[] = [];
  for (const place of places) {
    const width = Math.min(Math.ceil(place.textWidth) + TAG.padding, TAG.widest);
    const tag = { ...place, width, isShown: true };
    tag.isShown = !tags.some((other) => other.isShown && collide(tag, other));
    tags.push(tag);
  }
  return tags;
}

export function tagAt<T extends Tag>(tags: T[], { x, y }: Pixel): T | undefined {
  const isOnName = (tag: T) =>
    Math.abs(x - tag.x) <= tag.width / 2 && y <= tag.y && y >= tag.y - TAG.lift - TAG.height;
  const isOnDot = (tag: T) => Math.hypot(x - tag.x, y - tag.y) <= REACH;
  return tags.find((tag) => tag.isShown && isOnName(tag)) ?? tags.find(isOnDot);
}
