// A script as text: reading its file, finding an error's line, and indenting.

const INDENT = "  ";

/** Takes UTF-8, UTF-16 and Latin-1, with any line ending, as `knoll script` does. */
export function decodeScript(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || second === 0;
  const isBig = (first === 0xfe && second === 0xff) || first === 0;
  const wide = isLittle ? "utf-16le" : "utf-16be";
  let text: string;
  try {
    text = new TextDecoder(isLittle || isBig ? wide : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("latin1").decode(bytes);
  }
  return text.replace(/\r\n?/g, "\n");
}

export function lineOfError(message: string): number | null {
  const found = message.match(/^line (\d+)/i);
  return found && Number(found[1]);
}

/** Puts `text` in place of what lies from `start` to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

function lineStart(source: string, at: number): number {
  return source.slice(0, at).lastIndexOf("\n") + 1;
}

/** What Tab does to the selection from `start` to `end`, or with `isBack`, Shift+Tab. */
export function indented(source: string, start: number, end: number, isBack: boolean): Splice {
  if (start === end && !isBack) return { start, end, text: INDENT };
  const first = lineStart(source, start);
  const last = `${source}\n`.indexOf("\n", Math.max(end - 1, start));
  const lines = source.slice(first, last);
  const text = isBack ? lines.replace(/^( {1,2}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  return { start: first, end: last, text };
}

/** What Enter does: the new line is as deep as the old. */
export function broken(source: string, start: number, end: number): Splice {
  const depth = source.slice(lineStart(source, start), start).match(/^[ \t]*/)?.[0];
  return { start, end, text: `\n${depth}` };
}
