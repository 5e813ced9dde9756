// A task's progress, its Cancel button and its failure.
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Task } from "../base/task.ts";

/** A task that is cancelled when its component goes. */
export function useTask(): Task {
  const task = useMemo(() => new Task(), []);
  useEffect(() => () => task.cancel(), [task]);
  return task;
}

interface Props {
  task: Task;
  canCancel?: boolean;
}

export function TaskStatus({ task, canCancel = true }: Props): JSX.Element | null {
  const progress = task.progress.value;
  if (task.error.value) {
    return (
      <p class="problem" role="alert">
        {task.error.value}
      </p>
    );
  }
  if (!progress) return null;
  const fraction = progress.fraction ?? undefined;
  return (
    <div class="task">
      <label>
        {progress.stage}…
        <progress value={fraction} />
      </label>
      {canCancel && (
        <button type="button" onClick={() => task.cancel()}>
          Cancel
        </button>
      )}
    </div>
  );
}

/** For a question that the server answers in one go, and so cannot tell the progress of. */
export function Working({ label, onCancel }: { label: string; onCancel: () => void }): JSX.Element {
  return (
    <div class="task">
      <progress aria-label={label} />
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
