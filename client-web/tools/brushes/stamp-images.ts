// A stamp's image: the file that the server gets, and a picture of it for the page.
import { heightsOf, SHAPE_SIDE, SHAPES } from "./stamp-shapes.ts";

export interface StampImage {
  name: string;
  file: File;
  /** The square in its middle, which is what fills the brush. Null if the browser cannot read it. */
  canvas: HTMLCanvasElement | null;
}

function blankCanvas(): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width: SHAPE_SIDE, height: SHAPE_SIDE });
}

/** They go up as floats: the 256 greys of a canvas would leave steps in the ground. */
export function builtInImages(): StampImage[] {
  return [...SHAPES].map(([name, shape]) => {
    const heights = heightsOf(shape);
    const highest = heights.reduce((a, b) => Math.max(a, b));
    const pixels = new ImageData(SHAPE_SIDE, SHAPE_SIDE);
    pixels.data.fill(255);
    for (const [index, height] of heights.entries()) {
      pixels.data.fill((255 * height) / highest, 4 * index, 4 * index + 3);
    }
    const canvas = blankCanvas();
    canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    return { name, file: new File([heights], `${name}.r32`), canvas };
  });
}

export async function imageOfFile(file: File): Promise<StampImage> {
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) return { name: file.name, file, canvas: null };
  const side = Math.min(bitmap.width, bitmap.height);
  const [left, top] = [(bitmap.width - side) / 2, (bitmap.height - side) / 2];
  const canvas = blankCanvas();
  canvas.getContext("2d")?.drawImage(bitmap, left, top, side, side, 0, 0, SHAPE_SIDE, SHAPE_SIDE);
  bitmap.close();
  return { name: file.name, file, canvas };
}
