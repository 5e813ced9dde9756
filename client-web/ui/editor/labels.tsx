// Text pinned to places on the terrain: people's and saved routes' names, and a tool's caption.
import type { JSX } from "preact";
import type { Body, Pose } from "../../net/messages.ts";
import { HEAD_RADIUS } from "../../scene/bodies.ts";
import type { View } from "../../scene/view.ts";
import { colourOf } from "../../tools/presence.ts";
import type { Toolbox } from "../../tools/toolbox.ts";

/** A label above this would be under the page's header. */
const HEADER_PIXELS = 90;

interface Place {
  x: number;
  y: number;
  /** Without one, it is on the ground. */
  height?: number;
}

interface Label extends Place {
  key: string;
  text: string;
  colour: string;
}

/** Someone who stands at a table has their head far above the world, and often out of sight. */
function placeOver(body: Body, view: View): Place | undefined {
  const { exaggeration } = view.space.value;
  const over = ({ at: [x, y, z], radius }: Pose) => {
    return { x, y, height: z + (radius || HEAD_RADIUS * body.scale) / exaggeration };
  };
  const places = [body.head, body.right, body.left].flatMap((pose) => (pose ? [over(pose)] : []));
  return places.find(({ x, y, height }) => {
    const at = view.project(x, y, height);
    const { clientWidth, clientHeight } = view.canvas;
    return at && at.x > 0 && at.x < clientWidth && at.y > HEADER_PIXELS && at.y < clientHeight;
  });
}

function labelsOf({ world, view, route, feedback }: Toolbox): Label[] {
  const own = feedback.value;
  const captions = own?.caption
    ? [{ ...own.rings[0], key: "own", text: own.caption, colour: own.colour }]
    : [];
  const routes = route.planner.saved.drawn.value.map(({ id, name, plan }) => {
    const [x, y] = plan?.path[plan.path.length >> 1] ?? [0, 0];
    return { key: `route ${id}`, text: name, colour: "#cfe0ff", x, y };
  });
  const names = world.others.value.flatMap((person) => {
    const { session, name, brush, body } = person;
    const place = body ? placeOver(body, view) : brush;
    return place ? [{ ...place, key: String(session), text: name, colour: colourOf(person) }] : [];
  });
  return [...routes, ...names, ...captions];
}

export function Labels({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  const { view } = toolbox;
  // Reading the count has this follow every frame.
  view.frames.value;
  return (
    <div class="layer labels">
      {labelsOf(toolbox).map(({ key, text, colour, x, y, height }) => {
        const at = view.project(x, y, height);
        if (!at) return null;
        const style = { left: Math.round(at.x), top: Math.round(at.y), background: colour };
        return (
          <span key={key} style={style}>
            <span>{text}</span>
          </span>
        );
      })}
    </div>
  );
}
