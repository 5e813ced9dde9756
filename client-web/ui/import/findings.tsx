// What the server has made of the file, in words.
import type { JSX } from "preact";
import { formatLength, formatMetres } from "../../base/format.ts";
import { capitalised } from "../../base/words.ts";
import type { ImportPreview } from "../../net/upload.ts";
import { FigureList } from "../editor/panel.tsx";
import { isMention, type Part, partsOf, wordsOf } from "./advice.ts";
import type { ImportSession } from "./session.ts";

function renderPart(part: Part, session: ImportSession): JSX.Element | string {
  if (typeof part === "string") return part;
  if (!isMention(part)) return <code>{part.code}</code>;
  const { field, value } = part;
  if (!value) return wordsOf(part);
  return (
    <button type="button" class="proposal" onClick={() => session.set(field.name, value)}>
      {wordsOf(part)}
    </button>
  );
}

/** A value that it proposes is a button, which fills that in. */
export function Advice({
  session,
  message,
}: {
  session: ImportSession;
  message: string;
}): JSX.Element {
  return <>{partsOf(message).map((part) => renderPart(part, session))}</>;
}

function formatOf({ format }: ImportPreview): string {
  const name = format.replace(/^an? /, "");
  return name.startsWith(".") ? name.slice(1).toUpperCase() : capitalised(name);
}

function factsOf(preview: ImportPreview): [string, string][] {
  const { width, height, cell_x, cell_y, min, max, epsg, nodata_cells } = preview;
  const both = (x: number, y: number) => `${formatLength(x)} × ${formatLength(y)}`;
  const facts: [string, string][] = [
    ["Format", formatOf(preview)],
    ["Ground", both((width - 1) * cell_x, (height - 1) * cell_y)],
    ["Samples", `${width} × ${height}, ${both(cell_x, cell_y)} apart`],
  ];
  if (min !== null && max !== null) {
    const metres = (z: number) => formatMetres(z, (max - min) / 100 || 1);
    facts.push(["Heights", `${metres(min)} to ${metres(max)}`]);
  }
  if (preview.is_on_earth) facts.push(["Place", epsg ? `EPSG:${epsg}` : "In a system of its own"]);
  if (nodata_cells > 0) facts.push(["Voids", nodata_cells.toLocaleString("en")]);
  return facts;
}

export function Findings({ session }: { session: ImportSession }): JSX.Element | null {
  const [problem, shown] = [session.problem.value, session.shown.value];
  if (problem) {
    return (
      <p class="problem" role="alert">
        <Advice session={session} message={problem} />
      </p>
    );
  }
  if (!shown) return null;
  return (
    <>
      <FigureList figures={factsOf(shown.preview)} />
      <ul class="notes" aria-label="Notes">
        {shown.notes.map((note) => (
          <li key={note}>
            <Advice session={session} message={note} />
          </li>
        ))}
      </ul>
    </>
  );
}
