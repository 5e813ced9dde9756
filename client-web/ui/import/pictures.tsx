// The file from above, to crop by dragging; and the world from above, to place the file by clicking.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { parseNumber } from "../../base/format.ts";
import { clamp } from "../../base/numbers.ts";
import type { Ground } from "../../world/ground.ts";
import { planOf, type Relief, reliefOf, shade } from "./relief.ts";
import type { ImportSession, Shown } from "./session.ts";

/** From 0 to 1, across and down a picture. */
export type Spot = [x: number, y: number];
type Box = [left: number, top: number, right: number, bottom: number];

/** Of a picture's side: a shorter drag is a slip. */
const LEAST_DRAG = 0.02;

export function spotOf({ clientX, clientY, currentTarget }: MouseEvent): Spot {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  const within = (share: number) => clamp(share, 0, 1);
  return [within((clientX - left) / width), within((clientY - top) / height)];
}

function boxOf([x0, y0]: Spot, [x1, y1]: Spot): Box {
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}

function Frame({ box: [left, top, right, bottom] }: { box: Box }): JSX.Element {
  const inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
  return <span class="frame" style={{ inset }} />;
}

interface MapProps {
  relief: Relief;
  label: string;
  pointer: JSX.HTMLAttributes<HTMLCanvasElement>;
  children?: ComponentChildren;
}

function ShadedMap({ relief, label, pointer, children }: MapProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height } = relief;
  useLayoutEffect(() => {
    const image = new ImageData(width, height);
    image.data.set(shade(relief));
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [relief]);
  return (
    <div class="map" style={{ "--aspect": width / height }}>
      <canvas
        ref={canvas}
        width={width}
        height={height}
        role="img"
        aria-label={label}
        {...pointer}
      />
      {children}
    </div>
  );
}

/** Column, row, width and height in the file, of a box on a picture that may be cropped already. */
function cropOf([left, top, right, bottom]: Box, { preview, query }: Shown): number[] {
  const [column, row, width, height] = query.crop?.split(",").map(Number) ?? [
    0,
    0,
    ...preview.file_size,
  ];
  const [x0, x1] = [Math.floor(left * (width - 1)), Math.ceil(right * (width - 1))];
  const [y0, y1] = [Math.floor(top * (height - 1)), Math.ceil(bottom * (height - 1))];
  return [column + x0, row + y0, x1 - x0 + 1, y1 - y0 + 1];
}

export function FilePicture({
  session,
  shown,
}: {
  session: ImportSession;
  shown: Shown;
}): JSX.Element {
  const relief = useMemo(() => reliefOf(shown.preview), [shown]);
  const start = useRef<Spot | null>(null);
  const [marked, setMarked] = useState<{ box: Box; on: Shown } | null>(null);
  const pointer: MapProps["pointer"] = {
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      start.current = spotOf(event);
    },
    onPointerMove(event) {
      if (start.current) setMarked({ box: boxOf(start.current, spotOf(event)), on: shown });
    },
    onPointerUp(event) {
      const box = start.current && boxOf(start.current, spotOf(event));
      if (box && Math.min(box[2] - box[0], box[3] - box[1]) >= LEAST_DRAG) {
        session.set("crop", cropOf(box, shown).map(String));
      } else {
        setMarked(null);
      }
    },
    onLostPointerCapture() {
      start.current = null;
    },
  };
  return (
    <figure>
      <ShadedMap relief={relief} label="The file's ground, from above" pointer={pointer}>
        {marked?.on === shown && <Frame box={marked.box} />}
      </ShadedMap>
      <figcaption class="aside">
        North is up. Drag to crop.{" "}
        {shown.query.crop && (
          <button type="button" class="proposal" onClick={() => session.set("crop", [])}>
            Take all of it
          </button>
        )}
      </figcaption>
    </figure>
  );
}

export function Plan({ session, ground }: { session: ImportSession; ground: Ground }): JSX.Element {
  const placement = session.problem.value ? undefined : session.shown.value?.preview.placement;
  const offset = parseNumber(session.values.value.offset?.[0] ?? "") ?? 0;
  // Not for each frame from the server: others may be editing all the while.
  const relief = useMemo(() => planOf(ground, placement, offset), [ground.grid, placement, offset]);
  const { area, shape } = ground.grid;
  const sides = [area.east, area.south];
  const onClick = (event: MouseEvent) => {
    const cells = [shape.cell_x, shape.cell_y];
    const centre = spotOf(event).map(
      (share, i) => Math.round((share * sides[i]) / cells[i]) * cells[i],
    );
    session.set(
      "at",
      centre.map((metres) => String(Number(metres.toPrecision(7)))),
    );
  };
  return (
    <figure>
      <ShadedMap relief={relief} label="The world, from above" pointer={{ onClick }}>
        {placement && <Frame box={placement.area.map((edge, i) => edge / sides[i % 2]) as Box} />}
      </ShadedMap>
      <figcaption class="aside">Click where the file’s centre goes.</figcaption>
    </figure>
  );
}
