// Being in a world with others: showing them one's pointer and view, following one, and pinging.
import { computed, effect, signal, untracked } from "@preact/signals-core";
import type { Person, Place } from "../net/messages.ts";
import { PresenceSender } from "../tools/presence.ts";
import type { Toolbox } from "../tools/toolbox.ts";
import { gazeOf } from "./gaze.ts";

/** How often a moving view is sent: to someone who follows it, and otherwise. */
const VIEW_MS = { followed: 80, unfollowed: 500 };
const GLIDE_MS = 200;
const BEACON_MS = 6000;

export class Company {
  private readonly followed = signal<Person | null>(null);
  /** The person whose view this one follows. */
  readonly leader = computed(() => {
    // A server that has restarted gives the same numbers to other people.
    const { session, colour } = this.followed.value ?? {};
    const others = this.toolbox.world.others.value;
    return others.find((other) => other.session === session && other.colour === colour) ?? null;
  });
  readonly followers = computed(() => {
    const { others, welcome } = this.toolbox.world;
    return others.value.filter(({ following }) => following?.session === welcome.value?.session);
  });
  /** True while the next click is to be a ping. */
  readonly isAiming = signal(false);

  private readonly stops: (() => void)[];
  private beaconTimer?: ReturnType<typeof setTimeout>;
  private lastGaze = "";

  constructor(
    readonly toolbox: Toolbox,
    private readonly notify: (message: string) => void,
  ) {
    const { world, view } = toolbox;
    const pointers = new PresenceSender(world);
    const views = new PresenceSender(
      world,
      () => VIEW_MS[this.followers.peek().length > 0 ? "followed" : "unfollowed"],
    );
    const pointer = computed(() => (toolbox.feedback.value ? null : toolbox.cursor.value));
    this.stops = [
      effect(() => pointers.send({ pointer: pointer.value && placeOf(pointer.value) })),
      effect(() => views.send({ view: view.pilot.viewpoint.value })),
      effect(() => this.keepUp()),
      view.pilot.steered.subscribe(() => this.unfollow()),
    ];
  }

  dispose(): void {
    clearTimeout(this.beaconTimer);
    for (const stop of this.stops) stop();
  }

  /** Follows them, or stops if it is them that is being followed. */
  toggle(person: Person): void {
    if (this.followed.peek()?.session === person.session) {
      this.unfollow();
    } else if (this.followers.peek().some(({ session }) => session === person.session)) {
      this.notify(`${person.name} is following you, and sees what you see.`);
    } else {
      this.lastGaze = "";
      this.followed.value = person;
      this.toolbox.world.show({ following: { session: person.session } });
    }
  }

  unfollow(): void {
    if (!this.followed.peek()) return;
    this.followed.value = null;
    this.toolbox.world.show({ following: null });
  }

  /** Ends one thing, and gives whether there was any. */
  backOut(): boolean {
    if (this.isAiming.peek()) this.isAiming.value = false;
    else if (this.followed.peek()) this.unfollow();
    else return false;
    return true;
  }

  ping(place: Place | null): void {
    this.isAiming.value = false;
    if (!place) {
      this.notify("There is no ground there. Ping a place on the terrain.");
      return;
    }
    const { world } = this.toolbox;
    world.show({ beacon: placeOf(place) });
    clearTimeout(this.beaconTimer);
    this.beaconTimer = setTimeout(() => world.show({ beacon: null }), BEACON_MS);
  }

  visit(place: Place): void {
    const { pilot } = this.toolbox.view;
    pilot.takeOver();
    pilot.visit(place);
  }

  private keepUp(): void {
    const { world, view } = this.toolbox;
    const [followed, leader] = [this.followed.value, this.leader.value];
    // While offline there is nobody at all, and they may be there again on return.
    if (followed && !leader && world.people.value.size > 0) {
      this.notify(`${followed.name} has left.`);
      this.unfollow();
    }
    const surface = leader && view.surface.value;
    const gaze = leader && surface && gazeOf(leader, surface);
    if (!gaze || JSON.stringify(gaze) === this.lastGaze) return;
    const pace = this.lastGaze ? { ms: GLIDE_MS } : {};
    this.lastGaze = JSON.stringify(gaze);
    untracked(() => view.pilot.flyTo(gaze, pace));
  }
}

function placeOf({ x, y }: Place): Place {
  return { x, y };
}
