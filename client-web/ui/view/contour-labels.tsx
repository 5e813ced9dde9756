// The heights that are written on the map's contours.
import type { JSX } from "preact";
import { labelContours } from "../../scene/contour-labels.ts";
import { sightOf } from "../../scene/sight.ts";
import type { View } from "../../scene/view.ts";

/** A label is hidden if ground so many pixels above its middle would be. */
const SLACK = 3;

export function ContourLabels({ view }: { view: View }): JSX.Element | null {
  if (view.look.value.style !== "map") return null;
  const [drawn, surface] = [view.drawn.value, view.surface.peek()];
  if (!drawn || !surface) return null;
  const labels = labelContours(surface, drawn.patches, drawn.interval, {
    pixelOf: ({ x, y, z }) => view.project(x, y, z),
    isSeen: ({ x, y }) => sightOf(view, x, y)?.isHidden(SLACK) === false,
  });
  return (
    <svg class="contour-labels" aria-hidden="true">
      {labels.map(({ x, y, angle, height }, index) => (
        <text key={index} transform={`translate(${x} ${y}) rotate(${angle})`}>
          {Number(height.toPrecision(9))}
        </text>
      ))}
    </svg>
  );
}
