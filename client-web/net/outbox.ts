// Requests that have no answer yet, kept in order to be sent again after a reconnection.
import type { Answer, Request } from "./messages.ts";

/** The server hangs up on a longer message, so resending one would never end. */
const MAX_MESSAGE_BYTES = 1_000_000;

interface Waiting {
  text: string;
  settle: (answer: Answer) => void;
}

export class Outbox {
  private lastSeq = 0;
  private readonly waiting = new Map<number, Waiting>();

  get size(): number {
    return this.waiting.size;
  }

  /** Numbers a request and gives its text, or refuses it and gives null. */
  add(request: Request, settle: Waiting["settle"]): string | null {
    const seq = ++this.lastSeq;
    const text = JSON.stringify({ ...request, seq });
    if (new TextEncoder().encode(text).length > MAX_MESSAGE_BYTES) {
      settle({ type: "error", seq, code: "too_large", message: "The edit is over 1 MB." });
      return null;
    }
    this.waiting.set(seq, { text, settle });
    return text;
  }

  /** Takes the text of a request that another outbox has numbered. */
  adopt(text: string, settle: Waiting["settle"]): void {
    this.waiting.set(JSON.parse(text).seq, { text, settle });
  }

  texts(): string[] {
    return [...this.waiting.values()].map(({ text }) => text);
  }

  answer(seq: number, answer: Answer): void {
    this.waiting.get(seq)?.settle(answer);
    this.waiting.delete(seq);
  }

  refuseAll(message: string): void {
    for (const seq of [...this.waiting.keys()]) {
      this.answer(seq, { type: "error", seq, code: "cancelled", message });
    }
  }
}
