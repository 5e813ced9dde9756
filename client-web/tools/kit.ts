// The editing tools that a server's operations allow, in the toolbar's groups.

import { rounded } from "../base/numbers.ts";
import type { OperationInfo } from "../net/api.ts";
import { type Advices, adviceFor, sizesOf } from "./advice.ts";
import { BrushTool, Manner } from "./brushes/brush.ts";
import { brushKinds } from "./brushes/kinds.ts";
import { LevelTool } from "./brushes/level.ts";
import { StampTool } from "./brushes/stamp.ts";
import { FloorTool } from "./floor.ts";
import { Form } from "./form.ts";
import { GenerateTool } from "./generator.ts";
import { PullTool, SandTool } from "./gestures.ts";
import { RampTool } from "./ramp.ts";
import { RoadTool } from "./road.ts";
import { ArrangeTool } from "./scenery/arrange.ts";
import { LayoutTool } from "./scenery/layout.ts";
import { PlantTool } from "./scenery/plant.ts";
import { ScriptTool } from "./scenery/script.ts";
import type { Tool, Workbench } from "./tool.ts";
import { BoundsTool, WaterTool } from "./world-settings.ts";

export interface ToolGroup {
  name: string;
  tools: Tool[];
}

/** After Sculpt, which has all the rest. */
const LATER_GROUPS = {
  Shape: ["ramp", "pull", "push", "carry", "settle", "erode"],
  Decorate: ["paint", "scenery", "layout", "arrange", "road", "river"],
  World: ["generate", "water", "bounds", "floor", "script"],
};
const SPECIAL_BRUSHES = new Map<string, typeof BrushTool>([
  ["level", LevelTool],
  ["stamp", StampTool],
]);

/** `leave` goes back to the tool that was in hand before. */
export function editingTools(bench: Workbench, leave: () => void): ToolGroup[] {
  const { ops } = bench.operations;
  const sizes = sizesOf(bench.grid);
  const formOf = (operation: OperationInfo, own?: Advices) =>
    new Form(operation, adviceFor(operation, sizes, own));
  const make = (op: string, maker: (operation: OperationInfo) => Tool) =>
    ops.filter(({ name }) => name === op).map(maker);
  const manner = new Manner();
  const brushes = brushKinds(ops).flatMap((kind) => {
    const Brush = SPECIAL_BRUSHES.get(kind.id) ?? BrushTool;
    return make(kind.op, (op) => new Brush(bench, kind, formOf(op, kind.advice?.(sizes)), manner));
  });
  manner.smoothing = brushes.find((tool): tool is BrushTool => tool.id === "smooth")?.form;
  const half = { value: rounded(sizes.radius / 2) };
  const tools = [
    ...brushes,
    ...make("ramp", (op) => new RampTool(bench, formOf(op, { outer: half }))),
    ...make("road", (op) => new RoadTool("road", bench, op)),
    ...make("road", (op) => new RoadTool("river", bench, op)),
    ...make("pull", (op) => new PullTool(bench, formOf(op))),
    ...make("push", (op) => new SandTool(bench, formOf(op, { radius: half }))),
    ...make("carry", (op) => new SandTool(bench, formOf(op, { radius: half }))),
    ...[PlantTool, LayoutTool, ArrangeTool, ScriptTool].map((Kind) => new Kind(bench)),
    ...make("generate", (op) => new GenerateTool(bench, op, leave)),
    ...make("water", (op) => new WaterTool(bench, op)),
    ...make("footstep", () => new FloorTool(bench)),
    ...make("bounds", (op) => new BoundsTool(bench, op)),
  ];
  const later = Object.entries(LATER_GROUPS).map(([name, ids]) => {
    return { name, tools: ids.flatMap((id) => tools.filter((tool) => tool.id === id)) };
  });
  const rest = tools.filter((tool) => !later.some((group) => group.tools.includes(tool)));
  return [{ name: "Sculpt", tools: rest }, ...later];
}
