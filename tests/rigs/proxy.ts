// Debian's HAProxy, on the files in deploy/haproxy with only their paths and addresses changed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { Agent } from "node:http";
import { join } from "node:path";
import { connect } from "node:tls";
import { certificate } from "./certificate.ts";
import { PATH } from "./installed.ts";
import { folder, freePort, ROOT, Server, until } from "./knoll.ts";

function localise(config, settings, ports) {
  const local = config
    .replaceAll("/etc/haproxy", settings)
    .replace(/(?:127\.0\.0\.1)?:(80|443|742\d)\b/g, (_, port) => `127.0.0.1:${ports[port]}`);
  for (const [line] of local.matchAll(/^ *(bind|server) .*/gm)) {
    assert.match(line, / 127\.0\.0\.1:\d+/);
  }
  return process.getuid() === 0 ? local : local.replace(/^ *(user|group) .*/gm, "");
}

/** It takes the calls that a Server does, over TLS with its certificate checked. */
export class HaProxy extends Server {
  /** Stands for /etc/haproxy. */
  settings = folder();
  /** In which our programs trust it. */
  env;
  plainPort;

  static async prepare() {
    const proxy = new HaProxy(null, `https://localhost:${await freePort()}`);
    const { key, cert, env } = certificate();
    cpSync(join(ROOT, "deploy/haproxy"), proxy.settings, { recursive: true });
    writeFileSync(join(proxy.settings, "knoll.pem"), `${cert}${key}`);
    proxy.env = env;
    proxy.agent = new Agent();
    proxy.agent.createConnection = () =>
      connect({ host: "127.0.0.1", port: proxy.port, servername: "localhost", ca: cert });
    return proxy;
  }

  /** `nodes` take the places of the ports 7420 and 7421. */
  async run(file, nodes) {
    const path = join(this.settings, file);
    this.plainPort = await freePort();
    const ports = { 80: this.plainPort, 443: this.port, 7420: nodes[0].port, 7421: nodes[1]?.port };
    writeFileSync(path, localise(readFileSync(path, "utf8"), this.settings, ports));
    this.child = spawn("haproxy", ["-W", "-db", "-f", path], {
      env: { PATH },
      stdio: ["ignore", "ignore", "pipe"],
    });
    process.on("exit", () => this.child.kill());
    let complaints = "";
    this.child.stderr.on("data", (text) => {
      complaints += text;
    });
    await until(() => {
      assert.equal(this.child.exitCode, null, complaints);
      return this.ok("GET", "/healthz").catch(() => false);
    }, "the proxy");
    assert.doesNotMatch(complaints, /WARNING|ALERT/);
  }

  url(name) {
    return `${this.link}/w/${name}`;
  }

  async stop() {
    this.child.kill();
    await once(this.child, "exit");
  }
}

/** Two empty nodes, `a` and `b`, behind a proxy with these lines in its map. */
export class Cluster {
  folders = { a: folder(), b: folder() };
  nodes = {};
  proxy;

  static async start(...lines) {
    const cluster = new Cluster();
    const proxy = await HaProxy.prepare();
    cluster.proxy = proxy;
    writeFileSync(join(proxy.settings, "worlds.map"), `${lines.join("\n")}\n`, { flag: "a" });
    await proxy.run("cluster.cfg", await Promise.all(["a", "b"].map((n) => cluster.startNode(n))));
    return cluster;
  }

  async startNode(name, options = {}) {
    const words = ["--cluster", "--public-url", this.proxy.link];
    const port = this.nodes[name]?.port ?? 0;
    this.nodes[name] = await Server.start(this.folders[name], { port, words, ...options });
    return this.nodes[name];
  }

  async stop() {
    await this.proxy.stop();
    for (const node of Object.values(this.nodes)) await node.stop();
  }
}
