// The arrow keys in a row of buttons.
import type { JSX } from "preact";

const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

/** Moves the focus to the next button on show, or the one before, and round at the ends. */
export function moveFocus(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const step = STEPS.get(event.key);
  const all = [...event.currentTarget.querySelectorAll("button")];
  const buttons = all.filter((button) => button.offsetParent !== null);
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  if (!step || at < 0) return;
  event.preventDefault();
  buttons.at((at + step) % buttons.length)?.focus();
}
