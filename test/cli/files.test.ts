import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SourceFile } from "../../src/cli/actions/data/source-file.ts";
import { TestHub } from "../support/hub.ts";
import { plainServer } from "../support/plain-server.ts";
import { addFake, hubAndShell, listen } from "./shell.ts";

const { hub, shell } = hubAndShell();
const agentNames = async () => (await hub.api("GET", "/agents")).map(({ name }) => name);

test("export, then apply with the secrets as variables, gives the same hub", async () => {
  await addFake(hub, "kit", {}, { envJson: { LABEL: "a-secret-label" } });
  await hub.addAgent("reader", ["kit__act"]);
  await Promise.all([shell.ok("export hub.yaml"), shell.ok("export hub.json")]);
  expect(shell.read("hub.yaml")).toContain("${KIT_LABEL}");
  expect(shell.read("hub.yaml") + shell.read("hub.json")).not.toContain("a-secret-label");

  const empty = await TestHub.start();
  onTestFinished(() => empty.dispose());
  const there = shell.with({ TOOLYARD_URL: empty.url, KIT_LABEL: "a-secret-label" });
  expect(await there.with({ KIT_LABEL: "" }).fails(2, "apply hub.yaml")).toContain("KIT_LABEL");
  expect(await there.ok("apply hub.yaml --dry-run")).toContain("+ create server kit\n+ create agent reader\n");
  expect(await there.ok("apply hub.yaml")).toContain("Made 2 changes.");
  expect(await there.json("apply hub.json")).toEqual({ changes: [] });
  expect(await there.ok("export")).toBe(shell.read("hub.yaml"));
  expect((await there.json("call kit__act --agent reader")).structuredContent.label).toBe("a-secret-label");
});

test("a script must say --yes before apply deletes", async () => {
  await hub.addAgent("doomed", []);
  shell.write("few.yaml", "\ufeffversion: 1\r\nagents:\r\n  - name: default\r\n");
  expect(await shell.fails(2, "apply few.yaml --prune")).toContain("--yes");
  expect(await agentNames()).toContain("doomed");
  expect(await shell.ok("apply few.yaml --prune --yes")).toContain("- delete agent doomed");
  expect(await agentNames()).toEqual(["default"]);
});

test("apply names a misspelled tool of a server that came with the file", async () => {
  const { argsJson: args, envJson: env, ...plain } = plainServer("fresh", ["keep", "purge"]);
  const tools = ["keep", "prge"].map((tool) => ({ server: "fresh", tool, approval: true }));
  const file = { version: 1, servers: [{ ...plain, args, env }], agents: [{ name: "careful", tools }] };
  shell.write("typo.json", JSON.stringify(file));
  expect(await shell.run("apply typo.json")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("No such tool, for agent careful: fresh__prge."),
  });
});

test.each([
  ["a.yaml", "version: 1\nagents:\n  - name: new\n\tsecret: hunter2\n", "a.yaml, line 4, column 1: not valid YAML"],
  ["b.json", '{"version": 1,\n "agents": [{"name": hunter2}]}', "b.json, line 2, column 22: not valid JSON"],
  ["c.yaml", "version: 1\nversion: 1\n", "c.yaml, line 2, column 1: not valid YAML (duplicate key)"],
  [
    "d.yaml",
    "version: 1\nagents:\n  - name: new\n    toolMode: hunter2\n",
    "d.yaml, line 4, column 15: agents[0].toolMode",
  ],
  [
    "e.yaml",
    "version: 1\nagents:\n  - name: new\n    tols: []\n",
    "e.yaml, line 4, column 11: agents[0].tols: unknown",
  ],
  ["h.yaml", "version:\u00a01\nagents: []\n", "an unusual space"],
  ["i.json", '{"version": NaN}', "a value that needs quotes"],
  ["f.yaml", "", "not a hub file"],
  ["g.yaml", Buffer.from("\ufeffversion: 1", "utf16le"), "not UTF-8"],
])("the broken %s is refused, with its place", async (name, content, cause) => {
  shell.write(name, content);
  const message = await shell.fails(2, `apply ${name}`);
  expect(message).toContain(cause);
  expect(message).not.toContain("hunter2");
  expect(await agentNames()).not.toContain("new");
});

test("a file is read as it was typed", () => {
  const yaml = "args: [1.10, 007, 12345678901234567890, no]\nenv: {MODE: 0o17}\nreadTimeoutSeconds: 9";
  expect(new SourceFile("a.yaml", yaml).value).toEqual({
    args: ["1.10", "007", "12345678901234567890", "no"],
    env: { MODE: "0o17" },
    readTimeoutSeconds: 9,
  });
  const json = '// A comment.\r\n{"url": "http://a/*b*/", "args": [1.10,],}';
  expect(new SourceFile("stdin", json).value).toEqual({ url: "http://a/*b*/", args: ["1.10"] });
});

test("a file means the same with CR line ends, in a Markdown fence, and with its numbers in quotes", () => {
  const yaml = "env: {DEBUG: True, waitSeconds: 07}\nmaxIterations: 9\nsystemPrompt: |\n  ```\n  code\n  ```\n";
  const value = { env: { DEBUG: "True", waitSeconds: "07" }, maxIterations: 9, systemPrompt: "```\ncode\n```\n" };
  for (const text of [yaml, JSON.stringify(value, null, 2)]) {
    const fenced = ["```text", text, "```", ""].join("\n");
    for (const saved of [text, text.replaceAll("\n", "\r"), fenced, text.replace("9", '"9"')]) {
      expect(new SourceFile("stdin", saved).value).toEqual(value);
    }
  }
});

test("a backup is private, replaces no file, and is restored only on request", async () => {
  const before = await agentNames();
  expect(await shell.run("backup saved.db")).toMatchObject({ code: 0, stderr: expect.stringContaining("secret key") });
  expect(statSync(join(shell.folder, "saved.db")).mode & 0o777).toBe(0o600);
  expect(await shell.fails(2, "backup saved.db")).toContain("--force");
  expect(await shell.fails(2, "backup nowhere/saved.db")).toContain("no such file or directory");

  await hub.addAgent("later", []);
  shell.write("junk.db", Buffer.alloc(4_000_000, "junk"));
  expect(await shell.fails(2, "restore saved.db")).toContain("--yes");
  expect(await shell.fails(2, "restore junk.db --yes")).toContain("backup");
  await shell.with({ TOOLYARD_ADMIN_TOKEN: "wrong" }).fails(4, "restore junk.db --yes");
  expect(await agentNames()).toContain("later");
  await shell.ok("restore saved.db --yes");
  expect(await agentNames()).toEqual(before);
});

test("a backup that breaks off leaves the older file, and no draft", async () => {
  const url = await listen((_request, response) => {
    response.writeHead(200, { "content-length": 100 }).write("half", () => response.destroy());
  });
  shell.write("older.db", "older");
  expect(await shell.with({ TOOLYARD_URL: url }).fails(3, "backup older.db --force")).toContain("broke off");
  expect(shell.read("older.db")).toBe("older");
  expect(readdirSync(shell.folder).filter((name) => name.startsWith("older"))).toEqual(["older.db"]);
});
