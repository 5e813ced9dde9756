// Chooses the page from the address and from what this browser's tokens open.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatWhen } from "../base/format.ts";
import { recall, remember } from "../base/memory.ts";
import { counted, sentence } from "../base/words.ts";
import type { OpenWorld } from "../net/keyring.ts";
import { probeGraphics } from "../scene/painter.ts";
import { countEditsIn } from "../together/unsent.ts";
import { findAccess, type TabAccess } from "./access.ts";
import { Editor } from "./editor/editor.tsx";
import { Gate, Message } from "./gate.tsx";
import { Home } from "./home/home.tsx";
import { mayRestore } from "./home/trash.tsx";
import { Notices, notify } from "./notices.tsx";
import { unsentOf } from "./together/session.ts";

/** Puts up a page; with none, it chooses again. */
type Show = (page?: JSX.Element) => void;

/** The server has ended a visit to a world. */
interface Refusal {
  message: string;
  /** The times of this one and of those just before it. */
  times: number[];
}

/** A world that is being renamed can be listed and still refuse, but not again and again. */
const PATIENCE = { refusals: 3, ms: 10_000 };

/** That of the world which this browser last saw under a name. */
function uidOnceAt(name: string): string {
  return recall(`world.${name}`) ?? "";
}

function hasUid({ world }: OpenWorld, uid: string): boolean {
  return "uid" in world && world.uid === uid;
}

function UnsentNote({ name = "" }: { name?: string }): JSX.Element | null {
  const count = countEditsIn(unsentOf(uidOnceAt(name)).batches());
  if (count === 0) return null;
  return (
    <p class="problem">
      Not saved: {counted(count, "edit")} of yours. This browser will try again when it can next
      edit the world.
    </p>
  );
}

function noAccess(show: Show, title: string, cause: string, name?: string): JSX.Element {
  return (
    <Gate title={title} onToken={() => show()}>
      <p>{sentence(cause)}</p>
      <UnsentNote name={name} />
      <p class="aside">
        Paste the link that <code>knoll serve</code> printed, or one that the world’s owner sent
        you.
      </p>
    </Gate>
  );
}

function noGraphics(): JSX.Element {
  return (
    <Message title="This browser cannot draw the terrain">
      <p>
        The editor needs WebGL 2. Turn on hardware acceleration in the browser’s settings, or use a
        current Chrome, Edge, Firefox or Safari.
      </p>
      <a href="/">Worlds can still be imported and downloaded from the list.</a>
    </Message>
  );
}

function cannotOpen(name: string, cause: string): JSX.Element {
  return (
    <Message title={`Cannot open “${name}”`}>
      <p>{sentence(cause)}</p>
      <UnsentNote name={name} />
      <a href="/">See all worlds</a>
    </Message>
  );
}

function missingWorld(show: Show, access: TabAccess, name: string, refusal?: Refusal): JSX.Element {
  if (access.outages.length > 0) return outOfReach(show, access);
  const deleted = access.trash.find(({ world }) => world.name === name);
  if (deleted) {
    const remedy = mayRestore(deleted)
      ? "You can restore it from the trash, under the list of worlds."
      : "Ask an owner to restore it: your link will then work again.";
    return cannotOpen(name, `It was deleted ${formatWhen(deleted.deleted)}. ${remedy}`);
  }
  if (access.creator) return cannotOpen(name, "There is no world of that name.");
  const cause = access.linkRefusal ?? refusal?.message;
  if (!cause)
    return noAccess(
      show,
      "You need a link to come in",
      "This browser holds no link to that world.",
      name,
    );
  return noAccess(show, `Cannot open “${name}”`, cause, name);
}

/** A world that has been renamed is known by its uid, or by the invite that has just been opened. */
function findWorld(access: TabAccess, name: string, refusal?: Refusal): OpenWorld | undefined {
  const named = access.worlds.find(({ world }) => world.name === name);
  const known = access.worlds.find((open) => hasUid(open, uidOnceAt(name)));
  return (refusal ? known : access.justInvited) ?? named ?? known;
}

async function worldPage(
  show: Show,
  access: TabAccess,
  asked: string,
  refusal?: Refusal,
): Promise<JSX.Element> {
  const open = findWorld(access, asked, refusal);
  if (!open) return missingWorld(show, access, asked, refusal);
  const { api, world } = open;
  if ("error" in world) {
    return cannotOpen(asked, typeof world.error === "string" ? world.error : world.error.message);
  }
  const { name, uid } = world;
  if (access.linkRefusal) notify(access.linkRefusal);
  if (name !== asked) {
    history.replaceState(null, "", `/w/${name}${location.search}${location.hash}`);
    notify(`“${asked}” is now called “${name}”.`);
  }
  document.title = `${name} · Knoll`;
  remember(`world.${name}`, uid);
  const graphics = probeGraphics();
  if (graphics === "none") return noGraphics();
  const operations = await api.operations();
  const onRefused = async (message: string) => {
    const recent = refusal?.times.filter((time) => Date.now() - time < PATIENCE.ms) ?? [];
    if (recent.length >= PATIENCE.refusals)
      show(noAccess(show, `Cannot open “${name}”`, message, name));
    else show(await choosePage(show, { message, times: [...recent, Date.now()] }));
  };
  const mayCreate = api.token === access.creator?.token;
  const taken = mayCreate ? access.worlds.map(({ world }) => world.name) : undefined;
  return <Editor key={api} {...{ api, name, uid, taken, operations, graphics, onRefused }} />;
}

function homePage(show: Show, access: TabAccess): JSX.Element {
  const { creator, worlds, trash, linkRefusal } = access;
  if (!creator && worlds.length + trash.length === 0) {
    if (access.outages.length > 0) return outOfReach(show, access);
    const cause = linkRefusal ?? "This browser holds no link to this server.";
    return noAccess(show, "You need a link to come in", cause);
  }
  if (linkRefusal) notify(linkRefusal);
  return <Home access={access} />;
}

function failure(show: Show, title: string, cause: string): JSX.Element {
  return (
    <Message title={title}>
      <p>{sentence(cause)}</p>
      <button type="button" class="primary" onClick={() => show()}>
        Try again
      </button>
    </Message>
  );
}

/** What was asked for may be on a node that did not answer. */
function outOfReach(show: Show, { outages }: TabAccess): JSX.Element {
  return failure(show, "Part of the server is missing", outages.join(" "));
}

async function choosePage(show: Show, refusal?: Refusal): Promise<JSX.Element> {
  const name = location.pathname.match(/^\/w\/([^/]+)/)?.[1];
  document.title = name ? `${name} · Knoll` : "Knoll";
  try {
    const access = await findAccess();
    return name ? await worldPage(show, access, name, refusal) : homePage(show, access);
  } catch (error) {
    return failure(show, "Something went wrong", (error as Error).message);
  }
}

export function App(): JSX.Element {
  const [page, setPage] = useState<JSX.Element>();
  const show: Show = async (next) => setPage(next ?? (await choosePage(show)));
  useEffect(() => void show(), []);
  return (
    <>
      {page}
      <Notices />
    </>
  );
}
