// A small picture of a mesh. It is drawn here, since a page may have only so many WebGL contexts.
import type { Shape } from "./mesh.ts";

type Vector = [x: number, y: number, z: number];

/** Radians: it is seen from the south-east, and a little above. */
const [YAW, PITCH] = [0.6, 0.3];
const LIGHT = [-0.2, 0.7, 0.68];
const MARGIN = 0.04;

/** Right, up and towards the eye. What lies under the ground is brought up to it. */
function seen({ positions }: Shape, vertex: number): Vector {
  const [x, height, z] = positions.subarray(3 * vertex);
  const [y, near] = [Math.max(height, 0), x * Math.sin(YAW) + z * Math.cos(YAW)];
  const [sin, cos] = [Math.sin(PITCH), Math.cos(PITCH)];
  return [x * Math.cos(YAW) - z * Math.sin(YAW), y * cos - near * sin, y * sin + near * cos];
}

/** Its vertices in pixels, from the top left, such that it just fills the picture. */
function fitted(shape: Shape, side: number): Vector[] {
  const points = Array.from({ length: shape.positions.length / 3 }, (_, at) => seen(shape, at));
  const most = (axis: number, way: number) =>
    points.reduce((far, point) => Math.max(far, way * point[axis]), -Infinity);
  const [left, right, bottom, top] = [-most(0, -1), most(0, 1), -most(1, -1), most(1, 1)];
  const scale = (side * (1 - 2 * MARGIN)) / Math.max(right - left, top - bottom);
  return points.map(([x, y, z]) => [
    side / 2 + scale * (x - (left + right) / 2),
    side / 2 - scale * (y - (top + bottom) / 2),
    z,
  ]);
}

function litColour({ normals, colours }: Shape, vertex: number): number[] {
  const facing =
    LIGHT.reduce((sum, part, axis) => sum + part * normals[4 * vertex + axis], 0) / 127;
  const light = 0.85 + 0.4 * Math.max(facing, 0);
  return [0, 1, 2].map((channel) => colours[4 * vertex + channel] * light).concat(255);
}

/** Calls `plot` for each pixel whose centre is in the triangle. */
function fill([a, b, c]: Vector[], plot: (x: number, y: number, depth: number) => void): void {
  const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
  const [left, top] = [0, 1].map((axis) => Math.round(Math.min(a[axis], b[axis], c[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.round(Math.max(a[axis], b[axis], c[axis])));
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const [across, down] = [x + 0.5 - a[0], y + 0.5 - a[1]];
      const toB = (across * (c[1] - a[1]) - down * (c[0] - a[0])) / area;
      const toC = (down * (b[0] - a[0]) - across * (b[1] - a[1])) / area;
      if (toB >= 0 && toC >= 0 && toB + toC <= 1) {
        plot(x, y, a[2] + toB * (b[2] - a[2]) + toC * (c[2] - a[2]));
      }
    }
  }
}

/** Square, in RGBA, on a clear ground. */
export function portraitOf(shape: Shape, side: number): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(4 * side * side);
  const depths = new Float32Array(side * side).fill(-Infinity);
  const points = fitted(shape, side);
  for (let first = 0; first < shape.indices.length; first += 3) {
    const corners = [0, 1, 2].map((corner) => points[shape.indices[first + corner]]);
    const colour = litColour(shape, shape.indices[first]);
    fill(corners, (x, y, depth) => {
      if (depth <= depths[y * side + x]) return;
      depths[y * side + x] = depth;
      pixels.set(colour, 4 * (y * side + x));
    });
  }
  return pixels;
}
