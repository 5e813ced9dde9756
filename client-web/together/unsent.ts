// Edits that a page could not send before it went. They wait in the browser for the next visit.
import { Connection, type ConnectionOptions, type Unsent } from "../net/connection.ts";
import type { Shelf } from "../net/keyring.ts";
import type { Request } from "../net/messages.ts";

/** A drag is many requests, and one edit. */
export function countEditsIn(batches: Unsent[]): number {
  const edits = batches.flatMap(({ client, texts }) =>
    texts.flatMap((text, index) => {
      const request: Request & { stroke?: number } = JSON.parse(text);
      return request.type === "end" ? [] : [`${client} ${request.stroke ?? `alone ${index}`}`];
    }),
  );
  return new Set(edits).size;
}

export class UnsentStore {
  private readonly key: string;

  constructor(
    private readonly shelf: Shelf,
    worldUid: string,
  ) {
    this.key = `knoll.unsent.${worldUid}`;
  }

  batches(): Unsent[] {
    try {
      return JSON.parse(this.shelf.getItem(this.key) || "[]");
    } catch {
      return [];
    }
  }

  /** In place of what that client left before. False if the browser has no room for it. */
  keep(unsent: Unsent): boolean {
    const kept = this.batches();
    const others = kept.filter(({ client }) => client !== unsent.client);
    if (unsent.texts.length === 0 && others.length === kept.length) return true;
    const batches = unsent.texts.length > 0 ? [...others, unsent] : others;
    try {
      this.shelf.setItem(this.key, JSON.stringify(batches));
      return true;
    } catch {
      return false;
    }
  }
}

/**
 * Sends a batch on a connection of its own, as the client that made it, so that the server passes
 * over whatever it has applied already. Gives why any of it was refused; or null if the connection
 * was, which leaves the batch unsent.
 */
export async function deliver(
  { client, texts }: Unsent,
  way: Pick<ConnectionOptions, "open" | "identify">,
): Promise<string[] | null> {
  let isStranded = false;
  const ignore = () => {};
  const connection = new Connection({
    ...way,
    client,
    onStranded: () => {
      isStranded = true;
    },
    onStatus: ignore,
    onWelcome: ignore,
    onFrame: ignore,
    onError: ignore,
  });
  connection.start();
  const answers = await Promise.all(texts.map((text) => connection.resend(text)));
  connection.stop();
  if (isStranded) return null;
  return answers.flatMap((answer) => (answer.type === "error" ? [answer.message] : []));
}
