// One of the small buttons that move the view.
import type { ComponentChildren, JSX } from "preact";
import { blurIfPointed } from "../buttons.tsx";

interface Props {
  label: string;
  shortcut?: string;
  pressed?: boolean;
  expanded?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

export function Control(props: Props): JSX.Element {
  const { label, shortcut, pressed, expanded, onClick, children } = props;
  return (
    <button
      type="button"
      class="quiet"
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-pressed={pressed}
      aria-expanded={expanded}
      onClick={(event) => {
        blurIfPointed(event);
        onClick();
      }}
    >
      {children}
    </button>
  );
}
