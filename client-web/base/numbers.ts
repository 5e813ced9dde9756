// Arithmetic that many parts need.

/** If the limits cross, `most` wins. */
export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** To two significant digits. */
export function rounded(value: number): number {
  return Number(value.toPrecision(2));
}
