import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterEach, beforeEach, expect, test } from "vitest";
import { parseConfig } from "../../src/clients/parse.ts";
import { Shell } from "../cli/shell.ts";
import { connectClient, toolNames } from "../support/clients.ts";
import { ADMIN_TOKEN, scratchFolder, TestHub } from "../support/hub.ts";
import { memoryServer } from "../support/real-servers.ts";

let hub: TestHub;
let home: string;
beforeEach(async () => {
  hub = await TestHub.start();
  home = fs.realpathSync(scratchFolder());
  fs.mkdirSync(join(home, "project"));
});
afterEach(async () => {
  await hub.dispose();
  fs.rmSync(home, { recursive: true });
});

function toolyard(command: string, ...words: string[]) {
  const env = { HOME: home, USERPROFILE: home, TOOLYARD_URL: hub.url, TOOLYARD_ADMIN_TOKEN: ADMIN_TOKEN };
  return new Shell(() => env, "", join(home, "project")).run(command, ...words);
}

function put(path: string, content: unknown) {
  const file = join(home, path);
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  return file;
}

const read = (file: string) => fs.readFileSync(file, "utf8");
const names = async (path: string) => (await hub.api("GET", path)).map(({ name }) => name);
const memory = () => {
  const { command, argsJson: args, envJson: env } = memoryServer(join(home, "memory.json"));
  return { command, args, env };
};

test("import finds the clients' files, shows one plan for all, and starts nothing without consent", async () => {
  const shared = { command: "x", env: { TOKEN: "hunter2" } };
  put(".cursor/mcp.json", { mcpServers: { shared, clash: { command: "one" }, "\u001b[2Jodd": { command: "x" } } });
  put(".gemini/settings.json", { mcpServers: { shared, clash: { command: "two" }, paused: { command: "x" } } });
  put(".gemini/mcp-server-enablement.json", { paused: { enabled: false } });
  put(".codeium/windsurf/mcp_config.json", '{"mcpServers" {}}');
  put("project/.mcp.json", { mcpServers: { local: { command: "./run" }, refused: { command: "x" } } });
  put("project/.claude/settings.local.json", { disabledMcpjsonServers: ["refused"] });

  const asked = await toolyard("import");
  expect(asked.code).toBe(2);
  expect(asked.stderr).toMatch(/mcp_config.json: .* line 1, column 15.*Add 6 servers to the hub\?.*--yes/s);
  expect(asked.stdout).toMatch(
    /\+ shared.*\+ clash.*= shared.*! clash.*\+ paused {2}disabled.*\+ refused {2}disabled.*default/s,
  );
  expect(asked.stdout).toContain(`in ${join(home, "project")}`);
  expect(asked.stdout).not.toContain("hunter2");
  expect(asked.stdout).not.toContain("\u001b");
  expect(await names("/mcp/servers")).toEqual(["workspace"]);
});

test("the plan for several files is what importing them does", async () => {
  const entry = (secret: string) => ({ command: "x", env: { KEY: secret }, disabled: true });
  const files = [
    put("one.json", { same: entry("1"), other: entry("1"), "c d": entry("1") }),
    put("two.json", { same: entry("1"), other: entry("2"), "c.d": entry("1") }),
  ];
  const run = async (option: string) => {
    const { files: _, ...lists } = JSON.parse((await toolyard("import", ...files, option, "--json")).stdout);
    return lists;
  };
  const plan = await run("--dry-run");
  expect(await run("--yes")).toEqual(plan);
  expect(plan).toMatchObject({ created: ["same", "other", "c d", expect.stringMatching(/^c\.d-/)], skipped: ["same"] });
});

test("a broken file among the named ones changes nothing", async () => {
  const good = put("good.json", { good: { command: "x", disabled: true } });
  const result = await toolyard("import", good, put("bad.toml", "[mcp_servers.a\n"), "--yes");
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(/bad.toml: .*line 1, column \d+/) });
  expect(await names("/mcp/servers")).toEqual(["workspace"]);
});

test("import, then setup --write, moves a client over to the hub", async () => {
  const mcpServers = {
    notes: memory(),
    broken: { command: join(home, "missing") },
    off: { ...memory(), disabled: true },
  };
  const original = `\uFEFF// Mine\n${JSON.stringify({ mcpServers }, null, 2)}`.replaceAll("\n", "\r\n");
  const target = put("dotfiles/cursor.json", original);
  const file = join(home, ".cursor/mcp.json");
  fs.chmodSync(target, 0o640);
  fs.mkdirSync(dirname(file));
  fs.symlinkSync("../dotfiles/cursor.json", file);
  const imported = await toolyard("import", "--yes", "--json");
  expect(JSON.parse(imported.stdout)).toMatchObject({ created: ["notes", "broken", "off"], agents: ["default"] });

  const setup = JSON.parse((await toolyard("setup", "cursor", "--write", "--yes", "--json")).stdout);
  expect(setup).toMatchObject({ agent: "cursor", servers: ["notes", "broken"], removed: ["notes"] });
  expect(read(setup.backup)).toBe(original);
  expect([setup.backup, target].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
  expect(fs.lstatSync(file).isSymbolicLink()).toBe(true);
  expect(fs.readdirSync(dirname(target))).toEqual(["cursor.json"]);
  expect(read(target)).toMatch(/^\uFEFF\/\/ Mine\r\n([^\n]*\r\n)*}$/);

  const { toolyard: entry, ...others } = parseConfig(read(file)).mcpServers;
  expect(Object.keys(others)).toEqual(["broken", "off"]);
  const client = await connectClient(hub, entry.headers.Authorization.replace("Bearer ", ""), "legacy");
  expect(await toolNames(client)).toContain("notes__read_graph");
  await client.close();
  expect(JSON.parse((await toolyard("import", "--yes", "--json")).stdout)).toMatchObject({ created: [], problems: [] });
});

test("an entry stays unless the agent gets all of its tools, and the user agrees", async () => {
  const { command, args, env } = memory();
  const fields = `command = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}`;
  const file = put(
    ".codex/config.toml",
    `# Mine\n[mcp_servers.graph]\n${fields}\nenv.MEMORY_FILE_PATH = '${env.MEMORY_FILE_PATH}'\n`,
  );
  expect((await toolyard("import", "--yes")).stdout).toMatch(/graph +connected +\d+/);
  await hub.addAgent("narrow", ["*", { toolName: "graph__read_graph", enabled: false }]);
  const entriesAfter = async (...options: string[]) => {
    expect((await toolyard("setup", "codex", "--write", ...options)).code).toBe(0);
    return Object.keys(parseConfig(read(file)).mcp_servers);
  };
  expect(await entriesAfter("--agent", "narrow", "--yes")).toEqual(["graph", "toolyard"]);
  expect(await entriesAfter("--agent", "default")).toEqual(["graph", "toolyard"]);
  expect(await entriesAfter("--agent", "default", "--yes")).toEqual(["toolyard"]);
  expect(read(file)).toMatch(/^# Mine\n/);
});

test("a client that speaks only stdio gets the bridge, which starts with no PATH", async () => {
  await hub.addServer({ name: "bridged", ...memoryServer(join(home, "memory.json")) });
  const { command, args, env } = JSON.parse((await toolyard("setup", "Claude Desktop")).stdout).mcpServers.toolyard;
  expect(fs.readdirSync(home)).toEqual(["project"]);
  const client = new Client({ name: "tests", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command, args, env: { ...env, PATH: "" }, cwd: home }));
  expect(await toolNames(client)).toContain("bridged__read_graph");
  await client.close();
});

test("setup makes a missing file private, and no agent for one that it cannot read", async () => {
  const { file } = JSON.parse((await toolyard("setup", "zed", "--write", "--json")).stdout);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);

  const broken = put(".gemini/settings.json", "{\n  oops\n}");
  expect(await toolyard("setup", "gemini", "--write")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("line 2, column 3"),
  });
  expect(read(broken)).toBe("{\n  oops\n}");
  expect(await names("/agents")).not.toContain("gemini");
  expect((await toolyard("setup", "cursr")).stderr).toContain('Did you mean "cursor"?');
});
