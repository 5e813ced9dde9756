// What came of acting on a selection, in words.
import { counted } from "../base/words.ts";
import type { Outcome, Verb } from "../net/history.ts";

const DONE = { undo: "Undid", redo: "Redid", lock: "Locked", unlock: "Unlocked" };

export function report(verb: Verb, { changed, locked, skipped }: Outcome): string {
  const sentences = [
    changed.length > 0 && `${DONE[verb]} ${counted(changed.length, "edit")}.`,
    locked.length > 0 && `Passed over ${counted(locked.length, "edit")} under a lock.`,
    skipped.length > 0 &&
      `Left out steps of ${counted(skipped.length, "edit")} that would now cross the height bounds.`,
  ];
  return sentences.filter(Boolean).join(" ") || `There was nothing to ${verb}.`;
}
