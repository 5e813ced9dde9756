// The View button, its panel and its legend. Nothing here changes the world.

import { Layers, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { recall, remember } from "../../base/memory.ts";
import { EXAGGERATIONS, type Style } from "../../scene/look.ts";
import { QUALITIES, type QualityChoice } from "../../scene/quality.ts";
import type { View } from "../../scene/view.ts";
import type { Keymap } from "../../tools/input/keymap.ts";
import { blurIfPointed } from "../buttons.tsx";
import { Segments } from "../editor/panel.tsx";
import { SunCard } from "../scenery/sun.tsx";
import { BandEditor } from "./band-editor.tsx";
import { Legend } from "./legend.tsx";

const STYLE_WORDS: Record<Style, [string, string]> = {
  natural: ["Natural", "Grass, rock, sand, snow and water, in the sun"],
  bands: ["Bands", "A colour for each band of height"],
  map: ["Map", "Contours and hillshade"],
  slope: ["Slope", "A colour for each class of steepness"],
  wire: ["Wire", "The triangles that are drawn"],
};

const QUALITY_WORDS: Record<QualityChoice, [string, string]> = {
  auto: ["Automatic", "Full, unless this device draws slowly"],
  full: ["Full", "Close-up textures, clouds and the finest mesh"],
  fast: ["Fast", "For a slow device, or a low battery"],
};

function Exaggeration({ view }: { view: View }): JSX.Element {
  return (
    <label class="view-row" title="Stretches heights in this view only">
      Heights
      <select
        aria-label="Vertical exaggeration"
        value={view.look.value.exaggeration}
        onChange={({ currentTarget }) => view.exaggerate(Number(currentTarget.value))}
      >
        {EXAGGERATIONS.map((factor) => (
          <option key={factor} value={factor}>
            {factor === 1 ? "True to scale" : `Stretched ×${factor}`}
          </option>
        ))}
      </select>
    </label>
  );
}

function Quality({ view }: { view: View }): JSX.Element {
  const isReduced = view.quality.value === "auto" && view.drawn.value?.isFull === false;
  const choose = (quality: QualityChoice) => {
    view.quality.value = quality;
    remember("quality", quality);
  };
  return (
    <>
      <h3>Quality</h3>
      <Segments
        legend="Quality"
        options={QUALITY_WORDS}
        chosen={view.quality.value}
        onChoose={choose}
      />
      {isReduced && <p class="aside">This device draws slowly, so it is on Fast.</p>}
    </>
  );
}

function ViewPanel({ view }: { view: View }): JSX.Element {
  const { style } = view.look.value;
  return (
    <section class="card view-panel" aria-label="View settings">
      <h3>Show</h3>
      <Segments
        legend="Show the ground as"
        options={STYLE_WORDS}
        chosen={style}
        onChoose={(chosen) => view.setLook({ style: chosen })}
      />
      {style === "bands" && <BandEditor view={view} />}
      <Exaggeration view={view} />
      <Quality view={view} />
    </section>
  );
}

type Card = "view" | "sun";

/** One card is open at a time, since they take the same place. */
export function ViewMenu({ view, keymap }: { view: View; keymap: Keymap }): JSX.Element {
  const [open, setOpen] = useState<Card | null>(null);
  const opener = useRef<HTMLButtonElement | null>(null);
  const { exaggeration } = view.look.value;
  useLayoutEffect(() => {
    view.quality.value = QUALITIES.find((quality) => quality === recall("quality")) ?? "auto";
  }, [view]);
  // The focus may be elsewhere, after a click.
  useLayoutEffect(() => {
    if (!open) return;
    return keymap.onBackOut(() => {
      setOpen(null);
      return true;
    });
  }, [keymap, open]);
  const opening = (card: Card) => ({
    class: "quiet",
    "aria-expanded": open === card,
    onClick(event: JSX.TargetedMouseEvent<HTMLButtonElement>) {
      blurIfPointed(event);
      opener.current = event.currentTarget;
      setOpen(open === card ? null : card);
    },
  });
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !open) return;
    event.stopPropagation();
    setOpen(null);
    opener.current?.focus();
  };
  return (
    <fieldset class="view-menu" aria-label="How the world is drawn" onKeyDown={closeOnEscape}>
      <div class="card view-buttons">
        <button
          type="button"
          aria-label="View"
          title="How the world is drawn, in this view only"
          {...opening("view")}
        >
          <Layers /> <span class="wide-only">View</span>{" "}
          {exaggeration !== 1 && <span class="aside">×{exaggeration}</span>}
        </button>
        <button
          type="button"
          aria-label="Move the sun"
          title="Move the sun, in this view only"
          {...opening("sun")}
        >
          <Sun />
        </button>
      </div>
      {open === "view" && <ViewPanel view={view} />}
      {open === "sun" && <SunCard view={view} />}
      <Legend view={view} />
    </fieldset>
  );
}
