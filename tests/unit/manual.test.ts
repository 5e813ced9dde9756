// The README and docs/ hold together: every link leads somewhere, and every page can be found.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../rigs/knoll.ts";

const FILES = readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`);
const PAGES = FILES.filter((path) => path.endsWith(".md"));

function proseOf(page) {
  return readFileSync(join(ROOT, page), "utf8").replaceAll(/^ *```.*?^ *```/gms, "");
}

/** Those within the repository, with paths from its root. */
function linksOf(page) {
  const targets = proseOf(page).match(/(?<=\]\()(?!https?:)[^)\s]+(?=\))/g) ?? [];
  return targets.map((target) => {
    const [path, anchor] = target.split("#");
    return { target, path: path ? join(dirname(page), path) : page, anchor };
  });
}

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function leadsNowhere({ path, anchor }) {
  return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
}

test("every link and anchor leads somewhere", () => {
  const broken = ["README.md", ...PAGES].flatMap((page) =>
    linksOf(page)
      .filter(leadsNowhere)
      .map(({ target }) => `${page}: ${target}`),
  );
  assert.deepEqual(broken, []);
});

test("the README's table has every page", () => {
  const [, table] = proseOf("README.md").split("\n## Docs\n");
  const missing = PAGES.filter((page) => !table.includes(`(${page})`));
  assert.deepEqual(missing, []);
});

test("every picture and example in docs/ is used by a page", () => {
  const linked = ["README.md", ...PAGES].flatMap(linksOf).map(({ path }) => path);
  const unused = FILES.filter((path) => !linked.includes(path));
  assert.deepEqual(unused, []);
});
