// Targets, people in headsets and the experimenter's window, in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { studio } from "../rigs/browser.ts";
import { Client } from "../rigs/client.ts";
import { until } from "../rigs/knoll.ts";
import { seriousFindings } from "../rigs/page-checks.ts";

const LAND = { size: [65, 65], cell: 2, preset: "mountains", seed: 4 };

const isPurple = ({ r, g, b }) => b > g + 40 && r > g + 10;
const isOrange = ({ r, g, b }) => r > g + 40 && g > b + 50;
const isVisor = ({ r, g, b }) => r < 50 && g < 60 && b < 70 && b > r;

describe("studies", () => {
  const rig = studio();

  it("shows any world's target as a ghost with a score, and a headset's wearer", async () => {
    await rig.make("peaks", LAND);
    await rig.make("plain");
    const window = await rig.visit("plain");
    await window.button("Target").click();
    await window.field("Ground to aim for").selectOption({ label: "World: peaks" });
    await window.button("Set the target").click();
    await window.page.getByText(/^Score [1-9]/).waitFor();

    const wearer = await Client.join(rig.server, "plain", { name: "<i>Wearer" });
    const hand = { turn: [0, 0, 0, 1], radius: 6 };
    const head = { at: [64, 70, 24], turn: [0, 1, 0, 0] };
    const [left, right] = [84, 44].map((x) => ({ ...hand, at: [x, 60, 12], down: x < 50 }));
    wearer.send({ type: "presence", body: { scale: 100, head, left, right } });
    await window.page.locator(".labels").getByText("<i>Wearer").waitFor();
    const picture = await until(async () => {
      const taken = await window.picture();
      return taken.find(isPurple).length > 1000 && taken;
    }, "the ghost");
    await window.keepScreenshot("ghost");
    assert.ok(picture.find(isOrange).length > 1000);
    assert.ok(picture.find(isVisor).length > 200);

    wearer.socket.close();
    await rig.server.ok("POST", "worlds/plain/ops", { op: "restore", checkpoint: 1 });
    await window.page.getByText("Score 0", { exact: true }).waitFor();
    await window.page.getByText("<i>Wearer").waitFor({ state: "detached" });
    await window.settled(1);
    assert.ok((await window.picture()).find(isPurple).length < 20);
    await window.close();
  });

  it("runs a sitting, takes comments, and gives the chart and the files", async () => {
    const { mean } = await rig.make("trial", LAND);
    await rig.server.ok("PUT", "worlds/trial/study", { title: "<b>Trial" });
    const window = await rig.visit("trial");
    window.page.on("dialog", (question) => question.accept());
    for (const step of ["Next participant", "Start the clock"]) await window.button(step).click();
    await window.page.getByText("sand · Sculpting").waitFor();
    assert.deepEqual(await seriousFindings(window), []);
    const push = { op: "push", from: [30, 60, mean], to: [80, 60, mean], radius: 12 };
    await rig.server.ok("POST", "worlds/trial/ops", push);
    for (const step of ["Stop the clock", "Finish", "Study", "Answers"]) {
      await window.button(step).click();
    }
    await window.button("4").first().click();
    await window.field("Comment on intuitiveness").fill("=like sand");
    assert.deepEqual(await seriousFindings(window), []);
    await window.button("Save the answers").click();

    const [{ score }] = (await rig.server.ok("GET", "worlds/trial/study")).participants;
    const legend = await window.field("Conditions").textContent();
    assert.ok(legend.startsWith(`sand, n = 1: ends at ${Math.round(score).toLocaleString("en")} `));
    await window.page.getByRole("heading", { name: "<b>Trial" }).waitFor();
    await window.keepScreenshot("results");
    assert.deepEqual(await seriousFindings(window), []);
    const started = window.page.waitForEvent("download");
    await window.button("answers.csv").click();
    const file = readFileSync(await (await started).path(), "utf8");
    assert.match(file, /^1,"sand",done,"intuitiveness",4,"'=like sand"\r$/m);
    await window.button("Withdraw").click();
    await window.field("Conditions").waitFor({ state: "detached" });
    await window.close();
  });
});
