// The elevation profile, with a marker that is also on the line.

import type { Signal } from "@preact/signals";
import { Focus } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatLength, formatMetres } from "../../base/format.ts";
import { clamp } from "../../base/numbers.ts";
import type { Profile } from "../../planner/profile.ts";
import { IconButton } from "../buttons.tsx";

interface Props {
  profile: Profile;
  marked: Signal<number | null>;
  isBusy: boolean;
  onZoom: () => void;
}

/** About one for each pixel or two. */
const STRETCHES = 300;
/** Percent of the chart that is left free above and below. */
const MARGIN = 8;
/** Shares of the length. */
const KEY_STEPS = new Map([
  ["ArrowLeft", -0.01],
  ["ArrowRight", 0.01],
  ["Home", -1],
  ["End", 1],
]);

/** Percent of the chart, from its top left. Level ground runs along the middle. */
function placeOf({ distances, length, points, heights }: Profile, index: number): [number, number] {
  const span = heights.max - heights.min;
  const drop = span > 0 ? (heights.max - points[index].z) / span : 0.5;
  return [length > 0 ? (100 * distances[index]) / length : 0, MARGIN + (100 - 2 * MARGIN) * drop];
}

function formatHeight({ heights }: Profile, metres: number): string {
  return formatMetres(metres, Math.max((heights.max - heights.min) / 50, 0.01));
}

function describe(profile: Profile, index: number): string {
  const grade = profile.gradeAt(index);
  return [
    `At ${formatLength(profile.distances[index])}`,
    `height ${formatHeight(profile, profile.points[index].z)}`,
    `grade ${grade > 0 ? "+" : ""}${grade.toFixed(1)}%`,
  ].join(" · ");
}

export function ProfileChart({ profile, marked, isBusy, onZoom }: Props): JSX.Element {
  const curve = useMemo(() => {
    const places = profile.outline(STRETCHES).map((index) => placeOf(profile, index));
    return places.map((place) => place.map((percent) => percent.toFixed(2))).join(" ");
  }, [profile]);
  const index = marked.value === null ? null : profile.indexAt(marked.value);
  const [left, top] = placeOf(profile, index ?? 0);
  const reading = index === null ? "Elevation profile" : describe(profile, index);
  const mark = (metres: number | null) => {
    marked.value = metres && clamp(metres, 0, profile.length);
  };
  const point = ({ currentTarget, clientX }: JSX.TargetedPointerEvent<HTMLElement>) => {
    const { x, width } = currentTarget.getBoundingClientRect();
    mark(((clientX - x) / width) * profile.length);
  };
  const step = (event: KeyboardEvent) => {
    const share = KEY_STEPS.get(event.key);
    if (!share) return;
    // Or the camera would take the arrow too.
    event.preventDefault();
    mark((marked.value ?? 0) + share * profile.length);
  };
  return (
    <figure class="card profile" aria-busy={isBusy}>
      <figcaption>{reading}</figcaption>
      <IconButton icon={Focus} label="Zoom to the route" onClick={onZoom} />
      <div class="heights aside">
        <span>{formatHeight(profile, profile.heights.max)}</span>
        <span>{formatHeight(profile, profile.heights.min)}</span>
      </div>
      <div
        class="chart"
        role="slider"
        tabIndex={0}
        aria-label="Place along the route"
        aria-valuemin={0}
        aria-valuemax={profile.length}
        aria-valuenow={marked.value ?? 0}
        aria-valuetext={reading}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={() => mark(null)}
        onKeyDown={step}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${curve} 100,100`} />
          <polyline points={curve} />
          {index !== null && <line x1={left} x2={left} y1={0} y2={100} />}
        </svg>
        {index !== null && <i class="marker" style={{ left: `${left}%`, top: `${top}%` }} />}
      </div>
      <div class="distances aside">
        {[0, 0.5, 1].map((share) => (
          <span key={share}>{formatLength(share * profile.length)}</span>
        ))}
      </div>
    </figure>
  );
}
