// The panel of the tool in hand, and that of a route on show.
import type { JSX } from "preact";
import { BrushTool } from "../../tools/brushes/brush.ts";
import { FloorTool } from "../../tools/floor.ts";
import { GenerateTool } from "../../tools/generator.ts";
import { RoadTool } from "../../tools/road.ts";
import { ArrangeTool } from "../../tools/scenery/arrange.ts";
import { LayoutTool } from "../../tools/scenery/layout.ts";
import { PlantTool } from "../../tools/scenery/plant.ts";
import { ScriptTool } from "../../tools/scenery/script.ts";
import { SpanTool } from "../../tools/span-tool.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { BoundsTool, WaterTool } from "../../tools/world-settings.ts";
import { FloorPanel } from "../floor/panel.tsx";
import { MarkerPanel } from "../navigation/markers.tsx";
import { RulerPanel } from "../navigation/ruler.tsx";
import { RoutePanel } from "../planner/route-panel.tsx";
import { ArrangePanel } from "../scenery/arrange-panel.tsx";
import { LayoutPanel } from "../scenery/layout-panel.tsx";
import { PlantPanel } from "../scenery/plant-panel.tsx";
import { ScriptPanel } from "../scenery/script-panel.tsx";
import { BrushPanel } from "./brush-panel.tsx";
import { Panel } from "./panel.tsx";
import { RoadPanel } from "./road-panel.tsx";
import { FormFields } from "./setting-field.tsx";
import { BoundsPanel, GeneratePanel, WaterPanel } from "./world-panels.tsx";

function ToolPanel({ toolbox }: { toolbox: Toolbox }): JSX.Element | null {
  const tool = toolbox.tool.value;
  if (tool instanceof BrushTool) return <BrushPanel toolbox={toolbox} tool={tool} />;
  if (tool === toolbox.ruler)
    return <RulerPanel tool={toolbox.ruler} cell={toolbox.bench.grid.cell} />;
  if (tool === toolbox.markers) return <MarkerPanel tool={toolbox.markers} />;
  if (tool instanceof GenerateTool) return <GeneratePanel tool={tool} />;
  if (tool instanceof FloorTool) return <FloorPanel tool={tool} />;
  if (tool instanceof RoadTool) return <RoadPanel tool={tool} />;
  if (tool instanceof WaterTool) return <WaterPanel tool={tool} world={toolbox.world} />;
  if (tool instanceof BoundsTool) return <BoundsPanel tool={tool} world={toolbox.world} />;
  if (tool instanceof PlantTool) return <PlantPanel tool={tool} />;
  if (tool instanceof LayoutTool) return <LayoutPanel tool={tool} />;
  if (tool instanceof ArrangeTool) return <ArrangePanel tool={tool} />;
  if (tool instanceof ScriptTool) return <ScriptPanel tool={tool} />;
  if (!(tool instanceof SpanTool)) return null;
  return (
    <Panel tool={tool}>
      <FormFields form={tool.form} />
    </Panel>
  );
}

export function ToolPanels({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  return (
    <div class="panels">
      <ToolPanel key={toolbox.tool.value.id} toolbox={toolbox} />
      <RoutePanel toolbox={toolbox} />
    </div>
  );
}
