// Buttons that many panels have.
import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

/** After a click with the pointer, Enter is for the tool and not for the button. */
export function blurIfPointed(event: JSX.TargetedMouseEvent<HTMLButtonElement>): void {
  if (event.detail > 0) event.currentTarget.blur();
}

interface IconProps {
  icon: LucideIcon;
  label: string;
  onClick: () => void;
}

export function IconButton({ icon: Icon, label, onClick }: IconProps): JSX.Element {
  return (
    <button type="button" class="quiet icon" aria-label={label} title={label} onClick={onClick}>
      <Icon />
    </button>
  );
}

interface FileProps {
  label: string;
  icon?: LucideIcon;
  accept?: string;
  onFile: (file: File) => void;
}

export function FileButton({ label, icon: Icon, accept, onFile }: FileProps): JSX.Element {
  const choose = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>) => {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (file) onFile(file);
  };
  return (
    <label class="button file">
      {Icon && <Icon />}
      {label}
      <input type="file" accept={accept} onChange={choose} />
    </label>
  );
}
