// Exports a world, or a part of it, and saves the file.
import { Check, Download } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatBytes } from "../../base/format.ts";
import { recall, remember } from "../../base/memory.ts";
import { sentence } from "../../base/words.ts";
import type { Api, WorldInfo } from "../../net/api.ts";
import { exportWorld } from "../../net/jobs.ts";
import { Dialog } from "../dialog.tsx";
import { save } from "../save.ts";
import { TaskStatus, useTask } from "../task.tsx";
import { FormatPicker } from "./format-picker.tsx";
import { type Format, fileName, formatLabelled } from "./formats.ts";
import { RegionPicker } from "./region.tsx";
import { namingFields, requestOf, type Typed } from "./request.ts";

interface Props {
  api: Api;
  world: string;
}

interface Saved {
  name: string;
  bytes: number;
  notes: string[];
}

/** The world's shape and the address of its picture, as each comes. A download needs neither. */
function useOverview({ api, world }: Props): { info?: WorldInfo; picture?: string } {
  const [info, setInfo] = useState<WorldInfo>();
  const [picture, setPicture] = useState<string>();
  useEffect(() => {
    const control = new AbortController();
    const fetchBoth = async () => {
      setInfo(await api.describe(world, control.signal));
      setPicture(URL.createObjectURL(await api.thumbnail(world, control.signal)));
    };
    // Whatever stops these will stop the download too, which says why.
    fetchBoth().catch(() => {});
    return () => control.abort();
  }, [api, world]);
  useEffect(() => () => picture && URL.revokeObjectURL(picture), [picture]);
  return { info, picture };
}

function Receipt({ name, bytes, notes }: Saved): JSX.Element {
  return (
    <div class="receipt" role="status">
      <strong>
        <Check /> {name}, {formatBytes(bytes)}
      </strong>
      {notes.map((note) => (
        <p key={note}>{sentence(namingFields(note))}</p>
      ))}
    </div>
  );
}

function DownloadForm({ api, world }: Props): JSX.Element {
  const { info, picture } = useOverview({ api, world });
  const [format, setFormat] = useState(() => formatLabelled(recall("download")));
  const [typed, setTyped] = useState<Typed>({});
  const [saved, setSaved] = useState<Saved>();
  const task = useTask();
  const name = fileName(world, format);
  const type = (changes: Typed) => setTyped((before) => ({ ...before, ...changes }));
  const choose = (chosen: Format) => {
    remember("download", chosen.label);
    setFormat(chosen);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    setSaved(undefined);
    void task.run("Preparing", async (progress) => {
      const described = await api.describe(world, progress.signal);
      const request = requestOf(format, typed, described);
      const { file, notes } = await exportWorld(api, world, request, progress).catch((error) => {
        throw new Error(namingFields(error.message));
      });
      save(file, name);
      if (request.format === "asc" && described.is_on_earth) {
        save((await exportWorld(api, world, { format: "prj" }, progress)).file, `${world}.prj`);
      }
      setSaved({ name, bytes: file.size, notes });
    });
  };
  return (
    <form class="download" onSubmit={submit}>
      <FormatPicker chosen={format} onChoose={choose} typed={typed} onType={type} />
      {info && <RegionPicker info={info} picture={picture} typed={typed} onType={type} />}
      <footer>
        <TaskStatus task={task} />
        {saved && <Receipt {...saved} />}
        <button type="submit" class="primary" disabled={task.isRunning}>
          <Download /> Save {name}
        </button>
      </footer>
    </form>
  );
}

export function DownloadButton(props: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class="quiet"
        aria-label="Download"
        title="Download"
        onClick={() => setOpen(true)}
      >
        <Download /> <span class="wide-only">Download</span>
      </button>
      {isOpen && (
        <Dialog title={`Download ${props.world}`} onClose={() => setOpen(false)}>
          <DownloadForm {...props} />
        </Dialog>
      )}
    </>
  );
}
