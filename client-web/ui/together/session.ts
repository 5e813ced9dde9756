// The page's connection to a world, and the edits that outlive the page.

import { useSignalEffect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { lasting, recall, remember } from "../../base/memory.ts";
import { counted } from "../../base/words.ts";
import { type Api, worldPath } from "../../net/api.ts";
import type { Unsent } from "../../net/connection.ts";
import { countEditsIn, deliver, UnsentStore } from "../../together/unsent.ts";
import { LiveWorld } from "../../world/live-world.ts";
import { notify } from "../notices.tsx";

/** While offline, what is drawn is put in the browser's storage this soon, in case of a crash. */
const KEEP_MS = 300;

export interface Visit {
  api: Api;
  name: string;
  uid: string;
  /** The server will not have this connection back. */
  onRefused: (message: string) => void;
}

export function unsentOf(worldUid: string): UnsentStore {
  return new UnsentStore(lasting, worldUid);
}

function keep(world: LiveWorld, unsent: Unsent): void {
  const uid = world.welcome.peek()?.world.uid;
  if (uid && !unsentOf(uid).keep(unsent)) {
    notify("The browser has no room for your unsent edits: closing this page would lose them.");
  }
}

async function sendLeftovers(world: LiveWorld, uid: string): Promise<void> {
  const store = unsentOf(uid);
  for (const batch of store.batches()) {
    const refusals = await deliver(batch, world.way);
    if (!refusals) return;
    store.keep({ ...batch, texts: [] });
    const count = countEditsIn([batch]);
    const what = `${counted(count, "edit")} that you made here earlier had not reached the server`;
    if (refusals.length > 0) notify(`${what}, and not all could be made now: ${refusals[0]}`);
    else if (count > 0) notify(`${what}, and ${count === 1 ? "has" : "have"} now been sent.`);
  }
}

function join({ api, name, uid }: Visit): LiveWorld {
  const address = api.url(`${worldPath(name)}/socket`).replace(/^http/, "ws");
  const world: LiveWorld = new LiveWorld({
    open: () => new WebSocket(address),
    token: api.token,
    person: recall(`person.${uid}`),
    name: recall("name") ?? "",
    onRefusal: notify,
    onStranded: (unsent) => keep(world, unsent),
  });
  return world;
}

export function useWorld(visit: Visit): LiveWorld {
  const world = useMemo(() => join(visit), [visit.api, visit.name]);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const warn = (event: Event) => world.unanswered.value > 0 && event.preventDefault();
    window.addEventListener("beforeunload", warn, options);
    window.addEventListener("pagehide", () => keep(world, world.unsent()), options);
    const stopWaiting = world.grid.subscribe((grid) => {
      // A viewer's link leaves them for a visit that can make them.
      const mayEdit = world.welcome.peek()?.role !== "viewer";
      if (grid && mayEdit) void sendLeftovers(world, grid.shape.uid);
    });
    return () => {
      listening.abort();
      stopWaiting();
      world.close();
    };
  }, [world]);
  useSignalEffect(() => {
    const [welcome, status] = [world.welcome.value, world.status.value];
    if (welcome) remember(`person.${welcome.world.uid}`, welcome.person);
    if (status.state === "refused") visit.onRefused(status.message);
  });
  useSignalEffect(() => {
    const [{ state }, unanswered] = [world.status.value, world.unanswered.value];
    if (state === "online" && unanswered === 0) keep(world, world.unsent());
    if (state !== "reconnecting") return;
    const timer = setTimeout(() => keep(world, world.unsent()), KEEP_MS);
    return () => clearTimeout(timer);
  });
  return world;
}
