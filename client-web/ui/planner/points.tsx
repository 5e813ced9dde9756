// The pins as text, to read and to type: latitude and longitude, or metres in a world with no place.
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Place } from "../../net/routes.ts";
import { formatDegrees, parseDegrees } from "../../planner/degrees.ts";
import { MAX_PINS, type Planner } from "../../planner/planner.ts";
import { IconButton } from "../buttons.tsx";
import { attempt, Section } from "./parts.tsx";
import { pinName } from "./pins.tsx";

interface Props {
  planner: Planner;
}

/** A pin that is being dragged is not looked up. */
const REST_MS = 200;

function useTexts(planner: Planner): string[] {
  const pins = planner.pins.value;
  const [inDegrees, setInDegrees] = useState<string[]>([]);
  useEffect(() => {
    if (!planner.isOnEarth || pins.length === 0) return;
    const request = new AbortController();
    const lookUp = async () => {
      const points = await planner.api.locate(pins, false, request.signal).catch(() => []);
      if (request.signal.aborted) return;
      setInDegrees(points.map(({ lon, lat }) => formatDegrees([lon ?? 0, lat ?? 0])));
    };
    const timer = setTimeout(lookUp, REST_MS);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [pins]);
  const inMetres = (pin: Place) => pin.map((metres) => Number(metres.toFixed(4))).join(", ");
  return pins.map((pin, index) => (planner.isOnEarth ? (inDegrees[index] ?? "") : inMetres(pin)));
}

async function readPlace(planner: Planner, text: string): Promise<Place> {
  const { isOnEarth } = planner;
  const typed = isOnEarth
    ? parseDegrees(text)
    : text
        .trim()
        .split(/[,;\s]+/)
        .map(Number);
  if (typed?.length !== 2 || !typed.every(Number.isFinite)) {
    const form = isOnEarth ? "a latitude and a longitude: 44.27N 71.30W" : "x and y: 120, 80";
    throw new Error(`Type ${form}`);
  }
  const [{ x, y }] = await planner.api.locate([[typed[0], typed[1]]], isOnEarth);
  return [x, y];
}

function PointRow({ planner, index, text }: Props & { index: number; text?: string }): JSX.Element {
  const isNew = text === undefined;
  const name = isNew ? "Next point" : pinName(index, planner.pins.value.length);
  // What is being typed outlasts a look-up, or a new route, that arrives meanwhile.
  const [draft, setDraft] = useState<string>();
  const commit = async (typed: string) => {
    if (typed.trim() === "") return setDraft(undefined);
    const place = await readPlace(planner, typed);
    setDraft(undefined);
    if (isNew) planner.insertPin(planner.pins.peek().length, place);
    else planner.movePin(index, place);
  };
  return (
    <li>
      <input
        type="text"
        aria-label={name}
        title={name}
        autocomplete="off"
        placeholder={planner.isOnEarth ? "Add latitude, longitude" : "Add x, y"}
        value={draft ?? text ?? ""}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onChange={({ currentTarget }) => attempt(commit(currentTarget.value))}
      />
      {!isNew && (
        <IconButton icon={X} label={`Remove ${name}`} onClick={() => planner.removePin(index)} />
      )}
    </li>
  );
}

function PointList({ planner }: Props): JSX.Element {
  const texts = useTexts(planner);
  return (
    <ul class="route-list">
      {texts.map((text, index) => (
        <PointRow key={index} planner={planner} index={index} text={text} />
      ))}
      {texts.length < MAX_PINS && <PointRow key="next" planner={planner} index={texts.length} />}
    </ul>
  );
}

export function PointsSection({ planner }: Props): JSX.Element {
  return (
    <Section title="Points" count={planner.pins.value.length}>
      <PointList planner={planner} />
    </Section>
  );
}
