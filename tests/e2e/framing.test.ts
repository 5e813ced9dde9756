// WebSocket framing, by the sections of RFC 6455, in bytes made by hand.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, before, test } from "node:test";
import { Server, smallWorlds, TOKEN, until } from "../rigs/knoll.ts";
import { RawLink } from "../rigs/raw.ts";

const [MORE, TEXT, BINARY, CLOSE, PING, PONG] = [0, 1, 2, 8, 9, 10];
const MASK = [0x37, 0xfa, 0x21, 0x3d];
let server: Server;

before(async () => {
  server = await Server.start(await smallWorlds());
});
after(() => server.stop());

function lengthBytes(length, width) {
  if (width === 0) return [length];
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64BE(BigInt(length));
  return [width === 2 ? 126 : 127, ...bytes.subarray(8 - width)];
}

function frame(opcode, content = "", { fin = true, reserved = 0, masked = true, ...claims } = {}) {
  const payload = Buffer.from(content);
  const length = claims.length ?? payload.length;
  const width = claims.width ?? (length < 126 ? 0 : length < 65536 ? 2 : 8);
  const head = [(fin ? 0x80 : 0) | (reserved << 4) | opcode, ...lengthBytes(length, width)];
  if (!masked) return Buffer.concat([Buffer.from(head), payload]);
  head[1] |= 0x80;
  const body = payload.map((byte, index) => byte ^ MASK[index % 4]);
  return Buffer.concat([Buffer.from([...head, ...MASK]), body]);
}

/** The whole frames that have come. A server's have no mask, and the shortest form of length. */
function framesOf(link) {
  const frames = [];
  let rest = link.bytes.subarray(link.bytes.indexOf("\r\n\r\n") + 4);
  while (rest.length >= 2) {
    assert.ok(rest[1] < 127 && (rest[0] & 0xf0) === 0x80, "a short, final frame with no mask");
    const start = rest[1] === 126 ? 4 : 2;
    if (rest.length < start) break;
    const end = start + (start === 4 ? rest.readUInt16BE(2) : rest[1]);
    if (rest.length < end) break;
    frames.push({ opcode: rest[0] & 15, payload: rest.subarray(start, end) });
    rest = rest.subarray(end);
  }
  return frames;
}

const payloads = (link, kind) =>
  framesOf(link).flatMap(({ opcode, payload }) => (opcode === kind ? [payload] : []));
const messagesOf = (link) => payloads(link, TEXT).map((payload) => JSON.parse(payload));
const heard = (link, type) => until(() => messagesOf(link).find((m) => m.type === type), type);
const revision = async () => (await server.ok("GET", "worlds/w")).revision;

async function joined() {
  const link = await RawLink.open(server);
  link.sendHead("GET /api/v1/worlds/w/socket", {
    Upgrade: "websocket",
    Connection: "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Extensions": "permessage-deflate",
  });
  assert.equal(await link.status(), 101);
  const hello = { type: "hello", protocol: 1, token: TOKEN, client: randomUUID() };
  link.socket.write(frame(TEXT, JSON.stringify(hello)));
  await heard(link, "welcome");
  return link;
}

/** A step of exactly this many bytes, with a character of three among them. */
function step(size = 100) {
  const op = { op: "raise", at: [[9, 9]], outer: 3, amount: 1 };
  const text = Buffer.from(JSON.stringify({ type: "step", seq: 1, op, note: "€" }));
  return Buffer.concat([text, Buffer.alloc(size - text.length, " ")]);
}

const STEP = step();
const WITHIN_EURO = STEP.indexOf("€") + 1;
const START = frame(TEXT, STEP.subarray(0, WITHIN_EURO), { fin: false });
const REST = frame(MORE, STEP.subarray(WITHIN_EURO));
const closing = (code, reason = []) => frame(CLOSE, [code >> 8, code & 255, ...reason]);

test("4.2.2: the handshake answers the RFC's own example, and takes no extension", async () => {
  const link = await joined();
  assert.match(link.text, /Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK\+xOo=\r\n/i);
  assert.doesNotMatch(link.text, /Sec-WebSocket-Extensions/i);
});

const SOUND = {
  ...Object.fromEntries(
    [125, 126, 65535, 65536].map((size) => [`5.2: a length of ${size}`, [frame(TEXT, step(size))]]),
  ),
  "5.4: fragments that part a character": [START, REST],
  "5.4: a fragment for each byte": [...STEP].map((byte, index) =>
    frame(index === 0 ? TEXT : MORE, [byte], { fin: index === STEP.length - 1 }),
  ),
  "5.4: empty fragments first and last": [
    frame(TEXT, "", { fin: false }),
    frame(MORE, STEP, { fin: false }),
    frame(MORE),
  ],
  "5.4: control frames among fragments": [
    START,
    frame(PING, "?"),
    frame(PONG, "!"),
    frame(PING),
    REST,
  ],
  // The RFC would have the connection fail. libwebsockets neither does that nor tells us.
  "5.1: no mask": [frame(TEXT, STEP, { masked: false })],
  "5.5.3: a pong that nobody asked for": [frame(PONG, [0xff]), frame(TEXT, STEP)],
  "5.6: a binary message before it": [frame(BINARY, [0xff, 0xfe]), frame(TEXT, STEP)],
  "5.2: a write for each byte": [...frame(TEXT, STEP)].map((byte) => Buffer.from([byte])),
};

for (const [name, pieces] of Object.entries(SOUND)) {
  test(`${name}: the message takes effect once`, async () => {
    const [link, start] = [await joined(), await revision()];
    for (const piece of pieces) await new Promise((sent) => link.socket.write(piece, sent));
    assert.equal((await heard(link, "ack")).revision, start + 1);
    assert.equal(link.closed, false);
    link.socket.destroy();
  });
}

test("5.5.2: a ping is answered with its own bytes, even amid a message", async () => {
  const link = await joined();
  const content = Buffer.alloc(125, 0xfe);
  link.socket.write(Buffer.concat([START, frame(PING, content)]));
  assert.deepEqual(await until(() => payloads(link, PONG)[0], "a pong"), content);
});

const withBytes = (bytes) => frame(TEXT, [...STEP.subarray(0, WITHIN_EURO - 1), ...bytes, 34, 125]);
const BROKEN = {
  ...Object.fromEntries([
    ...[1, 2, 4].map((bit) => [`5.2: reserved bit ${bit}`, [frame(TEXT, STEP, { reserved: bit })]]),
    ...[3, 4, 5, 6, 7, 11, 12, 13, 14, 15].map((code) => [
      `5.2: opcode ${code}`,
      [frame(code, STEP)],
    ]),
  ]),
  "5.2: a length with its top bit set": [frame(TEXT, STEP, { length: 2 ** 63 })],
  "5.4: a continuation of nothing": [frame(MORE, STEP)],
  "5.4: a new message amid fragments": [START, frame(TEXT, STEP)],
  "5.5: a fragmented ping": [frame(PING, "a", { fin: false }), frame(MORE, "b")],
  "5.5: a ping of 126 bytes": [frame(PING, Buffer.alloc(126))],
  "8.1: a byte that UTF-8 never has": [withBytes([0xff])],
  "8.1: an overlong form": [withBytes([0xc0, 0xaf])],
  "8.1: a surrogate": [withBytes([0xed, 0xa0, 0x80])],
  "8.1: a character past U+10FFFF": [withBytes([0xf4, 0x90, 0x80, 0x80])],
  "8.1: a message that ends within a character": [START, frame(MORE)],
};

for (const [name, pieces] of Object.entries(BROKEN)) {
  test(`${name}: the connection fails, and nothing after it takes effect`, async () => {
    const [link, start] = [await joined(), await revision()];
    link.socket.write(Buffer.concat([...pieces, frame(TEXT, STEP)]));
    await until(() => link.closed || payloads(link, CLOSE)[0] || messagesOf(link)[1], "the end");
    // Section 7.1.7 lets it go without a close frame.
    const code = payloads(link, CLOSE)[0]?.readUInt16BE(0);
    assert.ok([undefined, 1002, name.startsWith("8.1") ? 1007 : 1002].includes(code), `${code}`);
    assert.deepEqual(messagesOf(link).slice(1), []);
    link.socket.destroy();
    await server.ok("POST", "worlds/w/verify");
    assert.equal(await revision(), start);
  });
}

const CLOSES = [
  ...[1000, 1001, 1011, 3000, 4999].map((code) => [`code ${code}`, closing(code), code]),
  ...[0, 999, 1004, 1005, 1006, 1015, 2999].map((code) => [`code ${code}`, closing(code), 1002]),
  ["the longest reason", closing(1000, Buffer.alloc(123, "a")), 1000],
  ["no code", frame(CLOSE), undefined],
];

for (const [name, bytes, answer] of CLOSES) {
  test(`7.4: a close with ${name} is answered with ${answer ?? "none"}`, async () => {
    const [link, start] = [await joined(), await revision()];
    link.socket.write(Buffer.concat([bytes, frame(TEXT, STEP)]));
    await link.ended();
    const [reply] = payloads(link, CLOSE);
    assert.equal(reply.length >= 2 ? reply.readUInt16BE(0) : undefined, answer);
    await server.ok("POST", "worlds/w/verify");
    assert.equal(await revision(), start);
  });
}
