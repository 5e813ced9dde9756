// In the header: who is here, one's own name, and the state of the connection.
import { Eye, Glasses, Radar } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Person } from "../../net/messages.ts";
import type { Company } from "../../together/company.ts";
import { colourOf } from "../../tools/presence.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { Dialog } from "../dialog.tsx";
import { blurIfPointed } from "../editor/panel.tsx";
import { fitName, NAME_BYTES } from "../format.ts";
import { remember } from "../memory.ts";

const FACES_SHOWN = 4;

function initialsOf(name: string): string {
  const words = name.match(/[\p{L}\p{N}][^\s]*/gu) ?? [name.trim() || "?"];
  const initials = words.slice(0, 2).map((word) => [...word][0]);
  return initials.join("").toUpperCase();
}

function Face({ person }: { person: Person }): JSX.Element {
  return (
    <span class="face" aria-hidden="true" style={{ "--person": colourOf(person) }}>
      {initialsOf(person.name)}
      {person.body && <Glasses />}
    </span>
  );
}

function describe({ role, body }: Person): string {
  return body ? `${role}, in a headset` : role;
}

interface ListProps {
  company: Company;
  onClose: () => void;
}

function Everyone({ company, onClose }: ListProps): JSX.Element {
  const follow = (person: Person) => {
    company.toggle(person);
    onClose();
  };
  return (
    <Dialog title="Others here" onClose={onClose}>
      <ul class="everyone">
        {company.toolbox.world.others.value.map((person) => (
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
    </Dialog>
  );
}

export function Faces({ company }: { company: Company }): JSX.Element | null {
  const [isListing, setListing] = useState(false);
  const others = company.toolbox.world.others.value;
  const shown = others.length > FACES_SHOWN ? others.slice(0, FACES_SHOWN - 1) : others;
  if (others.length === 0) return null;
  return (
    <>
      <ul class="faces" aria-label="Others here">
        {shown.map((person) => (
          <li key={person.session}>
            <button
              type="button"
              title={`Follow ${person.name} (${describe(person)})`}
              aria-label={`Follow ${person.name}`}
              aria-pressed={person === company.leader.value}
              onClick={(event) => {
                blurIfPointed(event);
                company.toggle(person);
              }}
            >
              <Face person={person} />
            </button>
          </li>
        ))}
        {shown.length < others.length && (
          <li>
            <button type="button" title="List everyone" onClick={() => setListing(true)}>
              <span class="face">+{others.length - shown.length}</span>
            </button>
          </li>
        )}
      </ul>
      <button
        type="button"
        class="quiet"
        aria-label="Ping a place"
        title="Ping a place for everyone to see (X)"
        aria-keyshortcuts="X"
        aria-pressed={company.isAiming.value}
        onClick={() => {
          company.isAiming.value = !company.isAiming.value;
        }}
      >
        <Radar />
      </button>
      {isListing && <Everyone company={company} onClose={() => setListing(false)} />}
    </>
  );
}

export function NameBox({ world }: { world: LiveWorld }): JSX.Element {
  const hint = useId();
  const me = world.me.value;
  // An invite may have brought a name; without one, the server goes by the role.
  const isNameless = !!me && !world.name.value && me.name === me.role;
  const isAsked = isNameless && world.others.value.length > 0;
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
        placeholder={!me || isNameless ? "Your name" : me.name}
        autocomplete="nickname"
        maxLength={NAME_BYTES}
        defaultValue={world.name.peek()}
        onChange={rename}
      />
      {isAsked && <span id={hint}>Tell the others who you are</span>}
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
