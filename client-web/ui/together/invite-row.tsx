// One link in the Share dialog: what it is, its address, and its revoking.
import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { formatWhen } from "../../base/format.ts";
import { capitalised } from "../../base/words.ts";
import type { Invite } from "../../net/custody.ts";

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
    <div class="link-box" onFocusOut={() => setCopied(undefined)}>
      <input
        ref={box}
        type="text"
        readOnly
        aria-label={`Address of ${title}`}
        value={url}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button type="button" aria-live="polite" onClick={copy}>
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

export function InviteRow({ invite, url, isNew, onRevoke }: RowProps): JSX.Element {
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
