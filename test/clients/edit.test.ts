import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clientById } from "../../src/clients/clients.ts";
import { editConfig } from "../../src/clients/edit/edit-config.ts";
import { parseConfig } from "../../src/clients/parse.ts";

const edit = (id: string, text: string, section: string, ...names: string[]) =>
  editConfig(clientById(id), text, {
    remove: names.map((name) => [section, name]),
    put: { path: [section, "toolyard"], entry: { url: "u" } },
  });
const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

describe("JSON", () => {
  const before = `// Top
{
\t"n": 1.50,
\t"mcpServers": {
\t\t// About a
\t\t"a": {
\t\t\t"command": "a"
\t\t},
\t\t"b": {"command":"b"}, // After b
\t\t"c": { "command": "c" }
\t}
}`;
  const after = `// Top
{
\t"n": 1.50,
\t"mcpServers": {
\t\t// About a
\t\t"b": {"command":"b"}, // After b
\t\t"toolyard": {
\t\t\t"url": "u"
\t\t}
\t}
}`;

  test("keeps comments, layout, line endings and the BOM", () => {
    expect(edit("cursor", before, "mcpServers", "a", "c")).toBe(after);
    expect(edit("cursor", windows(before), "mcpServers", "a", "c")).toBe(windows(after));
    expect(edit("cursor", after, "mcpServers")).toBe(after);
  });

  test.each(["", "{}", "// Nothing yet", '{"theme": "x",}', '{"mcpServers":{"toolyard":1}}'])("adds to %j", (text) => {
    expect(parseConfig(edit("cursor", text, "mcpServers"))).toEqual({
      ...parseConfig(text),
      mcpServers: { toolyard: { url: "u" } },
    });
  });

  test("no comment is lost, wherever it stands and whichever entries go", () => {
    const gap = fc.constantFrom("", " ", "\n  ", " // note\n", "/* note */", "\n// note, }\n");
    const entries = fc.array(fc.record({ before: gap, after: gap, goes: fc.boolean() }), {
      minLength: 1,
      maxLength: 5,
    });
    const check = (list: any[], end: string, comma: string) => {
      const body = list.map(({ before, after }, at) => `${before}"s${at}": {}${after}`).join(",");
      const text = `{"servers": {${body}${comma}${end}}}`;
      const names = (goes: boolean) => list.flatMap((entry, at) => (entry.goes === goes ? `s${at}` : []));
      const edited = edit("vscode", text, "servers", ...names(true));
      expect(Object.keys(parseConfig(edited).servers)).toEqual([...names(false), "toolyard"]);
      expect(edited.split("note").length).toBe(text.split("note").length);
      if (!comma && !text.includes("note")) JSON.parse(edited);
    };
    fc.assert(fc.property(entries, gap, fc.constantFrom("", ","), check), { seed: 1, numRuns: 1000 });
  });
});

describe("TOML", () => {
  const kept = `# Top
notes = """
[mcp_servers.a]
"""

`;
  const before = `${kept}[mcp_servers."a"]
command = "a"
args = [
  ["x"],
]

[mcp_servers.a.env]
A = "1"

# About the others
[mcp_servers]
b = { command = "b" } # Stays
c.command = "c"`;
  const after = `${kept}# About the others
[mcp_servers]
b = { command = "b" } # Stays

[mcp_servers.toolyard]
url = "u"
`;

  test("keeps comments, layout, line endings and the BOM", () => {
    expect(edit("codex", before, "mcp_servers", "a", "c")).toBe(after);
    expect(edit("codex", windows(before), "mcp_servers", "a", "c")).toBe(windows(after));
    expect(edit("codex", after, "mcp_servers")).toBe(after);
  });
});

test.each([
  ["codex", 'mcp_servers = { a = { command = "a" }, b = { command = "b" } }', "mcp_servers"],
  ["cursor", '{"mcpServers": {}, "mcpServers": {"a": {}}}', "mcpServers"],
  ["cursor", '{"mcpServers": null}', "mcpServers"],
])("an edit that would come out wrong is refused: %s %s", (id, text, section) => {
  expect(() => edit(id, text, section)).toThrow("cannot be edited safely");
});
