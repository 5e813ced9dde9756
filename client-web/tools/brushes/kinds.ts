// The brushes on offer: one for each operation that takes dabs. One that is not described here
// gets its name, its settings and its help from the server's table alone.

import { rounded } from "../../base/numbers.ts";
import { capitalised } from "../../base/words.ts";
import type { OperationInfo } from "../../net/api.ts";
import type { Operation } from "../../net/messages.ts";
import type { Advices, Sizes } from "../advice.ts";

export interface BrushKind {
  id: string;
  op: string;
  hint: string;
  shortcut?: string;
  advice?: (sizes: Sizes) => Advices;
  /** Turns the settings into the edit, and the edit back into the settings. */
  turn?: (edit: Operation) => Operation;
  /** What the right button does. */
  inverse?: { hint: string; of: (edit: Operation) => Operation };
  /** Between dabs, as a share of the outer radius, for a brush that does not dab as it lingers. */
  stride?: number;
}

function negated(edit: Operation): Operation {
  return { ...edit, amount: -Number(edit.amount) };
}

const DESCRIBED: BrushKind[] = [
  {
    id: "raise",
    op: "raise",
    hint: "Drag to raise the ground",
    shortcut: "r",
    inverse: { hint: "lowers", of: negated },
  },
  {
    id: "lower",
    op: "raise",
    hint: "Drag to lower the ground",
    shortcut: "d",
    advice: () => ({ amount: { help: "Depth that each dab takes away" } }),
    turn: negated,
    inverse: { hint: "raises", of: negated },
  },
  {
    id: "level",
    op: "level",
    hint: "Drag to level the ground",
    shortcut: "l",
    advice: () => ({ height: { blank: "ground" } }),
  },
  {
    id: "smooth",
    op: "smooth",
    hint: "Drag to smooth the ground",
    shortcut: "s",
    inverse: { hint: "sharpens", of: (edit) => ({ ...edit, op: "sharpen" }) },
  },
  {
    id: "sharpen",
    op: "sharpen",
    hint: "Drag to sharpen ridges and gullies",
    inverse: { hint: "smooths", of: (edit) => ({ ...edit, op: "smooth" }) },
  },
  {
    id: "noise",
    op: "noise",
    hint: "Drag to roughen the ground",
    shortcut: "n",
    advice: ({ amount }) => ({ amount: { value: rounded(amount / 5) } }),
    inverse: { hint: "takes it out", of: negated },
  },
  {
    id: "terrace",
    op: "terrace",
    hint: "Drag to cut slopes into steps",
    advice: ({ cell, amount }) => ({
      spacing: { value: rounded(2 * amount), slider: [rounded(cell / 10), rounded(10 * amount)] },
    }),
  },
  {
    id: "stamp",
    op: "stamp",
    hint: "Click to stamp the image",
    shortcut: "i",
    advice: ({ radius, widest, amount }) => ({
      outer: { value: Math.min(rounded(1.5 * radius), widest) },
      inner: { value: radius },
      amount: { value: rounded(8 * amount), slider: [0, rounded(30 * amount)] },
      angle: { slider: [0, 360] },
    }),
    inverse: { hint: "digs it in", of: negated },
    stride: 1.2,
  },
  {
    id: "paint",
    op: "paint",
    hint: "Drag to paint the ground",
    shortcut: "p",
    advice: () => ({
      material: { value: "sand" },
      min_slope: { label: "Slope from" },
      max_slope: { label: "Slope to" },
      min_height: { label: "Height from", blank: "any" },
      max_height: { label: "Height to", blank: "any" },
    }),
    inverse: { hint: "wipes paint off", of: (edit) => ({ ...edit, material: "natural" }) },
  },
  { id: "settle", op: "settle", hint: "Drag to let steep ground slide", stride: 0.5 },
  { id: "erode", op: "erode", hint: "Drag to let rain cut gullies", shortcut: "e", stride: 0.4 },
];

function takesDabs({ params }: OperationInfo): boolean {
  const hasRadius = params.some(({ name }) => name === "outer");
  return hasRadius && params.some(({ name, type }) => name === "at" && type === "dabs");
}

/** Metres that may be negative: what one dab adds, another can take away. */
export function hasSignedAmount({ params }: OperationInfo): boolean {
  return params.some(({ name, unit, min }) => name === "amount" && unit === "m" && (min ?? -1) < 0);
}

function kindFromTable(operation: OperationInfo): BrushKind {
  const { name, summary } = operation;
  const inverse = hasSignedAmount(operation) ? { hint: "inverts", of: negated } : undefined;
  return { id: name, op: name, hint: capitalised(summary), inverse };
}

/** `erase` takes dabs too, but belongs to the Scenery tool. */
export function brushKinds(operations: OperationInfo[]): BrushKind[] {
  const brushes = operations.filter(takesDabs).filter(({ name }) => name !== "erase");
  const known = DESCRIBED.filter(({ op }) => brushes.some(({ name }) => name === op));
  const others = brushes
    .filter(({ name }) => !DESCRIBED.some(({ op }) => op === name))
    .map(kindFromTable);
  return [...known, ...others];
}
