// A box for the name of something new, and the button that makes it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { fitName, NAME_BYTES, unusedName } from "../base/words.ts";

interface Props {
  /** Left blank, the name is this and a number that none of `others` has. */
  noun: string;
  others: { name: string }[];
  action: string;
  takesFocus?: boolean;
  onEscape?: () => void;
  onSubmit: (name: string) => void;
}

export function NameForm(props: Props): JSX.Element {
  const { noun, others, action, takesFocus, onEscape, onSubmit } = props;
  const box = useRef<HTMLInputElement>(null);
  const fallback = unusedName(noun, others);
  useLayoutEffect(() => {
    if (takesFocus) box.current?.focus();
  }, [takesFocus]);
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const name = fitName(box.current?.value ?? "") || fallback;
    event.currentTarget.reset();
    box.current?.blur();
    onSubmit(name);
  };
  return (
    <form class="name-form" onSubmit={submit}>
      <input
        ref={box}
        type="text"
        aria-label={`${noun} name`}
        placeholder={fallback}
        maxLength={NAME_BYTES}
        onKeyDown={({ key }) => key === "Escape" && onEscape?.()}
      />
      <button type="submit" class="primary">
        {action}
      </button>
    </form>
  );
}
