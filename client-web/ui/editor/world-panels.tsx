// The panels of the tools that change the whole world: Generate, Water and Bounds.
import type { JSX } from "preact";
import { formatMetres } from "../../base/format.ts";
import { capitalised, sentence } from "../../base/words.ts";
import type { GenerateTool } from "../../tools/generator.ts";
import type { BoundsTool, WaterTool } from "../../tools/world-settings.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { Panel, Segments } from "./panel.tsx";
import { FormFields } from "./setting-field.tsx";

function Presets({ tool }: { tool: GenerateTool }): JSX.Element {
  const options = Object.fromEntries(
    tool.presets.map(({ name, summary }): [string, [string, string]] => [
      name,
      [capitalised(name), summary],
    ]),
  );
  const choose = (chosen: string) => {
    const preset = tool.presets.find(({ name }) => name === chosen);
    if (preset) tool.choose(preset);
  };
  return (
    <Segments
      legend="Preset"
      options={options}
      chosen={tool.preset.value?.name}
      onChoose={choose}
    />
  );
}

export function GeneratePanel({ tool }: { tool: GenerateTool }): JSX.Element {
  const problem = tool.problem.value;
  const actions = (
    <>
      {problem && <p class="problem">{sentence(problem)}</p>}
      <button
        type="button"
        class="primary"
        disabled={tool.isApplying.value}
        onClick={() => tool.apply()}
      >
        Replace the terrain
      </button>
      <button type="button" onClick={() => tool.dismiss()}>
        Cancel
      </button>
    </>
  );
  return (
    <Panel tool={tool} busy={tool.previews.isBusy.value} actions={actions}>
      <Presets tool={tool} />
      <FormFields form={tool.form} />
    </Panel>
  );
}

function ApplyButton({ tool }: { tool: WaterTool | BoundsTool }): JSX.Element {
  return (
    <button
      type="button"
      class="primary"
      disabled={!tool.isChanged.value}
      onClick={() => tool.apply()}
    >
      Apply
    </button>
  );
}

export function WaterPanel({ tool, world }: { tool: WaterTool; world: LiveWorld }): JSX.Element {
  const actions = (
    <>
      <ApplyButton tool={tool} />
      <button
        type="button"
        disabled={world.state.value?.water === null}
        onClick={() => tool.drain()}
      >
        Drain
      </button>
    </>
  );
  return (
    <Panel tool={tool} actions={actions}>
      <FormFields form={tool.form} />
      {tool.isChanged.value && <p class="aside">Only you see this until you apply it.</p>}
    </Panel>
  );
}

export function BoundsPanel({ tool, world }: { tool: BoundsTool; world: LiveWorld }): JSX.Element {
  const { min = null, max = null } = world.state.value ?? {};
  const resolution = (world.grid.value?.cell ?? 1) / 10;
  return (
    <Panel tool={tool} actions={<ApplyButton tool={tool} />}>
      <FormFields form={tool.form} />
      {min !== null && max !== null && (
        <p class="aside">
          The ground lies between {formatMetres(min, resolution)} and{" "}
          {formatMetres(max, resolution)}.
        </p>
      )}
    </Panel>
  );
}
