// A bare connection to a test's server, for bytes that no library would send.
import { once } from "node:events";
import { connect } from "node:net";
import { TOKEN, until } from "./knoll.ts";

export class RawLink {
  bytes = Buffer.alloc(0);
  closed = false;

  private constructor(
    readonly socket,
    readonly port,
  ) {
    socket.on("data", (bytes) => {
      this.bytes = Buffer.concat([this.bytes, bytes]);
    });
    socket.on("error", () => {});
    socket.on("close", () => {
      this.closed = true;
    });
  }

  static async open(server) {
    const link = new RawLink(connect(server.port, "127.0.0.1").setNoDelay(), server.port);
    await once(link.socket, "connect");
    return link;
  }

  get text() {
    return this.bytes.toString("latin1");
  }

  /** Sends a request's line and headers. */
  sendHead(line, headers = {}, token = TOKEN) {
    const all = { Host: `127.0.0.1:${this.port}`, Authorization: `Bearer ${token}`, ...headers };
    const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}`);
    this.socket.write([`${line} HTTP/1.1`, ...lines, "", ""].join("\r\n"));
  }

  /** Of the first answer. */
  status() {
    return until(() => Number(this.text.match(/^HTTP\/1\.1 (\d+).*\r\n\r\n/s)?.[1]), "an answer");
  }

  ended(seconds = 60) {
    return until(() => this.closed, "the connection to end", seconds);
  }
}
