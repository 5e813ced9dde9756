// The header's button: to a study's results for its owner, and otherwise to the world's target.
import { ChartLine, Ghost } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Api } from "../../net/api.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { ResultsDialog } from "./results.tsx";
import { TargetDialog } from "./target.tsx";

interface Props {
  api: Api;
  name: string;
  taken?: string[];
  world: LiveWorld;
}

export function StudyButton({ api, name, taken = [], world }: Props): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  const [role, study] = [world.welcome.value?.role, world.study.value];
  if (!study || role === "viewer" || (study.plan && role !== "owner")) return null;
  const label = study.plan ? "Study" : "Target";
  const shared = { api, name, onClose: () => setOpen(false) };
  const others = taken.filter((other) => other !== name);
  return (
    <>
      <button
        type="button"
        class="quiet"
        aria-label={label}
        title={study.plan ? "The study’s results" : "A target to sculpt towards"}
        onClick={() => setOpen(true)}
      >
        {study.plan ? <ChartLine /> : <Ghost />} <span class="wide-only">{label}</span>
      </button>
      {isOpen && study.plan && <ResultsDialog {...shared} />}
      {isOpen && !study.plan && <TargetDialog {...shared} others={others} target={study.target} />}
    </>
  );
}
