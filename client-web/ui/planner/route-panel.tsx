// The route's panel. While another tool is in hand, it shrinks to the route's figures.

import type { JSX } from "preact";
import { formatDuration, formatLength } from "../../base/format.ts";
import { sentence } from "../../base/words.ts";
import type { Place, Route } from "../../net/routes.ts";
import type { Planner } from "../../planner/planner.ts";
import { RoadTool } from "../../tools/road.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { FigureList, Notes, Panel } from "../editor/panel.tsx";
import { Working } from "../task.tsx";
import { FilesSection } from "./files.tsx";
import { CostChoice, OptionsSection, OverlayChoice } from "./options.tsx";
import { PointsSection } from "./points.tsx";
import { SavedSection } from "./saved.tsx";
import { ZonesSection } from "./zones.tsx";

function figuresOf(route: Route): string[][] {
  const time = (seconds: number | null) => (seconds === null ? "–" : formatDuration(seconds));
  return [
    ["Length", formatLength(route.length)],
    ["Ascent", formatLength(route.ascent)],
    ["Descent", formatLength(route.descent)],
    ["Steepest", `${route.max_grade.toFixed(1)}%`],
    ["Time there", time(route.time_out)],
    ["Time back", time(route.time_back)],
  ];
}

function promptOf({ pins, plan }: Planner): string {
  const awaited = plan.isBusy ? "Planning…" : "It will be planned when the server is back.";
  return (!plan.isBusy && ["Click the start.", "Click the end."][pins.value.length]) || awaited;
}

function Result({ planner }: { planner: Planner }): JSX.Element {
  const outcome = planner.plan.outcome.value;
  if (!outcome) return <p class="aside">{promptOf(planner)}</p>;
  if (!outcome.answer) return <p class="problem">{sentence(outcome.error)}</p>;
  return (
    <>
      <FigureList figures={figuresOf(outcome.answer)} />
      <Notes notes={outcome.answer.notes ?? []} />
    </>
  );
}

function Brief({ planner }: { planner: Planner }): JSX.Element {
  const route = planner.route.value;
  if (!route) return <Result planner={planner} />;
  const time = route.time_out === null ? "" : `, ${formatDuration(route.time_out)} on foot`;
  return <p>{formatLength(route.length) + time}</p>;
}

function Planning({ planner: { plan } }: { planner: Planner }): JSX.Element | null {
  const cancel = () => plan.cancel("cancelled. Move a pin, or change an option, to plan again");
  return plan.isSlow.value ? <Working label="Planning" onCancel={cancel} /> : null;
}

function BuildButton({ toolbox }: { toolbox: Toolbox }): JSX.Element | null {
  const { planner } = toolbox.route;
  const road = toolbox.tools.find(({ id }) => id === "road");
  const route = planner.route.value;
  if (!(road instanceof RoadTool) || !route) return null;
  const build = () => {
    const along = route.path.map(([x, y]): Place => [x, y]);
    road.follow(along, planner.query.value?.max_grade ?? null);
    toolbox.select(road);
  };
  return (
    <button type="button" disabled={planner.plan.isBusy} onClick={build}>
      Build this route
    </button>
  );
}

export function RoutePanel({ toolbox }: { toolbox: Toolbox }): JSX.Element | null {
  const tool = toolbox.route;
  const { planner } = tool;
  const [track, isInHand] = [planner.track.value, toolbox.tool.value === tool];
  const hasLine = track !== null || planner.pins.value.length > 0;
  if (!isInHand && (!hasLine || toolbox.tool.value instanceof RoadTool)) return null;
  const title = track ? planner.route.value?.name || track.name : planner.saved.open.value?.name;
  const actions = hasLine && (
    <>
      <Planning planner={planner} />
      <BuildButton toolbox={toolbox} />
      {isInHand && planner.query.value && (
        <button type="button" onClick={() => planner.reverse()}>
          Reverse
        </button>
      )}
      <button type="button" onClick={() => planner.clear()}>
        Clear
      </button>
    </>
  );
  return (
    <Panel
      tool={tool}
      busy={planner.plan.isBusy}
      brief={<Brief planner={planner} />}
      actions={actions}
    >
      {title && <h3 class="route-title">{title}</h3>}
      {isInHand && !track && <CostChoice planner={planner} />}
      <Result planner={planner} />
      {isInHand && (
        <>
          <OverlayChoice planner={planner} />
          <PointsSection planner={planner} />
          <OptionsSection planner={planner} />
          <ZonesSection tool={tool} />
          <SavedSection planner={planner} canEdit={toolbox.canEdit} />
          <FilesSection planner={planner} />
        </>
      )}
    </Panel>
  );
}
