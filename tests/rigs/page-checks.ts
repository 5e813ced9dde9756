// What must be true of the page whatever is open.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The serious and critical findings of axe-core in what `selector` names, each as a line. */
export async function seriousFindings({ page }, selector = "body") {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(AXE);
  const violations = await page.evaluate(async (selector) => {
    return (await axe.run(selector, { resultTypes: ["violations"] })).violations;
  }, selector);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}

/** The editor's cards that cover one another, or leave the window. Menus may cover others. */
export function collisions({ page }) {
  return page.evaluate(() => {
    const cards = [...document.querySelectorAll(".card:not(.view-panel, .sun), .minimap")]
      .map((card) => ({ name: card.getAttribute("class"), box: card.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0);
    return cards.flatMap(({ name, box: a }, index) => {
      const isOutside = a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
      const covered = cards.slice(index + 1).filter(({ box: b }) => {
        return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      });
      const lines = covered.map((other) => `${name} meets ${other.name}`);
      return isOutside ? [`${name} leaves the window`, ...lines] : lines;
    });
  });
}
