import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatLength } from "../../base/format.ts";
import { capitalised } from "../../base/words.ts";
import type { Api, NewWorld } from "../../net/api.ts";
import { Custody } from "../../net/custody.ts";
import { Dialog } from "../dialog.tsx";
import { TaskStatus, useTask } from "../task.tsx";
import { freeName, NameField, requireFree } from "./name-field.tsx";

const GROUNDS = {
  island: "Land in a sea, with a coast",
  mountains: "Ridges and deep valleys",
  hills: "Gentle, rolling country",
  flat: "Nothing yet: a blank sheet",
  floor: "Life size, to take footprints",
};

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

function groundOf({ size, cell }: NewWorld): string {
  const sides = size.map((samples) => (samples - 1) * cell);
  return sides.every((side) => side > 0) ? `It covers ${sides.map(formatLength).join(" × ")}.` : "";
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
  const [name, setName] = useState(() => freeName("world", taken));
  const [seed] = useState(() => String(Math.floor(Math.random() * 10_000)));
  const [isLifeSize, setLifeSize] = useState(false);
  const [covered, setCovered] = useState("");
  const form = useRef<HTMLFormElement>(null);
  const measure = () => setCovered(groundOf(optionsOf(new FormData(form.current ?? undefined))));
  useLayoutEffect(measure, [isLifeSize]);
  const task = useTask();
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const options = optionsOf(new FormData(event.currentTarget));
    void task.run("Making it", async (progress) => {
      requireFree(name, taken);
      await new Custody(api, name).create(options, progress);
      if (!progress.signal.aborted) location.assign(`/w/${name}`);
    });
  };
  return (
    <Dialog title="New world" onClose={onClose}>
      <form ref={form} onInput={measure} onSubmit={submit}>
        <div class="row">
          <NameField value={name} onInput={setName} />
          <label>
            Seed
            <input type="number" name="seed" required min={0} defaultValue={seed} />
          </label>
        </div>
        <fieldset class="choices">
          <legend>Ground</legend>
          {Object.entries(GROUNDS).map(([ground, summary]) => (
            <label key={ground}>
              <input
                type="radio"
                name="ground"
                value={ground}
                defaultChecked={ground === "island"}
                onChange={() => setLifeSize(ground === "floor")}
              />
              <strong>{capitalised(ground)}</strong>
              <span class="aside">{summary}</span>
            </label>
          ))}
        </fieldset>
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
        <output class="aside">{covered}</output>
        <TaskStatus task={task} />
        <button type="submit" class="primary" disabled={task.isRunning}>
          Create
        </button>
      </form>
    </Dialog>
  );
}
