// Short messages that come and go: refusals, and what a job had to assume.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { sentence } from "../base/words.ts";

const SHOWN_MS = 8000;
const MOST_SHOWN = 3;
const notices = signal<{ text: string; topic: string }[]>([]);

/** It takes the place of any earlier notice on the same topic. */
export function notify(message: string, topic = message): void {
  const notice = { text: sentence(message), topic };
  const others = notices.peek().filter((shown) => shown.topic !== topic);
  notices.value = [...others, notice].slice(-MOST_SHOWN);
  setTimeout(() => {
    notices.value = notices.value.filter((shown) => shown !== notice);
  }, SHOWN_MS);
}

export function Notices(): JSX.Element {
  return (
    <div class="notices" role="alert">
      {notices.value.map(({ text, topic }) => (
        <p key={topic}>{text}</p>
      ))}
    </div>
  );
}
