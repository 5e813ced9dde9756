// Colours that are written as #rrggbb.

/** Red, green and blue, from 0 to 255. */
export function bytesOf(hex: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
}

/** As the squares that the ground's shaders mix. */
export function shaderColour(hex: string): number[] {
  return bytesOf(hex).map((byte) => (byte / 255) ** 2);
}
