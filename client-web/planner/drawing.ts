// Puts what is being planned into the view: the red line, saved routes, zones and the overlay.
import { computed, effect, type ReadonlySignal } from "@preact/signals";
import { between } from "../base/plane.ts";
import type { Place, Route } from "../net/routes.ts";
import type { View } from "../scene/view.ts";
import type { Point } from "../world/grid.ts";
import type { Surface } from "../world/surface.ts";
import type { Planner } from "./planner.ts";

/** The straight pieces that a side of a zone is drawn in, so that it follows the ground. */
const PIECES = 32;

function drape(corners: Place[], surface: Surface): Point[] {
  return corners.slice(1).flatMap((to, side) => {
    return Array.from({ length: PIECES + 1 }, (_, piece) => {
      const [x, y] = between(corners[side], to, piece / PIECES);
      return { x, y, z: surface.heightAt(x, y) };
    });
  });
}

/** The same points for the same route, so that its line is not built again. */
const lines = new WeakMap<Route, Point[]>();

function lineOf(route: Route): Point[] {
  const line = lines.get(route) ?? route.path.map(([x, y, z]) => ({ x, y, z }));
  lines.set(route, line);
  return line;
}

/** `sketch` is the outline of a zone that is being drawn. Gives a function that stops it. */
export function drawPlans(
  planner: Planner,
  sketch: ReadonlySignal<Place[]>,
  view: View,
): () => void {
  const zones = computed(() => planner.options.value.zones);
  const stops = [
    effect(() => {
      view.route.value = planner.profile.value?.points ?? [];
    }),
    effect(() => {
      const saved = planner.saved.drawn.value.flatMap(({ plan }) => (plan ? [lineOf(plan)] : []));
      const surface = sketch.value.length > 1 ? view.surface.value : null;
      view.sideLines.value = surface ? [...saved, drape(sketch.value, surface)] : saved;
    }),
    effect(() => {
      const reach = planner.reach.outcome.value?.answer ?? null;
      const showsSlope = planner.overlay.value === "slope";
      const isBlank = !reach && !showsSlope && zones.value.length === 0;
      view.overlay.value = isBlank ? null : { reach, showsSlope, zones: zones.value };
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
