// In the header: who is here, one's own name, and the state of the connection.
import { Eye, Glasses, Radar, Users } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { remember } from "../../base/memory.ts";
import { fitName, NAME_BYTES } from "../../base/words.ts";
import type { Person } from "../../net/messages.ts";
import type { Company } from "../../together/company.ts";
import { colourOf } from "../../tools/presence.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { blurIfPointed } from "../buttons.tsx";
import { Dialog } from "../dialog.tsx";

const FACES_SHOWN = 4;

function initialsOf(name: string): string {
  const words = name.match(/[\p{L}\p{N}][^\s]*/gu) ?? [name.trim() || "?"];
  const initials = words.slice(0, 2).map((word) => [...word][0]);
  return initials.join("").toUpperCase();
}

function Face({ person }: { person: Person }): JSX.Element {
  return (
    <span
      class="face"
      aria-hidden="true"
      data-initials={initialsOf(person.name)}
      style={{ "--person": colourOf(person) }}
    >
      {person.body && <Glasses />}
    </span>
  );
}

/** An invite may have brought a name; without one, the server goes by the role. */
function isNameless({ name, role }: Person): boolean {
  return name === role;
}

function describe(person: Person): string {
  const who = isNameless(person) ? "no name yet" : person.role;
  return person.body ? `${who}, in a headset` : who;
}

/** Only once there is someone to tell. */
function shouldAskName({ me, name, others }: LiveWorld): boolean {
  return !!me.value && isNameless(me.value) && !name.value && others.value.length > 0;
}

interface ListProps {
  company: Company;
  onClose: () => void;
}

/** On a phone it stands for all of the header's part about people. */
function Everyone({ company, onClose }: ListProps): JSX.Element {
  const { world } = company.toolbox;
  const others = world.others.value;
  const follow = (person: Person) => {
    company.toggle(person);
    onClose();
  };
  const aim = () => {
    company.isAiming.value = true;
    onClose();
  };
  return (
    <Dialog title="People here" onClose={onClose}>
      {others.length === 0 && <p class="aside">Nobody else is here just now.</p>}
      <ul class="everyone">
        {others.map((person) => (
          <li key={person.session}>
            <Face person={person} />
            <p>
              <strong>{person.name}</strong> <span class="aside">{describe(person)}</span>
            </p>
            <button
              type="button"
              aria-label={`Follow ${person.name}`}
              aria-pressed={person === company.leader.value}
              onClick={() => follow(person)}
            >
              <Eye /> Follow
            </button>
          </li>
        ))}
      </ul>
      {others.length > 0 && (
        <button type="button" onClick={aim}>
          <Radar /> Ping a place
        </button>
      )}
      <div class="own-name">
        You are <NameBox world={world} />
      </div>
    </Dialog>
  );
}

function FaceButton({ company, person }: { company: Company; person: Person }): JSX.Element {
  const toggle = (event: JSX.TargetedMouseEvent<HTMLButtonElement>) => {
    blurIfPointed(event);
    company.toggle(person);
  };
  return (
    <button
      type="button"
      title={`Follow ${person.name} (${describe(person)})`}
      aria-label={`Follow ${person.name}`}
      aria-pressed={person === company.leader.value}
      onClick={toggle}
    >
      <Face person={person} />
    </button>
  );
}

function PingButton({ company: { isAiming } }: { company: Company }): JSX.Element {
  const toggle = () => {
    isAiming.value = !isAiming.value;
  };
  return (
    <button
      type="button"
      class="quiet ping"
      aria-label="Ping a place"
      title="Ping a place for everyone to see (X)"
      aria-keyshortcuts="X"
      aria-pressed={isAiming.value}
      onClick={toggle}
    >
      <Radar />
    </button>
  );
}

export function Faces({ company }: { company: Company }): JSX.Element {
  const [isListing, setListing] = useState(false);
  const others = company.toolbox.world.others.value;
  const isCrowded = others.length > FACES_SHOWN;
  return (
    <>
      {others.length > 0 && (
        <ul class="faces" aria-label="Others here">
          {others.slice(0, isCrowded ? FACES_SHOWN - 1 : FACES_SHOWN).map((person) => (
            <li key={person.session}>
              <FaceButton company={company} person={person} />
            </li>
          ))}
        </ul>
      )}
      <button
        type="button"
        class={isCrowded ? "quiet" : "quiet narrow-only"}
        aria-label={`People here: ${others.length + 1}`}
        title="List everyone"
        data-asks-name={shouldAskName(company.toolbox.world)}
        onClick={() => setListing(true)}
      >
        <Users /> {others.length + 1}
      </button>
      {others.length > 0 && <PingButton company={company} />}
      {isListing && <Everyone company={company} onClose={() => setListing(false)} />}
    </>
  );
}

export function NameBox({ world }: { world: LiveWorld }): JSX.Element {
  const hint = useId();
  const me = world.me.value;
  const isAsked = shouldAskName(world);
  const rename = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>) => {
    const name = fitName(currentTarget.value) || world.name.peek();
    currentTarget.value = name;
    remember("name", name);
    world.rename(name);
  };
  return (
    <span class="name-box" style={{ "--person": me && colourOf(me) }}>
      <input
        type="text"
        aria-label="Your name"
        aria-describedby={isAsked ? hint : undefined}
        placeholder={!me || isNameless(me) ? "Your name" : me.name}
        autocomplete="nickname"
        maxLength={NAME_BYTES}
        defaultValue={world.name.peek()}
        onChange={rename}
      />
      {isAsked && (
        <span id={hint} class="name-hint">
          Tell the others who you are
        </span>
      )}
    </span>
  );
}

export function ConnectionState({ world }: { world: LiveWorld }): JSX.Element {
  const { state } = world.status.value;
  const words = {
    connecting: "Connecting…",
    online: "Live",
    reconnecting: "Offline",
    refused: "Disconnected",
  };
  return (
    <output class={`connection ${state}`} aria-label="Connection">
      <span>{words[state]}</span>
    </output>
  );
}
