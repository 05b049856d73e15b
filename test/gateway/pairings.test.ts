import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connectClient, ERAS, type Era, textOf, toolNames } from "../support/clients.ts";
import { TOOLYARD } from "../support/hub.ts";
import { FORM, type Puppet, Stage, until } from "./puppet.ts";
import { NS } from "./wire-client.ts";

const SAMPLE = { role: "assistant", model: "m", content: { type: "text", text: "Sampled" } } as const;
const ROOTS = { roots: [{ uri: "file:///work" }] };
const capabilities = { elicitation: {}, sampling: {}, roots: {} };

const stage = new Stage();
beforeAll(() => stage.hub.start());
afterAll(() => stage.close());

async function connectOverStdio(key: string, era: Era) {
  const mode = era === "modern" ? { pin: "2026-07-28" } : "legacy";
  const client = new Client({ name: "tests", version: "1" }, { capabilities, versionNegotiation: { mode } });
  const env = { TOOLYARD_AGENT_KEY: key, TOOLYARD_URL: stage.hub.url };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [TOOLYARD, "connect"], env }));
  return client;
}

const pairings = ERAS.flatMap((clientEra) =>
  ERAS.flatMap((serverEra) => ["stdio", "http"].map((transport) => ({ clientEra, serverEra, transport }))),
);

describe.each(pairings)("a $clientEra client and a $serverEra server over $transport", (pairing) => {
  const { clientEra, serverEra, transport } = pairing;
  const heard: any[] = [];
  const all = (method: string) => heard.filter((notice) => notice.method === `notifications/${method}`);
  let puppet: Puppet;
  let client: Client;

  beforeAll(async () => {
    const isolation = serverEra === "legacy" ? "per-agent" : "shared";
    puppet = await stage.puppet({ era: serverEra }, transport, { forwardRoots: true, isolation });
    const { key } = await stage.agent(puppet);
    client = await (transport === "stdio"
      ? connectOverStdio(key, clientEra)
      : connectClient(stage.hub, key, clientEra, { capabilities }));
    client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { name: "Zoë" } }));
    client.setRequestHandler("sampling/createMessage", () => SAMPLE);
    client.setRequestHandler("roots/list", () => ROOTS);
    client.fallbackNotificationHandler = async (notice) => void heard.push(notice);
  });
  afterAll(async () => {
    await client.close();
    await stage.hub.api("DELETE", `/mcp/servers/${puppet.id}`);
  });

  test("tools, prompts, resources, templates, completion and instructions", async () => {
    expect(await toolNames(client)).toEqual([puppet.tool]);
    expect(client.getInstructions()).toBe(`## ${puppet.name}\n\nPull the strings.`);
    const prompt = `${puppet.name}__greet`;
    const { messages } = await client.getPrompt({ name: prompt, arguments: { who: "世界" } });
    expect(messages[0]?.content).toEqual({ type: "text", text: "greet 世界" });
    expect((await client.listResources()).resources).toEqual([{ name: "note", uri: puppet.uri }]);
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(1);
    const uri = `${puppet.name}://pages/é`;
    expect((await client.readResource({ uri })).contents).toEqual([{ uri, text: `Text of ${uri}` }]);
    const argument = { name: "who", value: "" };
    const { completion } = await client.complete({ ref: { type: "ref/prompt", name: prompt }, argument });
    expect(completion.values).toEqual(["greet"]);
  });

  test("arguments that belong in headers", async () => {
    const result = await client.callTool({ name: puppet.tool, arguments: { region: "north" } });
    expect(textOf(result)).toBe("[]");
    expect(puppet.got("region north")).toHaveLength(serverEra === "modern" && transport === "http" ? 1 : 0);
  });

  test("errors", async () => {
    const call = puppet.call({ raw: '"error":{"code":4711,"message":"No","data":{"why":[1]}}' });
    await expect(client.callTool(call)).rejects.toMatchObject({ code: 4711, data: { why: [1] } });
  });

  test("progress and logs", async () => {
    if (clientEra === "legacy") await client.setLoggingLevel("warning");
    const _meta = clientEra === "modern" ? { [`${NS}logLevel`]: "warning" } : {};
    const steps = [
      { progress: 1 },
      { log: "info", message: "low" },
      { log: "error", message: "high" },
      { progress: 2 },
    ];
    const progress: number[] = [];
    const onprogress = (notice: { progress: number }) => progress.push(notice.progress) === 2 && puppet.open("seen");
    await client.callTool({ ...puppet.call(...steps, { gate: "seen" }), _meta }, { onprogress });
    expect(progress).toEqual([1, 2]);
    expect(all("message").map(({ params }) => params.data)).toEqual(["high"]);
  });

  test.each([
    [FORM, { action: "accept", content: { name: "Zoë" } }],
    [{ ask: "sampling/createMessage", params: { messages: [], maxTokens: 5 } }, SAMPLE],
    [{ ask: "roots/list" }, ROOTS],
  ])("$ask, twice in a call that runs once", async (question, answer) => {
    const result = await client.callTool(puppet.call({ mark: question.ask }, question, question));
    expect(JSON.parse(textOf(result)).at(-1)).toEqual(answer);
    expect(puppet.got(`mark ${question.ask}`)).toHaveLength(1);
  });

  test("cancellation", async () => {
    const controller = new AbortController();
    const call = client.callTool(puppet.call({ mark: "slow", gate: "never" }), { signal: controller.signal });
    await puppet.reached("slow");
    const { id } = puppet.got("tools/call").at(-1);
    controller.abort();
    await expect(call).rejects.toThrow();
    const isCut = serverEra === "modern" && transport === "http";
    const cancelled = () => puppet.got(isCut ? "cut" : "notifications/cancelled");
    await until(() => expect(cancelled().map((notice) => notice.id ?? notice.params.requestId)).toContain(id));
  });

  test("resource updates and list changes", async () => {
    if (clientEra === "legacy") await client.subscribeResource({ uri: puppet.uri });
    else await client.listen({ resourcesListChanged: true, resourceSubscriptions: [puppet.uri] });
    await client.callTool(puppet.call({ announce: "notifications/resources/updated", params: { uri: puppet.uri } }));
    await until(() => expect(all("resources/updated")[0]?.params.uri).toBe(puppet.uri));
    await client.callTool(puppet.call({ add: "resources", item: { name: "new", uri: "new://one" } }));
    await until(() => expect(all("resources/list_changed")).toHaveLength(1));
    expect((await client.listResources()).resources.map(({ uri }) => uri)).toContain("new://one");
  });
});
