// Over the terrain: others' pointers, pings, and word of following and of being offline.
import { CloudOff, Eye, MousePointer2, Radar } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Person, Place } from "../../net/messages.ts";
import { Company } from "../../together/company.ts";
import { colourOf } from "../../tools/presence.ts";
import type { Toolbox } from "../../tools/toolbox.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { notify } from "../notices.tsx";

type Props = { company: Company };

export function useCompany(toolbox: Toolbox | null): Company | null {
  const [company, setCompany] = useState<Company | null>(null);
  useLayoutEffect(() => {
    if (!toolbox) return;
    const made = new Company(toolbox, notify);
    const listening = new AbortController();
    const options = { signal: listening.signal };
    // The ground must not move from under a stroke.
    toolbox.view.canvas.addEventListener("pointerdown", () => made.unfollow(), options);
    const unbind = toolbox.keymap.bind({
      topic: "More",
      chords: ["X"],
      does: "Ping a place for the others",
      applies: ({ repeat }) => !repeat,
      run: () => made.ping(toolbox.cursor.peek() ?? toolbox.view.pilot.middle),
    });
    const unbindEscape = toolbox.keymap.onBackOut(() => made.backOut());
    setCompany(made);
    return () => {
      unbind();
      unbindEscape();
      listening.abort();
      made.dispose();
    };
  }, [toolbox]);
  return company;
}

function Marks({ company }: Props): JSX.Element {
  const { world, view } = company.toolbox;
  // Reading the count has this follow every frame.
  view.frames.value;
  const styleAt = (person: Person, place?: Place | null) => {
    const at = place && view.project(place.x, place.y);
    return at && { translate: `${at.x}px ${at.y}px`, "--person": colourOf(person) };
  };
  const pointers = world.others.value.map((person) => {
    const style = styleAt(person, person.pointer);
    return (
      style && (
        <span key={person.session} class="pointer" style={style}>
          <MousePointer2 />
          <span>{person.name}</span>
        </span>
      )
    );
  });
  const beacons = [...world.people.value.values()].map((person) => {
    const style = styleAt(person, person.beacon);
    const key = JSON.stringify([person.session, person.beacon]);
    return style && <span key={key} class="beacon" style={style} />;
  });
  const leader = company.leader.value;
  return (
    <div class="layer crowd" aria-hidden="true">
      {beacons}
      {pointers}
      {leader && <span class="frame" style={{ "--person": colourOf(leader) }} />}
    </div>
  );
}

/** It takes the next click in place of the tool. From the keyboard, it pings the middle. */
function Sights({ company }: Props): JSX.Element {
  const { view } = company.toolbox;
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.focus(), []);
  const ping = ({ detail, clientX, clientY }: MouseEvent) =>
    company.ping(detail === 0 ? view.pilot.middle : view.pick({ x: clientX, y: clientY }));
  return (
    <button
      type="button"
      class="sights"
      aria-label="Ping the middle of the view"
      ref={button}
      onClick={ping}
    />
  );
}

function meanwhile({ welcome, unanswered }: LiveWorld): string {
  if (!welcome.value) return "If this lasts, a proxy may be blocking WebSockets.";
  if (welcome.value.role === "viewer") return "You see the world as it last was.";
  return unanswered.value > 0
    ? "Your edits will be sent, and shown, when it is back."
    : "What you draw meanwhile is kept until then.";
}

export function OfflineBanner({ world }: { world: LiveWorld }): JSX.Element | null {
  if (world.status.value.state !== "reconnecting") return null;
  return (
    <div class="card banner offline">
      <CloudOff />
      <p>
        <strong>The server is out of reach. Reconnecting…</strong>
        <span>{meanwhile(world)}</span>
      </p>
    </div>
  );
}

function Pings({ company }: Props): JSX.Element {
  const banners = company.toolbox.world.others.value.flatMap((person) => {
    const { session, name, beacon } = person;
    if (!beacon) return [];
    return (
      <div key={session} class="card banner personal" style={{ "--person": colourOf(person) }}>
        <Radar />
        <p>
          <strong>{name}</strong> pinged a place
        </p>
        <button type="button" onClick={() => company.visit(beacon)}>
          Go there
        </button>
      </div>
    );
  });
  return <>{banners.slice(0, 3)}</>;
}

function Following({ company }: Props): JSX.Element | null {
  const [leader, followers] = [company.leader.value, company.followers.value];
  if (leader) {
    return (
      <div class="card banner personal" style={{ "--person": colourOf(leader) }}>
        <Eye />
        <p>
          Following <strong>{leader.name}</strong>
        </p>
        <button type="button" onClick={() => company.unfollow()}>
          Stop following
        </button>
      </div>
    );
  }
  if (followers.length === 0) return null;
  const who = followers.length === 1 ? `${followers[0].name} is` : `${followers.length} people are`;
  return (
    <div class="card banner passive">
      <Eye />
      <p>{who} following you</p>
    </div>
  );
}

export function CompanyBanners({ company }: Props): JSX.Element {
  return (
    <>
      <OfflineBanner world={company.toolbox.world} />
      <Following company={company} />
      <Pings company={company} />
      {company.isAiming.value && (
        <p class="card banner passive">
          Click the place to ping. <span class="aside">Esc cancels.</span>
        </p>
      )}
    </>
  );
}

export function Crowd({ company }: Props): JSX.Element {
  return (
    <>
      <Marks company={company} />
      {company.isAiming.value && <Sights company={company} />}
    </>
  );
}
