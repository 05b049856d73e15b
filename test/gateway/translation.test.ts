import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ERAS, type Era, textOf } from "../support/clients.ts";
import { FORM, type Puppet, Stage, until } from "./puppet.ts";
import { NS, WireClient } from "./wire-client.ts";

const LARGE = "12345678901234567890123";
const extraTools = `,{"name":"loose","inputSchema":{"type":"object","properties":{"any":true,"none":false,"n":{"maximum":${LARGE}}}},"outputSchema":{"type":"object","properties":{"any":true}}},{"name":"count","inputSchema":{"type":"object"},"outputSchema":{"type":"array"}}`;
const VISIT = { mode: "url", url: "https://example.com/pay", message: "Pay", elicitationId: "visit" };

const stage = new Stage();
const { hub } = stage;
const puppets = {} as Record<Era, Puppet>;
beforeAll(async () => {
  await hub.start();
  for (const era of ERAS) puppets[era] = await stage.puppet({ era, extraTools });
});
afterAll(() => stage.close());

async function clientOf(era: Era, revision?: string) {
  const agent = await stage.agent(...Object.values(puppets));
  const client = await WireClient.start(hub, agent.key, era, revision);
  stage.defer(() => client.close());
  return Object.assign(client, { agent });
}

describe.each(ERAS)("a %s client", (era) => {
  test.each(ERAS)("keeps every digit, and every unknown field, with a %s server", async (serverEra) => {
    const [client, puppet] = [await clientOf(era), puppets[serverEra]];
    const members = `"content":[{"type":"novel","x":1.50}],"structuredContent":{"n":${LARGE}},"extra":"é"`;
    const params = { name: puppet.tool, arguments: { n: 0, steps: [{ raw: `"result":{${members}}` }] } };
    const { text } = await client.call(params, (sent) =>
      sent.replace(/"id":\d+/, `"id":-${LARGE}`).replace('"n":0', `"n":${LARGE}`),
    );
    expect(text).toContain(`"id":-${LARGE},"result":{${members}`);
    expect(puppet.journal).toContain(`"arguments":{"n":${LARGE},`);
    expect((await client.request("tools/list")).text).toContain(`"maximum":${LARGE}`);
  });

  test("gets an error for a type of result that nobody asked for", async () => {
    const client = await clientOf(era);
    const raw = '"result":{"resultType":"task","content":[]}';
    const { result } = await client.call(puppets.modern.call({ raw }));
    expect(result.isError).toBe(true);
    expect(textOf(result)).toContain('resultType "task"');
    expect((await client.call(puppets.legacy.call({ raw }))).result.resultType).toBe(
      era === "modern" ? "complete" : undefined,
    );
  });

  test("gets a well-formed error in place of one that is not", async () => {
    const { error } = await (await clientOf(era)).call(
      puppets.legacy.call({ raw: '"error":{"code":"E1","message":"No"}' }),
    );
    expect(error).toEqual({ code: -32603, message: "No", data: { code: "E1", message: "No" } });
  });

  test.each(ERAS)("is told who serves it, as its revision has it, with a %s server", async (serverEra) => {
    const { result } = await (await clientOf(era)).call(puppets[serverEra].call());
    const modern = {
      resultType: "complete",
      _meta: { [`${NS}serverInfo`]: expect.objectContaining({ name: "toolyard" }) },
    };
    expect(result).toEqual({ content: [{ type: "text", text: "[]" }], ...(era === "modern" && modern) });
  });
});

test("the 1.x client takes boolean schemas, outputs that are not objects, and a modern server's questions", async () => {
  const { key } = await stage.agent(puppets.modern);
  const client = new Client({ name: "tests", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "decline" }));
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(`${hub.url}/mcp`), { requestInit }));
  stage.defer(() => client.close());
  const [count, loose] = (await client.listTools()).tools;
  expect(loose?.inputSchema.properties).toMatchObject({ any: {}, none: { not: {} } });
  const raw = '"result":{"resultType":"complete","content":[],"structuredContent":[1]}';
  expect((await client.callTool({ name: count!.name, arguments: { steps: [{ raw }] } })).structuredContent).toEqual({
    result: [1],
  });
  expect(textOf(await client.callTool(puppets.modern.call(FORM)))).toBe('[{"action":"decline"}]');
});

test.each([
  ["2024-11-05", ["resource", "text"]],
  ["2025-03-26", ["audio", "text"]],
  ["2025-06-18", ["audio", "resource_link"]],
])("a client of %s gets the kinds of content that it knows", async (revision, kinds) => {
  const content = [
    { type: "audio", data: "AA==", mimeType: "audio/wav" },
    { type: "resource_link", name: "a", uri: "a://b" },
  ];
  const { result } = await (await clientOf("legacy", revision)).call(
    puppets.modern.call({ raw: `"result":${JSON.stringify({ content })}` }),
  );
  expect(result.content.map(({ type }: any) => type)).toEqual(kinds);
});

test("each part of a batch gets its own answer", async () => {
  const client = await clientOf("legacy", "2025-03-26");
  const call = { jsonrpc: "2.0", id: "a", method: "tools/call", params: puppets.modern.call() };
  const notice = { jsonrpc: "2.0", method: "notifications/initialized" };
  const { text } = await client.post([call, notice, 7, { jsonrpc: "2.0", id: "b", method: "ping" }]);
  expect(JSON.parse(text)).toMatchObject([
    { id: "a", result: {} },
    { id: null, error: { code: -32600 } },
    { id: "b", result: {} },
  ]);
  expect((await client.post([notice])).status).toBe(202);
  expect((await client.post([{ ...call, method: "initialize" }])).status).toBe(400);
});

describe("a legacy server's URL elicitation", () => {
  const required = {
    raw: `"error":${JSON.stringify({ code: -32042, message: "Visit", data: { elicitations: [VISIT] } })}`,
  };
  const complete = { announce: "notifications/elicitation/complete", params: { elicitationId: "visit" } };

  test("is reported complete to the session that got it, after its call", async () => {
    const [ann, bob] = [await clientOf("legacy"), await clientOf("legacy")];
    await Promise.all([ann.openStream(), bob.openStream()]);
    expect((await ann.call(puppets.legacy.call(required))).error.code).toBe(-32042);
    await bob.call(puppets.legacy.call(complete));
    expect((await ann.next(complete.announce)).params).toEqual(complete.params);
    expect(bob.heard).toEqual([]);
  });

  test("is reported complete during its call", async () => {
    const client = await clientOf("legacy");
    const call = client.call(puppets.legacy.call({ ask: "elicitation/create", params: VISIT }, complete));
    await client.post({
      jsonrpc: "2.0",
      id: (await client.next("elicitation/create")).id,
      result: { action: "accept" },
    });
    await call;
    expect(client.all(complete.announce)).toHaveLength(1);
  });

  test("becomes a question for a modern client, and the call is repeated only if the user agrees", async () => {
    const client = await clientOf("modern");
    const params = puppets.legacy.call({ mark: "visit" }, required);
    const { elicitationId, ...visit } = VISIT;
    expect((await client.call(params)).result.inputRequests).toEqual({
      "visit-1": { method: "elicitation/create", params: visit },
    });
    const declined = await client.call({ ...params, inputResponses: { "visit-1": { action: "decline" } } });
    expect(declined.result.isError).toBe(true);
    expect(puppets.legacy.got("mark visit")).toHaveLength(1);
    await client.call({ ...params, inputResponses: { "visit-1": { action: "accept" } } });
    expect(puppets.legacy.got("mark visit")).toHaveLength(2);
    expect(puppets.legacy.journal).not.toContain("inputResponses");
  });
});

test("a question that the server takes back is taken back from a legacy client, and gets no answer", async () => {
  const client = await clientOf("legacy");
  const call = client.call(
    puppets.legacy.call({ ...FORM, id: "taken back", withdrawAt: "withdraw" }, { gate: "withdrawn" }),
  );
  const { id } = await client.next("elicitation/create");
  puppets.legacy.open("withdraw");
  expect((await client.next("notifications/cancelled")).params.requestId).toBe(id);
  await client.post({ jsonrpc: "2.0", id, result: { action: "accept" } });
  puppets.legacy.open("withdrawn");
  await call;
  expect(puppets.legacy.journal).not.toContain('{"jsonrpc":"2.0","id":"taken back"');
});

test("a modern client is asked again for what it left unanswered, until the server takes it back", async () => {
  const client = await clientOf("modern");
  const params = puppets.legacy.call(
    { ...FORM, withdrawAt: "take back" },
    { ask: "sampling/createMessage", params: {} },
  );
  let { result } = await client.call(params);
  const asked = async () => {
    ({ result } = await client.call({ ...params, requestState: result.requestState }));
    return Object.values<any>(result.inputRequests).map(({ method }) => method);
  };
  expect(await asked()).toEqual(["elicitation/create"]);
  puppets.legacy.open("take back");
  await until(async () => expect(await asked()).toEqual(["sampling/createMessage"]));
  await hub.api("DELETE", `/agents/${client.agent.id}`);
});

test.each(ERAS)("a log level that is set during a call on a %s server holds at once", async (era) => {
  const [client, puppet] = [await clientOf("legacy"), puppets[era]];
  const logs = (message: string) => [
    { log: "info", message: `${message} info` },
    { log: "error", message: `${message} error` },
  ];
  const call = client.call(puppet.call(...logs("first"), { gate: "level" }, ...logs("second")));
  await until(() => expect(client.heard).toHaveLength(2));
  await client.request("logging/setLevel", { level: "error" });
  puppet.open("level");
  await call;
  expect(client.heard.map(({ params }) => params.data)).toEqual(["first info", "first error", "second error"]);
});

test("progress keeps rising over the rounds of a modern server", async () => {
  const client = await clientOf("legacy");
  const call = client.call({
    ...puppets.modern.call({ progress: 5 }, FORM, { progress: 1 }),
    _meta: { progressToken: 1 },
  });
  await client.post({ jsonrpc: "2.0", id: (await client.next("elicitation/create")).id, result: { action: "cancel" } });
  await call;
  expect(client.heard.map(({ params }) => params.progress)).toEqual([5, 6]);
});
