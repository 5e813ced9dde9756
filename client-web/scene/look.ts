// How a world is drawn in one view. It is plain data, and a link can carry it.
import { AFTERNOON, type Sun } from "./sun.ts";

const STYLES = ["natural", "bands", "map", "slope", "wire"] as const;
export type Style = (typeof STYLES)[number];

export interface Band {
  /** Where it ends, from 0 at the world's lowest ground to 1 at its highest. The last ends at 1. */
  to: number;
  /** #rrggbb */
  colour: string;
}

export interface Styling {
  style: Style;
  bands: Band[];
  /** Whether each band fades into the next. */
  isBlended: boolean;
}

export interface Look extends Styling {
  sun: Sun;
  exaggeration: number;
}

export const EXAGGERATIONS = [1, 2, 3, 4, 6, 10, 20, 50];
export const BAND_COUNTS = { least: 2, most: 12 };

export const PLAIN_STYLING: Styling = {
  style: "natural",
  bands: [
    { to: 0.15, colour: "#3f7fc4" },
    { to: 0.2, colour: "#e6d690" },
    { to: 0.25, colour: "#8fc060" },
    { to: 0.4, colour: "#3f7d42" },
    { to: 0.6, colour: "#b08d5f" },
    { to: 0.75, colour: "#6e5038" },
    { to: 1, colour: "#f4f4f4" },
  ],
  isBlended: true,
};

/** Such as `15-3f7fc4_100-f4f4f4`: each band's end in percent, and its colour. */
function bandsText(bands: Band[]): string {
  const percent = (share: number) => Number((100 * share).toFixed(2));
  return bands.map(({ to, colour }) => `${percent(to)}-${colour.slice(1)}`).join("_");
}

function readBands(text: string): Band[] | null {
  const bands: Band[] = [];
  for (const part of text.split("_")) {
    const [, percent, colour] = part.match(/^([\d.]+)-([\da-f]{6})$/) ?? [];
    const to = Number(percent) / 100;
    if (!(to >= (bands.at(-1)?.to ?? 0))) return null;
    bands.push({ to, colour: `#${colour}` });
  }
  const fits = bands.length >= BAND_COUNTS.least && bands.length <= BAND_COUNTS.most;
  return fits && bands.at(-1)?.to === 1 ? bands : null;
}

function sunText({ bearing, elevation }: Sun): string {
  return [bearing, elevation].map((degrees) => Number(degrees.toFixed(1))).join("_");
}

function readSun(text: string): Sun | null {
  const [, bearing, elevation] = (text.match(/^(-?[\d.]+)_([\d.]+)$/) ?? []).map(Number);
  return Math.abs(bearing) <= 360 && elevation <= 90 ? { bearing, elevation } : null;
}

/** Leaves out what is as it always is at first. */
export function writeLook(look: Look, params: URLSearchParams): void {
  const put = (name: string, text: string, usual: string) => {
    if (text === usual) params.delete(name);
    else params.set(name, text);
  };
  params.set("heights", String(look.exaggeration));
  put("style", look.style, PLAIN_STYLING.style);
  put("sun", sunText(look.sun), sunText(AFTERNOON));
  put("bands", bandsText(look.bands), bandsText(PLAIN_STYLING.bands));
  put("hard", look.isBlended ? "" : "1", "");
}

/** What is missing or garbled is as at first, save the exaggeration, which is the world's to say. */
export function readLook(params: URLSearchParams): Partial<Look> {
  const exaggeration = Number(params.get("heights"));
  return {
    style: STYLES.find((style) => style === params.get("style")) ?? PLAIN_STYLING.style,
    sun: readSun(params.get("sun") ?? "") ?? AFTERNOON,
    bands: readBands(params.get("bands") ?? "") ?? PLAIN_STYLING.bands,
    isBlended: !params.has("hard"),
    ...(EXAGGERATIONS.includes(exaggeration) && { exaggeration }),
  };
}
