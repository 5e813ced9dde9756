// Keeps the view in the address, after "#": a reload then keeps it, and a link carries it.
import { effect } from "@preact/signals";
import { formatViewpoint, parseViewpoint } from "../../net/viewpoint.ts";
import { readLook, writeLook } from "../../scene/look.ts";
import type { View } from "../../scene/view.ts";

/** Browsers limit how often the address may change. */
const REST_MS = 250;

/** As "view=orbit,512,300,12,800,328,33&heights=2". */
export function viewFragment(view: View): string {
  const viewpoint = view.pilot.viewpoint.value;
  const fields = new URLSearchParams(viewpoint ? { view: formatViewpoint(viewpoint) } : {});
  writeLook(view.look.value, fields);
  return fields.toString().replaceAll("%2C", ",");
}

/** Made afresh, and not from the address bar, so that no token can come along. */
export function linkToView(view: View): string {
  return `${location.origin}${location.pathname}#${viewFragment(view)}`;
}

function showAddress(view: View, move: "jumpTo" | "flyTo"): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  // The look comes first, since its exaggeration moves the camera.
  view.setLook(readLook(fields));
  const viewpoint = parseViewpoint(fields.get("view") ?? "");
  if (viewpoint) view.pilot[move](viewpoint);
}

/** Until the function that it gives is called. An address stays bare until the view changes. */
export function keepViewInAddress(view: View): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let written: string | undefined;
  const write = (fragment: string) => {
    written = fragment;
    history.replaceState(null, "", `#${fragment}`);
  };
  const follow = () => {
    clearTimeout(timer);
    view.pilot.takeOver();
    showAddress(view, "flyTo");
  };
  view.onFirstFraming = () => showAddress(view, "jumpTo");
  window.addEventListener("hashchange", follow);
  const stop = effect(() => {
    if (!view.pilot.viewpoint.value) return;
    const fragment = viewFragment(view);
    written ??= fragment;
    clearTimeout(timer);
    if (fragment !== written) timer = setTimeout(() => write(fragment), REST_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
    window.removeEventListener("hashchange", follow);
  };
}
