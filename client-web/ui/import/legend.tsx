// The colours of a map and their heights, picked from the map itself.
import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { swatchesOf, type Typed } from "./fields.ts";
import { spotOf } from "./pictures.tsx";

/** Pixels along the longer side of the copy that is picked from. */
const PICKER_SIDE = 800;

interface Props {
  file: File;
  typed: Typed;
  onChange: (typed: Typed) => void;
}

/** Null until it is decoded, and for a format that the browser does not know. */
function useBitmap(file: File): ImageBitmap | null {
  const [bitmap, setBitmap] = useState<ImageBitmap | null>(null);
  useEffect(() => {
    // The server takes the stored colours too, with no gamma or profile.
    const decoding = createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => null);
    void decoding.then(setBitmap);
    return () => void decoding.then((decoded) => decoded?.close());
  }, [file]);
  return bitmap;
}

function Picker({
  bitmap,
  onPick,
}: {
  bitmap: ImageBitmap;
  onPick: (colour: string) => void;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = Math.min(PICKER_SIDE / Math.max(bitmap.width, bitmap.height), 1);
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const context = () => canvas.current?.getContext("2d", { willReadFrequently: true });
  useLayoutEffect(() => {
    const pen = context();
    if (!pen) return;
    // A blend of two pixels may be a colour that the map does not have.
    pen.imageSmoothingEnabled = false;
    pen.drawImage(bitmap, 0, 0, width, height);
  }, [bitmap]);
  const pick = (event: MouseEvent) => {
    const [across, down] = spotOf(event);
    const [x, y] = [Math.min(across * width, width - 1), Math.min(down * height, height - 1)];
    const pixel = context()?.getImageData(Math.floor(x), Math.floor(y), 1, 1).data ?? [];
    const digits = [...pixel].slice(0, 3).map((byte) => byte.toString(16).padStart(2, "0"));
    onPick(`#${digits.join("")}`);
  };
  return (
    <figure>
      <div class="map" style={{ "--aspect": width / height }}>
        <canvas
          ref={canvas}
          width={width}
          height={height}
          role="img"
          aria-label="The map"
          onClick={pick}
        />
      </div>
      <figcaption class="aside">Click each colour of the scale, and type its height.</figcaption>
    </figure>
  );
}

export function LegendEditor({ file, typed, onChange }: Props): JSX.Element {
  const bitmap = useBitmap(file);
  const list = useRef<HTMLUListElement>(null);
  const swatches = swatchesOf(typed);
  useLayoutEffect(() => {
    const last = list.current?.querySelector<HTMLInputElement>("li:last-child [type=text]");
    if (last?.value === "") last.focus();
  }, [swatches.length]);
  const add = (colour: string) => onChange([...typed, colour, ""]);
  const setPart = (at: number) => (event: JSX.TargetedEvent<HTMLInputElement>) =>
    onChange(typed.map((part, index) => (index === at ? event.currentTarget.value : part)));
  const remove = (at: number) => onChange(typed.filter((_, index) => index >> 1 !== at));
  return (
    <div class="colour-key">
      {bitmap && <Picker bitmap={bitmap} onPick={add} />}
      <ul ref={list}>
        {swatches.map(({ colour, height }, index) => (
          <li key={index}>
            <input
              type="color"
              aria-label={`Colour ${index + 1}`}
              value={colour}
              onInput={setPart(2 * index)}
            />
            <input
              type="text"
              aria-label={`Height of colour ${index + 1}`}
              placeholder="Height (m)"
              autocomplete="off"
              value={height}
              onInput={setPart(2 * index + 1)}
            />
            <button
              type="button"
              class="quiet"
              aria-label={`Remove colour ${index + 1}`}
              onClick={() => remove(index)}
            >
              <X />
            </button>
          </li>
        ))}
      </ul>
      <button type="button" onClick={() => add("#808080")}>
        <Plus /> Add a colour
      </button>
    </div>
  );
}
