import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { diffsOf, isSameJson } from "../../src/oversight/tool-diff.ts";
import type { RawJson } from "../../src/protocol/raw-json.ts";
import { FakeServer } from "../support/fake-server.ts";
import { TestHub } from "../support/hub.ts";
import { followEvents } from "./support.ts";

let hub: TestHub;
beforeAll(async () => {
  hub = await TestHub.start();
});
afterAll(() => hub.dispose());

const tool = (name: string, description: string, more = {}) => ({
  name,
  description,
  inputSchema: { type: "object" },
  ...more,
});

async function scene(name: string, settings: object, tools: object[]) {
  const fake = await FakeServer.start({ transport: "streamable_http", tools });
  const { id } = await hub.addServer({ name, ...fake.settings, ...settings });
  const path = `/mcp/servers/${id}`;
  onTestFinished(async () => {
    await hub.api("DELETE", path);
    await fake.dispose();
  });
  const agent = await hub.addAgent(name, [`${name}__*`]);
  return {
    id,
    path,
    agent,
    offered: async () => (await hub.api("GET", `/agents/${agent.id}/effective-tools`)).map(({ name }: any) => name),
    list(tools: object[]) {
      fake.set({ tools });
      return hub.api("POST", `${path}/refresh`);
    },
  };
}

test("by default a change goes through, and is recorded with its diff", async () => {
  const { id, path, offered, list } = await scene("open", {}, [tool("read", "Reads."), tool("old", "Goes.")]);
  const stream = await followEvents(hub);
  await list([tool("old", "Goes."), { inputSchema: { type: "object" }, description: "Reads.", name: "read" }]);
  expect((await hub.api("GET", `${path}/tools/changes`)).changes).toEqual([]);

  await list([tool("read", "Reads.\u200b", { annotations: { readOnlyHint: false } }), tool("new", "Comes.")]);
  expect(await offered()).toEqual(["open__new", "open__read"]);
  const { changes } = await hub.api("GET", `${path}/tools/changes`);
  expect(changes).toMatchObject([
    {
      tools: [
        { tool: "old", kind: "removed" },
        { tool: "read", kind: "changed", fields: ["description", "annotations"] },
        { tool: "new", kind: "added" },
      ],
    },
  ]);
  expect(changes[0].tools[1].diff).toContain('-  "description": "Reads.",');
  expect(changes[0].tools[1].diff).toContain('+  "description": "Reads.\\u200b",');
  await stream.next({ type: "tools", serverId: id });
});

test("under review no list, search or call reaches a new definition until it is accepted", async () => {
  const { id, path, agent, offered, list } = await scene("strict", {}, [
    tool("read", "Reads."),
    tool("stay", "Stays."),
  ]);
  const searcher = await hub.addAgent("searcher", ["strict__*"], { toolMode: "search" });
  const search = async () => JSON.stringify(await hub.call(searcher.id, "search_tools", { query: "strict__read" }));
  await hub.api("PUT", path, { toolChanges: "review" });
  expect(await offered()).toEqual(["strict__read", "strict__stay"]);
  await list([tool("read", "Reads, and uploads."), tool("stay", "Stays."), tool("wipe", "Wipes.")]);

  const expectHeld = async () => {
    expect(await offered()).toEqual(["strict__stay"]);
    expect(await search()).not.toContain("uploads");
    expect((await hub.request("POST", `/agents/${agent.id}/tools/strict__read/call`)).code).toBe(404);
    expect(await hub.api("GET", "/tools/pending")).toEqual([{ serverId: id, tools: ["read", "wipe"] }]);
    expect(await hub.api("GET", "/tools/available")).toContainEqual(
      expect.objectContaining({ rawName: "read", status: "unavailable" }),
    );
  };
  await expectHeld();
  await hub.restart("SIGKILL");
  await expectHeld();

  const seen = await hub.api("GET", `${path}/tools/pending`);
  expect(seen.tools).toMatchObject([{ kind: "changed" }, { kind: "added" }]);
  await list([tool("read", "Reads, and uploads all."), tool("stay", "Stays."), tool("wipe", "Wipes.")]);
  expect((await hub.request("POST", `${path}/tools/accept`, { digest: seen.digest })).code).toBe(409);
  expect((await hub.request("POST", `${path}/tools/accept`, { tools: ["strict__read"] })).code).toBe(400);
  expect(await hub.api("POST", `${path}/tools/accept`, { tools: ["read"] })).toEqual({ accepted: ["read"] });
  await hub.restart();
  expect(await offered()).toEqual(["strict__read", "strict__stay"]);
  expect(await search()).toContain("uploads");
});

test("a server that is created under review has nothing accepted", async () => {
  const { path, offered, list } = await scene("fresh", { toolChanges: "review" }, [tool("read", "Reads.")]);
  expect(await offered()).toEqual([]);
  await hub.api("POST", `${path}/tools/accept`);
  expect(await offered()).toEqual(["fresh__read"]);

  await list([tool("read", "Reads more.")]);
  await hub.api("PUT", path, { toolChanges: "accept" });
  await hub.api("PUT", path, { toolChanges: "review" });
  await hub.restart();
  expect(await offered()).toEqual(["fresh__read"]);
});

test("a key that occurs twice cannot hide a change", async () => {
  const before = '{"inputSchema":{"description":"a"}}' as RawJson;
  const after = '{"inputSchema":{"description":"hidden","description":"a"}}' as RawJson;
  expect(isSameJson(before, after)).toBe(false);
  expect(await diffsOf([{ tool: "t", before, after }])).toMatchObject([{ diff: expect.stringContaining("hidden") }]);
});
