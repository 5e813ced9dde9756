// The route's pins and the profile's marker, over the terrain.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { clamp } from "../../base/numbers.ts";
import type { Place } from "../../net/routes.ts";
import type { Pixel } from "../../scene/view.ts";
import { ARROWS, actionAmong, DELETE_KEYS, type LocalKey } from "../../tools/input/keymap.ts";
import type { RouteTool } from "../../tools/route.ts";
import type { Toolbox } from "../../tools/toolbox.ts";

export function pinName(index: number, count: number): string {
  return index === 0 ? "Start" : index === count - 1 ? "End" : `Via ${index}`;
}

type Held = { tool: RouteTool; index: number };

/** By samples, with north up. */
function nudge({ tool: { planner, bench }, index }: Held, event: KeyboardEvent): void {
  const step = ARROWS[event.key];
  const { shape, area } = bench.grid;
  const [x, y] = planner.pins.peek()[index];
  const count = event.shiftKey ? 10 : 1;
  planner.movePin(index, [
    clamp(x + count * step[0] * shape.cell_x, 0, area.east),
    clamp(y + count * step[1] * shape.cell_y, 0, area.south),
  ]);
}

export const PIN_KEYS: LocalKey<Held>[] = [
  { chords: Object.keys(ARROWS), label: "Arrows", does: "Move it; Shift goes far", run: nudge },
  {
    chords: DELETE_KEYS,
    label: "Delete",
    does: "Remove it",
    run: ({ tool, index }) => tool.planner.removePin(index),
  },
];

interface PinProps extends Held {
  /** Of its tip. */
  at: Pixel;
  isMovable: boolean;
}

function Pin({ tool, index, at, isMovable }: PinProps): JSX.Element {
  const { planner } = tool;
  const name = pinName(index, planner.pins.value.length);
  /** From the pointer to the tip, while it is held. */
  const grip = useRef<Pixel | null>(null);
  const press = (event: JSX.TargetedPointerEvent<HTMLButtonElement>) => {
    if (event.button !== 0) return;
    grip.current = { x: at.x - event.clientX, y: at.y - event.clientY };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const move = ({ clientX, clientY, timeStamp }: PointerEvent) => {
    if (!grip.current) return;
    const tip = { x: clientX + grip.current.x, y: clientY + grip.current.y };
    tool.dragPin(index).move({ ...tip, time: timeStamp });
  };
  const release = () => {
    grip.current = null;
  };
  const remove = (event: Event) => {
    event.preventDefault();
    planner.removePin(index);
  };
  return (
    <button
      type="button"
      class="pin"
      aria-label={`${name} pin`}
      title="Drag to move it; right-click or Delete removes it"
      data-kind={name.split(" ")[0]}
      disabled={!isMovable}
      style={{ left: at.x, top: at.y }}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onLostPointerCapture={release}
      onContextMenu={remove}
      onKeyDown={(event) => actionAmong(PIN_KEYS, { tool, index }, event)?.()}
    >
      {name.replace("Via ", "")}
    </button>
  );
}

export function Pins({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  const { view, route: tool } = toolbox;
  const { pins, profile, marked } = tool.planner;
  // Reading the count has this follow every frame.
  view.frames.value;
  const isMovable = toolbox.tool.value === tool && !tool.corners.value;
  const point = marked.value !== null && profile.value?.points[profile.value.indexAt(marked.value)];
  const marker = point && view.project(point.x, point.y);
  const dot = ([x, y]: Place, index: number) => {
    const at = view.project(x, y);
    return at && <i key={index} class="corner" style={{ left: at.x, top: at.y }} />;
  };
  return (
    <div class="layer pins">
      {tool.corners.value?.map(dot)}
      {marker && <i class="marker" style={{ left: marker.x, top: marker.y }} />}
      {pins.value.map(([x, y], index) => {
        const at = view.project(x, y);
        return at && <Pin key={index} tool={tool} index={index} at={at} isMovable={isMovable} />;
      })}
    </div>
  );
}
