// Along the bottom: the place under the pointer, how to get about, and the view's own controls.
import { Maximize } from "lucide-preact";
import type { JSX } from "preact";
import type { View } from "../../scene/view.ts";
import { SpanTool } from "../../tools/span-tool.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { formatMetres } from "../format.ts";
import { ViewMenu } from "../view/view-menu.tsx";

function Readout({ toolbox }: { toolbox: Toolbox }): JSX.Element | null {
  const [cursor, ground] = [toolbox.cursor.value, toolbox.world.ground.value];
  if (!cursor || !ground) return null;
  const { cell } = ground.grid;
  const height = ground.heightAt(cursor.x, cursor.y);
  return (
    <span class="card readout">
      x {formatMetres(cursor.x, cell)} · y {formatMetres(cursor.y, cell)} ·{" "}
      {height === null ? "no data" : `height ${formatMetres(height, cell / 10)}`}
    </span>
  );
}

function DragHint({ tool }: { tool: SpanTool }): JSX.Element {
  return (
    <p class="card hint">
      <strong>
        <kbd>Scroll</kbd> or <kbd>↑ ↓</kbd> {tool.nudgeHint}
      </strong>
      <span>
        <kbd>Esc</kbd> cancels
      </span>
    </p>
  );
}

function Hint({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  const tool = toolbox.isSuspended.value ? toolbox.tools[0] : toolbox.tool.value;
  const { hint, rightHint } = tool;
  if (tool instanceof SpanTool && tool.isDragging) return <DragHint tool={tool} />;
  return (
    <p class="card hint">
      <strong>{hint}</strong>
      {rightHint && (
        <span>
          <kbd>Right</kbd> {rightHint}
        </span>
      )}
      <span>
        <kbd>{rightHint ? "Middle" : "Right"}</kbd> or <kbd>Alt</kbd> drag orbits
      </span>
      <span>
        <kbd>Shift</kbd> drag pans
      </span>
      <span>
        <kbd>Scroll</kbd> zooms
      </span>
    </p>
  );
}

function ViewControls({ view }: { view: View }): JSX.Element {
  return (
    <div class="card view-controls">
      <button
        type="button"
        class="quiet"
        aria-label="Show the whole world"
        title="Show the whole world (F)"
        onClick={() => view.pilot.showAll()}
      >
        <Maximize />
      </button>
    </div>
  );
}

export function Footer({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  return (
    <footer class="footer">
      <ViewMenu view={toolbox.view} />
      <Readout toolbox={toolbox} />
      <Hint toolbox={toolbox} />
      <ViewControls view={toolbox.view} />
    </footer>
  );
}
