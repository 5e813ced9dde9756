// A served world as one client sees it: its connection, its replica, its state and its people.
import { batch, computed, signal } from "@preact/signals-core";
import { Connection, type ConnectionOptions, type Status, type Unsent } from "../net/connection.ts";
import type { Floor, FloorNews, Placement } from "../net/floors.ts";
import type { Frame } from "../net/frame.ts";
import type { HistoryNews } from "../net/history.ts";
import type { Marker, MarkerNews } from "../net/markers.ts";
import type {
  Answer,
  People,
  Person,
  Presence,
  Request,
  Welcome,
  WorkKind,
  WorldState,
} from "../net/messages.ts";
import type { RouteNews } from "../net/routes.ts";
import type { StudyNews } from "../net/study.ts";
import { SceneryReplica } from "../scenery/replica.ts";
import { Scenery } from "../scenery/scenery.ts";
import { Grid, type TileId } from "./grid.ts";
import type { Ground } from "./ground.ts";
import { Replica } from "./replica.ts";

type News = WorldState | StudyNews | FloorNews | MarkerNews | People | HistoryNews | RouteNews;

export interface LiveWorldOptions {
  open: () => WebSocket;
  token: string;
  /** The secret from an earlier visit, which keeps its edits one's own. */
  person?: string;
  name: string;
  /** Told of every refusal, in words for people. */
  onRefusal: (message: string) => void;
  /** If set, it is given the edits that can no longer be sent, and they are not told as refusals. */
  onStranded?: (unsent: Unsent) => void;
}

export class LiveWorld {
  readonly status = signal<Status>({ state: "connecting" });
  readonly welcome = signal<Welcome | null>(null);
  /** The same object across reconnections, until the world is replaced. */
  readonly grid = signal<Grid | null>(null);
  readonly ground = signal<Ground | null>(null);
  readonly state = signal<WorldState | null>(null);
  readonly scenery = signal(new Scenery([]));
  readonly study = signal<StudyNews | null>(null);
  readonly floors = signal<Floor[]>([]);
  readonly markers = signal<Marker[]>([]);
  readonly people = signal<ReadonlyMap<number, Person>>(new Map());
  readonly others = computed(() => {
    const me = this.welcome.value?.session;
    return [...this.people.value.values()].filter(({ session }) => session !== me);
  });
  readonly me = computed(() => this.people.value.get(this.welcome.value?.session ?? -1));
  /** One's name as others see it: the server gives one to those who have none. */
  readonly shownName = computed(() => this.me.value?.name ?? this.name.value);
  readonly revision = signal(0);
  readonly hash = signal("");
  /** True while wanted tiles, or what one's own edits did to them, are on their way. */
  readonly loading = signal(true);
  readonly unanswered = signal(0);
  readonly name = signal("");

  /** How to make another connection as the same person. */
  readonly way: Pick<ConnectionOptions, "open" | "identify">;

  private readonly connection: Connection;
  private replica: Replica | null = null;
  private sceneryReplica = new SceneryReplica();
  private complete = false;
  /** The revision of the newest acknowledgement, which can come before the frame that shows it. */
  private promised = 0;
  private shown: Presence = {};
  private isStranded = false;
  private lastStroke = 0;
  private onHistory: ((news: HistoryNews) => void) | null = null;
  private onRoutes: ((news: RouteNews) => void) | null = null;

  constructor(private readonly options: LiveWorldOptions) {
    this.name.value = options.name;
    this.way = {
      open: options.open,
      identify: () => ({
        token: options.token,
        person: this.welcome.peek()?.person ?? options.person,
        name: this.name.peek() || undefined,
      }),
    };
    this.connection = new Connection({
      ...this.way,
      onStranded: (unsent) => {
        this.isStranded = options.onStranded !== undefined;
        options.onStranded?.(unsent);
      },
      onStatus: (status) => this.changeStatus(status),
      onWelcome: (welcome) => batch(() => this.welcomed(welcome)),
      onFrame: (frame) => batch(() => this.receive(frame)),
      onError: ({ message }) => options.onRefusal(message),
    });
    this.connection.start();
  }

  close(): void {
    this.connection.stop();
  }

  want(tiles: TileId[]): void {
    this.replica?.want(tiles);
    this.publishReplica();
  }

  newStroke(): number {
    return ++this.lastStroke;
  }

  async request(request: Request): Promise<Answer> {
    this.unanswered.value = this.unanswered.peek() + 1;
    const answer = await this.connection.request(request);
    if (answer.type === "ack") this.promised = Math.max(this.promised, answer.revision);
    this.publishReplica();
    this.unanswered.value = this.unanswered.peek() - 1;
    if (answer.type === "error" && !this.isStranded) this.options.onRefusal(answer.message);
    return answer;
  }

  /** The answer is shown at once, since it can come before the frame that tells everyone. */
  async setFloor(id: string, changes: Partial<Placement>): Promise<void> {
    const answer = await this.request({ type: "set_floor", id, floor: changes });
    const floor = answer.type === "ack" && answer.floor;
    if (!floor) return;
    const floors = new Map(this.floors.peek().map((each) => [each.id, each]));
    this.floors.value = [...floors.set(id, floor).values()];
  }

  /** Counts an edit that is made over HTTP as it does those that go by the socket. */
  async edit<Reply extends { revision: number }>(call: Promise<Reply>): Promise<Reply> {
    this.unanswered.value = this.unanswered.peek() + 1;
    try {
      const reply = await call;
      this.promised = Math.max(this.promised, reply.revision);
      this.publishReplica();
      return reply;
    } finally {
      this.unanswered.value = this.unanswered.peek() - 1;
    }
  }

  rename(name: string): void {
    this.name.value = name;
    this.connection.tell({ type: "presence", name });
  }

  /** It is shown again after each reconnection. */
  show(changes: Presence): void {
    this.shown = { ...this.shown, ...changes };
    this.connection.tell({ type: "presence", ...changes });
  }

  unsent(): Unsent {
    return this.connection.unsent();
  }

  /** There is one listener at a time. Its first news is a reset, as after each reconnection. */
  followHistory(listener: ((news: HistoryNews) => void) | null): void {
    this.onHistory = listener;
    if (listener) this.connection.tell({ type: "follow_history" });
  }

  /** Likewise for the saved routes, of all of which it is told afresh. */
  followRoutes(listener: ((news: RouteNews) => void) | null): void {
    this.onRoutes = listener;
    if (listener) this.connection.tell({ type: "follow_routes" });
  }

  cancel(what: WorkKind): void {
    this.connection.tell({ type: "cancel", what });
  }

  private changeStatus(status: Status): void {
    this.status.value = status;
    if (status.state !== "online") this.people.value = new Map();
  }

  private welcomed(welcome: Welcome): void {
    if (this.replica?.grid.shape.uid === welcome.world.uid) {
      this.replica.resubscribe();
    } else {
      const grid = new Grid(welcome.world);
      this.replica = new Replica(grid, (notice) => this.connection.tell(notice));
      this.sceneryReplica = new SceneryReplica();
      this.grid.value = grid;
      this.state.value = null;
      this.study.value = null;
    }
    // The first frame shows all that was acknowledged, unless an older file has been put back.
    this.promised = 0;
    if (Object.values(this.shown).some(Boolean)) this.show(this.shown);
    this.connection.tell({ type: "follow_scenery" });
    this.followHistory(this.onHistory);
    this.followRoutes(this.onRoutes);
    this.welcome.value = welcome;
    this.publishReplica();
  }

  private receive(frame: Frame): void {
    this.replica?.apply(frame);
    this.sceneryReplica.apply(frame, performance.now());
    for (const section of frame.sections) {
      if (section.kind === "message") this.hear(section.message as News);
    }
    this.complete = frame.complete;
    this.revision.value = frame.revision;
    this.hash.value = frame.hash;
    this.publishReplica();
  }

  /** What it does not know is passed over. */
  private hear(news: News): void {
    if (news.type === "state") this.state.value = news;
    if (news.type === "study") this.study.value = news;
    if (news.type === "floors") this.floors.value = news.floors;
    if (news.type === "markers") this.markers.value = news.markers;
    if (news.type === "people") this.changePeople(news);
    if (news.type === "history") this.onHistory?.(news);
    if (news.type === "route" || news.type === "routes") this.onRoutes?.(news);
  }

  private changePeople({ reset, left, changed }: People): void {
    const people = new Map(reset ? [] : this.people.peek());
    for (const session of left) people.delete(session);
    for (const person of changed) people.set(person.session, person);
    this.people.value = people;
  }

  private publishReplica(): void {
    if (!this.replica) return;
    this.ground.value = this.replica.ground;
    this.scenery.value = this.sceneryReplica.scenery;
    const isBehind = !this.complete || this.revision.peek() < this.promised;
    this.loading.value = this.replica.loading || !this.sceneryReplica.hasCome || isBehind;
  }
}
