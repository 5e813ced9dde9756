// The list of worlds.
import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Access } from "../../net/keyring.ts";
import { findAccess } from "../access.ts";
import { Brand } from "../brand.tsx";
import { ImportButton, RefuseDrops } from "../import/drop.tsx";
import { notify } from "../notices.tsx";
import type { Shelves } from "./actions.tsx";
import { WorldCard } from "./card.tsx";
import { NewWorldDialog } from "./new-world.tsx";
import { Trash } from "./trash.tsx";

export function Home(props: { access: Access }): JSX.Element {
  const [{ worlds, trash, creator, outages, clashes }, setAccess] = useState(props.access);
  const [isMaking, setMaking] = useState(false);
  const names = worlds.map(({ world }) => world.name);
  const shelves: Shelves = {
    names,
    creator,
    async changed(news) {
      notify(news, "worlds");
      setAccess(await findAccess());
    },
  };
  return (
    <main class="home">
      <Brand />
      <header>
        <h1 tabIndex={-1}>Worlds</h1>
        {creator && (
          <>
            <ImportButton api={creator} taken={names} />
            <button type="button" class="primary" onClick={() => setMaking(true)}>
              <Plus /> New world
            </button>
          </>
        )}
      </header>
      {[...outages, ...clashes].map((trouble) => (
        <p key={trouble} class="problem" role="alert">
          {trouble}
        </p>
      ))}
      {worlds.length + outages.length === 0 && (
        <p class="empty">
          {creator
            ? "None yet. Make one, or drop a file of heights here."
            : "Your links open no world just now. Ask an owner for another."}
        </p>
      )}
      <ul class="worlds" aria-label="Worlds">
        {worlds.map((open) => (
          <WorldCard key={open.world.name} {...open} shelves={shelves} />
        ))}
      </ul>
      <Trash trash={trash} shelves={shelves} />
      <a class="aside licences" href="/notices.txt">
        Licences
      </a>
      {creator && isMaking && (
        <NewWorldDialog api={creator} taken={names} onClose={() => setMaking(false)} />
      )}
      {!creator && (
        <RefuseDrops cause="Only the server’s own token can make worlds. Open a world to lay a file into it." />
      )}
    </main>
  );
}
