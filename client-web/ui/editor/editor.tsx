// The page of one world.
import { effect, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { OperationTable } from "../../net/api.ts";
import type { Graphics } from "../../scene/painter.ts";
import { View } from "../../scene/view.ts";
import { MeshLibrary, servedMeshes } from "../../scenery/library.ts";
import { Input } from "../../tools/input/input.ts";
import { showFigures } from "../../tools/presence.ts";
import type { Workbench } from "../../tools/tool.ts";
import { Toolbox } from "../../tools/toolbox.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { Floors } from "../floor/floors.tsx";
import { FirstHint } from "../help/first-hint.tsx";
import { HistoryLayers } from "../history/history.tsx";
import { keepViewInAddress } from "../navigation/address.ts";
import { MarkerTags } from "../navigation/markers.tsx";
import { Whereabouts } from "../navigation/navigation.tsx";
import { RulerLine } from "../navigation/ruler.tsx";
import { notify } from "../notices.tsx";
import { Pins } from "../planner/pins.tsx";
import { RouteStage } from "../planner/stage.tsx";
import { Scoreboard } from "../study/scoreboard.tsx";
import { CompanyBanners, Crowd, OfflineBanner, useCompany } from "../together/crowd.tsx";
import { useWorld, type Visit } from "../together/session.ts";
import { ContourLabels } from "../view/contour-labels.tsx";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import { Labels } from "./labels.tsx";
import { LostGraphics } from "./lost-graphics.tsx";
import { ToolPanels } from "./tool-panels.tsx";
import { Toolbar } from "./toolbar.tsx";

interface Props extends Visit {
  /** The names of the worlds that there are, if the token may make another. */
  taken?: string[];
  operations: OperationTable;
  graphics: Graphics;
}

/** The tools are sized to the world, so a world that is replaced gets new ones. */
function useToolbox(bench: Partial<Workbench> & Omit<Workbench, "grid" | "view">): Toolbox | null {
  const { grid, view } = bench;
  const [toolbox, setToolbox] = useState<Toolbox | null>(null);
  useLayoutEffect(() => {
    if (!grid || !view) return;
    const made = new Toolbox({ ...bench, grid, view });
    const input = new Input(made);
    setToolbox(made);
    return () => {
      input.dispose();
      made.dispose();
    };
  }, [grid, view]);
  return toolbox;
}

/** An experimenter is there to watch, so a drag should turn the view. */
function useLookInStudy(world: LiveWorld, toolbox: Toolbox | null): void {
  const isStudy = useComputed(() => !!world.study.value?.plan).value;
  useEffect(() => {
    if (isStudy) toolbox?.select(toolbox.tools[0]);
  }, [isStudy, toolbox]);
}

/** Says, for assistive technology and for scripts, whether the picture is up to date. */
function useProgressAttributes(world: LiveWorld, view?: View): void {
  useLayoutEffect(() => {
    if (!view) return;
    return effect(() => {
      const isLive = world.status.value.state === "online" && world.unanswered.value === 0;
      const isLoading = world.loading.value || view.meshes.requests.value > 0;
      view.canvas.ariaBusy = String(!isLive || isLoading || view.stale.value);
      view.canvas.dataset.revision = String(world.revision.value);
    });
  }, [world, view]);
}

export function Editor(props: Props): JSX.Element {
  const { api, name, operations, graphics } = props;
  const world = useWorld(props);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [view, setView] = useState<View>();
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const made = new View(
      canvas.current,
      world,
      graphics,
      new MeshLibrary(servedMeshes(api, name)),
    );
    setView(made);
    return () => made.dispose();
  }, [world, graphics]);
  const grid = world.grid.value ?? undefined;
  const toolbox = useToolbox({ api, world, grid, view, operations, notify });
  const company = useCompany(toolbox);
  useLookInStudy(world, toolbox);
  useProgressAttributes(world, view);
  useLayoutEffect(() => view && showFigures(world, view), [world, view]);
  useLayoutEffect(() => view && keepViewInAddress(view), [view]);
  return (
    <main class="editor">
      <canvas ref={canvas} role="img" aria-label={`The terrain of ${name}`} />
      {toolbox && <Floors toolbox={toolbox} />}
      <Header company={company} api={api} name={name} taken={props.taken} world={world} />
      {!toolbox && (
        <div class="banners" role="status">
          <OfflineBanner world={world} />
        </div>
      )}
      {toolbox && <Toolbar toolbox={toolbox} />}
      {toolbox && <ToolPanels toolbox={toolbox} />}
      {toolbox && (
        <HistoryLayers api={api} toolbox={toolbox} graphics={graphics}>
          <LostGraphics canvas={toolbox.view.canvas} />
          {company && <CompanyBanners company={company} />}
          <FirstHint toolbox={toolbox} />
        </HistoryLayers>
      )}
      {toolbox && <ContourLabels view={toolbox.view} />}
      {toolbox && <MarkerTags toolbox={toolbox} />}
      {toolbox && <RulerLine toolbox={toolbox} />}
      {toolbox && <Labels toolbox={toolbox} />}
      {toolbox && <Pins toolbox={toolbox} />}
      {company && <Crowd company={company} />}
      {toolbox && <Whereabouts toolbox={toolbox} />}
      {view && <Scoreboard api={api} name={name} world={world} view={view} />}
      {toolbox && <RouteStage toolbox={toolbox} />}
      {toolbox && <Footer toolbox={toolbox} />}
    </main>
  );
}
