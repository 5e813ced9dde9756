// What people see of each other.
import { effect } from "@preact/signals-core";
import type { Person, Presence } from "../net/messages.ts";
import type { View } from "../scene/view.ts";
import type { LiveWorld } from "../world/live-world.ts";

/** Easy to tell from grass, rock, water and a route's red. */
const COLOURS = [
  "#ff7ad9",
  "#ffa94d",
  "#5ce1e6",
  "#b197fc",
  "#d8f55a",
  "#74b9ff",
  "#63f2b0",
  "#ffd43b",
  "#ffb3b3",
  "#d9b38c",
];
const SEND_MS = 50;

export function colourOf({ colour }: Person): string {
  return COLOURS[colour % COLOURS.length];
}

/** Keeps those who are in headsets in the view, until the function that it gives is called. */
export function showFigures(world: LiveWorld, view: View): () => void {
  return effect(() => {
    const figures = world.others.value.flatMap((person) =>
      person.body ? [{ ...person.body, colour: colourOf(person) }] : [],
    );
    if (figures.length + view.figures.peek().length > 0) view.figures.value = figures;
  });
}

/** Shows something to the others: at once, then no more often than they could see it move. */
export class PresenceSender {
  private latest: Presence = {};
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly world: LiveWorld,
    private readonly pauseMs = () => SEND_MS,
  ) {}

  send(presence: Presence): void {
    this.latest = presence;
    if (this.timer !== undefined) return;
    this.world.show(presence);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.latest !== presence) this.send(this.latest);
    }, this.pauseMs());
  }
}
