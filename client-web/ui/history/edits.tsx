// The panel's list of edits, with its filters above and what can be done to a selection below.
import { Crosshair, Group, Lock, LockOpen, Redo2, Undo2, Ungroup, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { capitalised, counted } from "../../base/words.ts";
import { countOf, type Item } from "../../history/items.ts";
import type { Box, Entry, Verb } from "../../net/history.ts";
import { NameForm } from "../name-form.tsx";
import type { Desk } from "./desk.ts";
import { Rows } from "./rows.tsx";

const VERBS = [
  { verb: "undo", icon: Undo2, suits: (entry: Entry) => entry.active },
  { verb: "redo", icon: Redo2, suits: (entry: Entry) => !entry.active },
  { verb: "lock", icon: Lock, suits: (entry: Entry) => !entry.locked },
  { verb: "unlock", icon: LockOpen, suits: (entry: Entry) => entry.locked },
] satisfies ({ verb: Verb } & Record<string, unknown>)[];

function Filters({ desk: { history, pointer } }: { desk: Desk }): JSX.Element {
  const { author, at } = history.listed.value.filter;
  const { authors, you } = history.authors.value;
  const isOn = at !== undefined || pointer.asking.value !== null;
  const choosePerson = ({ currentTarget: { value } }: JSX.TargetedEvent<HTMLSelectElement>) => {
    history.filterBy({ author: value === "" ? undefined : Number(value) });
  };
  const toggleSpot = () => {
    const answer = ([x, y]: Box) => history.filterBy({ at: [x, y] });
    pointer.asking.value = isOn ? null : { kind: "spot", answer };
    if (at) history.filterBy({ at: undefined });
  };
  return (
    <div class="filters">
      <select aria-label="Person" value={author ?? ""} onChange={choosePerson}>
        <option value="">Everyone</option>
        {authors.map(({ id, name }) => (
          <option key={id} value={id}>
            {id === you ? `${name} (you)` : name}
          </option>
        ))}
      </select>
      <button type="button" title="What changed a spot" aria-pressed={isOn} onClick={toggleSpot}>
        {isOn ? <X /> : <Crosshair />} At a spot
      </button>
    </div>
  );
}

/** The members of a group that have not been fetched might suit anything. */
function maySuit({ entries, group }: Item, suits: (entry: Entry) => boolean): boolean {
  return entries.some(suits) || (group?.entries ?? 0) > entries.length;
}

function Actions({ desk: { history } }: { desk: Desk }): JSX.Element {
  const items = history.selection.items.value;
  const groups = items.flatMap(({ group }) => group ?? []);
  const [isNaming, setNaming] = useState(false);
  useEffect(() => setNaming(false), [history.selection.keys.value]);
  const group = (name: string) => {
    void history.group(name, items);
    history.selection.clear();
  };
  const ungroup = () => Promise.all(groups.map(({ id }) => history.removeMark("groups", id)));
  if (isNaming) {
    const others = history.marks.value.groups;
    return (
      <NameForm
        noun="Group"
        others={others}
        action="Group"
        takesFocus
        onEscape={() => setNaming(false)}
        onSubmit={group}
      />
    );
  }
  return (
    <div class="actions">
      {VERBS.map(({ verb, icon: Icon, suits }) => (
        <button
          key={verb}
          type="button"
          disabled={!items.some((item) => maySuit(item, suits))}
          onClick={() => history.change(verb, items)}
        >
          <Icon /> {capitalised(verb)}
        </button>
      ))}
      <button type="button" disabled={items.length < 2} onClick={() => setNaming(true)}>
        <Group /> Group
      </button>
      <button type="button" disabled={groups.length === 0} onClick={ungroup}>
        <Ungroup /> Ungroup
      </button>
    </div>
  );
}

function Summary({ desk }: { desk: Desk }): JSX.Element {
  const count = countOf(desk.history.selection.items.value);
  const advice = "Click to select; Ctrl or Shift for more.";
  return <p class="aside">{count > 0 ? `${counted(count, "edit")} selected` : advice}</p>;
}

export function Edits({ desk }: { desk: Desk }): JSX.Element {
  return (
    <>
      <Filters desk={desk} />
      <Rows history={desk.history} />
      <Summary desk={desk} />
      {desk.canChange.value && <Actions desk={desk} />}
    </>
  );
}
