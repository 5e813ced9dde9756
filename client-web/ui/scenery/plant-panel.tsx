// The Scenery tool's panel, with the library.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { capitalised } from "../../base/words.ts";
import type { Shape } from "../../scenery/mesh.ts";
import { portraitOf } from "../../scenery/portrait.ts";
import type { PlantMode, PlantTool } from "../../tools/scenery/plant.ts";
import { KIND_FIELDS } from "../../tools/scenery/recipes.ts";
import { blurIfPointed } from "../buttons.tsx";
import { Panel, Segments } from "../editor/panel.tsx";
import { FormFields } from "../editor/setting-field.tsx";
import { LayingOut, RecipeFields, Seasons } from "./parts.tsx";

const MODES: Record<PlantMode, [string, string]> = {
  one: ["One", "Place one at each click"],
  many: ["Many", "Brush them on. They keep off water, roads, steep ground and each other."],
  erase: ["Erase", "Remove the scenery under the brush"],
};
/** Pixels: over twice what is shown, which smooths the edges. */
const SIDE = 96;
const addresses = new WeakMap<Shape, string>();

function addressOf(shape: Shape): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const picture = new ImageData(portraitOf(shape, SIDE), SIDE, SIDE);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(picture, 0, 0);
  return canvas.toDataURL();
}

/** It keeps the last picture until the next has come. */
function Portrait({ shape }: { shape?: Shape }): JSX.Element {
  const image = useRef<HTMLImageElement>(null);
  useLayoutEffect(() => {
    if (!shape || !image.current) return;
    const address = addresses.get(shape) ?? addressOf(shape);
    addresses.set(shape, address);
    image.current.src = address;
  }, [shape]);
  return <img ref={image} alt="" />;
}

function Library({ tool }: { tool: PlantTool }): JSX.Element {
  return (
    <fieldset class="swatches library" aria-label="Library">
      {tool.specimens.map((specimen) => (
        <button
          key={specimen}
          type="button"
          aria-pressed={specimen === tool.chosen.value}
          onClick={(event) => {
            blurIfPointed(event);
            tool.choose(specimen);
          }}
        >
          <Portrait shape={tool.pictures.find(tool.pictured(specimen))} />
          <span>{capitalised(specimen.name)}</span>
        </button>
      ))}
    </fieldset>
  );
}

function Choices({ tool }: { tool: PlantTool }): JSX.Element {
  const isField = tool.mode.value === "many" && tool.chosen.value.fields.model === "crop";
  const setSeason = (season: string) => {
    tool.season.value = season;
  };
  return (
    <>
      <Seasons chosen={tool.season.value} onChoose={setSeason} />
      <Library tool={tool} />
      {!isField && <RecipeFields form={tool.form} hidden={[...KIND_FIELDS, "season", "seed"]} />}
    </>
  );
}

export function PlantPanel({ tool }: { tool: PlantTool }): JSX.Element {
  const [mode, pending] = [tool.mode.value, tool.pending.value];
  const isSpaced = mode === "many" && tool.chosen.value.fields.model !== "crop";
  const setMode = (chosen: PlantMode) => {
    tool.mode.value = chosen;
  };
  return (
    <Panel tool={tool} busy={pending > 0} actions={pending > 0 && <LayingOut tool={tool} />}>
      <Segments legend="How" options={MODES} chosen={mode} onChoose={setMode} />
      {mode !== "one" && <FormFields form={tool.brush} hidden={isSpaced ? [] : ["density"]} />}
      {mode !== "erase" && <Choices tool={tool} />}
    </Panel>
  );
}
