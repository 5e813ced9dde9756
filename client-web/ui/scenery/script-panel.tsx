// The script editor.

import { FolderOpen, Play, Save } from "lucide-preact";
import type { JSX } from "preact";
import type { ScriptTool } from "../../tools/scenery/script.ts";
import { FileButton } from "../buttons.tsx";
import { Panel } from "../editor/panel.tsx";
import { FormFields } from "../editor/setting-field.tsx";
import { save } from "../save.ts";
import { TaskStatus } from "../task.tsx";
import { CodeBox } from "./code-box.tsx";
import { Reference } from "./reference.tsx";

interface Props {
  tool: ScriptTool;
}

function Files({ tool }: Props): JSX.Element {
  const [examples, source] = [tool.examples.value, tool.source.value];
  const shown = examples.find((example) => example.source === source);
  const choose = ({ currentTarget: { value } }: JSX.TargetedEvent<HTMLSelectElement>) => {
    const example = examples.find(({ name }) => name === value);
    if (example) tool.load(example.source, `${example.name}.lua`);
  };
  return (
    <div class="script-files">
      <select aria-label="Examples" value={shown?.name ?? ""} onChange={choose}>
        <option value="">Examples…</option>
        {examples.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <FileButton
        label="Open"
        icon={FolderOpen}
        accept=".lua,.txt"
        onFile={(file) => tool.open(file)}
      />
      <button type="button" onClick={() => save(new Blob([source]), tool.fileName)}>
        <Save />
        Save
      </button>
    </div>
  );
}

function Running({ tool }: Props): JSX.Element {
  const printed = tool.printed.value;
  return (
    <>
      <div class="script-run">
        <FormFields form={tool.form} />
        <button
          type="button"
          class="primary"
          title="Ctrl+Enter"
          aria-disabled={tool.task.isRunning}
          onClick={() => tool.run()}
        >
          <Play />
          Run
        </button>
      </div>
      <div class="script-news">
        <pre role="log" aria-label="Printed">
          {printed.join("\n")}
        </pre>
        <TaskStatus task={tool.task} />
        <p role="status">{tool.outcome.value}</p>
      </div>
    </>
  );
}

export function ScriptPanel({ tool }: Props): JSX.Element {
  const displaced = tool.displaced.value;
  return (
    <Panel tool={tool} actions={<Running tool={tool} />}>
      <Files tool={tool} />
      {displaced !== null && (
        <button type="button" onClick={() => tool.load(displaced, "script.lua")}>
          Bring back my draft
        </button>
      )}
      <CodeBox
        source={tool.source.value}
        faultyLine={tool.faultyLine.value}
        onWrite={(source) => tool.write(source)}
      />
      <Reference tables={tool.bench.operations} />
    </Panel>
  );
}
