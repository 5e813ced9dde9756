// The history panel, and the button that opens it.
import { History, X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { moveFocus } from "../focus.ts";
import type { Desk, Tab } from "./desk.ts";
import { Edits } from "./edits.tsx";
import { Checkpoints, Locks } from "./marks.tsx";

const TABS = { Edits, Locks, Checkpoints };

export function HistoryPanel({ desk }: { desk: Desk }): JSX.Element {
  const tab = desk.tab.value;
  // The opener and the panel take each other's place, so a keyboard's focus has to be handed over.
  const heir = useRef<HTMLButtonElement>(null);
  const isByKey = useRef(false);
  const swap = (to: Tab | null) => (event: MouseEvent) => {
    isByKey.current = event.detail === 0;
    desk.open(to);
  };
  useLayoutEffect(() => {
    if (isByKey.current) heir.current?.focus();
    isByKey.current = false;
  }, [tab]);
  if (tab === null) {
    return (
      <button ref={heir} type="button" class="card history-opener" onClick={swap("Edits")}>
        <History /> History
      </button>
    );
  }
  const Content = TABS[tab];
  return (
    <section class="card history" aria-label="History">
      <header>
        <h2>History</h2>
        <label title="Shows a figure on each recent edit">
          <input
            type="checkbox"
            checked={desk.showsWidgets}
            onChange={() => desk.toggleWidgets()}
          />
          Widgets
        </label>
        <button type="button" class="quiet" aria-label="Close" onClick={swap(null)}>
          <X />
        </button>
      </header>
      <div role="tablist" onKeyDown={moveFocus}>
        {(Object.keys(TABS) as Tab[]).map((name) => (
          <button
            key={name}
            ref={name === "Edits" ? heir : undefined}
            type="button"
            role="tab"
            aria-selected={name === tab}
            onClick={() => desk.open(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={tab}>
        <Content desk={desk} />
      </div>
    </section>
  );
}
