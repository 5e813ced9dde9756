// What the browser remembers between visits.
import type { Shelf } from "../net/keyring.ts";

/** Where storage is turned off, things are remembered until the page is left. */
function shelf(name: "localStorage" | "sessionStorage"): Shelf {
  try {
    window[name].setItem("knoll", "");
    return window[name];
  } catch {
    const items = new Map<string, string>();
    return { getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) };
  }
}

export const lasting = shelf("localStorage");
export const thisTab = shelf("sessionStorage");

export function recall(key: string): string | undefined {
  return lasting.getItem(`knoll.${key}`) ?? undefined;
}

/** False if the browser has no room for it. */
export function remember(key: string, value: string): boolean {
  try {
    lasting.setItem(`knoll.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
