// The whole world from above, with what the view sees, the people and the markers.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { clamp } from "../../base/numbers.ts";
import { footprintOf } from "../../navigation/footprint.ts";
import type { Spot } from "../../navigation/measure.ts";
import type { Person } from "../../net/messages.ts";
import type { View } from "../../scene/view.ts";
import { colourOf } from "../../tools/presence.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import type { Grid } from "../../world/grid.ts";
import { keepMapPicture } from "./map-picture.ts";

/** The map's own units along the world's longer side: about a pixel each. */
const SIDE = 140;
/** How far the view is taken to reach, in sides of the world. */
const REACH = { aloft: 8, walk: 0.3 };
const CLICK_MS = 300;

function onMap({ x, y }: Spot, grid: Grid): { cx: number; cy: number } {
  return { cx: (SIDE * x) / grid.extent, cy: (SIDE * y) / grid.extent };
}

function Footprint({ view, grid }: { view: View; grid: Grid }): JSX.Element | null {
  // Reading the count has this follow every frame.
  view.frames.value;
  const viewpoint = view.pilot.viewpoint.peek();
  if (!viewpoint) return null;
  const { clientWidth: right, clientHeight: bottom } = view.canvas;
  const seen = (pixels: number[][], height: number, reach: number) => {
    const rays = pixels.map(([x, y]) => view.rayAt({ x, y }));
    return footprintOf(rays, height, reach * grid.extent);
  };
  const ahead = [0, right / 2, right].map((x) => [x, bottom / 2]);
  const corners = [0, 1, 3, 2].map((corner) => [right * (corner & 1), bottom * (corner >> 1)]);
  const outline =
    viewpoint.mode === "walk"
      ? [viewpoint, ...seen(ahead, Number.NaN, REACH.walk)]
      : seen(corners, viewpoint.z, REACH.aloft);
  const points = outline.map((spot) => Object.values(onMap(spot, grid))).join(" ");
  return (
    <>
      <polygon class="footprint" points={points} />
      <circle class="own" r="3" {...onMap(viewpoint, grid)} />
    </>
  );
}

function spotOf({ view, brush, body }: Person): Spot | null {
  const head = body?.head?.at;
  return head ? { x: head[0], y: head[1] } : (view ?? brush);
}

function Company({ toolbox, grid }: { toolbox: Toolbox; grid: Grid }): JSX.Element {
  return (
    <>
      {toolbox.markers.markers.value.map((marker) => (
        <circle key={marker.id} class="marked" r="2.5" {...onMap(marker, grid)}>
          <title>{marker.name}</title>
        </circle>
      ))}
      {toolbox.world.others.value.map((person) => {
        const spot = spotOf(person);
        if (!spot) return null;
        return (
          <circle key={person.session} r="4" fill={colourOf(person)} {...onMap(spot, grid)}>
            <title>{person.name}</title>
          </circle>
        );
      })}
    </>
  );
}

export function Minimap({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  const { view, grid } = toolbox.bench;
  const picture = useSignal<string | undefined>(undefined);
  useEffect(() => keepMapPicture(view, picture), [view]);
  const { cx: width, cy: height } = onMap({ x: grid.area.east, y: grid.area.south }, grid);
  const [left, top] = [(width - SIDE) / 2, (height - SIDE) / 2];
  const go = (event: JSX.TargetedPointerEvent<SVGSVGElement>) => {
    const { currentTarget: map, pointerId, clientX, clientY } = event;
    const isPress = event.type === "pointerdown";
    if (isPress && event.button === 0) map.setPointerCapture(pointerId);
    if (!map.hasPointerCapture(pointerId)) return;
    const box = map.getBoundingClientRect();
    const metres = (share: number, start: number, most: number) =>
      clamp((share + start / SIDE) * grid.extent, 0, most);
    const x = metres((clientX - box.left) / box.width, left, grid.area.east);
    const y = metres((clientY - box.top) / box.height, top, grid.area.south);
    view.pilot.takeOver();
    view.pilot.visit({ x, y }, { ms: isPress ? CLICK_MS : CLICK_MS / 3 });
  };
  return (
    <svg
      class="minimap"
      role="img"
      aria-label="A map of the world, with north at the top"
      viewBox={`${left} ${top} ${SIDE} ${SIDE}`}
      onPointerDown={go}
      onPointerMove={go}
    >
      <image href={picture.value} width={width} height={height} preserveAspectRatio="none" />
      <Footprint view={view} grid={grid} />
      <Company toolbox={toolbox} grid={grid} />
    </svg>
  );
}
