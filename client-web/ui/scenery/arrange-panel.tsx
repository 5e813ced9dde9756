// The Arrange tool's panel: what is selected, one-click changes, and its parameters.
import { Dices, Expand, type LucideIcon, RotateCcw, RotateCw, Shrink, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { type ArrangeTool, TURN } from "../../tools/scenery/arrange.ts";
import { speciesOf } from "../../tools/scenery/mix.ts";
import { fieldsOf, hasParameter, newSeed } from "../../tools/scenery/recipes.ts";
import { type Growth, isGroup } from "../../tools/scenery/selection.ts";
import { blurIfPointed } from "../buttons.tsx";
import { Panel } from "../editor/panel.tsx";
import { LayingOut, RecipeFields, Seasons } from "./parts.tsx";
import { describeSelection, nameOfGroup } from "./words.ts";

interface Props {
  tool: ArrangeTool;
}

const STEP = 1.25;
/** Each is a label, the parameter that it needs, and what it does. */
const GROWTHS: [string, string, Growth][] = [
  ["Taller", "height", { taller: STEP }],
  ["Shorter", "height", { taller: 1 / STEP }],
  ["Fuller", "fullness", { fuller: 1.5 }],
  ["Sparser", "fullness", { fuller: 1 / 1.5 }],
];
/** Each object that is re-rolled takes a step of its own. */
const MOST_REROLLED = 200;

interface ActionProps {
  label: string;
  icon?: LucideIcon;
  disabled?: boolean;
  onClick: () => void;
}

function Action({ label, icon: Icon, disabled, onClick }: ActionProps): JSX.Element {
  const click = (event: JSX.TargetedMouseEvent<HTMLButtonElement>) => {
    blurIfPointed(event);
    onClick();
  };
  return (
    <button type="button" aria-label={label} title={label} disabled={disabled} onClick={click}>
      {Icon ? <Icon /> : label}
    </button>
  );
}

function Groups({ tool }: Props): JSX.Element | null {
  const groups = [...tool.bench.world.scenery.value.groups].sort((a, b) => a.id - b.id);
  if (groups.length === 0) return null;
  const choose = ({ currentTarget: { value } }: JSX.TargetedEvent<HTMLSelectElement>) =>
    tool.selection.set(value ? [Number(value)] : []);
  return (
    <select
      aria-label="Group"
      value={String(tool.inspector.group.value?.id ?? "")}
      onChange={choose}
    >
      <option value="">Select a group…</option>
      {groups.map((group, index) => (
        <option key={group.id} value={group.id}>
          {index + 1}. {nameOfGroup(fieldsOf(group))}
        </option>
      ))}
    </select>
  );
}

function QuickChanges({ tool }: Props): JSX.Element {
  const { selection, bench } = tool;
  const recipes = selection.recipes.value;
  const having = (parameter: string) => {
    const tables = bench.operations.models.filter((table) => hasParameter(table, parameter));
    return recipes.filter(({ model }) => tables.some(({ name }) => name === model));
  };
  const seasons = [...new Set(having("season").map(({ season }) => String(season ?? "summer")))];
  const growths = GROWTHS.filter(([, parameter]) => having(parameter).length > 0);
  return (
    <>
      {seasons.length > 0 && (
        <Seasons
          chosen={seasons.length === 1 ? seasons[0] : undefined}
          onChoose={(season) => selection.regrow({ set: { season } })}
        />
      )}
      {growths.length > 0 && (
        <div class="segments quick">
          {growths.map(([label, , growth]) => (
            <Action key={label} label={label} onClick={() => selection.regrow(growth)} />
          ))}
        </div>
      )}
    </>
  );
}

function Handling({ tool }: Props): JSX.Element {
  const { selection, inspector } = tool;
  const records = selection.records.value;
  const seed = inspector.group.value && inspector.form.value?.find("seed");
  const canReroll = seed || (!records.some(isGroup) && records.length <= MOST_REROLLED);
  const reroll = () => {
    if (!seed) return selection.reseed();
    seed.set(newSeed());
    void inspector.commit();
  };
  return (
    <div class="segments quick">
      <Action label="Turn left" icon={RotateCcw} onClick={() => selection.move({ turn: -TURN })} />
      <Action label="Turn right" icon={RotateCw} onClick={() => selection.move({ turn: TURN })} />
      <Action label="Smaller" icon={Shrink} onClick={() => tool.resize(1 / STEP)} />
      <Action label="Larger" icon={Expand} onClick={() => tool.resize(STEP)} />
      <Action label="Re-roll" icon={Dices} disabled={!canReroll} onClick={reroll} />
      <Action label="Delete" icon={Trash2} onClick={() => selection.erase()} />
    </div>
  );
}

/** A slider's `change` comes when it is let go, so a whole drag is one history entry. */
function Parameters({ tool }: Props): JSX.Element | null {
  const { inspector, selection } = tool;
  const [form, group] = [inspector.form.value, inspector.group.value];
  if (!form) return null;
  const recipe = group && fieldsOf(group);
  const hidden = ["season"];
  if (selection.records.value.length > 1) hidden.push("seed");
  if (recipe && !recipe.radius) hidden.push("radius");
  if (recipe && !(Array.isArray(recipe.line) && recipe.line.length > 0)) hidden.push("width");
  const commit = () => inspector.commit();
  const commitButtons = ({ target }: Event) => {
    if (target instanceof Element && target.closest("button")) void commit();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keys click the buttons within it too
    <fieldset class="parameters" aria-label="Parameters" onChange={commit} onClick={commitButtons}>
      {group && <p class="aside">A change below lays it out again.</p>}
      <RecipeFields form={form} hidden={hidden} species={speciesOf(tool.bench.operations.models)} />
    </fieldset>
  );
}

export function ArrangePanel({ tool }: Props): JSX.Element {
  const [records, pending] = [tool.selection.records.value, tool.pending.value];
  return (
    <Panel tool={tool} busy={pending > 0} actions={pending > 0 && <LayingOut tool={tool} />}>
      <p class="selected" role="status">
        {describeSelection(records, tool.selection.objects.value.length)}
      </p>
      <Groups tool={tool} />
      {records.length === 0 ? (
        <p class="aside">
          A click takes a whole forest or village, and a second click one thing in it. Hold Ctrl to
          add to the selection.
        </p>
      ) : (
        <>
          <QuickChanges tool={tool} />
          <Handling tool={tool} />
          <Parameters tool={tool} />
        </>
      )}
    </Panel>
  );
}
