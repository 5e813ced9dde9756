// A button that asks before it does something to a world, and shows how that goes.
import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Api } from "../../net/api.ts";
import type { Progress } from "../../net/jobs.ts";
import { Dialog } from "../dialog.tsx";
import { TaskStatus, useTask } from "../task.tsx";
import { NameField, requireFree } from "./name-field.tsx";

/** What an action needs of the page. */
export interface Shelves {
  names: string[];
  /** With the server's token, if that is held. */
  creator: Api | null;
  /** Says what has happened, and lists the worlds afresh. */
  changed: (news: string) => Promise<void>;
}

interface Props {
  icon: LucideIcon;
  verb: string;
  /** The world's name. */
  subject: string;
  consequence: string;
  /** If it asks for a name: the one to offer. */
  suggestion?: string;
  isDestructive?: boolean;
  canCancel?: boolean;
  shelves: Shelves;
  /** Gives what to say afterwards. */
  act: (name: string, progress: Progress) => Promise<string>;
}

function ActionDialog(props: Props & { onClose: () => void }): JSX.Element {
  const { verb, subject, suggestion, shelves, onClose } = props;
  const [name, setName] = useState(suggestion ?? subject);
  const task = useTask();
  const submit = (event: Event) => {
    event.preventDefault();
    void task.run("Working", async (progress) => {
      if (suggestion) requireFree(name, shelves.names);
      await shelves.changed(await props.act(name, progress));
      onClose();
      // The button that had the focus may be gone.
      requestAnimationFrame(() => {
        if (document.activeElement === document.body) document.querySelector("h1")?.focus();
      });
    });
  };
  return (
    <Dialog title={`${verb}: ${subject}`} onClose={onClose}>
      <form onSubmit={submit}>
        {suggestion && <NameField value={name} onInput={setName} />}
        <p class="aside">{props.consequence}</p>
        <TaskStatus task={task} canCancel={props.canCancel ?? false} />
        <button
          type="submit"
          class={props.isDestructive ? "danger" : "primary"}
          disabled={task.isRunning}
        >
          {verb}
        </button>
      </form>
    </Dialog>
  );
}

export function Action(props: Props): JSX.Element {
  const { icon: Icon, verb } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class="quiet"
        aria-label={verb}
        title={verb}
        onClick={() => setOpen(true)}
      >
        <Icon /> <span class="wide-only">{verb}</span>
      </button>
      {isOpen && <ActionDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
