// Over the terrain of a world with a target: the score, the ghost's switch, and a study's sitting.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatLength } from "../../base/format.ts";
import { type Api, worldPath } from "../../net/api.ts";
import type { Participant } from "../../net/study.ts";
import type { View } from "../../scene/view.ts";
import { showGhost } from "../../study/ghost.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { notify } from "../notices.tsx";
import { formatClock, formatScore, PHASES } from "./words.ts";

/** The button's label, and its path under the study's participants. */
function nextStep(present: Participant | null): [string, string] {
  if (!present) return ["Next participant", ""];
  if (present.phase === "tutorial") return ["Start the clock", `/${present.id}/start`];
  if (present.phase === "task") return ["Stop the clock", `/${present.id}/stop`];
  return ["Finish", `/${present.id}/finish`];
}

interface StepProps {
  api: Api;
  name: string;
  present: Participant | null;
}

function NextStep({ api, name, present }: StepProps): JSX.Element {
  const [label, path] = nextStep(present);
  // A double click would take two steps, and none can be taken back.
  const step = ({ detail, currentTarget }: JSX.TargetedMouseEvent<HTMLButtonElement>) => {
    if (detail > 1) return;
    if (detail === 1) currentTarget.blur();
    if (present?.phase === "task" && !confirm("End this participant’s time early?")) return;
    api
      .call("POST", `${worldPath(name)}/study/participants${path}`)
      .catch(({ message }) => notify(message));
  };
  return (
    <button type="button" class="primary" onClick={step}>
      {label}
    </button>
  );
}

function Sitting({ present }: { present: Participant }): JSX.Element {
  return (
    <>
      <p>
        <b>Participant {present.id}</b>
        <span class="aside">
          {present.condition.name} · {PHASES[present.phase]}
        </span>
      </p>
      <span role="timer">{formatClock(present.remaining)}</span>
    </>
  );
}

interface Props {
  api: Api;
  name: string;
  world: LiveWorld;
  view: View;
}

export function Scoreboard({ api, name, world, view }: Props): JSX.Element | null {
  const [isShown, setShown] = useState(true);
  useEffect(() => (isShown ? showGhost(api, world, view, notify) : undefined), [view, isShown]);
  const { target, plan, participant = null } = world.study.value ?? {};
  if (!target) return null;
  return (
    <section class="card scoreboard" aria-label="Score">
      {participant && <Sitting present={participant} />}
      <p title="The sum of every sample’s distance from the target, in metres. Lower is better.">
        <b>Score {formatScore(target.score)}</b>
        <span class="aside">{formatLength(target.mean_error ?? 0)} off, on average</span>
      </p>
      <label title="Purple where the target is higher, and orange where it is lower">
        <input type="checkbox" checked={isShown} onChange={() => setShown(!isShown)} /> Ghost
      </label>
      {plan && world.welcome.value?.role === "owner" && (
        <NextStep api={api} name={name} present={participant} />
      )}
    </section>
  );
}
