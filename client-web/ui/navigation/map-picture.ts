// The minimap's shaded picture. It is drawn again only when the coarse tiles or the water change.
import { effect, type Signal } from "@preact/signals";
import type { View } from "../../scene/view.ts";
import type { Ground } from "../../world/ground.ts";
import { overviewOf } from "../../world/overview.ts";
import { planOf, shade } from "../import/relief.ts";

const SIDE = 192;
const WATER = [104, 154, 196, 255];
/** While the ground is being edited, it is drawn no more often than this. */
const PERIOD_MS = 400;

/** As an address that an image can take. */
function pictureOf(ground: Ground, water: number | null): string {
  const relief = planOf(ground, undefined, 0, SIDE);
  const { width, height, metres } = relief;
  const level = water ?? -Infinity;
  const pixels = shade({ ...relief, metres: metres.map((each) => Math.max(each, level)) });
  metres.forEach((each, index) => {
    if (each < level) pixels.set(WATER, 4 * index);
  });
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const image = new ImageData(width, height);
  image.data.set(pixels);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/** Until the function that it gives is called. */
export function keepMapPicture(view: View, picture: Signal<string | undefined>): () => void {
  let drawn: { ground: Ground; water: number | null } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const draw = () => {
    timer = undefined;
    const surface = view.surface.peek();
    if (!surface) return;
    const [ground, { water }] = [overviewOf(surface.ground, drawn?.ground), surface];
    if (ground === drawn?.ground && water === drawn.water) return;
    drawn = { ground, water };
    picture.value = pictureOf(ground, water);
  };
  const stop = effect(() => {
    if (view.surface.value) timer ??= setTimeout(draw, drawn ? PERIOD_MS : 0);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}
