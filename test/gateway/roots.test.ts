import { mkdtempSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connectClient, ERAS, type Era, textOf } from "../support/clients.ts";
import { filesystemServer } from "../support/real-servers.ts";
import { FORM, Stage, until } from "./puppet.ts";
import { NS, WireClient } from "./wire-client.ts";

const stage = new Stage();
const { hub } = stage;
const newFolder = () => realpathSync(mkdtempSync(join(hub.dataDir, "folder-")));
const confined = newFolder();

beforeAll(async () => {
  await hub.start();
  const settings = { plain: {}, shared: { forwardRoots: true }, own: { forwardRoots: true, isolation: "per-agent" } };
  await Promise.all(
    Object.entries(settings).map(([name, more]) => hub.addServer({ name, ...filesystemServer(confined), ...more })),
  );
});
afterAll(() => stage.close());

async function clientWithRoot(name: string, era: Era, root: { folder: string }) {
  const capabilities = { roots: { listChanged: true } };
  const client = await connectClient(hub, (await stage.agent({ name })).key, era, { capabilities });
  stage.defer(() => client.close());
  client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(root.folder).href }] }));
  const allowed = async () =>
    textOf(await client.callTool({ name: `${name}__list_allowed_directories`, arguments: {} }))
      .split("\n")
      .slice(1);
  return { client, allowed };
}

describe.each(ERAS)("with a %s client, the filesystem server", (era) => {
  test.each(["plain", "shared"])("stays confined when it is %s", async (name) => {
    const { allowed } = await clientWithRoot(name, era, { folder: newFolder() });
    expect(await allowed()).toEqual([confined]);
  });

  test("takes the agent's roots when it is the agent's own", async () => {
    const root = { folder: newFolder() };
    const { client, allowed } = await clientWithRoot("own", era, root);
    // The server checks the folders after it has the answer, and says nothing when it is done.
    await until(async () => expect(await allowed()).toEqual([root.folder]));
    if (era === "modern") return;
    root.folder = newFolder();
    await client.sendRootsListChanged();
    await until(async () => expect(await allowed()).toEqual([root.folder]));
  });
});

test("a modern server is neither told of roots nor given them by default", async () => {
  const puppet = await stage.puppet({ era: "modern" });
  const client = await WireClient.start(hub, (await stage.agent(puppet)).key, "modern");
  expect((await client.call(puppet.call({ ask: "roots/list" }))).error.code).toBe(-32021);
  expect(puppet.got("tools/call")[0].params._meta[`${NS}clientCapabilities`]).not.toHaveProperty("roots");
});

test("a question that was left unanswered holds up no later offer of roots", async () => {
  const puppet = await stage.puppet({ era: "legacy" }, "stdio", { forwardRoots: true, isolation: "per-agent" });
  const { key, id } = await stage.agent(puppet);
  const leaver = await WireClient.start(hub, key, "modern");
  expect((await leaver.call(puppet.call(FORM))).result.resultType).toBe("input_required");
  const client = await WireClient.start(hub, key, "legacy");
  await client.notify("notifications/initialized");
  expect(textOf((await client.call(puppet.call())).result)).toBe("[]");
  expect(puppet.got("notifications/roots/list_changed")).toHaveLength(2);
  await hub.api("DELETE", `/agents/${id}`);
});
