// Raises a hill on a world's north-west corner, and takes it back. With Node 22.18 or later:
//
//   node proto/examples/hill.ts 'http://127.0.0.1:7420/w/demo#token=...'
import { Client } from "./client.ts";

const link = new URL(process.argv[2]);
const name = link.pathname.replace("/w/", "");
const token = new URLSearchParams(link.hash.slice(1)).get("token") ?? "";
const url = `${link.origin.replace("http", "ws")}/api/v1/worlds/${name}/socket`;
const client = await Client.join(url, token);

async function report(what: string, revision?: number) {
  await client.reach(revision);
  console.log(`${what}: ${client.heightAt(0, 0)} m, hash ${client.hash}`);
}

await report("at first");
const op = { op: "raise", at: [[0, 0]], outer: 100, amount: 25 };
const raised = await client.request({ type: "step", op });
await report("raised", raised.revision);
const undone = await client.request({ type: "undo", id: raised.id });
await report("undone", undone.revision);
client.close();
