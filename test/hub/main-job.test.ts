import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connectClient, ERAS, textOf, toolNames } from "../support/clients.ts";
import { TestHub } from "../support/hub.ts";
import { filesystemServer, memoryServer, startEverything } from "../support/real-servers.ts";

const SECRET = "sk-live-0123456789abcdefghij";

let hub: TestHub;
let remotes: Awaited<ReturnType<typeof startEverything>>[];
let folders: Record<"docs" | "code", string>;
const servers: Record<string, any> = {};
let reader: { id: string; key: string };
let writer: { id: string; key: string };

const statuses = async (agent: { id: string }) =>
  Object.fromEntries((await hub.api("GET", `/agents/${agent.id}/tools`)).map((one: any) => [one.toolName, one.status]));

beforeAll(async () => {
  hub = await TestHub.start();
  remotes = await Promise.all([startEverything("streamable_http"), startEverything("sse")]);
  const folderWithNote = (name: string) => {
    const folder = join(realpathSync(hub.dataDir), name);
    mkdirSync(folder);
    writeFileSync(join(folder, "note.txt"), `a note in ${name}`);
    return folder;
  };
  folders = { docs: folderWithNote("docs"), code: folderWithNote("code") };
  const memory = memoryServer(join(folders.docs, "memory.jsonl"));
  const settings = {
    docs: filesystemServer(folders.docs),
    code: filesystemServer(folders.code),
    memory: { ...memory, envJson: { ...memory.envJson, API_KEY: SECRET } },
    web: { ...remotes[0]!.settings, headersJson: { Authorization: `Bearer ${SECRET}` } },
    events: remotes[1]!.settings,
  };
  await Promise.all(
    Object.entries(settings).map(async ([name, own]) => {
      servers[name] = await hub.addServer({ name, ...own });
    }),
  );
  reader = await hub.addAgent("reader", ["docs__read_file", "code__read_file", "web__echo", "events__echo"]);
  writer = await hub.addAgent("writer", ["memory__*", { toolName: "memory__delete_entities", enabled: false }]);
});

afterAll(() => Promise.all([hub.dispose(), ...remotes.map((remote) => remote.stop())]));

describe.each(ERAS)("a %s client", (era) => {
  test("sees just its agent's tools, and calls them on every transport", async () => {
    const client = await connectClient(hub, reader.key, era);
    const call = async (name: string, args: any) => textOf(await client.callTool({ name, arguments: args }));
    expect((await toolNames(client)).sort()).toEqual([
      "code__read_file",
      "docs__read_file",
      "events__echo",
      "web__echo",
    ]);
    expect(await call("web__echo", { message: "é\n世界" })).toBe("Echo: é\n世界");
    expect(await call("events__echo", { message: "hi" })).toBe("Echo: hi");
    expect(await call("docs__read_file", { path: join(folders.docs, "note.txt") })).toBe("a note in docs");
    expect(await call("code__read_file", { path: join(folders.code, "note.txt") })).toBe("a note in code");
    expect(await call("code__read_file", { path: join(folders.docs, "note.txt") })).toMatch(/Access denied/);
    await client.close();
  });

  test("gets the same answer for an unbound tool as for one that does not exist", async () => {
    const client = await connectClient(hub, writer.key, era);
    expect(await toolNames(client)).toContain("memory__read_graph");
    expect(await toolNames(client)).not.toContain("memory__delete_entities");
    for (const name of ["docs__read_file", "memory__delete_entities", "current_time", "no__such"]) {
      await expect(client.callTool({ name })).rejects.toMatchObject({ code: -32602, message: `Unknown tool: ${name}` });
      expect((await hub.request("POST", `/agents/${writer.id}/tools/${name}/call`, {})).code).toBe(404);
    }
    await client.close();
  });
});

test.each(["docs", "web", "events"])("%s can be tested, edited, toggled and refreshed", async (name) => {
  const path = `/mcp/servers/${servers[name].id}`;
  expect(await hub.api("POST", `${path}/test`)).toMatchObject({ success: true, toolCount: servers[name].toolCount });
  const fetched = await hub.api("GET", path);
  const edited = await hub.api("PUT", path, { ...fetched, description: "edited" });
  expect(edited).toEqual({ ...fetched, description: "edited", updateTime: edited.updateTime });
  expect(await hub.api("PUT", `${path}/toggle?enabled=false`)).toMatchObject({ lastStatus: "disconnected" });
  expect(await hub.api("GET", `${path}/tools`)).toHaveLength(fetched.toolCount);
  const enabled = await hub.api("PUT", `${path}/toggle?enabled=true`);
  const refreshed = await hub.api("POST", `${path}/refresh`);
  expect(refreshed).toMatchObject({ lastStatus: "connected", lastError: null });
  expect(refreshed.lastConnectedTime > enabled.lastConnectedTime).toBe(true);
});

test("bindings follow a server through a rename, a disable, a crash and its deletion", async () => {
  const path = `/mcp/servers/${servers.events.id}`;
  await hub.api("PUT", path, { name: "Old events" });
  expect(await statuses(reader)).toMatchObject({ Old_events__echo: "connected" });
  expect(textOf(await hub.call(reader.id, "Old_events__echo", { message: "x" }))).toBe("Echo: x");

  await hub.api("PUT", `${path}/toggle?enabled=false`);
  expect(await statuses(reader)).toMatchObject({ Old_events__echo: "unavailable" });
  await hub.api("PUT", `${path}/toggle?enabled=true`);

  await remotes[1]!.stop();
  await expect.poll(() => statuses(reader), { timeout: 10_000 }).toMatchObject({ Old_events__echo: "stale" });
  expect(await hub.call(reader.id, "Old_events__echo", { message: "x" })).toMatchObject({ isError: true });

  await hub.api("DELETE", path);
  await hub.addServer({ name: "Old events", ...remotes[0]!.settings });
  expect(await statuses(reader)).toMatchObject({ Old_events__echo: "orphan" });
  expect((await hub.request("POST", `/agents/${reader.id}/tools/Old_events__echo/call`, {})).code).toBe(404);
  const sentBack = await hub.request(
    "PUT",
    `/agents/${reader.id}/tools`,
    await hub.api("GET", `/agents/${reader.id}/tools`),
  );
  expect(sentBack).toMatchObject({ code: 400, msg: expect.stringContaining("Old_events__echo") });
});

test("servers, tool caches, agents, keys and sessions are there after a restart", async () => {
  const client = await connectClient(hub, reader.key, "legacy");
  const lasting = async () => ({
    servers: (await hub.api("GET", "/mcp/servers")).map(({ lastStatus, lastConnectedTime, ...rest }: any) => rest),
    agents: await hub.api("GET", "/agents"),
    keys: await hub.api("GET", `/agents/${writer.id}/keys`),
    tools: await hub.api("GET", `/agents/${reader.id}/effective-tools`),
  });
  const before = await lasting();
  expect(await hub.stop()).toBe(0);
  await hub.start();
  expect(await lasting()).toEqual(before);
  expect(textOf(await client.callTool({ name: "web__echo", arguments: { message: "back" } }))).toBe("Echo: back");
  await client.close();
});

test("no secret is in a reply, the log or the data folder", async () => {
  const replies = JSON.stringify([
    await hub.api("GET", "/mcp/servers"),
    await hub.api("GET", `/agents/${reader.id}/keys`),
  ]);
  expect(replies).toContain("sk-****ghij");
  const files = readdirSync(hub.dataDir, { withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.map(({ name }) => name)).toContain("toolyard.db");
  for (const text of [
    replies,
    hub.output,
    ...files.map(({ name }) => readFileSync(join(hub.dataDir, name), "latin1")),
  ]) {
    expect(text).not.toContain(SECRET);
    expect(text).not.toContain(reader.key);
  }
});
