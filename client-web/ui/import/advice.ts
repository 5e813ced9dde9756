// The server's messages name options as the command line does. Here they name the form's fields.
import { parseNumber } from "../../base/format.ts";
import { sentence } from "../../base/words.ts";
import { type Field, fieldNamed, type Typed } from "./fields.ts";

/** A field, with the value that the message proposes for it, if any. */
export interface Mention {
  field: Field;
  value?: Typed;
}

export type Part = string | Mention | { code: string };

const TOKEN = /`(?<code>[^`]+)`|(?<=^|[\s(])--(?<flag>[a-z][a-z-]*)|'(?<quoted>[a-z_]+)'/;
const NEXT_WORD = /^ (\S+?)(?=[.,;:)]*(?:\s|$))/;
/** Such as N, WxH and MIN,MAX. */
const PLACEHOLDER = /^[A-Z][A-Zx,/]*$/;

function proposalIn(field: Field, word: string): Typed | undefined {
  if (word === "''") return [];
  if (field.kind === "choice") return Object.hasOwn(field.choices, word) ? [word] : undefined;
  const parts = word.split(",");
  return field.kind === "numbers" && parts.every((part) => parseNumber(part) !== null)
    ? parts
    : undefined;
}

/** Also gives how many characters of `rest`, the text after the flag, belong to it. */
function readMention(field: Field, rest: string): [Mention, number] {
  const [whole = "", word = ""] = rest.match(NEXT_WORD) ?? [];
  const value = proposalIn(field, word);
  return [value ? { field, value } : { field }, value || PLACEHOLDER.test(word) ? whole.length : 0];
}

export function partsOf(message: string): Part[] {
  const parts: Part[] = [];
  let rest = sentence(message);
  for (let match = rest.match(TOKEN); match; match = rest.match(TOKEN)) {
    const { code, flag, quoted } = match.groups ?? {};
    const start = match.index ?? 0;
    parts.push(rest.slice(0, start));
    rest = rest.slice(start + match[0].length);
    const field = fieldNamed(flag ?? quoted ?? "");
    if (field) {
      const [mention, length] = flag ? readMention(field, rest) : [{ field }, 0];
      parts.push(mention);
      rest = rest.slice(length);
    } else {
      parts.push(code ? { code } : match[0]);
    }
  }
  return [...parts, rest].filter((part) => part !== "");
}

export function isMention(part: Part): part is Mention {
  return typeof part === "object" && "field" in part;
}

export function wordsOf({ field, value }: Mention): string {
  if (!value) return `“${field.label}”`;
  if (value.length === 0) return `${field.label}: none`;
  return `${field.label}: ${field.kind === "choice" ? field.choices[value[0]] : value.join(" × ")}`;
}
