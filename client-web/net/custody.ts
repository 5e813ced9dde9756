// A world as a whole, and the links to it.
import {
  type Api,
  type Job,
  type NewWorld,
  type ReadableWorld,
  type Trashed,
  worldPath,
} from "./api.ts";
import { finishJob, type Progress } from "./jobs.ts";
import type { Role } from "./messages.ts";

export interface Invite {
  id: number;
  role: Role;
  name: string;
  created: string;
  expires: string | null;
}

export interface InviteRequest {
  role: Role;
  name: string;
  expires: string;
}

export class Custody {
  private readonly path: string;

  constructor(
    private readonly api: Api,
    private readonly world: string,
  ) {
    this.path = worldPath(world);
  }

  async create(options: NewWorld, progress: Progress): Promise<void> {
    const job = await this.api.call<Job>("PUT", `${this.path}?async=true`, options);
    await finishJob(this.api, this.world, job, "Making it", progress);
  }

  async duplicate(name: string, progress: Progress): Promise<void> {
    const job = await this.api.call<Job>("POST", `${this.path}/duplicate`, { name });
    await finishJob(this.api, this.world, job, "Copying", progress);
  }

  async rename(name: string): Promise<void> {
    await this.api.call("POST", `${this.path}/rename`, { name });
  }

  async delete(): Promise<void> {
    await this.api.call("DELETE", this.path);
  }

  async restore({ id }: Trashed, name: string): Promise<void> {
    await this.api.call("POST", `${this.path}/trash/${id}/restore`, { name });
  }

  async purge({ id }: Trashed): Promise<void> {
    await this.api.call("DELETE", `${this.path}/trash/${id}`);
  }

  /** The browser keeps it until the world changes. */
  async thumbnail({ uid, hash }: ReadableWorld, signal: AbortSignal): Promise<Blob> {
    const path = `${this.path}/thumbnail?${new URLSearchParams({ uid, hash })}`;
    return (await this.api.send("GET", path, undefined, signal)).blob();
  }

  async invites(): Promise<Invite[]> {
    return (await this.api.call<{ invites: Invite[] }>("GET", `${this.path}/invites`)).invites;
  }

  invite(request: InviteRequest): Promise<Invite & { url: string }> {
    return this.api.call("POST", `${this.path}/invites`, request);
  }

  async revoke({ id }: Invite): Promise<void> {
    await this.api.call("DELETE", `${this.path}/invites/${id}`);
  }
}
