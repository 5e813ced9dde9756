// Making, listing, copying and revoking a world's links.
import { Link, UserPlus } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { recall, remember } from "../../base/memory.ts";
import { capitalised, fitName, NAME_BYTES } from "../../base/words.ts";
import type { Api } from "../../net/api.ts";
import { Custody, type Invite } from "../../net/custody.ts";
import type { Role } from "../../net/messages.ts";
import type { View } from "../../scene/view.ts";
import { Dialog } from "../dialog.tsx";
import { viewFragment } from "../navigation/address.ts";
import { TaskStatus, useTask } from "../task.tsx";
import { InviteRow } from "./invite-row.tsx";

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
  /** In the editor. */
  view?: View;
}

/** The server keeps no token, so only the browser that made a link can show it again. */
function linkKey(uid: string, { id }: Invite): string {
  return `link.${uid}.${id}`;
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

function Sharing({ api, name, uid, view }: Props): JSX.Element {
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
      const start = view && form.has("view") ? `&${viewFragment(view)}` : "";
      remember(linkKey(uid, made), made.url + start);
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
        {view && (
          <label class="tick">
            <input type="checkbox" name="view" /> Open at my present view
          </label>
        )}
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
