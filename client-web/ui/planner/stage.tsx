// What a planner has along the foot of the terrain: the overlay's legend, and the profile.
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { sentence } from "../../base/words.ts";
import { type Planner, REACH_BANDS } from "../../planner/planner.ts";
import { REACH_COLOURS } from "../../scene/overlay-colours.ts";
import type { View } from "../../scene/view.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { IconButton } from "../buttons.tsx";
import { Keys, SlopeKeys, slopeCaveat } from "../view/legend.tsx";
import { ProfileChart } from "./profile-chart.tsx";

interface Props {
  planner: Planner;
}

/** Seconds to the end of the nearest band. */
const REACH_UNITS = [15, 60, 300, 900, 3600, 7200];

function formatBand(seconds: number): string {
  if (seconds >= 3600) return `${seconds / 3600} h`;
  return seconds >= 60 ? `${seconds / 60} min` : `${seconds} s`;
}

function ReachKeys({ planner }: Props): JSX.Element {
  const outcome = planner.reach.outcome.value;
  if (planner.reach.isSlow.value) return <progress aria-label="Working out the reach" />;
  if (!outcome) return <p class="aside">{planner.reach.isBusy ? "Working…" : "Click a start."}</p>;
  if (!outcome.answer) return <p class="problem">{sentence(outcome.error)}</p>;
  const { unit } = outcome.answer;
  return (
    <Keys keys={REACH_BANDS.map((band, at) => [REACH_COLOURS[at], formatBand(band * unit)])} />
  );
}

function ReachLegend({ planner }: Props): JSX.Element {
  const choose = ({ currentTarget }: JSX.TargetedEvent<HTMLSelectElement>) => {
    planner.reachUnit.value = Number(currentTarget.value);
  };
  return (
    <>
      <select aria-label="Walking time" value={planner.reachUnit.value} onChange={choose}>
        {REACH_UNITS.map((unit) => (
          <option key={unit} value={unit}>
            On foot in {formatBand(unit * Math.max(...REACH_BANDS))}
          </option>
        ))}
      </select>
      <ReachKeys planner={planner} />
    </>
  );
}

function SlopeLegend({ view }: { view: View }): JSX.Element {
  return (
    <>
      <strong title={slopeCaveat(view)}>Slope over</strong>
      <SlopeKeys />
    </>
  );
}

export function RouteStage({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  const { planner } = toolbox.route;
  const [overlay, profile] = [planner.overlay.value, planner.profile.value];
  const close = () => {
    planner.overlay.value = "none";
  };
  return (
    <div class="route-stage">
      {overlay !== "none" && (
        <section class="card legend" aria-label="Legend" aria-busy={planner.reach.isBusy}>
          {overlay === "reach" ? (
            <ReachLegend planner={planner} />
          ) : (
            <SlopeLegend view={toolbox.view} />
          )}
          <IconButton icon={X} label="Hide the overlay" onClick={close} />
        </section>
      )}
      {profile && toolbox.tool.value === toolbox.route && (
        <ProfileChart
          profile={profile}
          marked={planner.marked}
          isBusy={planner.plan.isBusy}
          onZoom={() => toolbox.view.zoomTo(profile.points)}
        />
      )}
    </div>
  );
}
