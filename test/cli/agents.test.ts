import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { LLMock } from "@copilotkit/aimock";
import fc from "fast-check";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { BindingList } from "../../src/cli/actions/agent/binding-list.ts";
import { AccessRules } from "../../src/domain/access-rules.ts";
import { connectClient, toolNames } from "../support/clients.ts";
import { ADMIN_TOKEN, TestHub, TOOLYARD } from "../support/hub.ts";
import { addFake, HOSTILE, hubAndShell, UNSAFE } from "./shell.ts";

const { hub, shell } = hubAndShell();
const MIRROR = fileURLToPath(new URL("mirror-server.mjs", import.meta.url));
const toolsOf = async (agent: string) => (await shell.json(`tools --agent ${agent}`)).map(({ name }) => name);

beforeAll(async () => void (await hub.addServer({ name: "mirror", command: process.execPath, argsJson: [MIRROR] })));

test("an agent gets what is bound, and loses what is unbound, also from a wildcard", async () => {
  const { id } = await addFake(hub, "My Kit", { tools: [{ name: "a" }, { name: "b" }] });
  await shell.ok("agent add writer --rate-limit 100");
  await shell.ok("agent bind writer current_time", "my kit");
  expect(await shell.ok("agent unbind writer My_Kit__b")).toMatch(/My_Kit__b +connected +denied/);
  expect((await toolsOf("writer")).sort()).toEqual(["My_Kit__a", "current_time"]);
  expect(await shell.fails(5, "call My_Kit__b --agent writer")).toContain("toolyard agent bind writer My_Kit__b");

  await shell.ok("agent bind writer My_Kit__b --approval");
  expect(await shell.ok("agent bind writer My_Kit__b")).toMatch(/My_Kit__b .* needs approval/);
  expect(await shell.fails(5, "agent bind writer mirror My_Kit__c")).toContain("Did you mean");

  await hub.api("DELETE", `/mcp/servers/${id}`);
  expect(await shell.ok("doctor")).toContain("toolyard agent unbind writer 'My_Kit__*'");
  await shell.ok("agent unbind writer My_Kit__* My_Kit__b");
  expect(await shell.json("agent show writer")).toMatchObject({
    rateLimitPerMinute: 100,
    bindings: [{ toolName: "current_time" }],
  });
  await shell.ok("agent remove writer");
  expect(await shell.ok("agent list")).not.toContain("writer");
});

test("whatever was bound before, binding a tool grants it, and unbinding takes away and adds nothing", () => {
  const names = ["*", "1__*", "1__a", "1__b", "2__*", "2__a"];
  const targetOf = (toolName: string) => ({ toolName, serverId: toolName === "*" ? null : toolName[0]! });
  const granted = (list: BindingList) => {
    const stored = list.requests.map(({ toolName, serverId = null, enabled }) => ({
      serverId,
      rawName: toolName.endsWith("*") ? null : toolName.slice(3),
      options: enabled === undefined ? {} : { enabled },
    }));
    return ["1__a", "1__b", "2__a"].filter((name) => new AccessRules(stored).forTool(name[0]!, name.slice(3)));
  };
  const bindings = fc.uniqueArray(
    fc.record({ name: fc.constantFrom(...names), enabled: fc.constantFrom(undefined, true, false) }),
    { selector: ({ name }) => name },
  );
  const property = fc.property(bindings, fc.constantFrom(...names), (stored, name) => {
    const list = new BindingList(
      stored.map(({ name, enabled }) => ({ ...targetOf(name), enabled, status: "connected" })),
    );
    const before = granted(list);
    list.revoke(targetOf(name));
    expect(before).toEqual(expect.arrayContaining(granted(list)));
    if (name !== "*") expect(granted(list)).toEqual(before.filter((tool) => !tool.startsWith(name.replace("*", ""))));
    list.grant(targetOf(name), {});
    if (!name.endsWith("*")) expect(granted(list)).toContain(name);
  });
  fc.assert(property, { seed: 6, numRuns: 2000 });
});

test("a key is alone on stdout, and works until it is revoked", async () => {
  const key = (await shell.ok("agent key default --name laptop --expires 30d")).trim();
  const client = await connectClient(hub, key, "modern");
  expect(await toolNames(client)).toContain("mirror__reflect");
  await client.close();
  expect(await shell.ok("agent key default --list")).toContain("laptop");
  await shell.ok("agent key default --revoke laptop");
  await expect(connectClient(hub, key, "modern")).rejects.toThrow();
  expect(await shell.fails(2, "agent key default --expires 2001-01-01")).toContain("--expires: must be in the future");
});

test("call keeps large integers both ways, and reads pairs by the tool's schema", async () => {
  const args = '{"id": 12345678901234567890, "note": "é文"}';
  expect(await shell.ok("call mirror__reflect", args)).toContain(args);
  expect(await shell.with({}, `\ufeff${args}\r\n`).ok("call mirror__reflect -")).toContain(args);
  expect(await shell.ok('call mirror__reflect id=12345678901234567890 zip=12345 tags=["a"] note=a=b')).toContain(
    '{"id":12345678901234567890,"zip":"12345","tags":["a"],"note":"a=b"}',
  );
  expect(await shell.ok("call mirror__reflect --json")).toContain('{"large":98765432109876543210}');
  expect(await shell.ok("call mirror__reflect mute=true")).toBe('{"large":98765432109876543210}\n');
  expect(await shell.ok("call mirror__reflect say=")).toBe("");
});

test("call fails as its tool does, and refuses arguments that it cannot read", async () => {
  expect(await shell.run("call mirror__reflect fail=true say=No.")).toEqual({ code: 1, stdout: "", stderr: "No.\n" });
  expect(await shell.fails(2, "call mirror__reflect", '{"id":}')).toContain("not valid JSON");
  expect(await shell.fails(2, "call mirror__reflect [1]")).toContain("must be a JSON object");
  expect(await shell.fails(2, "call mirror__reflect id=1 id=2")).toContain("given twice");
});

test("a command that makes a request for each agent keeps no socket for each", async () => {
  const crowded = await TestHub.start();
  onTestFinished(() => crowded.dispose());
  const agents = Array.from({ length: 200 }, (_, index) => ({ name: `agent-${index}` }));
  await crowded.api("POST", "/apply", { file: { version: 1, agents } });
  const env = { TOOLYARD_DATA_DIR: shell.folder, TOOLYARD_URL: crowded.url, TOOLYARD_ADMIN_TOKEN: ADMIN_TOKEN };
  const command = ['ulimit -n 128 && "$0" "$1" agent list', process.execPath, TOOLYARD];
  expect((await promisify(execFile)("/bin/sh", ["-c", ...command], { env })).stdout).toContain("agent-199");
});

test("chat can be set up and held from the command line", async () => {
  const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 3 });
  mock.on({ predicate: ({ messages }) => messages.at(-1)?.role === "tool" }, { content: `Late. ${HOSTILE}` });
  mock.onMessage("time", { toolCalls: [{ name: "current_time", arguments: "{}" }] });
  await mock.start();
  onTestFinished(() => mock.stop());

  expect(await shell.fails(1, "chat hello")).toContain("has no model");
  await shell.with({}, "sk-a-key-from-a-pipe-1234\n").ok(`provider add mock --url ${mock.url}/v1 --api-key -`);
  expect(await shell.ok("provider list")).toContain("sk-****1234");
  await shell.ok("provider test mock");
  await shell.ok("agent edit default --provider mock --model any");

  const { stdout, stderr } = await shell.run("chat What time is it?");
  expect(stdout).toMatch(/^Late\. .*\n$/);
  expect(stdout).not.toMatch(UNSAFE);
  expect(stderr).toMatch(/→ current_time.*✓ current_time/s);
  const { conversationId } = await shell.with({}, "The time?").json("chat");
  expect(await shell.json(`chat --conversation ${conversationId} time`)).toMatchObject({
    conversationId,
    content: `Late. ${HOSTILE}`,
  });
  await shell.fails(1, "chat something that the model has no answer to");

  await shell.fails(1, "provider remove mock");
  await shell.ok("agent edit default --provider", "");
  await shell.ok("provider remove mock");
});
