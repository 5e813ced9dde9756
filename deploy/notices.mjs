// Prints Knoll's licence, and those of the packages that went into the browser's bundle.
// Usage: node deploy/notices.mjs METAFILE, from the root. METAFILE is esbuild's.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const read = (...parts) => readFileSync(join(...parts), "utf8").trim();

function bundledPackages(metafile) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  return [...new Set(folders.filter(Boolean))].sort().map((folder) => join("client-web", folder));
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(read(folder, "package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
  const texts = files.map((file) => read(folder, file));
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

const own = `Knoll\n\n${read("LICENSE")}\n\nIts browser editor includes the following packages.`;
const others = bundledPackages(JSON.parse(read(process.argv[2]))).map(noticeOf);
console.log([own, ...others].join(`\n\n${"-".repeat(80)}\n`));
