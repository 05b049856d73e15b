import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CLIENTS } from "../../src/clients/clients.ts";
import { hubConfig } from "../../src/clients/hub-entry.ts";
import { toolPrefixOf } from "../../src/domain/names.ts";
import { expandReferences } from "../../src/domain/references.ts";
import { Name } from "../../src/domain/schema.ts";
import { plan, planOne, sample } from "./support.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const textOf = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 });

describe("files as people save them", () => {
  test.each(["claude_desktop_config.json", "vscode-mcp.json", "codex-config.toml"])(
    "%s with a BOM and CRLF",
    (name) => {
      expect(plan(`\uFEFF${sample(name).replaceAll("\n", "\r\n")}`)).toEqual(plan(sample(name)));
    },
  );

  test.each([
    '"memory": {"command": "npx", "args": ["-y", "@scope/memory@latest"]},',
    '// From the README\n{"memory": {"command": "npx", "args": ["-y", "@scope/memory@latest"]}}',
    '{"command": "npx", "args": ["-y", "@scope/memory@latest"]}',
    '"memory": {"type": "local", "command": ["npx", "-y", "@scope/memory@latest"]}',
    '```json\r\n"mcpServers": {"memory": {"command": "npx", "args": ["-y", "@scope/memory@latest"]}}\r\n```',
  ])("pasted: %s", (text) => {
    expect(plan(text)).toMatchObject([{ name: "memory", settings: { args: ["-y", "@scope/memory@latest"] } }]);
  });

  test.each([
    ['{\r\n  "key": "hunter2" "b": 1}', /JSON at line 2, column 20: comma expected\.$/],
    ['"a": {"command" "hunter2"}', /JSON at line 1, column 17: colon expected\.$/],
    ["[mcp_servers.a]\ncommand = hunter2\n", /TOML at line 2, column 11: [^\n]*$/],
    ['{"mcpServers": [{"command": "x"}]}', /mcpServers: must be an object/],
    ['{\n\u00A0"a": {}}', /line 2, column 1: .*unusual space/],
    ['{"name": "a package"}', /lists no MCP servers/],
    [`{"a":${"[".repeat(100_000)}`, /nested too deeply/],
  ])("refused with its cause: %#", (text, message) => {
    expect(() => plan(text)).toThrow(message);
    expect(() => plan(text)).not.toThrow("hunter2");
  });

  test("a fence within a value stays", () => {
    const fenced = "Run:\n```\ncode\n```\n";
    expect(plan(`[mcp_servers.a]\ncommand = "x"\nargs = ["""${fenced}"""]`)[0].settings.args).toEqual([fenced]);
  });

  test("numbers and switches in quotes, and a variable that is null", () => {
    const { settings } = planOne({ command: "x", timeout: "90", disabled: "true", env: { A: null, B: 1 } });
    expect([settings.readTimeoutSeconds, settings.enabled, settings.env]).toEqual([90, false, { B: "1" }]);
  });

  test("any value in any field gives a server or a problem, and leaves the next entry alone", () => {
    const field = fc.constantFrom(
      "command",
      "args",
      "env",
      "url",
      "type",
      "headers",
      "cwd",
      "timeout",
      "disabled",
      "oauth",
    );
    const entries = fc.oneof(
      fc.jsonValue(),
      fc.dictionary(field, fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ toString: 1, valueOf: 1 }))),
    );
    const check = (entry: any, client: any) => {
      const [key] = client.sections({})[0].path;
      const [odd, good] = plan({ [key]: { odd: entry, good: { command: "x" } } }, { client: client.id });
      expect(odd.outcome === "create" || odd.problems.length === 1).toBe(true);
      expect(good.outcome).toBe("create");
    };
    fc.assert(fc.property(entries, fc.constantFrom(...CLIENTS), check), SEEDED);
  });
});

describe("an entry means what it meant", () => {
  test("a $ that was text stays text, also beside a variable", () => {
    const text = textOf("$", "$", "{", "}", "A", "b", "_", ":-", "Bearer ", "/");
    const check = (before: string, after: string) => {
      const entry = { command: "x", args: [before, `${before}\${env:V}${after}`] };
      const { args, enabled } = planOne(entry, { client: "cline" }).settings;
      expect(enabled).toBe(!/\$(\{\w+:-[^}]*)?$/.test(before));
      fc.pre(enabled);
      expect(args.map((arg: string) => expandReferences(arg, (name) => `<${name}>`))).toEqual([
        before,
        `${before}<V>${after}`,
      ]);
    };
    fc.assert(fc.property(text, text, check), { ...SEEDED, numRuns: 3000 });
  });

  test.each([
    [{ command: "./run.sh" }, false],
    [{ command: "node", args: ["dist/index.js"] }, false],
    [{ command: "npx", args: ["files", "."] }, false],
    [{ command: "x", args: ["--config=../a"] }, false],
    [{ command: "x", cwd: "sub" }, false],
    [{ command: "docker", args: ["run", "-v", "./data:/data", "image"] }, false],
    [{ command: "docker", args: ["run", "-i", "ghcr.io/a/b", "server.py"] }, true],
    [{ command: "uv", args: ["--directory", "/srv/a", "run", "server.py"] }, true],
    [{ command: "node", args: ["server.js"], cwd: "/srv/a" }, true],
    [
      { command: "C:\\Program Files\\node.exe", args: ["C:\\a\\b.js", "@scope/a.js", "https://a.example.com/b.json"] },
      true,
    ],
  ])("with no project, %j is enabled: %s", (entry, enabled) => {
    expect(planOne(entry)).toMatchObject({
      settings: { enabled },
      problems: enabled ? [] : [expect.stringMatching(/relative/)],
    });
    expect(planOne(entry, { project: "/p" })).toMatchObject({ settings: { enabled: true }, problems: [] });
  });

  test("docker gets the variables that it hands on", () => {
    const args = [
      "run",
      "-i",
      "--rm",
      "-e",
      "A",
      "--name",
      "n",
      "--env=B",
      "-eC",
      "-e",
      "D=1",
      "-e",
      "E",
      "image",
      "-e",
      "F",
    ];
    expect(planOne({ command: "docker", args, env: { E: "own" } }).settings.env).toEqual({
      A: "${A}",
      B: "${B}",
      C: "${C}",
      E: "own",
    });
  });

  test("a setting that is left out is named, and its value is not", () => {
    const { problems } = planOne({ url: "https://a.example.com", headersHelper: "echo hunter2", icon: "a.png" });
    expect(problems).toEqual(["headersHelper: left out, as the hub has no such setting for this server."]);
  });

  test("the hub's own entry is skipped, in every client's spelling", () => {
    const hub = { url: "http://localhost:18088", key: "k", program: ["/bin/node", "/opt/dist/toolyard.js"] };
    for (const client of CLIENTS) expect(plan(hubConfig(client, hub))).toMatchObject([{ outcome: "self" }]);
    expect(planOne({ command: "npx", args: ["mcp-remote", "http://[::1]:18088/mcp/"] }).outcome).toBe("self");
    expect(planOne({ url: "http://localhost:3000/mcp" }).outcome).toBe("create");
  });
});

describe("names", () => {
  test("the same name with other settings names both sources, and no secret", () => {
    const first = planOne({ command: "x", env: { KEY: "hunter2" } }, { source: "one.json" });
    const second = planOne(
      { command: "x", env: { KEY: "hunter3" } },
      { source: "two.json", existing: [first.settings] },
    );
    expect(second).toMatchObject({
      outcome: "conflict",
      problems: [expect.stringMatching(/two.json differs in env .* one.json/)],
    });
    expect(second.problems[0]).not.toContain("hunter");
  });

  test("any names become legal and distinct, and a second import creates nothing", () => {
    const check = (keys: string[]) => {
      const file = { mcpServers: Object.fromEntries(keys.map((key, at) => [key, { command: `server${at}` }])) };
      const existing = plan(file).map(({ settings }) => settings);
      expect(existing.map(({ name }) => Name.parse(name))).toEqual(existing.map(({ name }) => name));
      expect(new Set(existing.map(toolPrefixOf)).size).toBe(keys.length);
      expect(plan(file, { existing }).map(({ outcome }) => outcome)).toEqual(keys.map(() => "exists"));
    };
    const key = textOf("a", "a", "@", "/", "-", "_", " ", ".", "文", "🙂", "a".repeat(70));
    fc.assert(
      fc.property(fc.uniqueArray(key, { selector: (name) => name.trim(), maxLength: 30, size: "max" }), check),
      SEEDED,
    );
  });
});
