// The HTTP API of docs/http.md.
import { decodeFrame, type Frame, FrameError } from "./frame.ts";
import type { Operation, Role } from "./messages.ts";

export interface Parameter {
  name: string;
  type:
    | "number"
    | "integer"
    | "flag"
    | "choice"
    | "text"
    | "pair"
    | "point"
    | "path"
    | "dabs"
    | "range"
    | "box"
    | "points";
  unit?: string | null;
  min?: number | null;
  max?: number | null;
  default?: number | boolean | string | null;
  choices?: string[];
  required: boolean;
  help: string;
}

export interface OperationInfo {
  name: string;
  summary: string;
  params: Parameter[];
}

/** Settings of `generate`, with lengths as shares of the world's longer side. */
export interface Preset {
  name: string;
  summary: string;
  op: Operation;
}

export interface OperationTable {
  ops: OperationInfo[];
  presets: Preset[];
  /** Of scenery. */
  models: OperationInfo[];
  layouts: OperationInfo[];
}

export interface ReadableWorld {
  name: string;
  /** It outlasts a renaming. */
  uid: string;
  role: Role;
  width: number;
  height: number;
  cell_x: number;
  cell_y: number;
  revision: number;
  hash: string;
  bytes: number;
  modified: string;
}

/** The part of a world's description that the page uses. Heights are null if all is void. */
export interface WorldInfo {
  width: number;
  height: number;
  cell_x: number;
  cell_y: number;
  min: number | null;
  max: number | null;
  is_on_earth: boolean;
}

export type ListedWorld = ReadableWorld | { name: string; error: string | { message: string } };

export interface Trashed {
  id: number;
  deleted: string;
  world: ListedWorld;
}

export interface WorldList {
  worlds: ListedWorld[];
  trash: Trashed[];
  can_create: boolean;
}

export interface NewWorld {
  size: [number, number];
  cell: number;
  flat?: number;
  preset?: string;
  seed?: number;
}

export interface Job {
  id: string | number;
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  progress: number;
  error: { code: string; message: string } | null;
  notes: string[];
  /** By a script, so far. */
  printed?: string[];
}

/** A refusal by the server, or with the code `unreachable`, no answer from it. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  static unreachable(): ApiError {
    return new ApiError("unreachable", "The server could not be reached.");
  }

  /** The body may be a proxy's page and not ours. */
  static fromReply(status: number, body: string): ApiError {
    try {
      const { code, message } = JSON.parse(body).error;
      return new ApiError(code, message);
    } catch {
      return new ApiError("unavailable", `The server answered with status ${status}.`);
    }
  }
}

/** For a transfer that has failed: the browser's own words for that tell a person nothing. */
export function throwCutOff(signal?: AbortSignal): never {
  signal?.throwIfAborted();
  throw ApiError.unreachable();
}

export function worldPath(world: string): string {
  return `/worlds/${encodeURIComponent(world)}`;
}

export async function frameOf(response: Response): Promise<Frame> {
  const frame = decodeFrame(new Uint8Array(await response.arrayBuffer()));
  if (!frame) throw new FrameError("the answer is not a frame");
  return frame;
}

export class Api {
  constructor(
    private readonly origin: string,
    readonly token: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  /** The same API, with edits and marks credited to the person of a socket's `welcome`. */
  as(person: string, name: string): Api {
    const headers = { "Knoll-Person": person, "Knoll-Name": encodeURIComponent(name) };
    return new Api(this.origin, this.token, name ? headers : { "Knoll-Person": person });
  }

  url(path: string): string {
    return `${this.origin}/api/v1${path}`;
  }

  get authorization(): string {
    return `Bearer ${this.token}`;
  }

  async operations(): Promise<OperationTable> {
    const parts = ["/ops", "/models", "/layouts"].map((path) => this.call("GET", path));
    return Object.assign({}, ...(await Promise.all(parts)));
  }

  describe(world: string, signal: AbortSignal): Promise<WorldInfo> {
    return this.call("GET", worldPath(world), undefined, signal);
  }

  async thumbnail(world: string, signal: AbortSignal): Promise<Blob> {
    return (await this.send("GET", `${worldPath(world)}/thumbnail`, undefined, signal)).blob();
  }

  async preview(world: string, op: Operation, signal: AbortSignal): Promise<Frame> {
    return frameOf(await this.send("POST", `${worldPath(world)}/preview`, op, signal));
  }

  /** Gives the image's hash. */
  async uploadStamp(world: string, file: File): Promise<string> {
    const path = `${worldPath(world)}/stamps?filename=${encodeURIComponent(file.name)}`;
    return (await this.call<{ image: string }>("POST", path, file)).image;
  }

  async call<T>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<T> {
    return (await this.send(method, path, body, signal)).json();
  }

  /** Gives a successful response, or throws an ApiError, or the signal's reason. */
  async send(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Response> {
    const headers: Record<string, string> = { ...this.headers, Authorization: this.authorization };
    // The forms find their fields, and the values proposed for them, by the flags in a message.
    headers.Prefer = "flags";
    const isFile = body instanceof Blob;
    if (body) headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
    const request = { method, headers, signal, body: isFile ? body : JSON.stringify(body) };
    const response = await fetch(this.url(path), request).catch(() => throwCutOff(signal));
    if (!response.ok) throw ApiError.fromReply(response.status, await response.text());
    return response;
  }
}
