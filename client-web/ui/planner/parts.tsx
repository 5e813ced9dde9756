// What the route panel's sections are made of.
import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { parseNumber } from "../../base/format.ts";
import { notify } from "../notices.tsx";

/** Tells of the failure, if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: Error) => notify(error.message));
}

interface SectionProps {
  title: string;
  /** How many things it holds, or has set; not shown if 0. */
  count?: number;
  children: ComponentChildren;
}

/** Its contents exist only while it is open. */
export function Section({ title, count, children }: SectionProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="section" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title} {count ? <span class="count">{count}</span> : null}
      </summary>
      {isOpen && <div>{children}</div>}
    </details>
  );
}

interface NumberProps {
  label: string;
  help: string;
  unit: string;
  /** What an empty box means. */
  blank: string;
  range: [number, number];
  value?: number | null;
  onChange: (value: number | null) => void;
}

export function NumberRow(props: NumberProps): JSX.Element {
  const { label, help, unit, blank, range, value, onChange } = props;
  const id = useId();
  const commit = ({ currentTarget: box }: JSX.TargetedEvent<HTMLInputElement>) => {
    const typed = parseNumber(box.value.replace(unit, ""));
    const isEmpty = box.value.trim() === "";
    box.value = String(value ?? "");
    if (isEmpty) onChange(null);
    else if (typed !== null && typed >= range[0] && typed <= range[1]) onChange(typed);
    else notify(`${label} takes a number from ${range[0]} to ${range[1]}.`);
  };
  return (
    <div class="setting" title={help}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        inputMode="decimal"
        autocomplete="off"
        placeholder={blank}
        value={value ?? ""}
        onChange={commit}
      />
      <span class="aside">{unit}</span>
    </div>
  );
}
