// What a script can call. Models, layouts and operations come from the server's tables.
import type { JSX } from "preact";
import type { OperationInfo, OperationTable, Parameter } from "../../net/api.ts";

const BUILT_IN = [
  ["terrain.size_x, terrain.size_y", "The world's size, in metres"],
  ["terrain.height(x, y)", "The ground's height"],
  ["terrain.slope(x, y)", "In degrees"],
  ["terrain.material(x, y)", "The paint that covers most"],
  ["terrain.height_range()", "The lowest height and the highest"],
  ["terrain.water()", "The water's level, or nil"],
  ["terrain.is_wet(x, y)", "Whether the ground lies under water"],
  ["terrain.is_free(x, y, radius)", "Whether it is dry, and clear of roads and scenery"],
  ["random(low, high), random{a, b}", "A number, or one of a list"],
  ["perlin(x, y, octaves, seed)", "Smooth noise, from -1 to 1"],
  ["species{name = ..., ...}", "Names a tree of your own"],
  ["model(function)", "Makes a model, which returns its extent"],
  ["print(...), progress(share)", "Show how it is going"],
];

function allowed({ choices, unit, required }: Parameter): string {
  return [choices?.join(", ") ?? unit, required && "required"].filter(Boolean).join("; ");
}

function Functions({ tables }: { tables: OperationInfo[] }): JSX.Element {
  return (
    <>
      {tables.map(({ name, summary, params }) => (
        <details key={name}>
          <summary>
            <code>{`${name}{…}`}</code> <span class="aside">{summary}</span>
          </summary>
          <ul>
            {params.map((parameter) => (
              <li key={parameter.name}>
                <code>{parameter.name}</code> {parameter.help}
                {allowed(parameter) && <span class="aside"> ({allowed(parameter)})</span>}
              </li>
            ))}
          </ul>
        </details>
      ))}
    </>
  );
}

function reveal({ currentTarget }: JSX.TargetedEvent<HTMLDetailsElement>): void {
  if (currentTarget.open) currentTarget.scrollIntoView({ block: "start" });
}

export function Reference({ tables }: { tables: OperationTable }): JSX.Element {
  return (
    <details class="reference" onToggle={reveal}>
      <summary>Quick reference</summary>
      <h3>Models</h3>
      <p class="aside">
        Each also takes <code>{"at = {x, y}"}</code>, <code>turn</code> and <code>scale</code>.
      </p>
      <Functions tables={tables.models} />
      <h3>Layouts</h3>
      <Functions tables={tables.layouts} />
      <h3>The ground, and chance</h3>
      <ul>
        {BUILT_IN.map(([call, help]) => (
          <li key={call}>
            <code>{call}</code> <span class="aside">{help}</span>
          </li>
        ))}
      </ul>
      <h3>Operations</h3>
      <Functions tables={tables.ops} />
    </details>
  );
}
