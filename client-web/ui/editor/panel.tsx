// What the panels beside the terrain are made of.

import { signal } from "@preact/signals";
import { ChevronDown, ChevronUp } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { sentence } from "../../base/words.ts";
import { lookOf } from "../../tools/catalogue.ts";
import type { Tool } from "../../tools/tool.ts";
import { blurIfPointed } from "../buttons.tsx";

interface PanelProps {
  tool: Tool;
  busy?: boolean;
  /** What shows in place of the rest while it is folded. By default, the tool's hint. */
  brief?: ComponentChildren;
  /** Stays in sight when the rest has to scroll, or is folded. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** On a narrow screen, an open panel would hide most of the terrain. */
const isFolded = signal(matchMedia("(max-width: 600px)").matches);

function FoldButton(): JSX.Element {
  const toggle = (event: JSX.TargetedMouseEvent<HTMLButtonElement>) => {
    blurIfPointed(event);
    isFolded.value = !isFolded.value;
  };
  return (
    <button
      type="button"
      class="fold"
      aria-label="Settings"
      aria-expanded={!isFolded.value}
      onClick={toggle}
    >
      {isFolded.value ? <ChevronDown /> : <ChevronUp />}
    </button>
  );
}

export function Panel({ tool, busy, brief, actions, children }: PanelProps): JSX.Element {
  const { label, colour } = lookOf(tool.id);
  return (
    <section
      class={isFolded.value ? "card panel folded" : "card panel"}
      aria-label={label}
      aria-busy={busy}
      style={{ "--tool": colour }}
    >
      <header>
        <h2>{label}</h2>
        <FoldButton />
      </header>
      {isFolded.value && <div class="brief">{brief || <p class="tool-hint">{tool.hint}</p>}</div>}
      <div class="fields">{children}</div>
      {actions && <div class="panel-actions">{actions}</div>}
    </section>
  );
}

interface ChoiceProps<Key extends string> {
  legend: string;
  /** For each, its label and its help. */
  options: Record<Key, [string, string]>;
  chosen?: Key;
  onChoose: (key: Key) => void;
}

/** A few buttons, of which one is pressed. */
export function Segments<Key extends string>(props: ChoiceProps<Key>): JSX.Element {
  const { legend, options, chosen, onChoose } = props;
  return (
    <fieldset class="segments" aria-label={legend}>
      {(Object.keys(options) as Key[]).map((key) => (
        <button
          key={key}
          type="button"
          title={options[key][1]}
          aria-pressed={key === chosen}
          onClick={(event) => {
            blurIfPointed(event);
            onChoose(key);
          }}
        >
          {options[key][0]}
        </button>
      ))}
    </fieldset>
  );
}

/** Each is a name, and then its figure. */
export function FigureList({ figures }: { figures: string[][] }): JSX.Element {
  return (
    <dl>
      {figures.map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

/** What the server had to say about an answer. */
export function Notes({ notes }: { notes: string[] }): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="aside">
          {sentence(note)}
        </p>
      ))}
    </>
  );
}
