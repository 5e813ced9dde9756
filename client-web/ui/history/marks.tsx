// The panel's lists of region locks and of checkpoints.
import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatLength } from "../../base/format.ts";
import type { Box, Checkpoint, Mark } from "../../net/history.ts";
import { NameForm } from "../name-form.tsx";
import type { Desk } from "./desk.ts";
import { formatTime } from "./words.ts";

function RemoveButton({ mark, onClick }: { mark: Mark; onClick: () => void }): JSX.Element {
  const label = `Remove ${mark.name}`;
  return (
    <button type="button" class="quiet" aria-label={label} title="Remove" onClick={onClick}>
      <Trash2 />
    </button>
  );
}

function sizeOfBox([west, north, east, south]: Box): string {
  return `${formatLength(east - west)} × ${formatLength(south - north)}`;
}

export function Locks({ desk }: { desk: Desk }): JSX.Element {
  const { history, pointer } = desk;
  const { locks } = history.marks.value;
  const draw = (name: string) => {
    const answer = (box: Box) => {
      void history.addMark("locks", { name, from: box.slice(0, 2), to: box.slice(2) });
    };
    pointer.asking.value = { kind: "region", answer };
  };
  return (
    <>
      <p class="aside">
        Edits that reach into a locked region cannot be undone or redone. New ones can still be
        made.
      </p>
      {desk.canChange.value && (
        <NameForm noun="Region" others={locks} action="Draw" onSubmit={draw} />
      )}
      <ul class="marks">
        {locks.map((lock) => (
          <li key={lock.id}>
            <p>
              <strong>{lock.name}</strong>
              <span class="aside">{sizeOfBox(lock.area)}</span>
            </p>
            {desk.canChange.value && (
              <RemoveButton mark={lock} onClick={() => history.removeMark("locks", lock.id)} />
            )}
          </li>
        ))}
      </ul>
      {locks.length === 0 && <p class="empty">No region is locked.</p>}
    </>
  );
}

function CheckpointRow({ desk, checkpoint }: { desk: Desk; checkpoint: Checkpoint }): JSX.Element {
  const { id, name, author, time } = checkpoint;
  const [isRemoving, setRemoving] = useState(false);
  const isShown = desk.lookBack.shown.value?.checkpoint.id === id;
  const look = () => (isShown ? desk.lookBack.stop() : desk.lookAt(checkpoint));
  const remove = () => {
    if (isShown) desk.lookBack.stop();
    void desk.history.removeMark("checkpoints", id);
  };
  return (
    <li>
      <p>
        <strong>{name}</strong>
        <span class="aside">
          {author} · {formatTime(time)}
        </span>
      </p>
      {desk.toolbox.canEdit && <RemoveButton mark={checkpoint} onClick={() => setRemoving(true)} />}
      {isRemoving ? (
        <div class="row">
          <button type="button" class="problem" onClick={remove}>
            Remove for good
          </button>
          <button type="button" onClick={() => setRemoving(false)}>
            Keep
          </button>
        </div>
      ) : (
        <div class="row">
          <button type="button" aria-pressed={isShown} onClick={look}>
            Look back
          </button>
          {desk.toolbox.canEdit && (
            <button type="button" onClick={() => desk.restore(checkpoint)}>
              Restore
            </button>
          )}
        </div>
      )}
    </li>
  );
}

export function Checkpoints({ desk }: { desk: Desk }): JSX.Element {
  const { checkpoints } = desk.history.marks.value;
  const save = (name: string) => desk.history.addMark("checkpoints", { name });
  return (
    <>
      <p class="aside">A checkpoint keeps the terrain as it is now, whatever is undone later.</p>
      {desk.canChange.value && (
        <NameForm noun="Checkpoint" others={checkpoints} action="Save" onSubmit={save} />
      )}
      <ul class="marks">
        {[...checkpoints].reverse().map((checkpoint) => (
          <CheckpointRow key={checkpoint.id} desk={desk} checkpoint={checkpoint} />
        ))}
      </ul>
      {checkpoints.length === 0 && <p class="empty">There are no checkpoints yet.</p>}
    </>
  );
}
