// The Layout tool's panel.
import type { JSX } from "preact";
import { lookOf } from "../../tools/catalogue.ts";
import type { FigureKind } from "../../tools/scenery/figures.ts";
import type { LayoutTool } from "../../tools/scenery/layout.ts";
import { speciesOf } from "../../tools/scenery/mix.ts";
import { blurIfPointed } from "../buttons.tsx";
import { Panel, Segments } from "../editor/panel.tsx";
import { LayingOut, RecipeFields } from "./parts.tsx";

const FIGURES: Record<FigureKind, [string, string]> = {
  box: ["Box", "Drag from corner to corner"],
  disc: ["Disc", "Drag out from the centre"],
  outline: ["Outline", "Draw round it"],
  line: ["Line", "Draw along it. A forest with no width is one row of trees."],
};

function Kinds({ tool }: { tool: LayoutTool }): JSX.Element {
  return (
    <fieldset class="swatches kinds" aria-label="Layout">
      {tool.kinds.map((kind) => {
        const { label, icon: Icon } = lookOf(kind.name);
        const choose = (event: JSX.TargetedMouseEvent<HTMLButtonElement>) => {
          blurIfPointed(event);
          tool.kind.value = kind;
        };
        return (
          <button
            key={kind}
            type="button"
            title={kind.form.operation.summary}
            aria-pressed={kind === tool.kind.value}
            onClick={choose}
          >
            <Icon />
            {label}
          </button>
        );
      })}
    </fieldset>
  );
}

export function LayoutPanel({ tool }: { tool: LayoutTool }): JSX.Element {
  const [kind, pending] = [tool.kind.value, tool.pending.value];
  const figure = kind.figure.value;
  const setFigure = (chosen: FigureKind) => {
    kind.figure.value = chosen;
  };
  const actions = (kind.canFillWorld || pending > 0) && (
    <>
      <LayingOut tool={tool} />
      {kind.canFillWorld && (
        <button type="button" disabled={pending > 0} onClick={() => tool.fillWorld()}>
          Cover the whole world
        </button>
      )}
    </>
  );
  return (
    <Panel tool={tool} busy={pending > 0} actions={actions}>
      <Kinds tool={tool} />
      {kind.figures.length > 1 && (
        <div class="fours">
          <Segments legend="Shape" options={FIGURES} chosen={figure} onChoose={setFigure} />
        </div>
      )}
      <RecipeFields
        form={kind.form}
        hidden={["seed", "radius", ...(figure === "line" ? [] : ["width"])]}
        species={speciesOf(tool.bench.operations.models)}
      />
    </Panel>
  );
}
