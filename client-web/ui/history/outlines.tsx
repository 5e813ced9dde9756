// Lines draped on the terrain: the selected edits, the locked regions, and the spot asked about.

import type { JSX } from "preact";
import { border, outlinesOf } from "../../history/outlines.ts";
import { nameOfEntry } from "../../history/widgets.ts";
import type { Spot } from "../../net/history.ts";
import type { View } from "../../scene/view.ts";
import { lookOf } from "../../tools/catalogue.ts";
import { draped, drapedInSight } from "../draped.ts";
import type { Desk } from "./desk.ts";

/** More would hide the ground, and slow the camera. */
const MOST_OUTLINED = 60;

function Line({ path, colour }: { path: string; colour: string }): JSX.Element {
  return (
    <>
      <path class="casing" d={path} />
      <path d={path} stroke={colour} />
    </>
  );
}

/** What lies behind a hill is a faint, dotted line, so that it can still be found. */
function GroundLines({
  view,
  lines,
  colour,
}: {
  view: View;
  lines: Spot[][];
  colour: string;
}): JSX.Element {
  return (
    <>
      <path class="behind" d={lines.map((line) => draped(view, line)).join("")} stroke={colour} />
      <Line path={lines.map((line) => drapedInSight(view, line)).join("")} colour={colour} />
    </>
  );
}

function Selected({ desk }: { desk: Desk }): JSX.Element {
  const entries = new Set(desk.history.selection.items.value.flatMap((item) => item.entries));
  const { view } = desk.toolbox;
  view.frames.value;
  return (
    <g class="selected">
      {[...entries].slice(0, MOST_OUTLINED).map((entry) => {
        const lines = outlinesOf(entry, desk.grid);
        const { colour } = lookOf(nameOfEntry(entry));
        return <GroundLines key={entry.id} view={view} lines={lines} colour={colour} />;
      })}
    </g>
  );
}

function Regions({ desk }: { desk: Desk }): JSX.Element {
  const { view } = desk.toolbox;
  const draft = desk.pointer.draft.value;
  const isWanted = desk.showsWidgets.value || desk.tab.value !== null;
  const locks = isWanted ? desk.history.marks.value.locks : [];
  view.frames.value;
  return (
    <>
      {[...locks, ...(draft ? [{ id: 0, name: "", area: draft }] : [])].map(
        ({ id, name, area }) => {
          const label = view.project((area[0] + area[2]) / 2, area[3]);
          return (
            <g key={id} class="region">
              <GroundLines view={view} lines={[border(area)]} colour="#ffffff" />
              {label && <text {...label}>{name}</text>}
            </g>
          );
        },
      )}
    </>
  );
}

function SpotMark({ desk }: { desk: Desk }): JSX.Element | null {
  const spot = desk.tab.value === "Edits" && desk.history.listed.value.filter.at;
  const { view } = desk.toolbox;
  const at = spot && view.frames.value > 0 && view.project(...spot);
  if (!at) return null;
  return <Line path={`M${at.x - 9} ${at.y}h18M${at.x} ${at.y - 9}v18`} colour="#ffffff" />;
}

export function Outlines({ desk }: { desk: Desk }): JSX.Element | null {
  if (desk.lookBack.shown.value) return null;
  return (
    <svg class="layer outlines" aria-hidden="true">
      <Regions desk={desk} />
      <Selected desk={desk} />
      <SpotMark desk={desk} />
    </svg>
  );
}
