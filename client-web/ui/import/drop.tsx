// The two ways to a file: the Import button, and dropping it anywhere on the page.
import { Upload } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { notify } from "../notices.tsx";
import { type Destinations, ImportDialog } from "./dialog.tsx";
import { type Dropped, sortOut } from "./dropped.ts";

/** A file input takes its own drops. */
function isOurs({ dataTransfer, target }: DragEvent): boolean {
  const isInput = target instanceof Element && target.matches("input[type=file]");
  return (dataTransfer?.types.includes("Files") ?? false) && !isInput;
}

/** Gives whether files are being held over the page. Left to itself, a browser would open them. */
function useDrops(onDrop: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  const latest = useRef(onDrop);
  latest.current = onDrop;
  useEffect(() => {
    const control = new AbortController();
    const options = { signal: control.signal };
    const over = (event: DragEvent) => {
      if (isOurs(event)) event.preventDefault();
      setOver(isOurs(event));
    };
    const drop = (event: DragEvent) => {
      setOver(false);
      if (!isOurs(event)) return;
      event.preventDefault();
      latest.current([...(event.dataTransfer?.files ?? [])]);
    };
    window.addEventListener("dragover", over, options);
    window.addEventListener("dragleave", (event) => event.relatedTarget || setOver(false), options);
    window.addEventListener("drop", drop, options);
    return () => control.abort();
  }, []);
  return isOver;
}

/** For a page whose token can import nothing. */
export function RefuseDrops({ cause }: { cause: string }): null {
  useDrops(() => notify(cause));
  return null;
}

export function ImportButton(destinations: Destinations): JSX.Element {
  const [job, setJob] = useState<{ dropped: Dropped; key: number } | null>(null);
  // Held until it has answered, or else a browser may collect it.
  const chooser = useRef<HTMLInputElement>();
  const take = async (files: File[]) => {
    if (files.length === 0) return;
    const dropped = await sortOut(files).catch((error: Error) => notify(error.message));
    if (!dropped) return;
    if (dropped.leftOut > 0) notify(`One file comes in at a time: this is “${dropped.file.name}”.`);
    setJob((last) => ({ dropped, key: (last?.key ?? 0) + 1 }));
  };
  const isOver = useDrops(take);
  const choose = () => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => take([...(input.files ?? [])]);
    chooser.current = input;
    input.click();
  };
  return (
    <>
      <button
        type="button"
        class={destinations.open && "quiet"}
        aria-label="Import"
        title="Import a file of heights"
        onClick={choose}
      >
        <Upload /> <span class="wide-only">Import</span>
      </button>
      {isOver && <p class="drop-veil">Drop a file of heights to import it</p>}
      {job && (
        <ImportDialog
          key={job.key}
          {...destinations}
          dropped={job.dropped}
          onClose={() => setJob(null)}
        />
      )}
    </>
  );
}
