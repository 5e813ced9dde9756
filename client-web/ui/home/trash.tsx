// Deleted worlds, and the way back for them.
import { ArchiveRestore, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { formatBytes, formatWhen } from "../../base/format.ts";
import { Custody } from "../../net/custody.ts";
import type { OpenTrashed } from "../../net/keyring.ts";
import { Action, type Shelves } from "./actions.tsx";
import { freeName } from "./name-field.tsx";

export function mayRestore({ world }: OpenTrashed): boolean {
  return "error" in world || world.role === "owner";
}

function TrashRow({ item, shelves }: { item: OpenTrashed; shelves: Shelves }): JSX.Element {
  const { world, deleted } = item;
  const custody = new Custody(shelves.creator ?? item.api, world.name);
  const common = { subject: world.name, shelves };
  return (
    <li>
      <p>
        <strong>{world.name}</strong>{" "}
        <span class="aside">
          deleted {formatWhen(deleted)}
          {"bytes" in world && ` · ${formatBytes(world.bytes)}`}
        </span>
      </p>
      <Action
        {...common}
        icon={ArchiveRestore}
        verb="Restore"
        consequence="It comes back with its history, and its links work again."
        suggestion={shelves.creator ? freeName(world.name, shelves.names) : undefined}
        act={async (name) => {
          await custody.restore(item, name);
          return `Restored “${name}”.`;
        }}
      />
      {shelves.creator && (
        <Action
          {...common}
          icon={Trash2}
          verb="Delete for good"
          consequence="Its file is removed from the server. This cannot be undone."
          isDestructive
          act={async () => {
            await custody.purge(item);
            return `“${world.name}” is gone for good.`;
          }}
        />
      )}
    </li>
  );
}

export function Trash(props: { trash: OpenTrashed[]; shelves: Shelves }): JSX.Element | null {
  const items = props.trash.filter(mayRestore);
  if (items.length === 0) return null;
  return (
    <details class="trash">
      <summary>Trash ({items.length})</summary>
      <ul aria-label="Trash">
        {items.map((item) => (
          <TrashRow key={`${item.world.name} ${item.id}`} item={item} shelves={props.shelves} />
        ))}
      </ul>
    </details>
  );
}
