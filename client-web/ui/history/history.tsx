// The history's part of the editor: widgets and lines on the terrain, banners, and the panel.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Api } from "../../net/api.ts";
import type { Graphics } from "../../scene/painter.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import { Banners } from "./banners.tsx";
import { Desk } from "./desk.ts";
import { Outlines } from "./outlines.tsx";
import { HistoryPanel } from "./panel.tsx";
import { Tooltip } from "./tooltip.tsx";

interface Props {
  api: Api;
  toolbox: Toolbox;
  graphics: Graphics;
  /** Other banners, to stack with its own. */
  children?: ComponentChildren;
}

function useDesk({ api, toolbox, graphics }: Props): Desk | null {
  const [desk, setDesk] = useState<Desk | null>(null);
  useLayoutEffect(() => {
    const grid = toolbox.world.grid.peek();
    if (!grid) return;
    const made = new Desk(toolbox, grid, api, graphics);
    const unbind = toolbox.keymap.onBackOut(() => made.backOut());
    setDesk(made);
    return () => {
      unbind();
      made.dispose();
    };
  }, [toolbox]);
  return desk;
}

export function HistoryLayers(props: Props): JSX.Element | null {
  const desk = useDesk(props);
  if (!desk) return null;
  return (
    <>
      <div class="layer history-overlay">
        <Outlines desk={desk} />
        <div class="widgets" ref={(holder) => holder?.replaceChildren(desk.layer.canvas)} />
      </div>
      <Banners desk={desk}>{props.children}</Banners>
      <HistoryPanel desk={desk} />
      <Tooltip desk={desk} />
    </>
  );
}
