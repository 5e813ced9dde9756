// The button that copies a link to the view.
import { Link } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { View } from "../../scene/view.ts";
import { Dialog } from "../dialog.tsx";
import { notify } from "../notices.tsx";
import { linkToView } from "./address.ts";
import { Control } from "./control.tsx";

const REACH = "It opens for those who already have access to this world.";

export function CopyLink({ view }: { view: View }): JSX.Element {
  /** To be copied by hand: a page that is not served over HTTPS has no clipboard. */
  const [shown, setShown] = useState<string | null>(null);
  const copy = async () => {
    const link = linkToView(view);
    try {
      await navigator.clipboard.writeText(link);
      notify(`Copied a link to this view. ${REACH}`);
    } catch {
      setShown(link);
    }
  };
  return (
    <>
      <Control label="Copy a link to this view" onClick={copy}>
        <Link />
      </Control>
      {shown && (
        <Dialog title="Link to this view" onClose={() => setShown(null)}>
          <input
            type="text"
            aria-label="Link"
            readOnly
            value={shown}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <p class="aside">{REACH}</p>
        </Dialog>
      )}
    </>
  );
}
