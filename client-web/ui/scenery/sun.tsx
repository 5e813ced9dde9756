// Moves the sun, in this view only: on a map of the sky, or with two sliders.
import type { JSX } from "preact";
import { Vector3 } from "three";
import { AFTERNOON, type Sun } from "../../scene/sun.ts";
import type { View } from "../../scene/view.ts";

const LOWEST = 3;
const DEGREE = Math.PI / 180;
const POINTS = ["N", "E", "S", "W"];

/** The bearing that is up on the screen. */
function headingOf(view: View): number {
  view.frames.value;
  const right = new Vector3(1, 0, 0).applyQuaternion(view.camera.quaternion);
  return Math.atan2(right.z, right.x) / DEGREE;
}

/** The zenith is in the middle and the horizon at a radius of 1. It turns with the view. */
function Sky({ view }: { view: View }): JSX.Element {
  const heading = headingOf(view);
  const placeOf = (bearing: number, radius: number) => {
    const angle = (bearing - heading) * DEGREE;
    return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  };
  const point = (event: JSX.TargetedPointerEvent<SVGSVGElement>) => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const toSky = event.currentTarget.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toSky);
    view.sun.value = {
      bearing: Math.round(Math.atan2(x, -y) / DEGREE + heading + 720) % 360,
      elevation: Math.max(Math.round(90 * (1 - Math.hypot(x, y) / 50)), LOWEST),
    };
  };
  const { bearing, elevation } = view.sun.value;
  const sun = placeOf(bearing, 50 * (1 - elevation / 90));
  return (
    <svg viewBox="-64 -64 128 128" aria-hidden="true" onPointerDown={point} onPointerMove={point}>
      {[50, 33, 17].map((radius) => (
        <circle key={radius} class="sky" r={radius} />
      ))}
      {POINTS.map((letter, index) => (
        <text key={letter} {...placeOf(90 * index, 58)}>
          {letter}
        </text>
      ))}
      <line x2={-0.6 * sun.x} y2={-0.6 * sun.y} />
      <circle class="disc" cx={sun.x} cy={sun.y} r={7} />
    </svg>
  );
}

export function SunCard({ view }: { view: View }): JSX.Element {
  const sun = view.sun.value;
  const slider = (label: string, part: keyof Sun, min: number, max: number) => (
    <label>
      {label} <span aria-hidden="true">{Math.round(sun[part])}°</span>
      <input
        type="range"
        min={min}
        max={max}
        value={sun[part]}
        onInput={({ currentTarget }) => {
          view.sun.value = { ...sun, [part]: currentTarget.valueAsNumber };
        }}
      />
    </label>
  );
  const reset = () => {
    view.sun.value = AFTERNOON;
  };
  return (
    <section class="card sun" aria-label="The sun">
      <Sky view={view} />
      {slider("Direction", "bearing", 0, 359)}
      {slider("Height", "elevation", LOWEST, 90)}
      <button type="button" onClick={reset}>
        Reset
      </button>
    </section>
  );
}
