// The links that this browser holds, and the one that this tab was opened with.
import { lasting, thisTab } from "../base/memory.ts";
import { type Access, Keyring, type OpenWorld, parseLink } from "../net/keyring.ts";

const keyring = new Keyring(location.origin, lasting);
/** The token that this tab was opened with, so that an owner can try a viewer's link. */
const LINK_TOKEN = "knoll.link";
let isLinkFresh = false;

export function adoptToken(token: string): void {
  keyring.add(token);
  thisTab.setItem(LINK_TOKEN, token);
  isLinkFresh = true;
}

/** Moves a link's token out of the address bar, where it could be seen or passed on by mistake. */
export function takeTokenFromAddress(): boolean {
  if (!location.hash.includes("token=")) return false;
  const link = parseLink(location.hash);
  if (link) adoptToken(link.token);
  const rest = location.hash
    .slice(1)
    .split("&")
    .filter((field) => !field.includes("token="));
  const fragment = rest.length > 0 ? `#${rest.join("&")}` : "";
  history.replaceState(null, "", location.pathname + location.search + fragment);
  return true;
}

export interface TabAccess extends Access {
  /** Why the server refuses the token that this tab was opened with, if it does. */
  linkRefusal?: string;
  /** The world of an invite that this page has just been given. */
  justInvited?: OpenWorld;
}

export async function findAccess(): Promise<TabAccess> {
  const token = thisTab.getItem(LINK_TOKEN) || null;
  const access = await keyring.access(token);
  const linkRefusal = keyring.refusals.get(token ?? "");
  if (linkRefusal) thisTab.setItem(LINK_TOKEN, "");
  const isInvite = isLinkFresh && token !== access.creator?.token;
  const justInvited = access.worlds.find(({ api }) => isInvite && api.token === token);
  isLinkFresh = false;
  return { ...access, linkRefusal, justInvited };
}
