// Zones to keep out of, or to cross at a price: drawn, or read from GeoJSON.
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import type { Zone } from "../../net/routes.ts";
import type { Planner } from "../../planner/planner.ts";
import type { RouteTool } from "../../tools/route.ts";
import { blurIfPointed, FileButton, IconButton } from "../buttons.tsx";
import { notify } from "../notices.tsx";
import { FACTOR_RANGE } from "./options.tsx";
import { attempt, NumberRow, Section } from "./parts.tsx";

/** A file may bring hundreds. The newest are listed. */
const MOST_LISTED = 12;

function ZoneRow({ planner, index }: { planner: Planner; index: number }): JSX.Element {
  const { zones } = planner.options.value;
  const name = `Zone ${index + 1}`;
  const replace = (...others: Zone[]) =>
    planner.choose({ zones: [...zones.slice(0, index), ...others, ...zones.slice(index + 1)] });
  return (
    <li>
      <NumberRow
        label={name}
        help="How many times as much it costs to cross; leave it empty to forbid that"
        unit="×"
        blank="no-go"
        range={FACTOR_RANGE}
        value={zones[index].factor}
        onChange={(factor) => replace({ ...zones[index], factor })}
      />
      <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => replace()} />
    </li>
  );
}

async function load(planner: Planner, file: File): Promise<void> {
  const { zones, notes } = await planner.api.readZones(file);
  planner.addZones(zones);
  if (notes.length > 0) notify(notes.join("; "));
}

export function ZonesSection({ tool }: { tool: RouteTool }): JSX.Element {
  const { planner, corners } = tool;
  const { zones } = planner.options.value;
  const toggleDrawing = (event: JSX.TargetedMouseEvent<HTMLButtonElement>) => {
    blurIfPointed(event);
    tool.corners.value = corners.value ? null : [];
  };
  return (
    <Section title="No-go zones" count={zones.length}>
      <ul class="route-list">
        {[...zones.keys()].slice(-MOST_LISTED).map((index) => (
          <ZoneRow key={index} planner={planner} index={index} />
        ))}
      </ul>
      <div class="row">
        <button type="button" aria-pressed={corners.value !== null} onClick={toggleDrawing}>
          Draw a zone
        </button>
        <FileButton
          label="GeoJSON…"
          accept=".geojson,.json"
          onFile={(file) => attempt(load(planner, file))}
        />
      </div>
      {zones.length > 1 && (
        <button type="button" onClick={() => planner.choose({ zones: [] })}>
          Remove all {zones.length}
        </button>
      )}
    </Section>
  );
}
