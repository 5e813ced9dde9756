// What a route is to spend least of, the rules that it keeps to, and the overlay.
import type { JSX } from "preact";
import { capitalised } from "../../base/words.ts";
import type { RouteCost } from "../../net/routes.ts";
import type { Planner } from "../../planner/planner.ts";
import { MATERIAL_COLOURS } from "../../world/paint.ts";
import { Segments } from "../editor/panel.tsx";
import { NumberRow, Section } from "./parts.tsx";

interface Props {
  planner: Planner;
}

export const FACTOR_RANGE: [number, number] = [0.01, 1000];
const NEIGHBOURS = [8, 16, 32, 48];
const COSTS: Record<RouteCost, string> = {
  tobler: "Quickest on foot (Tobler)",
  langmuir: "Quickest on foot (Naismith)",
  distance: "Shortest",
  height: "Keeping low",
};

export function CostChoice({ planner }: Props): JSX.Element {
  const { cost, max_grade } = planner.options.value;
  return (
    <>
      <select
        aria-label="Kind of route"
        value={cost}
        onChange={({ currentTarget }) => planner.choose({ cost: currentTarget.value as RouteCost })}
      >
        {Object.entries(COSTS).map(([name, label]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
      <NumberRow
        label="Grade limit"
        help="The steepest slope allowed, up or down"
        unit="%"
        blank="none"
        range={[0, 1000]}
        value={max_grade}
        onChange={(limit) => planner.choose({ max_grade: limit })}
      />
    </>
  );
}

export function OverlayChoice({ planner }: Props): JSX.Element {
  return (
    <Segments
      legend="Overlay"
      options={{
        none: ["No overlay", "Show the ground as it is"],
        reach: ["Reach", "Show how far one can walk from the start"],
        slope: ["Slope", "Show how steep the ground is"],
      }}
      chosen={planner.overlay.value}
      onChoose={(overlay) => {
        planner.overlay.value = overlay;
      }}
    />
  );
}

function FactorRow({ planner, material }: Props & { material: string }): JSX.Element {
  const { [material]: factor, ...others } = planner.options.value.factors;
  return (
    <NumberRow
      label={capitalised(material)}
      help={`How many times as much ground painted with ${material} costs`}
      unit="×"
      blank="1"
      range={FACTOR_RANGE}
      value={factor}
      onChange={(typed) =>
        planner.choose({ factors: typed === null ? others : { ...others, [material]: typed } })
      }
    />
  );
}

export function OptionsSection({ planner }: Props): JSX.Element {
  const { cost, neighbours, height_weight, water_factor, factors } = planner.options.value;
  return (
    <Section title="Options" count={Object.keys(factors).length + (water_factor ? 1 : 0)}>
      <label class="setting" title="More find gentler and straighter lines, and take longer">
        Directions
        <select
          value={neighbours}
          onChange={({ currentTarget }) => planner.choose({ neighbours: +currentTarget.value })}
        >
          {NEIGHBOURS.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </select>
      </label>
      {cost === "height" && (
        <NumberRow
          label="Height weight"
          help="How much more the highest ground costs than the lowest"
          unit="×"
          blank="0"
          range={[0, 1000]}
          value={height_weight}
          onChange={(typed) => planner.choose({ height_weight: typed ?? 0 })}
        />
      )}
      <NumberRow
        label="Water"
        help="How many times as much as level land it costs to cross; leave it empty to forbid that"
        unit="×"
        blank="no-go"
        range={FACTOR_RANGE}
        value={water_factor}
        onChange={(typed) => planner.choose({ water_factor: typed })}
      />
      <p class="aside">Cost of painted ground</p>
      {[...MATERIAL_COLOURS.keys()].map((material) => (
        <FactorRow key={material} planner={planner} material={material} />
      ))}
    </Section>
  );
}
