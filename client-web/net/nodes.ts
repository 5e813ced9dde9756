// The list of worlds, from one server or from every node of a cluster: see docs/cluster.md.
import { type Api, ApiError, type ListedWorld, type WorldList } from "./api.ts";

export interface FullList extends WorldList {
  /** For each node whose worlds are missing, why. */
  outages: string[];
  /** A sentence for each name that is on several nodes. */
  clashes: string[];
}

interface Reply {
  node: string;
  /** All that the proxy knows; none if there is no cluster. */
  nodes: string[];
  list?: WorldList;
  error?: ApiError;
}

export const NO_WORLDS: FullList = {
  worlds: [],
  trash: [],
  can_create: false,
  outages: [],
  clashes: [],
};

async function ask(api: Api, node?: string): Promise<Reply> {
  const headers = { Authorization: api.authorization, ...(node && { "Knoll-Node": node }) };
  const response = await fetch(api.url("/worlds"), { headers, cache: "no-store" }).catch(() => {
    throw ApiError.unreachable();
  });
  const source = {
    node: response.headers.get("Knoll-Node") ?? "",
    nodes: response.headers.get("Knoll-Nodes")?.match(/\S+/g) ?? [],
  };
  if (response.ok) return { ...source, list: await response.json() };
  return { ...source, error: ApiError.fromReply(response.status, await response.text()) };
}

/** An invite is known to one node alone, but the server's token should be known to all. */
function outageOf({ node, error }: Reply, isServerToken: boolean): string[] {
  if (!error) return [];
  if (error.code === "unavailable")
    return [`Node ${node} is down, so its worlds are out of reach.`];
  if (error.code !== "unauthorized") return [`Node ${node} refused: ${error.message}.`];
  return isServerToken ? [`Node ${node} was started with another token than the others.`] : [];
}

/** One for each name. A world that has moved is still listed by its old node, as an error. */
function mergeWorlds(replies: Reply[]): ListedWorld[] {
  const all = replies.flatMap(({ list }) => list?.worlds ?? []);
  const readableLast = [...all, ...all.filter((world) => !("error" in world))];
  return [...new Map(readableLast.map((world) => [world.name, world])).values()];
}

function clashOver(name: string, replies: Reply[]): string[] {
  const nodes = replies
    .filter(({ list }) => list?.worlds.some((world) => world.name === name && !("error" in world)))
    .map(({ node }) => node);
  if (nodes.length < 2) return [];
  return [`Nodes ${nodes.join(" and ")} each have a world “${name}”, and only one is in use.`];
}

/** Throws `unauthorized` only once every node has said so, since the token is then forgotten. */
export async function listWorlds(api: Api): Promise<FullList> {
  const first = await ask(api);
  if (first.nodes.length === 0 && first.error) throw first.error;
  const others = first.nodes.filter((node) => node !== first.node);
  const replies = [first, ...(await Promise.all(others.map((node) => ask(api, node))))];
  if (replies.every(({ error }) => error?.code === "unauthorized")) {
    // Only the world's own node can tell that a link has expired.
    throw (replies.find(({ error }) => error?.message.includes("expired")) ?? first).error;
  }
  const can_create = replies.some(({ list }) => list?.can_create);
  const worlds = mergeWorlds(replies);
  return {
    worlds,
    trash: replies.flatMap(({ list }) => list?.trash ?? []),
    can_create,
    outages: replies.flatMap((reply) => outageOf(reply, can_create)),
    clashes: worlds.flatMap(({ name }) => clashOver(name, replies)),
  };
}
