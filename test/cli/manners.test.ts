import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { FakeServer } from "../support/fake-server.ts";
import { TestHub } from "../support/hub.ts";
import { freePort } from "../support/real-servers.ts";
import { addFake, HOSTILE, hubAndShell, listen, UNSAFE } from "./shell.ts";

const { hub, shell } = hubAndShell();

/** A hub that makes its own token, and a shell that knows only its data folder. */
async function localHub() {
  const local = await TestHub.start({ env: { TOOLYARD_ADMIN_TOKEN: "" } });
  onTestFinished(() => local.dispose());
  return { local, own: shell.with({ TOOLYARD_URL: "", TOOLYARD_ADMIN_TOKEN: "", TOOLYARD_DATA_DIR: local.dataDir }) };
}

async function stranger(port?: number) {
  const tokens: unknown[] = [];
  const url = await listen((request, response) => {
    tokens.push(request.headers.authorization);
    response.writeHead(404).end("<html>");
  }, port);
  return { url, tokens };
}

test("finds the local hub and its token through the data folder, and sends that token nowhere else", async () => {
  const { local, own } = await localHub();
  expect(await own.ok("status")).toContain(`is running at ${local.url}`);
  await own.with({ TOOLYARD_URL: `${local.url.replace("127.0.0.1", "localhost")}/mcp` }).ok("status");

  const { url, tokens } = await stranger();
  expect(await own.with({ TOOLYARD_URL: url }).fails(3, "server list")).toContain("is not a hub (HTTP 404)");
  expect(tokens).toEqual([undefined]);
  expect(await own.with({ TOOLYARD_URL: hub.url }).fails(4, "status")).toContain("needs a token");
});

test("says that the local hub was killed, and sends no token to what has taken its port", async () => {
  const { local, own } = await localHub();
  await local.restart("SIGKILL");
  await own.ok("status");

  await local.stop("SIGKILL");
  const { url, tokens } = await stranger(Number(new URL(local.url).port));
  for (const env of [{}, { TOOLYARD_ADMIN_TOKEN: "stated" }]) {
    expect(await own.with(env).fails(3, "status")).toMatch(/it was killed.*toolyard serve/);
  }
  expect(await own.with({ TOOLYARD_URL: url }).fails(3, "server list")).toContain("is not a hub");
  expect(tokens).toEqual([undefined]);
});

test("says plainly that no hub runs, or that a token or address is wrong", async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  expect(await shell.with({ TOOLYARD_URL: url }).fails(3, "status")).toBe(
    `No hub is running at ${url}. Start one with: toolyard serve\n`,
  );
  expect(await shell.with({ TOOLYARD_URL: "hub:1" }).fails(2, "status")).toContain("TOOLYARD_URL must");
  for (const token of ["wrong", "two\nlines"]) {
    expect(await shell.with({ TOOLYARD_ADMIN_TOKEN: token }).fails(4, "status")).toContain("does not know this token");
  }
});

test("suggests what a mistyped name or command may have been", async () => {
  expect(await shell.fails(5, "server show worksapce")).toContain('Did you mean "workspace"?');
  expect(await shell.fails(5, "call time")).toContain('Did you mean "current_time"?');
  expect(await shell.fails(5, "agent show nobody")).toContain("Choose from: default.");
  expect(await shell.fails(2, "server lsit")).toContain("Did you mean list?");
  expect(await shell.ok("server show WORKSPACE")).toContain("workspace");
});

test("keeps a server's control characters from every output, and loses none in JSON", async () => {
  const inputSchema = { type: "object", properties: { [HOSTILE]: { description: HOSTILE } } };
  await addFake(
    hub,
    "odd",
    { tools: [{ name: "act", description: HOSTILE, inputSchema }, { name: HOSTILE }] },
    { description: HOSTILE },
  );
  await shell.ok("call odd__act", `stderr=${HOSTILE}\n`);
  const lines = ["tools", "tools odd__act", "server show odd", "server test odd", "server logs odd", "export"];
  const outputs = await Promise.all(lines.flatMap((line) => [shell.ok(line), shell.ok(`${line} --json`)]));
  outputs.push(await shell.fails(1, "call odd__act", `fail=${HOSTILE}`));
  for (const output of outputs) expect(output).not.toMatch(UNSAFE);
  expect(await shell.json("tools odd__act")).toMatchObject({ description: HOSTILE });
});

test("stops quietly when its reader leaves", async () => {
  await addFake(hub, "many", { toolCount: 3000, pageSize: 3000 });
  const run = shell.start("tools");
  run.child.stdout.once("data", () => run.child.stdout.destroy());
  expect(await run.ended).toMatchObject({ code: 0, stderr: "" });
});

test("--help and status load no package and no schema", async () => {
  const hook = fileURLToPath(new URL("list-modules.mjs", import.meta.url));
  for (const line of ["--help", "status"]) {
    const { stderr } = await shell.with({ NODE_OPTIONS: `--import ${hook}` }).run(line);
    const files = stderr.match(/^file:.*/gm)!.map((url) => fileURLToPath(url));
    expect(files.filter((file) => file.includes("node_modules"))).toEqual([]);
    expect(files.filter((file) => /\$ZodType|class Kysely/.test(readFileSync(file, "utf8")))).toEqual([]);
  }
});

test("help goes down to the command that is named", async () => {
  for (const command of ["server add", "server", "import"]) {
    expect(await shell.ok(`help ${command}`)).toBe(await shell.ok(`${command} --help`));
  }
  expect(await shell.ok("help")).toBe(await shell.ok("--help"));
});

test("a hub with a private CA gets the mend for that, from connect too", async () => {
  const fake = await FakeServer.start({ transport: "streamable_http", tls: true });
  onTestFinished(() => fake.dispose());
  const ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}\n';
  const secure = shell.with({ TOOLYARD_URL: fake.url, TOOLYARD_AGENT_KEY: "key" }, ping);
  expect(await secure.fails(3, "status")).toContain("NODE_EXTRA_CA_CERTS");
  expect(await secure.ok("connect")).toContain("NODE_EXTRA_CA_CERTS");
});

test("each command has examples in its help, and a place in the manual", async () => {
  const manual = readFileSync(new URL("../../docs/cli.md", import.meta.url), "utf8");
  for (const group of ["server", "agent", "provider", "approvals", "token"]) {
    const help = await shell.ok(`${group} --help`);
    expect(help).toContain(`Examples:\n  toolyard ${group}`);
    const commands = /Commands:\n(.*?)\n {2}help/s.exec(help)![1]!.match(/(?<=^ {2})\w+/gm)!;
    expect(commands.filter((command) => !manual.includes(`\`${group} ${command}`))).toEqual([]);
  }
});

test("status names a few agents, and counts many", async () => {
  const crowded = await TestHub.start();
  onTestFinished(() => crowded.dispose());
  const there = shell.with({ TOOLYARD_URL: crowded.url });
  expect(await there.ok("status")).toContain("Agents   default\n");
  for (const name of "abcdefgh") await crowded.addAgent(name, []);
  expect(await there.ok("status")).toContain("Agents   9\n");
});
