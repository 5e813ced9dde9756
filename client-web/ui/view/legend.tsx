// What the colours and lines of a view mean.
import type { JSX } from "preact";
import { formatLength, formatMetres } from "../../base/format.ts";
import { INDEX_EVERY } from "../../scene/chart.ts";
import { SLOPE_CLASSES } from "../../scene/overlay-colours.ts";
import type { View } from "../../scene/view.ts";

type Props = { view: View };

export function Keys({ keys }: { keys: [colour: string, label: string][] }): JSX.Element {
  return (
    <ul>
      {keys.map(([colour, label]) => (
        <li key={colour + label}>
          <i style={{ background: colour }} />
          {label}
        </li>
      ))}
    </ul>
  );
}

function BandsLegend({ view }: Props): JSX.Element {
  const { min, max } = view.surface.value?.range ?? { min: 0, max: 0 };
  const metres = (share: number) => formatMetres(min + share * (max - min), (max - min) / 100 || 1);
  return (
    <>
      <strong>Height up to</strong>
      <Keys keys={view.look.value.bands.map(({ to, colour }) => [colour, metres(to)])} />
    </>
  );
}

function MapLegend({ view }: Props): JSX.Element {
  const interval = view.drawn.value?.interval ?? 1;
  return (
    <p>
      <strong>Contours every {formatLength(interval)}</strong>
      <br />
      Bold every {formatLength(INDEX_EVERY * interval)}
    </p>
  );
}

/** From afar the samples are far apart, and a cliff can lie between two of them. */
export function slopeCaveat(view: View): string {
  const cell = view.surface.value?.ground.grid.cell ?? 0;
  const spacing = view.drawn.value?.spacing ?? cell;
  const measured = `Measured between samples ${formatLength(spacing)} apart`;
  return spacing > cell
    ? `${measured}, so it is an average: zoom in for the steepest places.`
    : `${measured}.`;
}

export function SlopeKeys(): JSX.Element {
  return <Keys keys={SLOPE_CLASSES.map(({ from, colour }) => [colour, `${from}%`])} />;
}

function SlopeLegend({ view }: Props): JSX.Element {
  return (
    <>
      <strong>Slope over</strong>
      <SlopeKeys />
      <p class="aside">{slopeCaveat(view)}</p>
    </>
  );
}

const LEGENDS = {
  natural: null,
  bands: BandsLegend,
  map: MapLegend,
  slope: SlopeLegend,
  wire: null,
};

export function Legend({ view }: Props): JSX.Element | null {
  const Content = LEGENDS[view.look.value.style];
  return (
    Content && (
      <section class="card legend view-legend" aria-label="Legend">
        <Content view={view} />
      </section>
    )
  );
}
