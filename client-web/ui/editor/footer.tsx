// Along the bottom: how the world is drawn, what the pointer does, and the ways of getting about.
import type { JSX } from "preact";
import { SpanTool } from "../../tools/span-tool.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { Navigation } from "../navigation/navigation.tsx";
import { ViewMenu } from "../view/view-menu.tsx";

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
  const { hint, rightHint, smooth } = tool;
  if (tool instanceof SpanTool && tool.isDragging) return <DragHint tool={tool} />;
  return (
    <p class="card hint">
      <strong>{hint}</strong>
      {rightHint && (
        <span>
          <kbd>{smooth ? "Ctrl" : "Right"}</kbd> {rightHint}
        </span>
      )}
      {smooth && tool.id !== "smooth" && (
        <span>
          <kbd>Shift</kbd> smooths
        </span>
      )}
      <span>
        <kbd>{rightHint ? "Alt" : "Right"}</kbd> orbits
      </span>
      <span>
        <kbd>Space</kbd> pans
      </span>
    </p>
  );
}

export function Footer({ toolbox }: { toolbox: Toolbox }): JSX.Element {
  return (
    <footer class="footer">
      <ViewMenu view={toolbox.view} keymap={toolbox.keymap} />
      <Hint toolbox={toolbox} />
      <Navigation toolbox={toolbox} />
    </footer>
  );
}
