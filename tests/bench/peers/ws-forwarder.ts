// Node's `ws`, doing nothing but forward each frame on its input to every WebSocket. It prints its
// port. A frame follows its length, a u32.
import { WebSocketServer } from "ws";

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () =>
  console.log(server.address().port),
);
server.on("connection", (client) => client.on("error", () => {}));

let unread = Buffer.alloc(0);
for await (const bytes of process.stdin) {
  unread = Buffer.concat([unread, bytes]);
  while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32LE()) {
    const frame = unread.subarray(4, 4 + unread.readUInt32LE());
    unread = unread.subarray(4 + frame.length);
    for (const client of server.clients) client.send(frame);
  }
}
process.exit();
