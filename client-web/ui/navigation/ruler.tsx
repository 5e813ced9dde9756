// The ruler's line over the terrain, and its panel.

import type { JSX } from "preact";
import { formatLength, formatMetres } from "../../base/format.ts";
import { formatBearing, type Measures, type Spot, spotsAlong } from "../../navigation/measure.ts";
import type { View } from "../../scene/view.ts";
import type { RulerTool } from "../../tools/ruler.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { draped } from "../draped.ts";
import { FigureList, Panel } from "../editor/panel.tsx";

/** The straight pieces that a leg is drawn in, so that it follows the ground. */
const PIECES = 48;

function pathOf(view: View, spots: Spot[]): string {
  const line = spots.slice(1).flatMap((to, leg) => spotsAlong(spots[leg], to, PIECES));
  return draped(
    view,
    line.map(({ x, y }) => [x, y]),
  );
}

export function RulerLine({ toolbox }: { toolbox: Toolbox }): JSX.Element | null {
  const { view, ruler } = toolbox;
  const points = ruler.points.value;
  if (points.length === 0 || toolbox.tool.value !== ruler) return null;
  // Reading the count has this follow every frame.
  view.frames.value;
  const [next, measures] = [ruler.next.value, ruler.measures.value];
  const [line, last] = [pathOf(view, points), points[points.length - 1]];
  const end = points.length === 1 && next ? next : last;
  const caption = view.project(end.x, end.y);
  return (
    <svg class="layer ruler-line" aria-hidden="true">
      {next && <path class="next" d={pathOf(view, [last, next])} />}
      <path class="casing" d={line} />
      <path d={line} />
      {points.map(({ x, y }, index) => {
        const at = view.project(x, y);
        return at && <circle key={index} cx={at.x} cy={at.y} r="5" />;
      })}
      {caption && measures && (
        <text x={caption.x} y={caption.y - 13}>
          {formatLength(measures.overGround ?? measures.level)}
        </text>
      )}
    </svg>
  );
}

function figuresOf(measures: Measures, cell: number): string[][] {
  const { overGround, straight, level, rise, grade, bearing } = measures;
  const metres = (value: number | null, resolution = cell / 10) =>
    value === null ? "no data" : formatMetres(value, Math.max(resolution, level / 10_000));
  const degrees = (Math.atan(grade ?? 0) * 180) / Math.PI;
  return [
    ["Over the ground", metres(overGround)],
    ["Straight", metres(straight)],
    ["On the map", metres(level)],
    ["Rise", metres(rise)],
    ["Grade", grade === null ? "no data" : `${(100 * grade).toFixed(1)}% · ${degrees.toFixed(1)}°`],
    ["Bearing", formatBearing(bearing)],
  ];
}

export function RulerPanel({ tool, cell }: { tool: RulerTool; cell: number }): JSX.Element {
  const [count, measures] = [tool.points.value.length, tool.measures.value];
  const actions = count > 0 && (
    <>
      <button type="button" onClick={() => tool.remove(count - 1)}>
        Remove last
      </button>
      <button type="button" onClick={() => tool.dismiss()}>
        Clear
      </button>
    </>
  );
  const figures = measures && figuresOf(measures, cell);
  const brief = figures && <FigureList figures={figures.slice(0, 1)} />;
  return (
    <Panel tool={tool} brief={brief} actions={actions}>
      <div aria-live={count > 1 ? "polite" : "off"}>
        {figures ? (
          <FigureList figures={figures} />
        ) : (
          <p class="aside">Click two or more points. Enter adds the middle of the screen.</p>
        )}
      </div>
    </Panel>
  );
}
