// The connection's own logic, on a pretend clock. Its dealings with the real server are in e2e/.
import assert from "node:assert/strict";
import { test } from "node:test";
import FakeTimers from "@sinonjs/fake-timers";
import { BEAT_MS, Connection } from "../../client-web/net/connection.ts";
import { shapeOf } from "../rigs/grounds.ts";

const UNDO = { type: "undo" };
const CLOSING = 2;

class Socket {
  sent = [];
  isClosed = false;
  OPEN = 1;
  readyState = this.OPEN;

  send(text) {
    assert.equal(this.readyState, this.OPEN);
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.isClosed = true;
  }

  say(message) {
    this.onmessage({ data: JSON.stringify(message) });
  }

  welcome(uid = "one") {
    this.onopen();
    this.say({ type: "welcome", session: 1, person: "p", world: shapeOf(2, 2, { uid }) });
  }
}

function connect(t) {
  // Node 18's own pretend clock loses track of intervals.
  const toFake = ["setTimeout", "clearTimeout", "setInterval", "clearInterval"];
  const clock = FakeTimers.install({ toFake });
  t.after(() => clock.uninstall());
  const rig = { sockets: [], statuses: [], errors: [], socket: null };
  const connection = new Connection({
    open: () => {
      rig.socket = new Socket();
      rig.sockets.push(rig.socket);
      return rig.socket;
    },
    identify: () => ({ token: "secret" }),
    onStatus: (status) => rig.statuses.push(status),
    onWelcome: () => {},
    onFrame: () => {},
    onError: (error) => rig.errors.push(error),
  });
  connection.start();
  const wait = (ms) => clock.tick(ms);
  /** Gives how long it took to open another socket. */
  const drop = (code = 1006) => {
    const { socket } = rig;
    socket.onclose({ code });
    let waited = 0;
    for (; rig.socket === socket && waited < 60_000; waited += 50) wait(50);
    return waited;
  };
  return Object.assign(rig, { connection, wait, drop });
}

test("resends what has no answer, in order, as the same client", async (t) => {
  const rig = connect(t);
  rig.socket.welcome();
  const answers = [1, 2, 3].map((id) => rig.connection.request({ type: "undo", id }));
  rig.socket.say({ type: "ack", seq: 1, revision: 1 });
  rig.drop();
  rig.connection.request({ type: "redo" });
  assert.deepEqual(rig.socket.sent, []);

  rig.socket.welcome();
  const [before, after] = rig.sockets.map(({ sent }) => sent);
  assert.deepEqual(after, [before[0], before[2], before[3], { type: "redo", seq: 4 }]);
  rig.socket.say({ type: "ack", seq: 2, revision: 2 });
  rig.socket.say({ type: "error", seq: 3, code: "locked" });
  const kinds = (await Promise.all(answers)).map(({ type }) => type);
  assert.deepEqual(kinds, ["ack", "ack", "error"]);
});

test("keeps a request from a socket that is closing, for the next", (t) => {
  const rig = connect(t);
  rig.socket.welcome();
  rig.socket.readyState = CLOSING;
  rig.connection.request(UNDO);
  rig.connection.tell({ type: "ping" });
  rig.drop(1001);
  rig.socket.welcome();
  assert.deepEqual(rig.socket.sent.slice(1), [{ ...UNDO, seq: 1 }]);
});

test("sends nothing meant for a world that has been replaced", async (t) => {
  const rig = connect(t);
  rig.socket.welcome("one");
  const answer = rig.connection.request(UNDO);
  rig.drop(1001);
  rig.socket.welcome("another");
  assert.equal(rig.socket.sent.length, 1);
  assert.match((await answer).message, /replaced/);
});

test("waits longer after each failure, up to five seconds", (t) => {
  const rig = connect(t);
  const waits = Array.from({ length: 12 }, () => rig.drop());
  assert.ok(waits[0] <= 250, `${waits}`);
  assert.ok(waits.slice(5).every((wait) => wait >= 2500 && wait <= 5000));
});

test("pings a quiet server, and gives up on one that does not answer", (t) => {
  const rig = connect(t);
  const { socket } = rig;
  socket.welcome();
  for (let round = 0; round < 5; round++) {
    rig.wait(2 * BEAT_MS);
    assert.deepEqual(socket.sent.pop(), { type: "ping" });
    socket.say({ type: "pong" });
  }
  assert.equal(socket.isClosed, false);
  rig.wait(6 * BEAT_MS);
  assert.equal(socket.isClosed, true);
  assert.equal(rig.sockets.length, 2);
  assert.equal(rig.statuses.at(-1).state, "reconnecting");
});

test("does not come back after a refusal, and says why", async (t) => {
  const rig = connect(t);
  const answer = rig.connection.request(UNDO);
  rig.socket.say({ type: "error", code: "unauthorized", message: "revoked" });
  rig.drop(4401);
  assert.equal(rig.sockets.length, 1);
  assert.deepEqual(rig.statuses.at(-1), { state: "refused", message: "revoked" });
  assert.equal((await answer).message, "revoked");
  assert.equal((await rig.connection.request(UNDO)).type, "error");
});

test("says why a world will not open, once that has lasted, and keeps trying", (t) => {
  const rig = connect(t);
  const told = [1, 2, 3, 4].map(() => {
    rig.socket.say({ type: "error", code: "damaged", message: "the world file is damaged" });
    rig.drop(1013);
    return rig.errors.length;
  });
  assert.deepEqual(told, [0, 0, 1, 2]);
  assert.equal(rig.sockets.length, 5);
});

test("starts afresh after a damaged frame, and ignores an unknown message", (t) => {
  const rig = connect(t);
  rig.socket.welcome();
  rig.socket.say({ type: "weather", seq: 1 });
  assert.equal(rig.socket.isClosed, false);
  rig.socket.onmessage({ data: new Uint8Array([1, 0, 0]).buffer });
  assert.match(rig.errors[0].message, /cut short/);
  rig.wait(250);
  assert.equal(rig.sockets.length, 2);
});

test("refuses a request that the server would hang up on", async (t) => {
  const rig = connect(t);
  rig.socket.welcome();
  const op = { op: "raise", at: Array(300_000).fill([1, 1]) };
  assert.equal((await rig.connection.request({ type: "step", op })).code, "too_large");
  assert.equal(rig.socket.sent.length, 1);
});
