// Floors, draped on the terrain: their tiles, the force on each, and their walkers' feet.
import type { JSX } from "preact";
import type { Floor, Telemetry } from "../../net/floors.ts";
import type { Spot } from "../../net/history.ts";
import type { View } from "../../scene/view.ts";
import { FloorTool, type Handle } from "../../tools/floor.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { atTiles, soleOf, toWorld } from "../../world/floor.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { draped } from "../draped.ts";

/** Newtons: less is a sensor's noise, and more fills a tile as strongly as it can be. */
const [LEAST_FORCE, FULL_FORCE] = [10, 900];

/** Undefined while its controller is not connected. */
export function telemetryOf(world: LiveWorld, id: string): Telemetry | undefined {
  return world.others.value.find(({ floor }) => floor?.id === id)?.floor ?? undefined;
}

interface Props {
  floor: Floor;
  view: View;
}

function pathOf({ floor, view }: Props, places: Spot[]): string {
  const line = places.map((place) => toWorld(floor, place));
  return draped(view, line);
}

function upTo(last: number): number[] {
  return Array.from({ length: last + 1 }, (_, index) => index);
}

function Tiles(props: Props): JSX.Element {
  const { floor } = props;
  const [columns, rows] = [upTo(floor.columns), upTo(floor.rows)];
  const across = rows.map((row) => columns.map((column) => atTiles(floor, column, row)));
  const down = columns.map((column) => rows.map((row) => atTiles(floor, column, row)));
  const join = (lines: Spot[][]) => lines.map((line) => pathOf(props, line)).join("");
  const edge = join([across[0], across[floor.rows], down[0], down[floor.columns]]);
  return (
    <>
      <path class="grid" d={join([...across.slice(1, -1), ...down.slice(1, -1)])} />
      <path class="casing" d={edge} />
      <path class="edge" d={edge} />
    </>
  );
}

function Load({ index, force, ...props }: Props & { index: number; force: number }): JSX.Element {
  const { floor, view } = props;
  const [column, row] = [index % floor.columns, Math.floor(index / floor.columns)];
  const at = (east: number, south: number) => atTiles(floor, column + east, row + south);
  const label = view.project(...toWorld(floor, at(0.5, 0.9)));
  return (
    <g class="load">
      <path
        d={pathOf(props, [at(0, 0), at(1, 0), at(1, 1), at(0, 1)])}
        fill-opacity={0.12 + 0.38 * Math.min(force / FULL_FORCE, 1)}
      />
      {label && <text {...label}>{force} N</text>}
    </g>
  );
}

function FloorShape({ world, ...props }: Props & { world: LiveWorld }): JSX.Element {
  const { floor, view } = props;
  const telemetry = telemetryOf(world, floor.id);
  const forces = telemetry?.forces.slice(0, floor.columns * floor.rows) ?? [];
  const label = view.project(...toWorld(floor, atTiles(floor, floor.columns / 2, floor.rows)));
  // Reading the count has this follow every frame.
  view.frames.value;
  return (
    <g class={telemetry ? "floor online" : "floor"}>
      <Tiles {...props} />
      {telemetry?.feet.map((foot, index) => (
        <path key={index} class="foot" d={`${pathOf(props, soleOf(foot))}z`} />
      ))}
      {forces.map((force, index) => {
        return force >= LEAST_FORCE && <Load key={index} {...props} index={index} force={force} />;
      })}
      {label && (
        <text class="name" {...label}>
          Floor {floor.id}: {telemetry ? "online" : "offline"}
        </text>
      )}
    </g>
  );
}

function Knob({ kind, at: { x, y } }: Handle): JSX.Element {
  if (kind === "turn") return <circle class="handle turn" cx={x} cy={y} r={8} />;
  if (kind === "scale") {
    return <rect class="handle scale" x={x - 6} y={y - 6} width={12} height={12} />;
  }
  return <path class="handle move" d={`M${x - 9} ${y}l9 -9l9 9l-9 9z`} />;
}

function Knobs({ tool }: { tool: FloorTool }): JSX.Element {
  tool.bench.view.frames.value;
  return (
    <>
      {tool.handles().map((handle, index) => (
        <Knob key={index} {...handle} />
      ))}
    </>
  );
}

export function Floors({ toolbox }: { toolbox: Toolbox }): JSX.Element | null {
  const { world, view } = toolbox;
  const tool = toolbox.tool.value instanceof FloorTool ? toolbox.tool.value : null;
  const held = tool ? [tool.floor.value] : [];
  const floors = [...world.floors.value.filter(({ id }) => id !== held[0]?.id), ...held];
  if (floors.length === 0 || view.standIn.value?.isPast) return null;
  return (
    <svg class="layer floors" aria-hidden="true">
      {floors.map((floor) => (
        <FloorShape key={floor.id} world={world} floor={floor} view={view} />
      ))}
      {tool && <Knobs tool={tool} />}
    </svg>
  );
}
