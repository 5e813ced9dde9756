// Requests over HTTP, made as the person at this page.
import type { Api } from "../net/api.ts";
import type { LiveWorld } from "../world/live-world.ts";

/** What is done through it bears the name that others see, and is this person's to undo. */
export function asOneself({ api, world }: { api: Api; world: LiveWorld }): Api {
  return api.as(world.welcome.peek()?.person ?? "", world.shownName.peek());
}
