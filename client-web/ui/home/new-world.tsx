import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Api, NewWorld } from "../../net/api.ts";
import { capitalised } from "../../tools/settings.ts";
import { Dialog } from "../dialog.tsx";
import { TaskStatus, useTask } from "../task.tsx";
import { NameField, requireFree } from "./name-field.tsx";

const GROUNDS = ["island", "mountains", "hills", "flat", "floor"];

interface Props {
  api: Api;
  /** The names of the worlds that there are. */
  taken: string[];
  onClose: () => void;
}

function optionsOf(form: FormData): NewWorld {
  const number = (name: string) => Number(form.get(name));
  const preset = String(form.get("ground"));
  const ground = preset === "flat" ? { flat: 0 } : { preset, seed: number("seed") };
  return { size: [number("width"), number("height")], cell: number("cell"), ...ground };
}

function SideField({ name }: { name: string }): JSX.Element {
  return (
    <label>
      {capitalised(name)} (samples)
      <input type="number" name={name} required min={2} max={16385} defaultValue="1025" />
    </label>
  );
}

export function NewWorldDialog({ api, taken, onClose }: Props): JSX.Element {
  const [name, setName] = useState("");
  const [seed] = useState(() => String(Math.floor(Math.random() * 10_000)));
  const [isLifeSize, setLifeSize] = useState(false);
  const task = useTask();
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const options = optionsOf(new FormData(event.currentTarget));
    void task.run("Making it", async ({ signal }) => {
      requireFree(name, taken);
      await api.createWorld(name, options);
      if (!signal.aborted) location.assign(`/w/${name}`);
    });
  };
  return (
    <Dialog title="New world" onClose={onClose}>
      <form onSubmit={submit}>
        <NameField value={name} onInput={setName} />
        <div class="row">
          <label>
            Ground
            <select
              name="ground"
              onChange={(event) => setLifeSize(event.currentTarget.value === "floor")}
            >
              {GROUNDS.map((ground) => (
                <option key={ground} value={ground}>
                  {capitalised(ground)}
                </option>
              ))}
            </select>
          </label>
          <label>
            Seed
            <input type="number" name="seed" required min={0} defaultValue={seed} />
          </label>
        </div>
        <div class="row">
          <SideField name="width" />
          <SideField name="height" />
          <label>
            Cell size (m)
            <input
              key={isLifeSize}
              type="number"
              name="cell"
              required
              min={0}
              step="any"
              defaultValue={isLifeSize ? "0.0036" : "4"}
            />
          </label>
        </div>
        <TaskStatus task={task} canCancel={false} />
        <button type="submit" class="primary" disabled={task.isRunning}>
          Create
        </button>
      </form>
    </Dialog>
  );
}
