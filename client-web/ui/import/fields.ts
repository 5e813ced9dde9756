// The options of an import as a form's fields, and what people type in them as a query.

import { parseNumber } from "../../base/format.ts";
import type { Query } from "../../net/upload.ts";

/** `reading` is for what a file does not say; `blend` does not change what is read. */
export type Group = "reading" | "shape" | "place" | "blend";

interface Numbers {
  kind: "numbers";
  /** What each box is for. A lone box has its example here. */
  boxes: string[];
  /** How many must be filled, if not all. */
  least?: number;
}

type Control =
  | Numbers
  | { kind: "choice"; choices: Record<string, string> }
  | { kind: "text"; example: string }
  | { kind: "flag" }
  | { kind: "legend" };

/** Its `name` is the API's. */
export type Field = { name: string; label: string; unit?: string; group: Group } & Control;

/** What is typed in a field's boxes. A legend has a colour and a height, by turns. */
export type Typed = readonly string[];
export type Values = Readonly<Record<string, Typed>>;

const numbers = (...boxes: string[]): Numbers => ({ kind: "numbers", boxes });
const choice = (choices: Record<string, string>): Control => ({ kind: "choice", choices });
const text = (example: string): Control => ({ kind: "text", example });
const SIZE = numbers("Across", "Down");
const CELL: Numbers = { ...numbers("East", "South, if other"), least: 1 };

function group(group: Group, rows: [string, string, Control, string?][]): Field[] {
  return rows.map(([name, label, control, unit]) => ({ name, label, unit, group, ...control }));
}

export const FIELDS: Field[] = [
  ...group("reading", [
    ["size", "Size", SIZE, "samples"],
    ["cell", "Cell size", CELL, "m"],
    ["range", "Height range", numbers("Black", "White"), "m"],
    ["z_unit", "Height unit", choice({ m: "Metres", ft: "Feet", "us-ft": "US survey feet" })],
    ["z_scale", "Multiply heights by", numbers("Such as -1, for depths")],
    ["nodata", "Void value", numbers("Such as -9999")],
    [
      "encoding",
      "Encoding",
      choice({ grey: "Brightness", "terrain-rgb": "Terrain-RGB", terrarium: "Terrarium" }),
    ],
    ["tile", "Map tile", text("Z/X/Y, such as 12/3626/1617")],
    ["legend", "Legend", { kind: "legend" }],
    ["epsg", "EPSG code", numbers("Such as 4326, for degrees")],
    ["prj", "Coordinate system", text("The text of a .prj file")],
    ["tfw", "World file", text("The six numbers of a .tfw or the like")],
    ["aux", "GDAL's notes", text("The text of an .aux.xml file")],
    ["hdr", "Header", text("The text of an .hdr file")],
    ["depth", "Sample type", choice({ 8: "8-bit", 16: "16-bit", 32: "32-bit float" })],
    ["byte_order", "Byte order", choice({ little: "Little-endian", big: "Big-endian" })],
    ["first_row", "First row", choice({ north: "North", south: "South" })],
    ["layout", "Layout", choice({ points: "Points", matrix: "Matrix" })],
    ["decimal", "Decimal mark", choice({ point: "Point", comma: "Comma" })],
    ["skip_rows", "Rows to skip", numbers("At the top")],
    ["skip_cols", "Columns to skip", numbers("At the left")],
    ["fill_voids", "Fill voids", { kind: "flag" }],
  ]),
  ...group("shape", [
    ["crop", "Crop", numbers("Column", "Row", "Width", "Height"), "samples"],
    ["resample", "New size", SIZE, "samples"],
    ["resample_cell", "New cell size", CELL, "m"],
  ]),
  ...group("place", [["at", "Centre", numbers("East", "South"), "m"]]),
  ...group("blend", [
    ["offset", "Raise by", numbers("0"), "m"],
    ["feather", "Blended edge", numbers("Automatic"), "m"],
  ]),
];

/** Takes the command line's spelling too. */
export function fieldNamed(name: string): Field | undefined {
  return FIELDS.find((field) => field.name === name.replaceAll("-", "_"));
}

export function isBlank(typed: Typed = []): boolean {
  return typed.every((part) => part.trim() === "");
}

/** As the API takes it; or what is still wrong with it. */
export type Reading = { text: string } | { fault: string };

function readNumbers({ boxes, least = boxes.length }: Numbers, typed: Typed): Reading {
  const found: number[] = [];
  for (const [index, box] of boxes.entries()) {
    const part = typed[index]?.trim() ?? "";
    if (part === "" && index >= least) break;
    const number = parseNumber(part);
    if (number === null)
      return { fault: part ? `“${part}” is not a number.` : `Fill in “${box}”.` };
    found.push(number);
  }
  return { text: found.join(",") };
}

export function swatchesOf(typed: Typed): { colour: string; height: string }[] {
  return Array.from({ length: typed.length / 2 }, (_, index) => ({
    colour: typed[2 * index],
    height: typed[2 * index + 1],
  }));
}

function readLegend(typed: Typed): Reading {
  const swatches = swatchesOf(typed);
  if (swatches.some(({ height }) => parseNumber(height) === null)) {
    return { fault: "Give each colour a height." };
  }
  if (swatches.length < 2) return { fault: "Add another colour." };
  const entries = swatches.map(({ colour, height }) => `${colour.slice(1)}=${parseNumber(height)}`);
  return { text: entries.join(",") };
}

/** Null if it is blank. */
export function readField(field: Field, typed: Typed = []): Reading | null {
  if (isBlank(typed)) return null;
  if (field.kind === "numbers") return readNumbers(field, typed);
  return field.kind === "legend" ? readLegend(typed) : { text: typed[0].trim() };
}

/** Of the fields in these groups; null while one of them is half filled in. */
export function queryOf(values: Values, groups: Group[]): Query | null {
  const query: Query = {};
  for (const field of FIELDS.filter(({ group }) => groups.includes(group))) {
    const reading = readField(field, values[field.name]);
    if (reading && "fault" in reading) return null;
    if (reading) query[field.name] = reading.text;
  }
  return query;
}
