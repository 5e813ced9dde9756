// Along the top: the world's name, who is here, and the state of the connection.
import type { JSX } from "preact";
import type { Api } from "../../net/api.ts";
import type { Company } from "../../together/company.ts";
import type { LiveWorld } from "../../world/live-world.ts";
import { Brand } from "../brand.tsx";
import { DownloadButton } from "../download/download.tsx";
import { ImportButton, RefuseDrops } from "../import/drop.tsx";
import { StudyButton } from "../study/opener.tsx";
import { ConnectionState, Faces, NameBox } from "../together/people.tsx";
import { ShareButton } from "../together/share.tsx";

interface Props {
  api: Api;
  name: string;
  taken?: string[];
  world: LiveWorld;
  company: Company | null;
}

export function Header({ api, name, taken, world, company }: Props): JSX.Element {
  const welcome = world.welcome.value;
  const isViewer = welcome?.role === "viewer";
  return (
    <header class="header">
      <div class="card">
        <Brand />
        <h1>{name}</h1>
        {isViewer && <span class="aside">View only</span>}
      </div>
      <div class="card">
        <ConnectionState world={world} />
        {company && <Faces company={company} />}
        <NameBox world={world} />
        {isViewer ? (
          <RefuseDrops cause="A viewer cannot import files." />
        ) : (
          <ImportButton api={api} open={{ name, world }} taken={taken} />
        )}
        <StudyButton api={api} name={name} taken={taken} world={world} />
        <DownloadButton api={api} world={name} />
        {welcome?.role === "owner" && (
          <ShareButton
            api={api}
            name={name}
            uid={welcome.world.uid}
            view={company?.toolbox.view}
            look="primary"
          />
        )}
      </div>
    </header>
  );
}
