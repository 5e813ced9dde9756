// The panel of Road and River: what the line would move, and its settings.
import type { JSX } from "preact";
import { formatLength, formatVolume } from "../../base/format.ts";
import { rounded } from "../../base/numbers.ts";
import { sentence } from "../../base/words.ts";
import type { RoadDesign } from "../../net/roads.ts";
import type { RoadTool } from "../../tools/road.ts";
import { FigureList, Notes, Panel } from "./panel.tsx";
import { FormFields } from "./setting-field.tsx";

function earthworks(volume: number, extreme: number, adjective: string): string {
  if (volume === 0) return "none";
  return `${formatVolume(volume)}, to ${formatLength(rounded(extreme))} ${adjective}`;
}

function DesignFigures({ design }: { design: RoadDesign }): JSX.Element {
  const figures = [
    ["Length", formatLength(design.length)],
    ["Steepest", `${design.max_grade.toFixed(1)}%`],
    ["Cut", earthworks(design.cut, design.deepest_cut, "deep")],
    ["Fill", earthworks(design.fill, design.highest_fill, "high")],
  ];
  return (
    <>
      <FigureList figures={figures} />
      <Notes notes={design.notes} />
    </>
  );
}

function Outcome({ tool }: { tool: RoadTool }): JSX.Element {
  const [design, problem] = [tool.design.value, tool.problem.value];
  if (design) return <DesignFigures design={design} />;
  if (problem) return <p class="problem">{sentence(problem)}</p>;
  const prompt =
    tool.points.value.length === 0 ? "Click where it begins." : "Click the next point.";
  return <p class="aside">{tool.isAwaited.value ? "Surveying…" : prompt}</p>;
}

export function RoadPanel({ tool }: { tool: RoadTool }): JSX.Element {
  const hasLine = tool.points.value.length > 0 || tool.route.value !== null;
  const actions = (
    <>
      <Outcome tool={tool} />
      <button
        type="button"
        class="primary"
        disabled={!tool.canBuild.value}
        onClick={() => tool.apply()}
      >
        Build
      </button>
      <button type="button" disabled={!hasLine} onClick={() => tool.dismiss()}>
        Discard
      </button>
    </>
  );
  return (
    <Panel tool={tool} busy={tool.isAwaited.value} actions={actions}>
      <FormFields form={tool.form} />
    </Panel>
  );
}
