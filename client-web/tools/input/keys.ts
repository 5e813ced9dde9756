// What the keys do between drags.
import { MODES } from "../../net/viewpoint.ts";
import { lookOf } from "../catalogue.ts";
import type { Toolbox } from "../toolbox.ts";
import { actionAmong, DELETE_KEYS, type Shortcut } from "./keymap.ts";

/** What [ and ] scale a radius by. */
const RESIZE = 1.25;
const MODE_WORDS = { orbit: "Orbit", top: "Look from above", walk: "Go on foot" };

/** A list takes letters to find its options, but has no undo of its own, and nothing to delete. */
export function isTyping({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("input[type=text], textarea, dialog *")) return true;
  return target.matches("select") && !ctrlKey && !metaKey && !DELETE_KEYS.includes(key);
}

/** Enter and Space are theirs. */
function isOnControl({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches("button, a, summary, input:not([type=range])");
}

/** The keys of the tool in hand come before the camera's. Those with Ctrl work in its text too. */
export function ownActionFor(event: KeyboardEvent, toolbox: Toolbox): (() => void) | undefined {
  const isText = isTyping(event) && !event.ctrlKey && !event.metaKey;
  const isInDialog = event.target instanceof Element && event.target.closest("dialog");
  if (isText || isInDialog || event.defaultPrevented || toolbox.isSuspended.peek())
    return undefined;
  const tool = toolbox.tool.peek();
  return actionAmong(tool.keys ?? [], tool, event);
}

function toolKeys(toolbox: Toolbox): Shortcut[] {
  return toolbox.tools.flatMap((tool): Shortcut[] => {
    if (!tool.shortcut) return [];
    const [chords, does] = [[tool.shortcut.toUpperCase()], lookOf(tool.id).label];
    return [{ topic: "Tools", chords, does, run: () => toolbox.select(tool) }];
  });
}

function editingKeys(toolbox: Toolbox): Shortcut[] {
  const topic = "Editing";
  const resize = (factor: number) => () => {
    if (!toolbox.isSuspended.peek()) toolbox.tool.peek().resize?.(factor);
  };
  return [
    { topic, chords: ["["], does: "Smaller brush", run: resize(1 / RESIZE) },
    { topic, chords: ["]"], does: "Larger brush", run: resize(RESIZE) },
    { topic, chords: ["Ctrl+Z"], does: "Undo", run: () => toolbox.flip("undo") },
    { topic, chords: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo", run: () => toolbox.flip("redo") },
  ];
}

function cameraKeys(toolbox: Toolbox): Shortcut[] {
  const { pilot } = toolbox.view;
  const topic = "Getting around";
  return [
    { topic, chords: ["F"], does: "Show the whole world", run: () => pilot.showAll() },
    { topic, chords: ["0"], does: "Face north", run: () => pilot.faceNorth() },
    ...MODES.map((mode, index): Shortcut => {
      const run = () => toolbox.setMode(mode);
      return { topic, chords: [String(index + 1)], does: MODE_WORDS[mode], run };
    }),
  ];
}

function backOut(toolbox: Toolbox): void {
  if (toolbox.keymap.backOut()) return;
  const inHand = toolbox.tool.peek();
  if (inHand.dismiss) inHand.dismiss();
  else if (toolbox.view.pilot.mode.peek() === "walk") toolbox.setMode("orbit");
}

export function shortcutsOf(toolbox: Toolbox): Shortcut[] {
  return [
    ...toolKeys(toolbox),
    ...(toolbox.canEdit ? editingKeys(toolbox) : []),
    ...cameraKeys(toolbox),
    {
      topic: "More",
      chords: ["Enter"],
      does: "Apply, or add a point",
      applies: (event) => !isOnControl(event),
      run: () => toolbox.apply(),
    },
    { topic: "More", chords: ["Esc"], does: "Call off, or clear", run: () => backOut(toolbox) },
  ];
}
