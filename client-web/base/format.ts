// Numbers for people.
import { clamp } from "./numbers.ts";

function digits(value: number, significant: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: significant });
}

/** A height or a place, to about `resolution` metres. */
export function formatMetres(metres: number, resolution = 1): string {
  const decimals = clamp(Math.ceil(-Math.log10(resolution)), 0, 6);
  const options = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return `${metres.toLocaleString("en", options)} m`;
}

export function formatLength(metres: number): string {
  return metres >= 1000 ? `${digits(metres / 1000, 3)} km` : `${digits(metres, 3)} m`;
}

export function formatVolume(cubicMetres: number): string {
  const [scale, prefix] = cubicMetres >= 1e6 ? [1e6, " million"] : [1, ""];
  return `${digits(cubicMetres / scale, 3)}${prefix} m³`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${digits(seconds, 2)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  return `${Math.floor(minutes / 60).toLocaleString("en")} h ${minutes % 60} min`;
}

export function formatBytes(bytes: number): string {
  return bytes >= 1e6 ? `${digits(bytes / 1e6, 3)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

const SPANS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 365 * 86400],
  ["month", 30.5 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** "3 hours ago", or "in 7 days". */
export function formatWhen(time: string): string {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  const span = SPANS.find(([, length]) => Math.abs(seconds) >= 0.99 * length);
  if (!span) return seconds > 0 ? "within a minute" : "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / span[1]), span[0]);
}

/** Reads a typed number, with a decimal point or comma, or commas between thousands. */
export function parseNumber(text: string): number | null {
  const bare = text.replace(/\s/g, "").replace("−", "-");
  const hasThousands = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(bare);
  const value = Number(hasThousands ? bare.replaceAll(",", "") : bare.replace(",", "."));
  return bare !== "" && Number.isFinite(value) ? value : null;
}

/** Reads one number, or two with a dash, "to" or a space between. Neither may be negative. */
export function parseRange(text: string): number[] | null {
  const parts = text.trim().split(/\s*(?:[-–—;]|\.{2,}|to|,\s)\s*|\s+(?!0\d\d)/);
  const ends = parts.map(parseNumber).filter((end) => end !== null);
  return ends.length === parts.length && ends.length <= 2 ? ends : null;
}
