// Chooses the part of a world to download: by a drag across its picture, or by its edges.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { formatLength } from "../../base/format.ts";
import { clamp } from "../../base/numbers.ts";
import type { WorldInfo } from "../../net/api.ts";
import type { Box, Spot } from "../../net/history.ts";
import { NumberField } from "./number-field.tsx";
import {
  EDGES,
  edgesAround,
  hasRegion,
  regionOf,
  samplesIn,
  type Typed,
  wholeOf,
} from "./request.ts";

/** Of the picture's longer side: even a narrow strip of a world can be dragged across. */
const LEAST_SHARE = 0.1;
/** A shorter drag is a click. */
const LEAST_DRAG_PIXELS = 4;
const NO_REGION: Typed = { West: "", North: "", East: "", South: "" };

interface Props {
  info: WorldInfo;
  /** The address of the world's picture, once it has come. */
  picture: string | undefined;
  typed: Typed;
  onType: (changes: Typed) => void;
}

function percent(share: number): string {
  return `${100 * share}%`;
}

/** Corners are pixels of the window, and go to the nearest sample. */
function edgesBetween(corners: Spot[], frame: DOMRect, info: WorldInfo): Typed {
  const metres = (shares: number[], count: number, cell: number) => {
    const samples = shares.map((share) => Math.round(clamp(share, 0, 1) * (count - 1)));
    return edgesAround(Math.min(...samples), Math.max(...samples), cell);
  };
  const across = corners.map(([x]) => (x - frame.left) / frame.width);
  const down = corners.map(([, y]) => (y - frame.top) / frame.height);
  const [West, East] = metres(across, info.width, info.cell_x);
  const [North, South] = metres(down, info.height, info.cell_y);
  return { West, North, East, South };
}

function Outline({ samples, info }: { samples: Box; info: WorldInfo }): JSX.Element {
  const [west, north, east, south] = samples;
  const [columns, rows] = [info.width - 1, info.height - 1];
  const insets = [north / rows, 1 - east / columns, 1 - south / rows, west / columns];
  return <div class="region-outline" style={{ inset: insets.map(percent).join(" ") }} />;
}

function RegionMap({ info, picture, typed, onType }: Props): JSX.Element {
  const start = useRef<Spot>([0, 0]);
  const press = (event: JSX.TargetedPointerEvent<HTMLElement>) => {
    if (event.button !== 0) return;
    start.current = [event.clientX, event.clientY];
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const move = (event: JSX.TargetedPointerEvent<HTMLElement>) => {
    const { currentTarget: map, clientX: x, clientY: y } = event;
    const isFar = Math.hypot(x - start.current[0], y - start.current[1]) >= LEAST_DRAG_PIXELS;
    if (map.hasPointerCapture(event.pointerId) && isFar) {
      onType(edgesBetween([start.current, [x, y]], map.getBoundingClientRect(), info));
    }
  };
  const sides = wholeOf(info).slice(2);
  const [width, height] = sides.map((side) => Math.max(side / Math.max(...sides), LEAST_SHARE));
  const samples = hasRegion(typed) && samplesIn(regionOf(typed, info), info);
  return (
    <div class="region-frame">
      <div
        class="region-map"
        style={{ width: percent(width), height: percent(height) }}
        onPointerDown={press}
        onPointerMove={move}
      >
        {picture && <img src={picture} alt="The world, north up" draggable={false} />}
        {samples && <Outline samples={samples} info={info} />}
      </div>
    </div>
  );
}

function describe(samples: Box | null, info: WorldInfo): string {
  if (!samples) return "Too small, or outside the world";
  const [columns, rows] = [samples[2] - samples[0], samples[3] - samples[1]];
  const area = `${formatLength(columns * info.cell_x)} × ${formatLength(rows * info.cell_y)}`;
  return `${area} · ${columns + 1} × ${rows + 1} samples`;
}

export function RegionPicker(props: Props): JSX.Element {
  const { info, typed, onType } = props;
  const [west, east] = edgesAround(0, info.width - 1, info.cell_x);
  const [north, south] = edgesAround(0, info.height - 1, info.cell_y);
  const whole = [west, north, east, south];
  return (
    <fieldset class="region-picker">
      <legend>
        Area
        {hasRegion(typed) ? (
          <button type="button" class="quiet" onClick={() => onType(NO_REGION)}>
            Take the whole world
          </button>
        ) : (
          <span class="aside">Drag across the map to take a part</span>
        )}
      </legend>
      <RegionMap {...props} />
      <output aria-label="Size">{describe(samplesIn(regionOf(typed, info), info), info)}</output>
      <div class="row">
        {EDGES.map((edge, i) => (
          <NumberField
            key={edge}
            label={edge}
            unit="m"
            blank={whole[i]}
            text={typed[edge]}
            onType={(text) => onType({ [edge]: text })}
          />
        ))}
      </div>
    </fieldset>
  );
}
