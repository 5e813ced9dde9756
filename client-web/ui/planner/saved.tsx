// The world's saved routes, which everyone in it sees.
import { Eye, EyeOff, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { formatLength } from "../../base/format.ts";
import { sentence } from "../../base/words.ts";
import type { SavedRoute } from "../../net/routes.ts";
import type { Planner } from "../../planner/planner.ts";
import { IconButton } from "../buttons.tsx";
import { NameForm } from "../name-form.tsx";
import { attempt, Section } from "./parts.tsx";

interface Props {
  planner: Planner;
  canEdit: boolean;
}

function SavedRow({ planner, canEdit, route }: Props & { route: SavedRoute }): JSX.Element {
  const { id, name, author, plan, error } = route;
  const { saved } = planner;
  const isHidden = saved.hiddenIds.value.includes(id);
  const remove = () => confirm(`Delete “${name}” for everyone?`) && attempt(planner.api.remove(id));
  return (
    <li>
      <button
        type="button"
        class="quiet saved-route"
        title={error ? sentence(error.message) : `${name}, saved by ${author}`}
        aria-current={saved.openId.value === id}
        onClick={() => planner.open(route)}
      >
        <span>{name}</span>
        <span class={error ? "problem" : "aside"}>
          {plan ? formatLength(plan.length) : error ? "no route" : "…"}
        </span>
      </button>
      <IconButton
        icon={isHidden ? EyeOff : Eye}
        label={`${isHidden ? "Show" : "Hide"} ${name}`}
        onClick={() => saved.toggle(id)}
      />
      {canEdit && <IconButton icon={Trash2} label={`Delete ${name}`} onClick={remove} />}
    </li>
  );
}

export function SavedSection({ planner, canEdit }: Props): JSX.Element {
  const [all, open] = [planner.saved.all.value, planner.saved.open.value];
  const canSave = canEdit && planner.query.value !== null && planner.differsFromSaved.value;
  return (
    <Section title="Saved routes" count={all.length}>
      {all.length === 0 && <p class="aside">A saved route is shared, and follows every edit.</p>}
      <ul class="route-list">
        {all.map((route) => (
          <SavedRow key={route.id} planner={planner} canEdit={canEdit} route={route} />
        ))}
      </ul>
      {canSave && open && (
        <button type="button" onClick={() => attempt(planner.saveChanges())}>
          Save changes
        </button>
      )}
      {canSave && (
        <NameForm
          noun="Route"
          others={all}
          action={open ? "Save new" : "Save"}
          onSubmit={(name) => attempt(planner.saveAs(name))}
        />
      )}
    </Section>
  );
}
