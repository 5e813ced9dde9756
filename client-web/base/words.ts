// Text for people: names, counts and sentences.
import { withRemedy } from "./remedies.ts";

export function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function counted(count: number, noun: string): string {
  const plural = noun.endsWith("sh") ? `${noun}es` : `${noun}s`;
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** The server's messages are written to follow a colon. */
export function sentence(message: string): string {
  const text = withRemedy(message);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

export const NAME_BYTES = 64;

/** Cuts a name, between characters, to what the server takes. */
export function fitName(text: string): string {
  const { read } = new TextEncoder().encodeInto(text.trim(), new Uint8Array(NAME_BYTES));
  return text.trim().slice(0, read);
}

/** The noun, with a number that none of the others has. */
export function unusedName(noun: string, others: { name: string }[]): string {
  const taken = new Set(others.map(({ name }) => name));
  let number = others.length + 1;
  while (taken.has(`${noun} ${number}`)) number++;
  return `${noun} ${number}`;
}
