// A forest's species and their shares, as its recipe has them: "oak 3, birch".
import type { OperationInfo } from "../../net/api.ts";

/** What the server plants when none is named. */
const USUAL = "oak 3, birch 2, maple";

export function readMix(text: string): Map<string, number> {
  const parts = [
    ...(text.trim() || USUAL).matchAll(/([a-z][\w-]*)[ :=]*([\d.]+(?:e[-+]?\d+)?)?/gi),
  ];
  return new Map(parts.map(([, name, share]) => [name, Number(share ?? 1)]));
}

/** Leaves out those with no share. */
export function writeMix(mix: Map<string, number>): string {
  const parts = [...mix].filter(([, share]) => share > 0);
  return parts.map(([name, share]) => `${name} ${share}`).join(", ");
}

/** The species of tree, and the other models that grow or lie in a wood. */
export function speciesOf(models: OperationInfo[]): string[] {
  const params = models.flatMap(({ params }) => params);
  return [
    ...(params.find(({ name }) => name === "species")?.choices ?? []),
    "bush",
    "rock",
    "stump",
  ];
}
