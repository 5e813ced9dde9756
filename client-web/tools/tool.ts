// What the pointer does on the terrain.

import type { ReadonlySignal } from "@preact/signals";
import type { Api, OperationTable } from "../net/api.ts";
import type { Operation } from "../net/messages.ts";
import type { GuideShape } from "../scene/guides.ts";
import type { Ring } from "../scene/rings.ts";
import type { Pixel, View } from "../scene/view.ts";
import type { Grid } from "../world/grid.ts";
import type { LiveWorld } from "../world/live-world.ts";
import type { LocalKey } from "./input/keymap.ts";

/** What tools work on. */
export interface Workbench {
  api: Api;
  world: LiveWorld;
  grid: Grid;
  view: View;
  operations: OperationTable;
  notify: (message: string) => void;
}

export interface Pointing extends Pixel {
  /** When it happened, on the clock of `performance.now`. */
  time: number;
  /** A pen's, from 0 to 1. A mouse or a finger has none, and presses fully. */
  pressure?: number;
  /** Ctrl or Command is held. */
  isAdding?: boolean;
}

export interface Drag {
  move(to: Pointing): void;
  end(at: Pointing): void;
  /** Ends it with no effect, in place of `end`. A drag that edits as it goes has none. */
  abandon?(): void;
  /** Takes the wheel and the up and down keys: notches, positive for up. */
  nudge?(notches: number): void;
}

/** For a press that has done its work at once. */
export const NO_DRAG: Drag = { move() {}, end() {} };

/** What a tool shows on the terrain, in the colour of the edit that it would make. */
export interface Feedback {
  edit: Operation;
  /** Others see the first. */
  rings: Omit<Ring, "colour">[];
  guide?: GuideShape;
  /** Pinned to the first ring. */
  caption?: string;
}

/** Has first refusal of each press on the terrain. `otherwise` begins what the press would have. */
export type PressFilter = (
  at: Pointing,
  event: PointerEvent,
  otherwise: () => Drag | null,
) => Drag | null;

export interface Tool {
  /** Its name in the catalogue. */
  readonly id: string;
  /** What to do with it, in a few words. */
  readonly hint: string;
  /** What the right button does with it, as a verb; without one, that button orbits. */
  readonly rightHint?: string;
  /** The key that selects it. */
  readonly shortcut?: string;
  /** Every tool that edits at the pointer has this. */
  readonly feedback?: ReadonlySignal<Feedback | null>;
  takeUp?(): void;
  putAway?(): void;
  /** The pointer has moved with no button down; null when it leaves, or the tool is put away. */
  hover?(at: Pixel | null): void;
  /** Gives the drag that begins here, if one does. */
  press(at: Pointing, isRight: boolean): Drag | null;
  /** The drag that begins with Shift held. A tool that has one also takes Ctrl as the right button. */
  smooth?(at: Pointing): Drag | null;
  /** Enter and Escape. */
  apply?(): void;
  dismiss?(): void;
  /** Those that work while it is in hand. */
  readonly keys?: readonly LocalKey<Tool>[];
  /** What the wheel and the up and down keys do during its drag, as a verb. */
  readonly nudgeHint?: string;
  /** Scales its reach. */
  resize?(factor: number): void;
  /** The edits that it makes, by name, where they do not go by its own. */
  readonly makes?: string[];
  /** Takes the settings of an edit that it could have made. */
  adopt?(edit: Operation): void;
}
