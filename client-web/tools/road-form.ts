// The settings of a road or a river: those of the `road` operation, and those of its design.
import { clamp, rounded } from "../base/numbers.ts";
import type { OperationInfo, Parameter } from "../net/api.ts";
import type { WayKind } from "../net/roads.ts";
import type { Grid } from "../world/grid.ts";
import { Form } from "./form.ts";

/** Metres: two lanes. */
const USUAL_WIDTH = 6;

const SMOOTHING: Parameter = {
  name: "smoothing",
  type: "number",
  unit: "m",
  min: 0,
  required: false,
  help: "Evens out bumps shorter than this",
};

const MAX_GRADE: Parameter = {
  name: "max_grade",
  type: "number",
  unit: "%",
  min: 0,
  required: false,
  help: "Cuts and fills until no slope is steeper than this",
};

export function roadForm(kind: WayKind, operation: OperationInfo, { cell }: Grid): Form {
  const isRiver = kind === "river";
  const names = ["width", "shoulder", "material", ...(isRiver ? ["depth"] : [])];
  const own = operation.params.filter(({ name }) => names.includes(name));
  const params = [...own, SMOOTHING, ...(isRiver ? [] : [MAX_GRADE])];
  const lanes = clamp(USUAL_WIDTH, 2 * cell, 12 * cell);
  const width = rounded(isRiver ? 2 * lanes : lanes);
  return new Form(
    { ...operation, params },
    {
      width: { value: width, slider: [rounded(cell), 10 * width] },
      shoulder: { value: 2 * width, slider: [0, 20 * width] },
      depth: { value: rounded(width / 6), slider: [0, 2 * width] },
      material: { value: isRiver ? "mud" : "gravel" },
      smoothing: { value: 10 * width, slider: [0, 100 * width] },
      max_grade: { label: "Grade limit", blank: "none", slider: [1, 40] },
    },
  );
}
