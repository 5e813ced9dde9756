// The Floor tool's panel.
import type { JSX } from "preact";
import { formatLength } from "../../base/format.ts";
import type { FloorTool } from "../../tools/floor.ts";
import { Panel, Segments } from "../editor/panel.tsx";
import { FormFields } from "../editor/setting-field.tsx";
import { telemetryOf } from "./floors.tsx";

/** As on the server: a sole of the usual length, and the fewest cells that make a print of it. */
const [SOLE, FEWEST_CELLS] = [0.27, 8];

function Chooser({ tool }: { tool: FloorTool }): JSX.Element | null {
  const floors = tool.bench.world.floors.value;
  if (floors.length < 2) return null;
  const options = floors.map(({ id }): [string, [string, string]] => [id, [id, `Floor ${id}`]]);
  const choose = (id: string) => {
    tool.chosen.value = id;
  };
  return (
    <Segments
      legend="Which floor"
      options={Object.fromEntries(options)}
      chosen={tool.floor.value.id}
      onChoose={choose}
    />
  );
}

export function FloorPanel({ tool }: { tool: FloorTool }): JSX.Element {
  const { world, grid } = tool.bench;
  const { id, columns, rows, tile, scale } = tool.floor.value;
  const size = [columns, rows].map((count) => formatLength(count * tile * scale)).join(" × ");
  const leastScale = (FEWEST_CELLS * Math.max(grid.shape.cell_x, grid.shape.cell_y)) / SOLE;
  const isListed = world.floors.value.some((floor) => floor.id === id);
  const actions = (
    <>
      <button type="button" class="primary" onClick={() => tool.wipe()}>
        Wipe prints
      </button>
      <button type="button" onClick={() => tool.show()}>
        Zoom to it
      </button>
      {isListed && !telemetryOf(world, id) && (
        <button type="button" title="Forgets where it lies" onClick={() => tool.remove()}>
          Remove
        </button>
      )}
    </>
  );
  return (
    <Panel tool={tool} actions={actions}>
      <Chooser tool={tool} />
      <FormFields form={tool.form} />
      <p class="aside">
        It covers {size}.{" "}
        {scale < leastScale &&
          `Below a scale of ${Math.ceil(leastScale)}, prints are too small for this world and show on the floor alone.`}
      </p>
    </Panel>
  );
}
