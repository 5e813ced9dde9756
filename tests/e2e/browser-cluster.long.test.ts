// One home page for two nodes behind HAProxy.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { launch, Window } from "../rigs/browser.ts";
import { TOKEN, until } from "../rigs/knoll.ts";
import { Cluster } from "../rigs/proxy.ts";

describe("a cluster's home page", () => {
  let cluster = null;
  let browser = null;
  const fileOn = (node, name) => join(cluster.folders[node], `${name}.knoll`);
  const lists = ({ page }, name) => page.locator(`a[href="/w/${name}"]`).first().waitFor();
  const says = ({ page }, text) => page.getByText(text).waitFor();

  async function visit(link = `${cluster.proxy.link}/#token=${TOKEN}`) {
    const viewport = { width: 900, height: 600 };
    const context = await browser.newContext({ ignoreHTTPSErrors: true, viewport });
    context.setDefaultTimeout(90_000);
    const window = new Window(await context.newPage());
    window.expectComplaint(/status of (401|404|503)/);
    await window.page.goto(link);
    return window;
  }

  before(async () => {
    [cluster, browser] = await Promise.all([Cluster.start("hall b"), launch()]);
    for (const name of ["alps", "hall"]) {
      await cluster.proxy.ok("PUT", `worlds/${name}`, { size: [33, 33] });
    }
  });
  after(async () => {
    await browser.close();
    await cluster.stop();
  });

  test("lists the worlds of all nodes, and points out a name that is on two", async () => {
    const window = await visit();
    await lists(window, "alps");
    await lists(window, "hall");
    assert.ok(!existsSync(fileOn("a", "hall")));
    await cluster.nodes.a.ok("PUT", "worlds/hall", { size: [9, 9] });
    await window.page.reload();
    await says(window, "Nodes a and b each have a world “hall”");
    await window.close();
    await cluster.nodes.a.ok("DELETE", "worlds/hall");
  });

  test("says which node is down, and forgets no link meanwhile", async () => {
    const { proxy } = cluster;
    const { url } = await proxy.ok("POST", "worlds/alps/invites", { role: "viewer" });
    await cluster.nodes.a.stop();
    const [owner, guest] = await Promise.all([visit(), visit(url)]);
    for (const window of [owner, guest]) await says(window, "Node a is down");
    await lists(owner, "hall");
    await owner.keepScreenshot("cluster-home");
    await guest.keepScreenshot("cluster-guest");
    await owner.close();

    await cluster.startNode("a");
    await until(async () => (await proxy.call("GET", "worlds/alps")).status === 200, "node a");
    await guest.page.goto(proxy.link);
    await lists(guest, "alps");
    await guest.close();
  });

  test("points out a node that has another token", async () => {
    await cluster.nodes.b.stop();
    await cluster.startNode("b", { env: { KNOLL_TOKEN: "another" } });
    const isUp = async () => (await cluster.proxy.call("GET", "worlds/hall")).status === 401;
    await until(isUp, "node b");
    const window = await visit();
    await says(window, "Node b was started with another token");
    await window.close();
  });
});
