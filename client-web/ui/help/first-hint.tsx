// What a newcomer needs for a first stroke. It goes for good with that stroke.
import { effect } from "@preact/signals";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { recall, remember } from "../../base/memory.ts";
import type { Toolbox } from "../../tools/toolbox.ts";

function Moving({ canEdit }: { canEdit: boolean }): JSX.Element {
  if (matchMedia("(pointer: coarse)").matches) return <span>Two fingers move and zoom.</span>;
  return (
    <span>
      Scroll to zoom.{" "}
      {canEdit && (
        <>
          Drag with <kbd>Alt</kbd> to orbit.
        </>
      )}{" "}
      <kbd>?</kbd> lists the rest.
    </span>
  );
}

export function FirstHint({ toolbox }: { toolbox: Toolbox }): JSX.Element | null {
  const { canEdit, world, view } = toolbox;
  // Someone who has only looked before is still new to editing.
  const key = canEdit ? "hint.editing" : "hint.looking";
  const [isDone, setDone] = useState(recall(key) === "done");
  const finish = () => {
    remember(key, "done");
    setDone(true);
  };
  useLayoutEffect(() => {
    if (isDone) return;
    return effect(() => {
      if ((canEdit ? world.unanswered : view.pilot.steered).value > 0) finish();
    });
  }, [toolbox, isDone]);
  const [first] = toolbox.groups[0]?.tools ?? toolbox.tools;
  if (isDone || toolbox.tool.value !== first) return null;
  return (
    <section class="card banner first-hint" aria-label="First steps">
      <p>
        <strong>{canEdit ? "Drag on the ground to raise a hill." : "Drag to look around."}</strong>
        <Moving canEdit={canEdit} />
      </p>
      <button type="button" class="quiet" aria-label="Dismiss the hint" onClick={finish}>
        <X />
      </button>
    </section>
  );
}
