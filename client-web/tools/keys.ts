// What the keys do between drags.
import { MODES } from "../scene/viewpoint.ts";
import type { Toolbox } from "./toolbox.ts";

/** What [ and ] scale a radius by. */
const RESIZE = 1.25;

/** A list takes letters to find its options, but has no undo of its own. */
export function isTyping({ target, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("input[type=text], textarea, dialog *")) return true;
  return target.matches("select") && !ctrlKey && !metaKey;
}

/** Enter and Space are theirs. */
export function isOnControl({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches("button, a, summary, input:not([type=range])");
}

/** The keys of the tool in hand come before the camera's. */
export function ownActionFor(event: KeyboardEvent, toolbox: Toolbox): (() => void) | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey || toolbox.isSuspended.peek())
    return undefined;
  return toolbox.tool.peek().actionFor?.(event);
}

export function actionFor(event: KeyboardEvent, toolbox: Toolbox): (() => void) | undefined {
  // On a keyboard with no Latin letters, go by where the key is.
  const isLatin = /^[ -~]/.test(event.key);
  const key = (isLatin ? event.key : event.code.replace("Key", "")).toLowerCase();
  const inHand = toolbox.tool.peek();
  // Many layouts need Alt or AltGr for these.
  if (key === "[" || key === "]") {
    if (event.metaKey || toolbox.isSuspended.peek()) return undefined;
    return () => inHand.resize?.(key === "]" ? RESIZE : 1 / RESIZE);
  }
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return () => toolbox.flip(event.shiftKey ? "redo" : "undo");
    return key === "y" && event.ctrlKey ? () => toolbox.flip("redo") : undefined;
  }
  const { pilot } = toolbox.view;
  if (key === "f") return () => pilot.showAll();
  // Some layouts need Shift for digits, so these go by where the key is.
  const digit = Number(event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1]);
  if (digit === 0) return () => pilot.faceNorth();
  if (MODES[digit - 1]) return () => toolbox.setMode(MODES[digit - 1]);
  if (key === "escape" && pilot.mode.peek() === "walk" && !inHand.dismiss) {
    return () => toolbox.setMode("orbit");
  }
  if (key === "enter" && !isOnControl(event)) return () => toolbox.apply();
  if (key === "escape") return () => inHand.dismiss?.();
  const tool = toolbox.tools.find(({ shortcut }) => shortcut === key);
  return tool && (() => toolbox.select(tool));
}
