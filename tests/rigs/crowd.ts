// People who sculpt, paint, walk, plant and undo at random in one world.
import { setTimeout as sleep } from "node:timers/promises";
import { TILE } from "../../client-web/net/frame.ts";
import { seeded } from "./client.ts";
import { until } from "./knoll.ts";
import { Ledger } from "./ledger.ts";
import { Member } from "./member.ts";

const SIDE = 200;
export const CROWD_WORLD = { size: [SIDE, SIDE], cell: [0.25, 0.25], preset: "hills", seed: 1 };
const METRES = (SIDE - 1) * 0.25;
export const LEVELS = [0, 1, 2];
const LAYERS = [0, 1, 2, 3];
const MOST_UNANSWERED = 6;
const IDS_PER_ENTRY = 10_000_000;

function subscription(layer, level) {
  const across = Math.ceil((((SIDE - 1) >> level) + 1) / TILE);
  return { type: "subscribe", layer, tiles: [[level, 0, 0, across, across]] };
}

export const EVERYTHING = [
  ...LAYERS.flatMap((layer) => LEVELS.map((level) => subscription(layer, level))),
  { type: "follow_scenery" },
];

/** Each makes one step. `group` may or may not be there. */
const TOOLS = [
  (at, random) => ({ op: "raise", at: [at], outer: 2 + 6 * random(), amount: random() - 0.5 }),
  (at, random) => ({ op: "smooth", at: [at], outer: 2 + 8 * random(), strength: 0.6 }),
  (at, random) => ({ op: "level", at: [at], outer: 5, height: 5 * random(), strength: 0.3 }),
  (at) => ({ op: "paint", at: [at], outer: 9, material: "snow" }),
  (at, random) => ({ op: "footstep", at: [at], heading: 360 * random(), scale: 8 }),
  (at, random) => ({
    op: "plant",
    recipe: { model: "forest" },
    recipes: [{ model: "tree", seed: Math.floor(3 * random()) }],
    objects: [at, [at[1], at[0], 90, 1.5]],
  }),
  (_at, random, group) => ({ op: "move", groups: [group], by: [random(), -random()] }),
  (at) => ({ op: "erase", at: [at], outer: 6 }),
];

/** Flips the first entry back and forth, so that all that came after it is replayed. */
class Historian extends Member {
  private isUndone = false;
  private isReplaying = false;

  constructor(private readonly record) {
    super(record);
  }

  flip() {
    if (this.unanswered.size === 0) this.request({ type: this.isUndone ? "redo" : "undo", id: 1 });
  }

  protected onAnswer(request, answer) {
    if (request.id === 1 && answer.type === "ack") this.isUndone = !this.isUndone;
  }

  protected onNews({ type, replaying }) {
    if (type !== "state") return;
    if (replaying && !this.isReplaying) this.record.counts.replays++;
    this.isReplaying = Boolean(replaying);
  }
}

export class Crowd {
  readonly ledger = new Ledger();
  readonly historian = new Historian(this.ledger);
  /** All but the historian. */
  readonly editors;
  readonly random;
  private readonly strokes = new Map();
  private strokeCount = 0;

  constructor(
    readonly world,
    size,
    seed,
  ) {
    this.editors = Array.from({ length: size - 1 }, () => new Member(this.ledger));
    this.random = seeded(seed);
    // The first numbers from neighbouring seeds are alike.
    this.random();
  }

  get everyone() {
    return [this.historian, ...this.editors];
  }

  pick(items) {
    return items[Math.floor(this.random() * items.length)];
  }

  join(member, server) {
    const some = EVERYTHING.filter(({ layer }) => this.random() < (layer ? 0.15 : 0.6));
    member.join(server, this.world, [subscription(0, LEVELS.at(-1)), ...some]);
  }

  joinAll(server) {
    for (const member of this.everyone) if (!member.socket) this.join(member, server);
  }

  /** Gives the historian an entry to flip, and after it one that is slow to replay. */
  async begin() {
    const middle = [METRES / 2, METRES / 2];
    this.historian.request({
      type: "step",
      op: { op: "raise", at: [middle], outer: 20, amount: 2 },
    });
    this.historian.request({ type: "step", op: { op: "erode", strength: 0.3 } });
    await until(() => this.ledger.edits.size === 2, "the first edits");
  }

  /** Has people act, and calls `meanwhile` in between, until `isDone`. */
  async play(isDone, meanwhile = () => {}) {
    const deadline = Date.now() + 120_000;
    while (!isDone()) {
      if (Date.now() > deadline) throw new Error("the crowd's edits are not getting through");
      if (this.random() < 0.01) this.historian.flip();
      for (let left = 3; left > 0; left--) this.act(this.pick(this.editors));
      meanwhile();
      await sleep(2);
    }
  }

  /** Waits for every answer, and for everyone to hold the last revision. */
  async rest() {
    const isAtRest = (member) => member.unanswered.size === 0 && member.isAt(this.ledger.newest);
    await until(() => this.everyone.every(isAtRest), "the crowd to come to rest", 120);
  }

  leave() {
    for (const member of this.everyone) member.drop();
  }

  private act(member) {
    if (member.unanswered.size >= MOST_UNANSWERED) return;
    const { random } = this;
    const chance = random();
    if (chance < 0.05) {
      member.request({ type: chance < 0.035 ? "undo" : "redo" });
      return;
    }
    if (chance < 0.2 && this.strokes.has(member)) {
      member.request({ type: "end", stroke: this.strokes.get(member).stroke });
      this.strokes.delete(member);
      return;
    }
    if (!this.strokes.has(member)) {
      this.strokes.set(member, { stroke: ++this.strokeCount, tool: this.pick(TOOLS) });
    }
    const { stroke, tool } = this.strokes.get(member);
    const group = Math.ceil(random() * this.strokeCount) * IDS_PER_ENTRY;
    const op = tool([random() * METRES, random() * METRES], random, group);
    member.request({ type: "step", stroke, op });
  }
}

/** Adds up objects of counts. */
export function summed(all) {
  const sum = (name) => all.reduce((total, counts) => total + counts[name], 0);
  return Object.fromEntries(Object.keys(all[0]).map((name) => [name, sum(name)]));
}
