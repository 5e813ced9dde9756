// The route and the reach as files, and a track from one.
import type { JSX } from "preact";
import type { RouteFormat } from "../../net/routes.ts";
import type { Planner } from "../../planner/planner.ts";
import { FileButton } from "../buttons.tsx";
import { save } from "../save.ts";
import { TaskStatus, useTask } from "../task.tsx";
import { Section } from "./parts.tsx";

const FORMATS: Record<RouteFormat, string> = { gpx: "GPX", geojson: "GeoJSON", csv: "CSV" };

const REACH_FORMATS = { geojson: "GeoJSON", tif: "GeoTIFF", png: "PNG" };

function ReachDownloads({ planner }: { planner: Planner }): JSX.Element {
  const task = useTask();
  const download = (format: string) =>
    task.run("Preparing", async (progress) => {
      const { file, name } = await planner.reachAsFile(format, progress);
      save(file, name);
    });
  return (
    <>
      <p class="aside">Reach from the start</p>
      <div class="downloads">
        {Object.entries(REACH_FORMATS).map(([format, label]) => (
          <button
            key={format}
            type="button"
            aria-label={`Reach as ${label}`}
            disabled={task.isRunning || (format === "geojson" && !planner.isOnEarth)}
            onClick={() => download(format)}
          >
            {label}
          </button>
        ))}
      </div>
      <TaskStatus task={task} />
    </>
  );
}

export function FilesSection({ planner }: { planner: Planner }): JSX.Element {
  const { isOnEarth } = planner;
  const task = useTask();
  const download = (format: RouteFormat) =>
    task.run("Preparing", async ({ signal }) => {
      const { file, name } = await planner.asFile(format, signal);
      save(file, name);
    });
  return (
    <Section title="Files">
      <div class="downloads">
        {(Object.keys(FORMATS) as RouteFormat[]).map((format) => (
          <button
            key={format}
            type="button"
            title={`Download the route as ${FORMATS[format]}`}
            disabled={task.isRunning || !planner.route.value || (format !== "csv" && !isOnEarth)}
            onClick={() => download(format)}
          >
            {FORMATS[format]}
          </button>
        ))}
      </div>
      <TaskStatus task={task} />
      {isOnEarth ? (
        <FileButton
          label="Measure a GPX track…"
          accept=".gpx,.geojson,.json"
          onFile={(file) => planner.showTrack(file)}
        />
      ) : (
        <p class="aside">GPX and GeoJSON need a world that has a place on Earth.</p>
      )}
      {planner.pins.value.length > 0 && <ReachDownloads planner={planner} />}
    </Section>
  );
}
