import { afterAll, beforeAll, expect, test } from "vitest";
import { nameHash } from "../../src/domain/names.ts";
import { TestHub } from "../support/hub.ts";
import { everythingOverStdio } from "../support/real-servers.ts";
import { sample } from "./support.ts";

let hub: TestHub;
beforeAll(async () => {
  hub = await TestHub.start({ env: { OUTER: "from the hub" } });
});
afterAll(() => hub.dispose());

test("a dry run reports, masks secrets and saves nothing", async () => {
  const report = await hub.api("POST", "/mcp/servers/import?dryRun=true", sample("claude_desktop_config.json"));
  expect(report).toMatchObject({
    created: ["My Files", "tracker", "acme-notes"],
    skipped: [],
    problems: [{ name: "half-written" }],
    agents: ["default"],
    client: "claude-desktop",
  });
  expect(report.entries[1].settings.env.AUTH_HEADER).toBe("Bea****6789");
  expect(JSON.stringify(report)).not.toContain("example-token");
  expect(await hub.api("GET", "/mcp/servers")).toHaveLength(1);
});

test("an import connects its servers with the values that they had, and a second changes nothing", async () => {
  const { command, argsJson: args } = everythingOverStdio();
  const mcpServers = {
    "@demo/all": { command, args, env: { TEXT: "$HOME", FILLED: "${env:OUTER}" } },
    "bad header": { url: `${hub.url}/other`, headers: { "no spaces": "x" } },
    workspace: { command: "other" },
    hub: { url: `${hub.url}/mcp` },
  };
  const first = await hub.api("POST", "/mcp/servers/import", { mcpServers });
  expect(first).toMatchObject({
    created: ["demo-all"],
    skipped: ["hub"],
    problems: [{ name: "bad header" }, { name: "workspace" }],
  });
  expect(first.entries[0].server.lastStatus).toBe("connected");
  const agent = await hub.addAgent("reader", ["demo-all__*"]);
  const { content } = await hub.call(agent.id, "demo-all__get-env");
  expect(JSON.parse(content[0].text)).toMatchObject({ TEXT: "$HOME", FILLED: "from the hub" });

  const before = await hub.api("GET", "/mcp/servers");
  const second = await hub.api("POST", "/mcp/servers/import", { mcpServers });
  expect(second).toMatchObject({ created: [], skipped: ["demo-all", "hub"], agents: [] });
  expect(await hub.api("GET", "/mcp/servers")).toEqual(before);
});

test("a dry run reports what the real run does", async () => {
  const url = `${hub.url}/other`;
  const entries = {
    "masked env": { command: "x", env: { KEY: "****" } },
    "masked argument": { command: "x", args: ["--token", "sk-****abcd"] },
    "masked header": { url, headers: { Authorization: "****" } },
    "no client": { url, oauth: { clientSecret: "hunter2" } },
    "blank tool": { command: "x", includeTools: [""] },
    wordy: { command: "x", description: "a".repeat(10_000) },
    padded: { url, oauth: { clientId: " id " } },
    "a b": { command: "x" },
  };
  for (const [name, alias] of Object.entries({ plain: "a_b", hashed: `a-b-${nameHash("a b")}` })) {
    await hub.api("POST", "/mcp/servers", { name, alias, command: "other", enabled: false });
  }
  const mcpServers = Object.fromEntries(
    Object.entries(entries).map(([name, entry]) => [name, { ...entry, disabled: true }]),
  );
  const run = async (query: string) => {
    const { entries: _, ...lists } = await hub.api("POST", `/mcp/servers/import${query}`, { mcpServers });
    return lists;
  };
  const rehearsal = await run("?dryRun=true");
  expect(await run("")).toEqual(rehearsal);
  expect(rehearsal.created).toEqual(["padded"]);
  expect(rehearsal.problems[0].message).toMatch(/^env: the mask/);
  expect((await run("")).skipped).toEqual(["padded"]);
});

test("a server that never answers does not keep the next from starting", async () => {
  const { command, argsJson: args } = everythingOverStdio();
  const mcp_servers = {
    silent: { command, args: ["-e", "process.stdin.resume()"], startup_timeout_sec: 300 },
    next: { command, args },
  };
  const importing = hub.api("POST", "/mcp/servers/import", { mcp_servers });
  const find = async (name: string) => (await hub.api("GET", "/mcp/servers")).find((server) => server.name === name);
  await expect.poll(() => find("next"), { timeout: 30_000 }).toMatchObject({ lastStatus: "connected" });
  const silent = await find("silent");
  expect(silent.lastStatus).toBe("connecting");
  await hub.api("DELETE", `/mcp/servers/${silent.id}`);
  expect((await importing).created).toEqual(["silent", "next"]);
});

test("a broken file is a 400 that gives the place", async () => {
  const reply = await hub.request("POST", "/mcp/servers/import", '{"mcpServers": {"a": {"command": "x"}\n');
  expect(reply).toMatchObject({ code: 400, msg: expect.stringContaining("line 2, column 1") });
});

test("each client's config is offered with a placeholder for the key", async () => {
  const clients = await hub.api("GET", "/clients");
  expect(clients).toHaveLength(10);
  for (const { config, keyPlaceholder } of clients) {
    expect(config).toContain(hub.url);
    expect(config).toContain(keyPlaceholder);
  }
});
