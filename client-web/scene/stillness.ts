// Whether the person has asked their system for less motion.

const preference = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

/** True also where there is no browser. */
export function prefersStillness(): boolean {
  return preference?.matches ?? true;
}
