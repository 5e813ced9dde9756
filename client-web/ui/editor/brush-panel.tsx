// A brush's panel: how it is applied, its settings, and the pickers that some brushes have.

import { ImagePlus } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { capitalised } from "../../base/words.ts";
import type { BrushTool, Mode } from "../../tools/brushes/brush.ts";
import { LevelTool, type Target } from "../../tools/brushes/level.ts";
import { StampTool } from "../../tools/brushes/stamp.ts";
import type { StampImage } from "../../tools/brushes/stamp-images.ts";
import type { Setting } from "../../tools/settings.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { MATERIAL_COLOURS } from "../../world/paint.ts";
import { blurIfPointed, FileButton } from "../buttons.tsx";
import { Panel, Segments } from "./panel.tsx";
import { FormFields } from "./setting-field.tsx";

const MODES: Record<Mode, [string, string]> = {
  path: ["Stroke", "Click for one dab, or drag to paint them"],
  amount: ["Up/down", "Press on one spot, and drag up or down to set the amount"],
  select: ["Select", "Click a spot, then apply the brush there with the button or Enter"],
};

const TARGETS: Record<Target, [string, string]> = {
  start: ["Start", "Level to the ground where the stroke starts"],
  follow: ["Follow", "Level each dab to the ground under the cursor"],
  fixed: ["Pick", "Level to a height that you pick on the ground, or type"],
};

function Swatches({ setting }: { setting: Setting }): JSX.Element {
  return (
    <fieldset class="swatches" aria-label={setting.label}>
      {setting.parameter.choices?.map((name) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === setting.value.value}
          onClick={(event) => {
            blurIfPointed(event);
            setting.set(name);
          }}
        >
          <span class="swatch" style={{ background: MATERIAL_COLOURS.get(name) }} />
          {capitalised(name)}
        </button>
      ))}
    </fieldset>
  );
}

function Thumbnail({ image, angle }: { image: StampImage; angle: number }): JSX.Element {
  const source = useMemo(() => image.canvas?.toDataURL(), [image]);
  if (!source) return <span class="swatch" />;
  return <img class="swatch" alt="" src={source} style={{ rotate: `${angle}deg` }} />;
}

function StampImages({ tool }: { tool: StampTool }): JSX.Element {
  const chosen = tool.uploading.value ?? tool.chosen.value;
  const angle = Number(tool.form.edit().angle);
  return (
    <>
      <fieldset class="swatches images" aria-label="Image">
        {tool.images.value.map((image) => (
          <button
            key={image}
            type="button"
            title={image.name}
            aria-pressed={image === chosen}
            onClick={(event) => {
              blurIfPointed(event);
              void tool.choose(image);
            }}
          >
            <Thumbnail image={image} angle={image === chosen ? angle : 0} />
            <span>{capitalised(image.name)}</span>
          </button>
        ))}
      </fieldset>
      {!chosen && "image" in tool.form.edit() && <p class="aside">The image of an earlier edit</p>}
      <FileButton
        label="Your own image…"
        icon={ImagePlus}
        onFile={(file) => tool.chooseFile(file)}
      />
    </>
  );
}

function LevelTarget({ tool }: { tool: LevelTool }): JSX.Element {
  const aim = (target: Target) => tool.aimAt(target);
  return <Segments legend="Level to" options={TARGETS} chosen={tool.target} onChoose={aim} />;
}

function materialOf({ form }: BrushTool): Setting | undefined {
  const setting = form.find("material");
  return setting?.parameter.choices ? setting : undefined;
}

/** Those that have a picker here, and a stamp's height while its mode has no use for it. */
function hiddenIn(tool: BrushTool): string[] {
  if (!(tool instanceof StampTool)) return materialOf(tool) ? ["material"] : [];
  return tool.form.edit().mode === "add" ? ["image", "height"] : ["image"];
}

export function BrushPanel({ toolbox, tool }: { toolbox: Toolbox; tool: BrushTool }): JSX.Element {
  const { mode, spot } = tool.manner;
  const material = materialOf(tool);
  const isSuspended = toolbox.isSuspended.value;
  const setMode = (chosen: Mode) => {
    mode.value = chosen;
  };
  const actions = (mode.value === "select" || tool.worksOnWholeWorld) && (
    <>
      {mode.value === "select" && (
        <button
          type="button"
          class="primary"
          disabled={!spot.value || isSuspended}
          onClick={() => toolbox.apply()}
        >
          Apply
        </button>
      )}
      {tool.worksOnWholeWorld && (
        <button type="button" disabled={isSuspended} onClick={() => tool.applyToWholeWorld()}>
          Whole world
        </button>
      )}
    </>
  );
  const isUploading = tool instanceof StampTool && tool.uploading.value !== null;
  return (
    <Panel tool={tool} busy={isUploading} actions={actions}>
      <Segments legend="Way of applying" options={MODES} chosen={mode.value} onChoose={setMode} />
      {material && <Swatches setting={material} />}
      {tool instanceof StampTool && <StampImages tool={tool} />}
      <FormFields
        form={tool.form}
        hidden={hiddenIn(tool)}
        after={tool instanceof LevelTool ? { height: <LevelTarget tool={tool} /> } : {}}
      />
    </Panel>
  );
}
