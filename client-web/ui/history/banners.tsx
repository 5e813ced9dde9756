// Under the header: a failing disk, long work, a checkpoint on show, and what a click will choose.
import { History, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { capitalised, sentence } from "../../base/words.ts";
import type { WorkKind } from "../../net/messages.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import type { Desk } from "./desk.ts";
import { formatTime } from "./words.ts";

const MEANWHILE = { busy: "Other edits must wait.", replaying: "You can keep editing." };
const PROMPTS = {
  spot: "Click the terrain to list what changed that spot.",
  region: "Drag a rectangle on the terrain to lock its edits.",
};

function WorkBanner({ world, kind }: { world: LiveWorld; kind: WorkKind }): JSX.Element | null {
  const work = world.state.value?.[kind];
  if (!work || world.status.value.state !== "online") return null;
  const role = world.welcome.value?.role;
  // Two people can share a name; the server knows them apart, and has the last word.
  const mayCancel =
    role === "owner" || (role === "editor" && work.author === world.shownName.value);
  return (
    <section class="card banner" aria-label="Long work">
      <p>
        <strong>{capitalised(work.op)}</strong> by {work.author}
        {role !== "viewer" && <span class="aside">{MEANWHILE[kind]}</span>}
      </p>
      <progress aria-label="Progress" value={work.progress} />
      {mayCancel && (
        <button type="button" onClick={() => world.cancel(kind)}>
          Cancel
        </button>
      )}
    </section>
  );
}

function TroubleBanner({ world }: { world: LiveWorld }): JSX.Element | null {
  const trouble = world.state.value?.trouble;
  if (!trouble || world.welcome.value?.role === "viewer") return null;
  return (
    <section class="card banner trouble" aria-label="Not saved">
      <TriangleAlert />
      <p>
        <strong>The server could not save the last edit.</strong>
        <span>{sentence(trouble.message)} All that you see here is saved.</span>
      </p>
    </section>
  );
}

function LookBackBanner({ desk }: { desk: Desk }): JSX.Element | null {
  if (!desk.lookBack.shown.value) return null;
  const { checkpoint, tiles } = desk.lookBack.shown.value;
  return (
    <section class="card banner looking-back" aria-label="Looking back" aria-busy={tiles.loading}>
      <History />
      <p>
        Looking back at <strong>{checkpoint.name}</strong>
        <span>Saved {formatTime(checkpoint.time)}. Editing is off.</span>
      </p>
      {desk.toolbox.canEdit && (
        <button type="button" onClick={() => desk.restore(checkpoint)}>
          Restore
        </button>
      )}
      <button type="button" class="primary" onClick={() => desk.lookBack.stop()}>
        Back to now
      </button>
    </section>
  );
}

export function Banners({
  desk,
  children,
}: {
  desk: Desk;
  children: ComponentChildren;
}): JSX.Element {
  const question = desk.pointer.asking.value;
  return (
    <div class="banners" role="status">
      <TroubleBanner world={desk.toolbox.world} />
      {children}
      <LookBackBanner desk={desk} />
      <WorkBanner world={desk.toolbox.world} kind="busy" />
      <WorkBanner world={desk.toolbox.world} kind="replaying" />
      {question && (
        <p class="card banner">
          {PROMPTS[question.kind]} <span class="aside">Esc cancels.</span>
        </p>
      )}
    </div>
  );
}
