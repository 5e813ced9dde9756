// The tokens that a browser has been given, and which of them opens what.
import { Api, ApiError, type ListedWorld, type Trashed } from "./api.ts";
import { type FullList, listWorlds, NO_WORLDS } from "./nodes.ts";

export interface Shelf {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

export interface OpenWorld {
  world: ListedWorld;
  api: Api;
}

export type OpenTrashed = Trashed & OpenWorld;

export interface Access extends Pick<FullList, "outages" | "clashes"> {
  worlds: OpenWorld[];
  /** The newest first. */
  trash: OpenTrashed[];
  /** With the server's token, if that is held. */
  creator: Api | null;
}

const TOKENS = "knoll.tokens";
const RANKS = { viewer: 1, editor: 2, owner: 3 };

/** Takes a link, or a token alone. Gives null if there is no token in it. */
export function parseLink(text: string): { token: string; world: string | null } | null {
  const trimmed = text.trim().replace(/^["'<]|["'>]$/g, "");
  const inLink = trimmed.match(/[#&]token=([^&\s]*)/)?.[1];
  if (inLink === undefined && trimmed.includes("://")) return null;
  const token = inLink === undefined ? trimmed : unescaped(inLink);
  // Anything else cannot be sent in a header.
  if (!/^[ -~]+$/.test(token)) return null;
  return { token, world: trimmed.match(/\/w\/([\w.-]+)\/?(?:\?[^#]*)?#/)?.[1] ?? null };
}

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function rank(world: ListedWorld): number {
  return "role" in world ? RANKS[world.role] : 0;
}

/** Of those with the same key, the one that is worth the most. */
function bestOf<T>(items: T[], keyOf: (item: T) => string, worth: (item: T) => number): T[] {
  const best = new Map<string, T>();
  for (const item of items) {
    const rival = best.get(keyOf(item));
    if (!rival || worth(item) > worth(rival)) best.set(keyOf(item), item);
  }
  return [...best.values()];
}

export class Keyring {
  /** Why the server would not have each token that has been forgotten. */
  readonly refusals = new Map<string, string>();

  constructor(
    private readonly origin: string,
    private readonly shelf: Shelf,
  ) {}

  add(token: string): void {
    this.refusals.delete(token);
    this.save([...new Set([...this.tokens(), token])]);
  }

  /**
   * Asks the server what each token opens, and forgets those that it does not know. A world is
   * opened with `preferred` if that can, else with the token whose role is highest.
   */
  async access(preferred: string | null): Promise<Access> {
    const apis = this.tokens().map((token) => new Api(this.origin, token));
    const lists = await Promise.all(apis.map((api) => this.list(api)));
    const worth = ({ world, api }: OpenWorld) => (api.token === preferred ? 4 : rank(world));
    const all = apis.flatMap((api, index) => lists[index].worlds.map((world) => ({ world, api })));
    const worlds = bestOf(all, ({ world }) => world.name, worth);
    const deleted = apis.flatMap((api, index) =>
      lists[index].trash.map((item) => ({ ...item, api })),
    );
    const trash = bestOf(deleted, ({ id, world }) => `${world.name} ${id}`, worth);
    return {
      worlds: worlds.sort((a, b) => a.world.name.localeCompare(b.world.name)),
      trash: trash.sort((a, b) => b.id - a.id),
      creator: apis.find((_, index) => lists[index].can_create) ?? null,
      outages: [...new Set(lists.flatMap((list) => list.outages))],
      clashes: [...new Set(lists.flatMap((list) => list.clashes))],
    };
  }

  private async list(api: Api): Promise<FullList> {
    try {
      return await listWorlds(api);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "unauthorized")) throw error;
      this.save(this.tokens().filter((token) => token !== api.token));
      this.refusals.set(api.token, error.message);
      return NO_WORLDS;
    }
  }

  private tokens(): string[] {
    return (this.shelf.getItem(TOKENS) ?? "").split("\n").filter(Boolean);
  }

  private save(tokens: string[]): void {
    this.shelf.setItem(TOKENS, tokens.join("\n"));
  }
}
