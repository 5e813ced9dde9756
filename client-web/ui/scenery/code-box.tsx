// A box for Lua, with line numbers.
import type { JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { broken, indented, type Splice } from "../../tools/scenery/script-text.ts";

interface Props {
  source: string;
  /** Counted from 1. */
  faultyLine: number | null;
  onWrite: (source: string) => void;
}

/** Only `execCommand` changes a box in a way that Ctrl+Z can take back. */
function splice(box: HTMLTextAreaElement, { start, end, text }: Splice): void {
  if (box.value.slice(start, end) === text) return;
  const hadSelection = box.selectionStart < box.selectionEnd;
  const after = end - box.selectionEnd;
  box.setSelectionRange(start, end);
  document.execCommand("insertText", false, text);
  const caret = Math.max(start + text.length - after, start);
  if (hadSelection && !text.startsWith("\n")) box.setSelectionRange(start, start + text.length);
  else box.setSelectionRange(caret, caret);
}

export function CodeBox({ source, faultyLine, onWrite }: Props): JSX.Element {
  const [frame, helpId] = [useRef<HTMLDivElement>(null), useId()];
  /** After Esc, Tab moves the focus, as it does elsewhere. */
  const isLeaving = useRef(false);
  const lines = source.split("\n");
  useEffect(() => {
    frame.current?.querySelector(".fault")?.scrollIntoView({ block: "nearest", inline: "start" });
  }, [faultyLine]);

  const onKeyDown = (event: JSX.TargetedKeyboardEvent<HTMLTextAreaElement>) => {
    const { key, shiftKey, currentTarget: box } = event;
    const isIndent = key === "Tab" && !isLeaving.current;
    if (key !== "Shift") isLeaving.current = key === "Escape";
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (!isIndent && key !== "Enter") return;
    event.preventDefault();
    const { value, selectionStart: start, selectionEnd: end } = box;
    splice(box, isIndent ? indented(value, start, end, shiftKey) : broken(value, start, end));
  };
  const columns = lines.reduce(
    (most, line) => Math.max(most, line.replaceAll("\t", "  ").length),
    0,
  );
  return (
    <div class="code" ref={frame} style={{ "--lines": lines.length, "--columns": columns }}>
      <pre aria-hidden="true">{lines.map((_, index) => index + 1).join("\n")}</pre>
      {faultyLine && (
        <div class="fault" style={{ "--faulty": Math.min(faultyLine, lines.length) }} />
      )}
      <textarea
        aria-label="Lua"
        aria-describedby={helpId}
        aria-invalid={faultyLine !== null}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        value={source}
        onInput={({ currentTarget }) => onWrite(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span id={helpId} hidden>
        Tab indents. To leave this box, press Escape and then Tab.
      </span>
    </div>
  );
}
