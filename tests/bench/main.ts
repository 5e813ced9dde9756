// Prints one table of every benchmark: each figure beside its peer or its limit from the same run,
// and how it grows with the work. The arguments are benchmark programs, which print their rows as
// support/row.h does, and modules of this folder, whose exported functions return theirs.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { Row } from "./support/row.ts";

const HEADINGS = ["Work", "Measured", "Beside", "Target", "Growth"];

function rowsOfProgram(path: string): Row[] {
  const lines = execFileSync(path, { encoding: "utf8" }).split("\n").filter(Boolean);
  return lines.map((line) => {
    const [work, measured, beside, verdict, growth] = line.split("\t");
    return { work, measured, beside, verdict, growth };
  });
}

async function rowsOfModule(path: string): Promise<Row[]> {
  const rows = [];
  for (const measure of Object.values(await import(pathToFileURL(path).href))) {
    rows.push(...(await measure()));
  }
  return rows;
}

function printCells(cells: (string | undefined)[]) {
  console.log(`| ${cells.map((cell) => cell || "-").join(" | ")} |`);
}

const rows: Row[] = [];
const broken: string[] = [];
console.log(`${cpus().length} cores of ${cpus()[0].model}\n`);
printCells(HEADINGS);
printCells(HEADINGS.map(() => "---"));
for (const path of process.argv.slice(2)) {
  try {
    for (const row of path.endsWith(".ts") ? await rowsOfModule(path) : rowsOfProgram(path)) {
      printCells([row.work, row.measured, row.beside, row.verdict, row.growth]);
      rows.push(row);
    }
  } catch (error) {
    console.error(error);
    broken.push(basename(path));
  }
}

const met = rows.filter((row) => row.verdict === "met").length;
const seconds = Math.round(process.uptime());
console.log(`\n${met} met and ${rows.length - met} missed, in ${seconds} s.`);
if (broken.length > 0) {
  console.error(`These did not run to their end: ${broken.join(", ")}`);
  process.exit(1);
}
