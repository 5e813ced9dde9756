// A stick for the thumb, to walk with where there are no keys.
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Pilot } from "../../scene/pilot.ts";
import { Steering } from "../../tools/input/steering.ts";

const AT_REST = { right: 0, ahead: 0 };
/** Pushed to the rim, it goes this many times as fast as a key. */
const FASTEST = 2;
const KNOB_PIXELS = 26;

export function Stick({ pilot }: { pilot: Pilot }): JSX.Element {
  const steering = useMemo(() => new Steering(pilot), [pilot]);
  const [lean, setLean] = useState(AT_REST);
  useEffect(() => () => steering.stop(), [steering]);
  const push = (event: JSX.TargetedPointerEvent<HTMLElement>) => {
    const { currentTarget: pad, pointerId, clientX, clientY } = event;
    if (event.type === "pointerdown") pad.setPointerCapture(pointerId);
    if (!pad.hasPointerCapture(pointerId)) return;
    const { left, top, width } = pad.getBoundingClientRect();
    const [x, y] = [clientX - left - width / 2, clientY - top - width / 2];
    const rim = Math.max(Math.hypot(x, y), width / 2);
    setLean({ right: x / rim, ahead: -y / rim });
    steering.hold("stick", { right: (FASTEST * x) / rim, ahead: (-FASTEST * y) / rim });
  };
  const release = () => {
    steering.stop();
    setLean(AT_REST);
  };
  return (
    <div
      class="stick"
      title="Push to walk"
      aria-hidden="true"
      onPointerDown={push}
      onPointerMove={push}
      onLostPointerCapture={release}
    >
      <i style={{ translate: `${KNOB_PIXELS * lean.right}px ${-KNOB_PIXELS * lean.ahead}px` }} />
    </div>
  );
}
