// Shows a file as it would come in, and makes a world of it or lays it into one.

import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Api } from "../../net/api.ts";
import { Upload } from "../../net/upload.ts";
import { asOneself } from "../../together/oneself.ts";
import type { Ground } from "../../world/ground.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { Dialog } from "../dialog.tsx";
import { NameField, nameForFile, requireFree } from "../home/name-field.tsx";
import { notify } from "../notices.tsx";
import { TaskStatus } from "../task.tsx";
import type { Dropped } from "./dropped.ts";
import { queryOf } from "./fields.ts";
import { Advice, Findings } from "./findings.tsx";
import { Fields, fieldsIn, Options } from "./options.tsx";
import { FilePicture, Plan } from "./pictures.tsx";
import { offsetToMeet } from "./relief.ts";
import { ImportSession } from "./session.ts";

/** Where a file can go: into the open world, into a new one, or into either. */
export interface Destinations {
  api: Api;
  open?: { name: string; world: LiveWorld };
  /** The names of the worlds that there are, if the token may make another. */
  taken?: string[];
}

interface Props extends Destinations {
  dropped: Dropped;
  onClose: () => void;
}

function useSession({ api, open, dropped: { file, values } }: Props): ImportSession {
  const session = useMemo(() => {
    const upload = new Upload(api, open?.name ?? nameForFile(file.name), file);
    return new ImportSession(upload, values, open !== undefined);
  }, [file]);
  useEffect(() => () => session.dispose(), [session]);
  return session;
}

/** Once the file has been read, the keyboard is on what it needs, or else on the last button. */
function useFirstFocus(isRead: boolean): RefObject<HTMLFormElement> {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const find = (selector: string) => form.current?.querySelector<HTMLElement>(selector);
    if (isRead) (find("[type=submit]:enabled") ?? find("fieldset :is(input, select)"))?.focus();
  }, [isRead]);
  return form;
}

function makeWorld(session: ImportSession, name: string, taken: string[]): Promise<void> {
  return session.submit(async (query, progress) => {
    requireFree(name, taken);
    await session.upload.makeWorld(name, query, progress);
    if (progress.signal.aborted) notify(`It was too late to cancel: “${name}” has been made.`);
    else location.assign(`/w/${name}`);
  });
}

function layIn(session: ImportSession, world: LiveWorld, props: Props): Promise<void> {
  return session.submit(async (query, progress) => {
    const author = asOneself({ api: props.api, world });
    const typed = Object.entries(queryOf(session.values.peek(), ["blend"]) ?? {});
    const blend = Object.fromEntries(typed.map(([name, text]) => [name, Number(text)]));
    await session.upload.layIn(author, query, blend, progress);
    notify(`Laid “${props.dropped.file.name}” into the ground. Undo takes that back.`);
    props.onClose();
  });
}

function DestinationField({ session }: { session: ImportSession }): JSX.Element {
  const choose = ({ currentTarget }: JSX.TargetedEvent<HTMLSelectElement>) => {
    session.isInlay.value = currentTarget.value === "open";
  };
  return (
    <select
      aria-label="Destination"
      value={session.isInlay.value ? "open" : "new"}
      onChange={choose}
    >
      <option value="open">Lay it into this world</option>
      <option value="new">Make a new world of it</option>
    </select>
  );
}

function Placing({
  session,
  file,
  ground,
}: {
  session: ImportSession;
  file: File;
  ground: Ground;
}): JSX.Element {
  const placement = session.shown.value?.preview.placement;
  const meet = () =>
    placement &&
    session.set("offset", [String(Number(offsetToMeet(ground, placement).toFixed(2)))]);
  return (
    <>
      <Fields session={session} file={file} fields={fieldsIn("place")} />
      <div class="row blend">
        <Fields session={session} file={file} fields={fieldsIn("blend")} />
      </div>
      <button type="button" disabled={!placement} onClick={meet}>
        Raise or lower it to meet the ground
      </button>
    </>
  );
}

function Status({ session }: { session: ImportSession }): JSX.Element | null {
  const task = session.task.value;
  if (task.isRunning) return <TaskStatus task={task} />;
  if (session.failure.value) {
    return (
      <p class="problem" role="alert">
        <Advice session={session} message={session.failure.value} />
      </p>
    );
  }
  return session.canRetry.value ? (
    <button type="button" onClick={() => session.refresh()}>
      Try again
    </button>
  ) : null;
}

export function ImportDialog(props: Props): JSX.Element {
  const { open, taken, dropped, onClose } = props;
  const { file } = dropped;
  const session = useSession(props);
  const [name, setName] = useState(nameForFile(file.name));
  const target = session.isInlay.value ? open?.world : undefined;
  const ground = target?.ground.value;
  const [shown, problem] = [session.shown.value, session.problem.value];
  const picture = shown && <FilePicture session={session} shown={shown} />;
  const isRead = shown !== null || problem !== "";
  const form = useFirstFocus(isRead);
  const submit = (event: Event) => {
    event.preventDefault();
    void (target ? layIn(session, target, props) : makeWorld(session, name, taken ?? []));
  };
  return (
    <Dialog title={`Import ${file.name}`} onClose={onClose}>
      <form ref={form} class="import" onSubmit={submit}>
        {isRead && (
          <div class="columns" inert={session.isSubmitting.value}>
            <section aria-label="Preview" aria-busy={!session.isCurrent.value}>
              {ground ? <Plan session={session} ground={ground} /> : !problem && picture}
              <Findings session={session} />
            </section>
            <div class="fields">
              {open && taken && <DestinationField session={session} />}
              {!target && <NameField value={name} onInput={setName} />}
              <Options session={session} file={file} cropper={ground && picture}>
                {ground && <Placing session={session} file={file} ground={ground} />}
              </Options>
            </div>
          </div>
        )}
        <footer>
          <Status session={session} />
          <button type="submit" class="primary" disabled={!session.canSubmit.value}>
            {target ? "Lay it in" : "Make the world"}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
