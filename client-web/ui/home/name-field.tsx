import type { JSX } from "preact";

/** The nearest legal world name to a file's. */
export function nameForFile(filename: string): string {
  const stem = filename.replace(/\.[^.]*$/, "").normalize("NFD");
  const legal = stem.replace(/\p{Mark}/gu, "").replace(/[^\w.-]+/g, "-");
  return legal.replace(/^[.-]+|-+$/g, "").slice(0, 64) || "world";
}

export function requireFree(name: string, taken: string[]): void {
  if (taken.includes(name))
    throw new Error(`There is already a world named “${name}”. Choose another name.`);
}

/** `wanted`, with a number after it if need be. */
export function freeName(wanted: string, taken: string[]): string {
  let name = wanted.slice(0, 64);
  for (let count = 2; taken.includes(name); count++) name = `${wanted.slice(0, 58)}-${count}`;
  return name;
}

/** A space that is typed becomes a dash; those round a pasted name are dropped. */
function withoutSpaces(text: string, typed: string | null): string {
  return (typed === " " ? text.trimStart() : text.trim()).replace(/\s+/g, "-");
}

interface Props {
  value: string;
  onInput: (name: string) => void;
}

export function NameField({ value, onInput }: Props): JSX.Element {
  return (
    <label>
      Name
      <input
        type="text"
        required
        maxLength={64}
        pattern="[\w\-][\w.\-]*"
        title="Letters, digits, - _ and . with no spaces, not beginning with a dot"
        autocomplete="off"
        value={value}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onInput(withoutSpaces(event.currentTarget.value, event.data))}
      />
    </label>
  );
}
