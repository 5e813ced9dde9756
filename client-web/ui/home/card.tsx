// One world on the home page.
import { CopyPlus, Pencil, Trash2, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { formatBytes, formatLength, formatWhen } from "../../base/format.ts";
import { sentence } from "../../base/words.ts";
import type { Api, ReadableWorld } from "../../net/api.ts";
import { Custody } from "../../net/custody.ts";
import type { OpenWorld } from "../../net/keyring.ts";
import { DownloadButton } from "../download/download.tsx";
import { ShareButton } from "../together/share.tsx";
import { Action, type Shelves } from "./actions.tsx";
import { freeName } from "./name-field.tsx";

type Props = OpenWorld & { shelves: Shelves };

function sizeOf({ width, height, cell_x, cell_y }: ReadableWorld): string {
  const area = `${formatLength((width - 1) * cell_x)} × ${formatLength((height - 1) * cell_y)}`;
  return `${area} · ${width} × ${height} samples`;
}

/** Each thumbnail that is not cached opens its world for a moment, so they are asked for in turn. */
let lastInLine: Promise<unknown> = Promise.resolve();

function Thumbnail({ api, world }: { api: Api; world: ReadableWorld }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const control = new AbortController();
    const load = async () => {
      const picture = await new Custody(api, world.name).thumbnail(world, control.signal);
      setAddress(URL.createObjectURL(picture));
    };
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      // Whatever stops the picture will stop the world from opening too, which says why.
      lastInLine = lastInLine.then(load).catch(() => {});
    });
    if (frame.current) watcher.observe(frame.current);
    return () => {
      watcher.disconnect();
      control.abort();
    };
  }, [world.uid, world.hash]);
  useEffect(() => () => address && URL.revokeObjectURL(address), [address]);
  return (
    <div ref={frame} class="thumbnail">
      {address && <img class="backdrop" src={address} alt="" />}
      {address && <img src={address} alt="" />}
    </div>
  );
}

function NamingActions({ world, api, shelves }: Props): JSX.Element {
  const custody = new Custody(api, world.name);
  const common = { subject: world.name, shelves };
  return (
    <>
      <Action
        {...common}
        icon={CopyPlus}
        verb="Duplicate"
        consequence="The copy has the same history. None of this world’s links opens it."
        suggestion={freeName(`${world.name}-copy`, shelves.names)}
        canCancel
        act={async (name, progress) => {
          await custody.duplicate(name, progress);
          return `Made “${name}”.`;
        }}
      />
      <Action
        {...common}
        icon={Pencil}
        verb="Rename"
        consequence="Links and open browsers follow it. Headsets, floors and scripts need the new address."
        suggestion={world.name}
        act={async (name) => {
          await custody.rename(name);
          return `Renamed it “${name}”.`;
        }}
      />
    </>
  );
}

function DeleteAction({ world, api, shelves }: Props): JSX.Element {
  return (
    <Action
      icon={Trash2}
      verb="Delete"
      subject={world.name}
      consequence="Anyone who is in it has to leave. It goes to the trash, from where you can restore it, links and all."
      isDestructive
      shelves={shelves}
      act={async () => {
        await new Custody(api, world.name).delete();
        return `“${world.name}” is in the trash, at the foot of this page.`;
      }}
    />
  );
}

export function WorldCard(props: Props): JSX.Element {
  const { world, api, shelves } = props;
  if ("error" in world) {
    const cause = typeof world.error === "string" ? world.error : world.error.message;
    return (
      <li>
        <div class="summary">
          <div class="thumbnail">
            <TriangleAlert />
          </div>
          <strong>{world.name}</strong>
          <span class="problem">{sentence(cause)}</span>
        </div>
        <div class="world-actions">
          <DeleteAction {...props} />
        </div>
      </li>
    );
  }
  const { name, uid, role, modified, bytes } = world;
  return (
    <li>
      <a class="summary" href={`/w/${name}`}>
        <Thumbnail api={api} world={world} />
        <strong>{name}</strong>
        <span class="aside">{sizeOf(world)}</span>
        <span class="aside">
          Changed {formatWhen(modified)} ·{" "}
          {role === "owner"
            ? formatBytes(bytes)
            : `you are ${role === "editor" ? "an" : "a"} ${role}`}
        </span>
      </a>
      <fieldset class="world-actions" aria-label={name}>
        {role === "owner" && <ShareButton api={api} name={name} uid={uid} look="quiet" />}
        <DownloadButton api={api} world={name} />
        {shelves.creator && <NamingActions {...props} api={shelves.creator} />}
        {role === "owner" && <DeleteAction {...props} />}
      </fieldset>
    </li>
  );
}
