// Where the pointer is, and how large things are. None of it waits for the server.
import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatLength, formatMetres } from "../../base/format.ts";
import { Graticule, latticeOf } from "../../navigation/graticule.ts";
import { formatBearing, roundLength, slopeAt } from "../../navigation/measure.ts";
import { RoutesApi } from "../../net/routes.ts";
import { formatDegrees } from "../../planner/degrees.ts";
import type { Pilot } from "../../scene/pilot.ts";
import type { View } from "../../scene/view.ts";
import type { Toolbox } from "../../tools/toolbox.ts";

const LONGEST_BAR_PIXELS = 110;
const ANNOUNCE_MS = 800;
const CANNOT_HOVER = matchMedia("(hover: none) and (pointer: coarse)");

/** Null for a world that has no place on Earth, and until the server has answered. */
function useGraticule({ bench }: Toolbox): Graticule | null {
  const { api, grid, world } = bench;
  const [graticule, setGraticule] = useState<Graticule | null>(null);
  // Each reconnection brings a new welcome, and so another try.
  const welcome = world.welcome.value;
  useEffect(() => {
    if (!welcome?.world.lonlat) return setGraticule(null);
    const asking = new AbortController();
    const ask = async () => {
      const routes = new RoutesApi(api, grid.shape.name);
      const points = await routes.locate(latticeOf(grid.area), false, asking.signal);
      const degrees = points.map(({ lon, lat }): [number, number] => [lon ?? NaN, lat ?? NaN]);
      setGraticule(degrees.flat().some(Number.isNaN) ? null : new Graticule(grid.area, degrees));
    };
    ask().catch(() => asking.signal.aborted || setGraticule(null));
    return () => asking.abort();
  }, [grid, welcome]);
  return graticule;
}

/** A finger does not hover, so on a touch screen it tells of the middle of the screen. */
export function Readout({ toolbox }: { toolbox: Toolbox }): JSX.Element | null {
  const graticule = useGraticule(toolbox);
  const { pilot, surface } = toolbox.view;
  const followsMiddle = CANNOT_HOVER.matches && pilot.viewpoint.value;
  const [at, ground] = [followsMiddle ? pilot.middle : toolbox.cursor.value, surface.value?.ground];
  if (!at || !ground) return null;
  const { cell } = ground.grid;
  const [height, slope] = [ground.heightAt(at.x, at.y), slopeAt(ground, at)];
  return (
    <div class="card place">
      {graticule && <span>{formatDegrees(graticule.degreesAt(at))}</span>}
      <div class="readout">
        <span>
          x {formatMetres(at.x, cell)} · y {formatMetres(at.y, cell)}
        </span>{" "}
        <strong>
          {height === null ? "no data" : `height ${formatMetres(height, cell / 10)}`}
          {height !== null && slope !== null && ` · slope ${Math.round(slope)}°`}
        </strong>
      </div>
    </div>
  );
}

/** True across the middle of the screen: in perspective, what is nearer is larger. */
export function ScaleBar({ view }: { view: View }): JSX.Element | null {
  // Reading the count has this follow every frame.
  view.frames.value;
  const middle = view.pilot.middle ?? view.pilot.viewpoint.peek();
  if (!middle) return null;
  const { right } = view.motionAt(middle);
  const metresAPixel = Math.hypot(right.x, right.y);
  if (!(metresAPixel > 0)) return null;
  const metres = roundLength(LONGEST_BAR_PIXELS * metresAPixel);
  return (
    <div class="scale-bar" style={{ width: metres / metresAPixel }}>
      {formatLength(metres)}
    </div>
  );
}

/** Tells a screen reader where the camera has come to rest. */
export function Announcer({ pilot }: { pilot: Pilot }): JSX.Element {
  const words = useSignal("");
  useSignalEffect(() => {
    const viewpoint = pilot.viewpoint.value;
    if (!viewpoint || pilot.steered.peek() === 0) return;
    const timer = setTimeout(() => {
      const [east, south] = [viewpoint.x, viewpoint.y].map(formatLength);
      words.value = `At ${east} east, ${south} south, facing ${formatBearing(viewpoint.heading)}`;
    }, ANNOUNCE_MS);
    return () => clearTimeout(timer);
  });
  return (
    <p class="announcer" aria-live="polite">
      {words}
    </p>
  );
}
