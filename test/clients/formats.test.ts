import { describe, expect, test } from "vitest";
import { clientById } from "../../src/clients/clients.ts";
import { Machine } from "../../src/clients/machine.ts";
import { plan, planOne, sample } from "./support.ts";

const created = (name: string, settings: object, ...problems: RegExp[]) => ({
  name,
  outcome: "create",
  settings,
  problems: problems.map((problem) => expect.stringMatching(problem)),
});

describe("each client's file, told by its content", () => {
  test("Claude Desktop", () => {
    expect(plan(sample("claude_desktop_config.json"))).toMatchObject([
      created("My Files", {
        args: ["-y", "@modelcontextprotocol/server-filesystem", "/srv/Équipe docs"],
        enabled: true,
      }),
      created("tracker", {
        args: ["mcp-remote", "https://tracker.example.com/mcp", "--header", "Authorization:${AUTH_HEADER}"],
        env: { RETRIES: "3" },
      }),
      created("acme-notes", { enabled: false }),
      { name: "half-written", outcome: "invalid", problems: [expect.stringMatching(/neither a command nor a url/)] },
    ]);
  });

  test("VS Code", () => {
    expect(plan(sample("vscode-mcp.json"))).toMatchObject([
      created(
        "wiki",
        { transport: "streamable_http", enabled: false, headers: { "X-Key": "${WIKI_KEY}" } },
        /"wiki-key".*Set WIKI_KEY/,
      ),
      created("events", { transport: "sse", enabled: true }),
      created("lint", { args: ["/home/me/lint.js"], env: { KEY: "${LINT_KEY}" }, enabled: true }),
    ]);
    const entry = { command: "x", args: ["${workspaceFolder}${/}a", "${workspaceFolderBasename}"] };
    for (const file of [{ mcp: { servers: { a: entry } } }, { "mcp.servers": { a: entry } }]) {
      expect(plan(file, { project: "/p/app" })).toMatchObject([
        created("a", { args: ["/p/app/a", "app"], cwd: "/p/app" }),
      ]);
    }
  });

  test.each([
    [{ envFile: ".env" }, /envFile/],
    [{ sandboxEnabled: true }, /sandbox/],
    [{ args: ["${config:python.path}"] }, /config:python.path/],
    [{ args: ["${workspaceFolder}"] }, /project is unknown/],
  ])("VS Code's %j holds a server back", (fields, problem) => {
    expect(plan({ servers: { a: { command: "x", ...fields } } })).toMatchObject([
      created("a", { enabled: false }, problem),
    ]);
  });

  test("Codex", () => {
    expect(plan(sample("codex-config.toml"))).toMatchObject([
      created(
        "docs",
        { connectTimeoutSeconds: 45, readTimeoutSeconds: 300, excludeTools: ["purge"], env: { LOG_LEVEL: "warn" } },
        /900 s was lowered/,
      ),
      created("billing", { enabled: false, headers: { Authorization: "Bearer ${BILLING_TOKEN}" } }),
    ]);
    const file = `[mcp_servers.a]
      command = "x"
      env = { PRICE = "$HOME" }
      env_vars = ["ONE", { name = "TWO" }]
      enabled_tools = ["t"]
      [mcp_servers.b]
      url = "https://b.example.com/mcp"
      http_headers = { X-Text = "\${TEXT}" }
      env_http_headers = { X-Key = "KEY" }
      [projects."/p"]
      trust_level = "trusted"`;
    expect(plan(file)).toMatchObject([
      created("a", { env: { PRICE: "$$HOME", ONE: "${ONE}", TWO: "${TWO}" }, includeTools: ["t"] }),
      created("b", { headers: { "X-Text": "$${TEXT}", "X-Key": "${KEY}" } }),
    ]);
  });

  test("Gemini CLI", () => {
    expect(plan(sample("gemini-settings.json"))).toMatchObject([
      created("search", {
        transport: "streamable_http",
        readTimeoutSeconds: 30,
        headers: { "X-Key": "${SEARCH_KEY}" },
      }),
      created("db", { includeTools: ["query"] }),
    ]);
    const servers = { a: { command: "x", args: ["$HOME/a", "pa$$word"] }, b: { url: "https://b.example.com/sse" } };
    expect(plan({ mcp: { excluded: ["b"] }, mcpServers: servers })).toMatchObject([
      created("a", { args: ["${HOME}/a", "pa$$word"], enabled: true }),
      created("b", { transport: "sse", enabled: false }),
    ]);
  });

  test("Claude Code", () => {
    const file = {
      mcpServers: { a: { type: "http", url: "${BASE:-https://a.example.com}/mcp", headers: { Key: "$KEY" } } },
      projects: {
        "/p": {
          mcpServers: { b: { command: "./b", args: ["${CLAUDE_PROJECT_DIR:-.}/x"] }, c: { command: "c" } },
          disabledMcpServers: ["c"],
        },
        "C:/q": { mcpServers: { d: { command: "d", cwd: "sub" } } },
      },
    };
    expect(plan(file)).toMatchObject([
      created("a", { url: "${BASE:-https://a.example.com}/mcp", headers: { Key: "$$KEY" } }),
      created("b", { cwd: "/p", args: ["/p/x"], enabled: true }),
      created("c", { enabled: false }),
      created("d", { cwd: "C:\\q\\sub" }),
    ]);
  });

  test("Cursor, Windsurf and Cline", () => {
    const url = "https://a.example.com/mcp";
    expect(planOne({ url, headers: { Key: "${env:KEY}" } })).toMatchObject(
      created("one", { transport: "streamable_http", headers: { Key: "${KEY}" } }),
    );
    expect(planOne({ serverUrl: "https://a.example.com/sse?x=1", disabledTools: ["t"] })).toMatchObject(
      created("one", { transport: "sse", excludeTools: ["t"] }),
    );
    expect(planOne({ type: "streamableHttp", url, disabled: true, timeout: 120, autoApprove: [] })).toMatchObject(
      created("one", { transport: "streamable_http", enabled: false, readTimeoutSeconds: 120 }),
    );
  });

  test("Gemini CLI's plain url is SSE beside an httpUrl", () => {
    const mcpServers = { a: { httpUrl: "https://a.example.com" }, b: { url: "https://b.example.com/events" } };
    expect(plan({ mcpServers }).map(({ settings }) => settings.transport)).toEqual(["streamable_http", "sse"]);
  });

  test("an OAuth client comes along", () => {
    const url = "https://a.example.com/mcp";
    const oauth = { clientId: "id", clientSecret: "${SECRET}", scope: "a b" };
    const auth = { CLIENT_ID: "id", CLIENT_SECRET: "${env:SECRET}", scopes: ["a", "b"] };
    expect(planOne({ url, auth })).toMatchObject(created("one", { oauth }));
    expect(planOne({ url, oauth: { ...oauth, callbackPort: 1 } })).toMatchObject(
      created("one", { oauth }, /oauth.callbackPort/),
    );
  });

  test("Zed", () => {
    const servers = {
      a: { source: "custom", command: "x", args: ["1"], enabled: false },
      b: { command: { path: "y", args: ["2"], env: { A: "$B" } }, settings: {} },
      c: { source: "extension", settings: { token: "secret" } },
    };
    expect(plan({ theme: "One Dark", context_servers: servers })).toMatchObject([
      created("a", { command: "x", args: ["1"], enabled: false }),
      created("b", { command: "y", args: ["2"], env: { A: "$$B" } }),
      { outcome: "invalid", problems: [expect.stringMatching(/Zed extension/)] },
    ]);
  });

  test("opencode", () => {
    const servers = {
      a: { type: "local", command: ["x", "1"], environment: { A: "{env:B}", C: "${D}" } },
      b: { type: "remote", url: "https://b.example.com/mcp", timeout: 90_000 },
    };
    for (const mcp of [servers, { servers }]) {
      expect(plan({ mcp, tools: { a_purge: false, "b*": false } })).toMatchObject([
        created("a", {
          command: "x",
          args: ["1"],
          env: { A: "${B}", C: "$${D}" },
          excludeTools: ["purge"],
          enabled: true,
        }),
        created("b", { transport: "streamable_http", connectTimeoutSeconds: 90, enabled: false }),
      ]);
    }
  });
});

test.each([
  ["claude-desktop", "darwin", "/Users/me/Library/Application Support/Claude/claude_desktop_config.json"],
  ["claude-desktop", "win32", "C:\\Users\\me\\AppData\\Roaming\\Claude\\claude_desktop_config.json"],
  ["claude-code", "win32", "C:\\Users\\me\\.claude.json"],
  ["vscode", "linux", "/Users/me/.config/Code/User/mcp.json"],
  ["zed", "darwin", "/Users/me/.config/zed/settings.json"],
  ["zed", "win32", "C:\\Users\\me\\AppData\\Roaming\\Zed\\settings.json"],
])("%s's file on %s", (id, platform, file) => {
  const machine = new Machine(platform, platform === "win32" ? "C:\\Users\\me" : "/Users/me", {});
  expect(clientById(id).userFiles(machine)[0]).toBe(file);
});
