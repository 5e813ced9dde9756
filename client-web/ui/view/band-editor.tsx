// Sets the colour bands: their colours, where each ends, and whether they blend.
import { Plus, X } from "lucide-preact";
import type { JSX } from "preact";
import { parseNumber } from "../../base/format.ts";
import { withBandEnd, withoutBand, withWidestSplit } from "../../scene/bands.ts";
import { BAND_COUNTS, type Band, PLAIN_STYLING } from "../../scene/look.ts";
import type { View } from "../../scene/view.ts";
import { Segments } from "../editor/panel.tsx";

const EDGES: Record<"blended" | "hard", [string, string]> = {
  blended: ["Blended", "Each band fades into the next"],
  hard: ["Hard", "Each band ends at a line"],
};

interface RowProps {
  bands: Band[];
  index: number;
  onChange: (bands: Band[]) => void;
}

function Row({ bands, index, onChange }: RowProps): JSX.Element {
  const { to, colour } = bands[index];
  const name = `Band ${index + 1}`;
  const percent = (share: number) => String(Number((100 * share).toFixed(2)));
  const recolour = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>) => {
    onChange(bands.map((band, at) => (at === index ? { to, colour: currentTarget.value } : band)));
  };
  const move = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>) => {
    const typed = parseNumber(currentTarget.value.replace("%", ""));
    const moved = typed === null ? bands : withBandEnd(bands, index, typed / 100);
    currentTarget.value = percent(moved[index].to);
    onChange(moved);
  };
  return (
    <li>
      <input type="color" aria-label={`${name} colour`} value={colour} onInput={recolour} />
      up to
      <input
        type="text"
        inputMode="decimal"
        autocomplete="off"
        aria-label={`${name} ends at, in percent of the heights`}
        value={percent(to)}
        disabled={index === bands.length - 1}
        onChange={move}
      />
      %
      <button
        type="button"
        class="quiet"
        aria-label={`Remove band ${index + 1}`}
        disabled={bands.length <= BAND_COUNTS.least}
        onClick={() => onChange(withoutBand(bands, index))}
      >
        <X />
      </button>
    </li>
  );
}

export function BandEditor({ view }: { view: View }): JSX.Element {
  const { bands, isBlended } = view.look.value;
  const change = (changed: Band[]) => view.setLook({ bands: changed });
  return (
    <>
      <Segments
        legend="Edges of the bands"
        options={EDGES}
        chosen={isBlended ? "blended" : "hard"}
        onChoose={(edge) => view.setLook({ isBlended: edge === "blended" })}
      />
      <ul class="bands">
        {[...bands.keys()].reverse().map((index) => (
          <Row key={index} bands={bands} index={index} onChange={change} />
        ))}
      </ul>
      <div class="view-row">
        <button
          type="button"
          disabled={bands.length >= BAND_COUNTS.most}
          onClick={() => change(withWidestSplit(bands))}
        >
          <Plus /> Add a band
        </button>
        <button type="button" onClick={() => change(PLAIN_STYLING.bands)}>
          Reset bands
        </button>
      </div>
    </>
  );
}
