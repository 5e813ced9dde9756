// Decodes the binary frames of docs/protocol.md.
import { ByteReader, FrameError } from "./reader.ts";
import { decodeValues } from "./values.ts";

export { FrameError };

/** Samples along a tile's side. */
export const TILE = 64;

const FRAME_KIND = 1;
const FLAG_COMPLETE = 1;
const SECTION_MESSAGE = 1;
const SECTION_TILE = 2;
const SECTION_DIFF = 3;
const SCENERY_SECTIONS: Record<number, ScenerySection["kind"]> = {
  4: "shelf",
  5: "shelf diff",
  6: "extents",
};

export interface MessageSection {
  kind: "message";
  message: { type?: unknown };
}

export interface TileSection {
  /** The values of a `tile` are its samples; those of a `diff` are added to them. */
  kind: "tile" | "diff";
  layer: number;
  level: number;
  x: number;
  y: number;
  left: number;
  top: number;
  width: number;
  height: number;
  values: Int32Array;
}

/** The scenery's replica decodes it. */
export interface ScenerySection {
  kind: "shelf" | "shelf diff" | "extents";
  bytes: Uint8Array;
}

export type Section = MessageSection | TileSection | ScenerySection;

export interface Frame {
  complete: boolean;
  revision: number;
  /** 16 lower-case hex digits. */
  hash: string;
  /** In order, without those of unknown kinds. */
  sections: Section[];
}

/** Gives null for a binary message of another kind, and throws a FrameError for a damaged one. */
export function decodeFrame(bytes: Uint8Array): Frame | null {
  const reader = new ByteReader(bytes);
  if (reader.u8() !== FRAME_KIND) return null;
  const complete = (reader.u8() & FLAG_COMPLETE) !== 0;
  const revision = Number(reader.u64());
  const hash = reader.u64().toString(16).padStart(16, "0");
  const sections: Section[] = [];
  while (reader.remaining > 0) {
    const kind = reader.u8();
    const body = reader.take(reader.varint());
    if (kind === SECTION_MESSAGE) sections.push(decodeMessage(body));
    if (kind === SECTION_TILE) sections.push(decodeTile("tile", body));
    if (kind === SECTION_DIFF) sections.push(decodeTile("diff", body));
    if (kind in SCENERY_SECTIONS) sections.push({ kind: SCENERY_SECTIONS[kind], bytes: body });
  }
  return { complete, revision, hash, sections };
}

function decodeMessage(body: Uint8Array): MessageSection {
  let message: unknown;
  try {
    message = JSON.parse(new TextDecoder().decode(body));
  } catch {
    throw new FrameError("a message section is not JSON");
  }
  if (typeof message !== "object" || message === null) {
    throw new FrameError("a message section is not an object");
  }
  return { kind: "message", message };
}

function decodeTile(kind: TileSection["kind"], body: Uint8Array): TileSection {
  const reader = new ByteReader(body);
  const address = { layer: reader.u8(), level: reader.u8(), x: reader.u16(), y: reader.u16() };
  const [left, top, width, height] = reader.take(4);
  if (width === 0 || height === 0 || left + width > TILE || top + height > TILE) {
    throw new FrameError("a rectangle is empty or leaves its tile");
  }
  if (kind === "tile" && (left !== 0 || top !== 0)) {
    throw new FrameError("a whole tile does not begin at its corner");
  }
  const values = decodeValues(reader.take(reader.remaining), width, height);
  return { kind, ...address, left, top, width, height, values };
}
