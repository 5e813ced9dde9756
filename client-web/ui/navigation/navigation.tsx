// The corner that says where one is, and has the ways of getting about.
import { signal } from "@preact/signals";
import { Grid2x2, Map as MapIcon, Maximize, PersonStanding, Rotate3d } from "lucide-preact";
import type { JSX } from "preact";
import { recall, remember } from "../../base/memory.ts";
import { MODES } from "../../net/viewpoint.ts";
import type { Pilot } from "../../scene/pilot.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { Control } from "./control.tsx";
import { CopyLink } from "./copy-link.tsx";
import { Minimap } from "./minimap.tsx";
import { Announcer, Readout, ScaleBar } from "./readout.tsx";
import { Stick } from "./stick.tsx";

const MODE_LOOKS = {
  orbit: { label: "Orbit", Icon: Rotate3d },
  top: { label: "From above", Icon: Grid2x2 },
  walk: { label: "On foot", Icon: PersonStanding },
};
/** In a smaller window the map starts folded away. */
const ROOMY = "(min-width: 1000px) and (min-height: 620px)";
const showsMap = signal((recall("minimap") ?? String(matchMedia(ROOMY).matches)) === "true");

function toggleMap(): void {
  showsMap.value = !showsMap.value;
  remember("minimap", String(showsMap.value));
}

function Compass({ pilot }: { pilot: Pilot }): JSX.Element {
  const heading = pilot.viewpoint.value?.heading ?? 0;
  return (
    <Control label="Face north" shortcut="0" onClick={() => pilot.faceNorth()}>
      <svg class="compass" viewBox="-13 -13 26 26" aria-hidden="true">
        <circle r="12" />
        <g transform={`rotate(${-heading})`}>
          <path class="north" d="M-4 0 0-10 4 0z" />
          <path d="M-4 0 0 10 4 0z" />
        </g>
      </svg>
    </Control>
  );
}

export function Whereabouts({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  const { view } = toolbox;
  const isWalking = view.pilot.mode.value === "walk";
  return (
    <div class="whereabouts">
      <div class="gauges">
        {isWalking && <Stick pilot={view.pilot} />}
        <Readout toolbox={toolbox} />
        {!isWalking && <ScaleBar view={view} />}
      </div>
      {showsMap.value && <Minimap toolbox={toolbox} />}
    </div>
  );
}

export function Navigation({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  const { view } = toolbox;
  const mode = view.pilot.mode.value;
  return (
    <nav class="navigation" aria-label="Getting around">
      <div class="card ways">
        <Compass pilot={view.pilot} />
        {MODES.map((each, index) => {
          const { label, Icon } = MODE_LOOKS[each];
          return (
            <Control
              key={each}
              label={label}
              shortcut={String(index + 1)}
              pressed={each === mode}
              onClick={() => toolbox.setMode(each)}
            >
              <Icon />
            </Control>
          );
        })}
        <hr />
        <Control label="Show the whole world" shortcut="F" onClick={() => view.pilot.showAll()}>
          <Maximize />
        </Control>
        <CopyLink view={view} />
        <Control label="Minimap" expanded={showsMap.value} onClick={toggleMap}>
          <MapIcon />
        </Control>
      </div>
      <Announcer pilot={view.pilot} />
    </nav>
  );
}
