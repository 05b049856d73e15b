import { afterEach, beforeEach, expect, test } from "vitest";
import { prefixedName } from "../../src/domain/names.ts";
import { TestHub } from "../support/hub.ts";
import { plainServer } from "../support/plain-server.ts";

let hub: TestHub;
beforeEach(async () => {
  hub = await TestHub.start({ env: { FROM_HUB: "value-from-the-hub", NPM_TOKEN: "not for servers" } });
});
afterEach(() => hub.dispose());

const namesOf = async (agentId = "1") =>
  (await hub.api("GET", `/agents/${agentId}/effective-tools`)).map(({ name }: any) => name);
const reached = async (name: string, agentId = "1") => (await hub.call(agentId, name)).structuredContent;

test("a first start has the default agent, the built-in tool and the disabled workspace", async () => {
  expect(await hub.api("GET", "/agents/1/tools")).toEqual([{ toolName: "*", serverId: null, status: "connected" }]);
  expect(await hub.api("GET", "/mcp/servers")).toMatchObject([{ name: "workspace", builtin: true, enabled: false }]);
  const { structuredContent } = await hub.call("1", "current_time", { timezone: "Asia/Kolkata" });
  expect(structuredContent.time).toMatch(/\+05:30$/);
  expect(Math.abs(Date.parse(structuredContent.time) - Date.now())).toBeLessThan(60_000);
  expect(await hub.call("1", "current_time", { timezone: "Mars/Base" })).toMatchObject({ isError: true });
  await hub.api("DELETE", "/agents/1");
  await hub.restart();
  expect(await hub.api("GET", "/agents")).toEqual([]);
});

test("odd names become legal ones that reach the right tool, and a malformed tool is left out alone", async () => {
  const odd = ["a.b", "a b", "a_b", "读取", "x".repeat(80), `${"x".repeat(80)}y`];
  const whole = {
    name: "whole",
    inputSchema: { type: "object", $defs: { a: {} }, properties: { a: { $ref: "#/$defs/a" } } },
    extra: [1],
  };
  const { id } = await hub.addServer(plainServer("s", [...odd, whole, { name: "bad", inputSchema: "none" }, 7]));
  const names = (await namesOf()).filter((name: string) => name.startsWith("s__"));
  expect((await Promise.all(names.map((name: string) => reached(name)))).map(({ tool }) => tool).sort()).toEqual(
    [...odd, "whole"].sort(),
  );
  expect(await hub.api("GET", "/agents/1/effective-tools")).toContainEqual({ ...whole, name: "s__whole" });
  expect(JSON.stringify(await hub.api("GET", `/mcp/servers/${id}/logs`))).toMatch(/Left out.*bad.*inputSchema/);
});

test("a bare name stays with the server that had it first, through a disable and a restart", async () => {
  const bare = (name: string, tools: string[]) => ({
    ...plainServer(name, tools, { args: [name] }),
    prefixTools: false,
  });
  const late = await hub.addServer(bare("late", ["other"]));
  const first = await hub.addServer(bare("first", ["read", "current_time", "call_tool", "late__other"]));
  await hub.api("PUT", `/mcp/servers/${late.id}`, bare("late", ["read"]));
  expect(await namesOf()).toEqual([
    "current_time",
    "late__read",
    "first__call_tool",
    "first__current_time",
    "first__late__other",
    "read",
  ]);

  await hub.api("PUT", `/mcp/servers/${first.id}/toggle?enabled=false`);
  await hub.restart();
  expect(await namesOf()).toEqual(["current_time", "late__read"]);
  await hub.api("DELETE", `/mcp/servers/${first.id}`);
  expect((await reached("read")).argv).toEqual(["late"]);
});

test("filters hold for every agent at once, without a new connection", async () => {
  const { id } = await hub.addServer(plainServer("s", ["a", "b", "c"]));
  const agent = await hub.addAgent("picky", ["s__a", "s__b"]);
  const { pid } = await reached("s__a");
  await hub.api("PUT", `/mcp/servers/${id}`, { includeTools: ["a", "b"], excludeTools: ["b"] });
  expect(await namesOf()).toEqual(["current_time", "s__a"]);
  expect(await hub.api("GET", `/agents/${agent.id}/tools`)).toMatchObject([
    { status: "connected" },
    { status: "unavailable" },
  ]);
  expect((await hub.request("POST", `/agents/${agent.id}/tools/s__b/call`)).code).toBe(404);
  await hub.api("PUT", `/mcp/servers/${id}`, { includeTools: "", excludeTools: "" });
  expect((await reached("s__c")).pid).toBe(pid);
});

test("a filter holds for a name that was pasted with spaces around it", async () => {
  await hub.addServer({ ...plainServer("s", ["a", "b", "c"]), includeTools: ["a ", "b"], excludeTools: [" b "] });
  expect(await namesOf()).toEqual(["current_time", "s__a"]);
});

test("a file's denial holds for a pasted name, and through an export for a name that really has spaces", async () => {
  await hub.addServer(plainServer("s", ["keep", "purge", "odd "]));
  const tools = [
    { server: "s", tool: "* " },
    { server: "s", tool: " purge\u00a0", enabled: false },
  ];
  await hub.api("POST", "/apply", { file: { version: 1, agents: [{ name: "default", tools }] } });
  const odd = prefixedName("s", "odd ");
  expect(await namesOf()).toEqual(["s__keep", odd]);

  await hub.api("PUT", "/agents/1/tools", ["s__*", { toolName: odd, enabled: false }]);
  await hub.api("POST", "/apply", { file: await hub.api("GET", "/export") });
  expect(await namesOf()).toEqual(["s__keep", "s__purge"]);
});

test.each([{ enabled: false }, { approval: true }])(
  "a file that misspells the tool of %j is refused, unless it changes the server or the hub has that binding",
  async (restriction) => {
    const { id } = await hub.addServer(plainServer("s", ["keep", "purge"]));
    await hub.api("PUT", "/agents/1/tools", ["s__keep"]);
    const apply = (tool: string, servers: object[] = []) => {
      const tools = [
        { server: "s", tool: "*" },
        { server: "s", tool, ...restriction },
      ];
      return hub.request("POST", "/apply", { file: { version: 1, servers, agents: [{ name: "default", tools }] } });
    };
    for (const tool of ["prge", "Purge", "s__purge"]) {
      expect(await apply(tool)).toMatchObject({ code: 400, msg: expect.stringContaining(`(orphan): "${tool}"`) });
    }
    expect(await namesOf()).toEqual(["s__keep"]);

    const { argsJson, envJson, ...plain } = plainServer("s", ["keep", "wipe"]);
    expect((await apply("wipe", [{ ...plain, args: argsJson, env: envJson }])).code).toBe(200);
    await hub.api("PUT", `/mcp/servers/${id}`, plainServer("s", ["keep"]));
    expect((await hub.api("GET", "/agents/1/tools"))[1]).toMatchObject({ toolName: "s__wipe", status: "orphan" });
    expect(await apply("wipe")).toMatchObject({ code: 200, data: { changes: [] } });
  },
);

test("an agent whose only server goes has no tools, and neither has a disabled agent", async () => {
  await hub.addServer(plainServer("other"));
  const { id } = await hub.addServer(plainServer("only"));
  const agent = await hub.addAgent("narrow", ["only__*"]);
  await hub.api("DELETE", `/mcp/servers/${id}`);
  await hub.api("PUT", "/agents/1", { enabled: false });
  expect([await namesOf(agent.id), await namesOf()]).toEqual([[], []]);
});

test("a denial outlasts its tool's absence", async () => {
  const { id } = await hub.addServer(plainServer("s", ["keep", "purge"]));
  const agent = await hub.addAgent("careful", ["s__*", { toolName: "s__purge", enabled: false }]);
  const path = `/agents/${agent.id}/tools`;
  await hub.api("PUT", `/mcp/servers/${id}`, plainServer("s", ["keep"]));
  expect(await hub.api("PUT", path, await hub.api("GET", path))).toContainEqual({
    toolName: "s__purge",
    serverId: id,
    status: "orphan",
    enabled: false,
  });
  await hub.api("PUT", `/mcp/servers/${id}`, plainServer("renamed", ["keep", "purge"]));
  expect(await namesOf(agent.id)).toEqual(["renamed__keep"]);
});

test("tools can be bound before their server has listed them, adapted names too", async () => {
  const { id } = await hub.api("POST", "/mcp/servers", { ...plainServer("s", ["a", "b.c", "d"]), enabled: false });
  const agent = await hub.addAgent("early", ["s__a", "s__b_c_b476cc"]);
  expect(await hub.api("GET", `/agents/${agent.id}/tools`)).toMatchObject([
    { status: "unavailable" },
    { status: "unavailable" },
  ]);
  await hub.api("PUT", `/mcp/servers/${id}`, { enabled: true, alias: "t" });
  expect(await namesOf(agent.id)).toEqual(["t__a", "t__b_c_b476cc"]);
});

test("a server gets its references expanded, and little else of the hub's environment", async () => {
  const settings = plainServer("s", ["echo"], {
    args: ["${OWN}", "$FROM_HUB/x", "$$OWN"],
    env: { OWN: "${FROM_HUB}", PORT: 8, ON: true },
  });
  const server = await hub.addServer(settings);
  const { argv, env } = await reached("s__echo");
  expect(argv).toEqual(["value-from-the-hub", "value-from-the-hub/x", "$OWN"]);
  expect(env).toMatchObject({ OWN: "value-from-the-hub", PORT: "8", ON: "true", PATH: process.env.PATH });
  expect(Object.keys(env).filter((name) => /TOOLYARD|NPM_TOKEN|FROM_HUB/.test(name))).toEqual([]);
  expect(JSON.parse(server.envJson).OWN).toBe("${FROM_HUB}");
  const unset = await hub.api("POST", "/mcp/servers", plainServer("t", [], { args: ["${NOT_SET}"] }));
  expect(unset).toMatchObject({ lastStatus: "error", lastError: expect.stringContaining("NOT_SET is not set") });
});

test("a key works until it is revoked or expires", async () => {
  const ping = async (key: string) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
    return (await fetch(`${hub.url}/mcp`, { method: "POST", headers: { authorization: `Bearer ${key}` }, body }))
      .status;
  };
  const lasting = await hub.api("POST", "/agents/1/keys", { name: "laptop" });
  const brief = await hub.api("POST", "/agents/1/keys", { expiresAt: new Date(Date.now() + 2000).toISOString() });
  expect(await ping(lasting.key)).toBe(200);
  expect((await hub.api("GET", "/agents/1/keys"))[0]).toEqual({
    ...lasting,
    key: undefined,
    lastUsedAt: expect.any(String),
  });
  await hub.api("DELETE", `/agents/1/keys/${lasting.id}`);
  expect(await ping(lasting.key)).toBe(401);
  await expect.poll(() => ping(brief.key), { timeout: 10_000 }).toBe(401);
});
