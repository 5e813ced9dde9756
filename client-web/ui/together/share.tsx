// Making, listing, copying and revoking a world's links.
import { Check, Copy, Link, UserPlus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Api } from "../../net/api.ts";
import { Custody, type Invite } from "../../net/custody.ts";
import type { Role } from "../../net/messages.ts";
import { capitalised } from "../../tools/settings.ts";
import { Dialog } from "../dialog.tsx";
import { fitName, formatWhen, NAME_BYTES } from "../format.ts";
import { recall, remember } from "../memory.ts";
import { TaskStatus, useTask } from "../task.tsx";

const ROLES: [Role, string][] = [
  ["viewer", "Looks, plans routes and downloads"],
  ["editor", "Also sculpts, paints and undoes"],
  ["owner", "Also shares, and can delete the world"],
];
const SPANS = {
  never: "Never",
  "1h": "In an hour",
  "1d": "In a day",
  "7d": "In 7 days",
  "30d": "In 30 days",
};
const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

interface Props {
  api: Api;
  name: string;
  uid: string;
}

/** The server keeps no token, so only the browser that made a link can show it again. */
function linkKey(uid: string, { id }: Invite): string {
  return `link.${uid}.${id}`;
}

function hasExpired({ expires }: Invite): boolean {
  return expires !== null && Date.parse(expires) <= Date.now();
}

function lifeOf(invite: Invite): string {
  const { created, expires } = invite;
  if (expires === null) return `made ${formatWhen(created)}`;
  return `${hasExpired(invite) ? "expired" : "expires"} ${formatWhen(expires)}`;
}

/** The clipboard's own interface is missing from pages that came by plain HTTP. */
async function copyFrom(box: HTMLInputElement): Promise<boolean> {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

function LinkBox({
  url,
  title,
  isNew,
}: {
  url: string;
  title: string;
  isNew: boolean;
}): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState<boolean>();
  const copy = async () => box.current && setCopied(await copyFrom(box.current));
  useEffect(() => {
    if (isNew) void copy();
  }, []);
  return (
    <div class="link-box">
      <input
        ref={box}
        type="text"
        readOnly
        aria-label={`Address of ${title}`}
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button type="button" aria-live="polite" onClick={copy} onBlur={() => setCopied(undefined)}>
        {isCopied ? <Check /> : <Copy />} {isCopied ? "Copied" : "Copy"}
      </button>
      {isCopied === false && <p class="aside">The link is selected: press Ctrl+C to copy it.</p>}
    </div>
  );
}

interface RowProps {
  invite: Invite;
  url?: string;
  isNew: boolean;
  onRevoke: () => void;
}

function InviteRow({ invite, url, isNew, onRevoke }: RowProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const title = invite.name || `${capitalised(invite.role)} link`;
  const isOver = hasExpired(invite);
  const verb = isOver ? "Remove" : isAsking ? "Revoke for good" : "Revoke";
  return (
    <li>
      <p>
        <strong>{title}</strong>
        <span class={isOver ? "problem" : "aside"}>
          {invite.name && `${invite.role} · `}
          {lifeOf(invite)}
          {!url && !isOver && " · made elsewhere, so not shown"}
        </span>
      </p>
      <button
        type="button"
        class={isAsking ? "danger" : "quiet"}
        aria-label={`${verb}: ${title}`}
        onClick={() => (isOver || isAsking ? onRevoke() : setAsking(true))}
        onBlur={() => setAsking(false)}
      >
        {verb}
      </button>
      {url && !isOver && <LinkBox url={url} title={title} isNew={isNew} />}
    </li>
  );
}

function InviteFields(): JSX.Element {
  return (
    <>
      <fieldset class="choices">
        <legend>Anyone with the link is</legend>
        {ROLES.map(([role, powers]) => (
          <label key={role}>
            <input type="radio" name="role" value={role} defaultChecked={role === "editor"} />
            <strong>{capitalised(role)}</strong>
            <span class="aside">{powers}</span>
          </label>
        ))}
      </fieldset>
      <div class="row">
        <label>
          For (optional)
          <input type="text" name="name" maxLength={NAME_BYTES} autocomplete="off" />
        </label>
        <label>
          Expires
          <select name="expires">
            {Object.entries(SPANS).map(([span, words]) => (
              <option key={span} value={span}>
                {words}
              </option>
            ))}
          </select>
        </label>
      </div>
    </>
  );
}

function Sharing({ api, name, uid }: Props): JSX.Element {
  const custody = useMemo(() => new Custody(api, name), [api, name]);
  const [invites, setInvites] = useState<Invite[]>([]);
  const [newest, setNewest] = useState<number>();
  const maker = useRef<HTMLButtonElement>(null);
  const task = useTask();
  const change = (stage: string, work: () => Promise<void>) =>
    task.run(stage, async () => {
      await work();
      setInvites((await custody.invites()).reverse());
    });
  useEffect(() => void change("Fetching the links", async () => {}), [custody]);
  const make = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const text = (field: string) => String(form.get(field));
    const role = text("role") as Role;
    void change("Making it", async () => {
      const made = await custody.invite({
        role,
        name: fitName(text("name")),
        expires: text("expires"),
      });
      remember(linkKey(uid, made), made.url);
      setNewest(made.id);
    });
  };
  const revoke = async (invite: Invite) => {
    await change("Revoking it", async () => {
      await custody.revoke(invite);
      remember(linkKey(uid, invite), "");
    });
    maker.current?.focus();
  };
  // The world may have been renamed since.
  const urlOf = (invite: Invite) => recall(linkKey(uid, invite))?.replace(/[^/]*#/, `${name}#`);
  return (
    <>
      <form onSubmit={make}>
        <InviteFields />
        <button ref={maker} type="submit" class="primary" disabled={task.isRunning}>
          <Link /> Make and copy a link
        </button>
      </form>
      <TaskStatus task={task} canCancel={false} />
      {invites.some((invite) => LOOPBACK.test(urlOf(invite) ?? "")) && (
        <p class="caution">
          These addresses work on this computer only. For other people, run <code>knoll serve</code>{" "}
          with <code>--listen</code> and <code>--public-url</code>.
        </p>
      )}
      {invites.length > 0 && (
        <ul class="invites" aria-label="Links">
          {invites.map((invite) => (
            <InviteRow
              key={invite.id}
              invite={invite}
              url={urlOf(invite)}
              isNew={invite.id === newest}
              onRevoke={() => revoke(invite)}
            />
          ))}
        </ul>
      )}
    </>
  );
}

export function ShareButton({ look, ...props }: Props & { look: string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class={look}
        aria-label="Share"
        title="Share"
        onClick={() => setOpen(true)}
      >
        <UserPlus /> <span class="wide-only">Share</span>
      </button>
      {isOpen && (
        <Dialog title={`Share ${props.name}`} onClose={() => setOpen(false)}>
          <Sharing {...props} />
        </Dialog>
      )}
    </>
  );
}
