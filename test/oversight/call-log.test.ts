import { afterAll, beforeAll, expect, test } from "vitest";
import { CallPage, CallTotals } from "../../src/domain/call-log.ts";
import { type Puppet, Stage, until } from "../gateway/puppet.ts";
import { transfer } from "../store/support.ts";
import { connectClient, ERAS, textOf } from "../support/clients.ts";
import { ADMIN_TOKEN, TestHub } from "../support/hub.ts";
import { followEvents, storedBytes } from "./support.ts";

const SECRET = "sk-a-secret-of-this-server";
const stage = new Stage();
const { hub } = stage;
let puppet: Puppet;

beforeAll(async () => {
  await hub.start();
  puppet = await stage.puppet({ era: "legacy" }, "stdio", { envJson: { API_KEY: SECRET } });
});
afterAll(() => stage.close());

const callsOf = async (agentId: string) =>
  CallPage.parse(await hub.api("GET", `/calls?agentId=${agentId}`)).calls.reverse();

test.each(ERAS)("a %s client's calls are logged and summed, refused ones too", async (era) => {
  const agent = await hub.addAgent(era, [puppet.tool]);
  const client = await connectClient(hub, agent.key, era);
  stage.defer(() => client.close());
  await client.callTool(puppet.call());
  await client.callTool(puppet.call({ raw: '"result":{"content":[],"isError":true}' }));
  await expect(client.callTool(puppet.call({ raw: '"error":{"code":1,"message":"No"}' }))).rejects.toThrow("No");
  await expect(client.callTool({ name: "current_time" })).rejects.toThrow("Unknown tool");
  const cancel = new AbortController();
  client.callTool(puppet.call({ mark: era }, { gate: "never" }), { signal: cancel.signal }).catch(() => {});
  await puppet.reached(era);
  cancel.abort();
  await until(async () => expect(await callsOf(agent.id)).toHaveLength(5));

  const calls = await callsOf(agent.id);
  expect(calls.map(({ outcome }) => outcome)).toEqual([
    "ok",
    "tool_error",
    "server_error",
    "unknown_tool",
    "cancelled",
  ]);
  expect(calls[0]).toMatchObject({
    keyId: agent.keyId,
    serverId: puppet.id,
    tool: puppet.tool,
    interface: "mcp",
    requestBytes: '{"steps":[]}'.length,
    responseBytes: '{"content":[{"type":"text","text":"[]"}]}'.length,
  });
  expect((await hub.api("GET", `/calls/${calls[0]?.id}`)).payload).toBeNull();
  const totals = CallTotals.parse(await hub.api("GET", `/calls/totals?agentId=${agent.id}`));
  expect(totals.total).toMatchObject({ calls: 5, errors: 4 });
  expect(totals.byTool).toMatchObject([
    { tool: puppet.tool, calls: 4 },
    { tool: null, calls: 1, latencyMs: null },
  ]);
});

test("payloads are kept only on request: capped, sealed and without secrets", async () => {
  await hub.api("POST", "/mcp/servers", {
    name: "off",
    command: "x",
    envJson: { KEY: "of-a-server-that-is-off" },
    enabled: false,
  });
  const agent = await hub.addAgent("payloads", ["*"], { logPayloads: true });
  await hub.call(agent.id, puppet.tool, {
    word: "zwölf-sealed",
    secrets: [SECRET, agent.key, ADMIN_TOKEN, "of-a-server-that-is-off"],
  });
  await hub.call(agent.id, puppet.tool, { long: `${SECRET} `.repeat(5000) });
  const [short, long] = await Promise.all((await callsOf(agent.id)).map(({ id }) => hub.api("GET", `/calls/${id}`)));
  expect(short.payload).toEqual({
    arguments: { text: '{"word":"zwölf-sealed","secrets":["****","****","****","****"]}', isCut: false },
    result: { text: '{"content":[{"type":"text","text":"[]"}]}', isCut: false },
  });
  expect(long.payload.arguments.isCut).toBe(true);
  expect(long.payload.arguments.text).not.toContain("sk-");
  expect(storedBytes(hub)).not.toContain("lf-sealed");
});

test("a rate limit says when to try again, on every interface", async () => {
  const agent = await hub.addAgent("limited", ["*"], { rateLimitPerMinute: 2 });
  const client = await connectClient(hub, agent.key, "modern");
  await hub.call(agent.id, "current_time");
  expect((await client.callTool({ name: "current_time" })).isError).toBeFalsy();
  expect(textOf(await client.callTool({ name: "current_time" }))).toMatch(/Try again in \d+ s/);
  await client.close();
  const { status, headers } = await fetch(`${hub.url}/api/v1/agents/${agent.id}/tools/current_time/call`, {
    method: "POST",
    headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
  });
  expect([status, headers.get("retry-after")]).toEqual([429, expect.stringMatching(/^[1-6]?\d$/)]);
  await hub.api("PUT", `/agents/${agent.id}`, { rateLimitPerMinute: 3 });
  await hub.call(agent.id, "current_time");
  expect((await callsOf(agent.id)).map(({ outcome }) => outcome)).toEqual([
    "ok",
    "ok",
    "rate_limited",
    "rate_limited",
    "ok",
  ]);
});

test("a call is on the event stream as it is in the log, and a stop loses none", async () => {
  const agent = await hub.addAgent("followed", ["*"]);
  const stream = await followEvents(hub);
  await hub.call(agent.id, "current_time");
  await stream.next({ type: "calls" });
  await hub.call(agent.id, puppet.tool);
  await hub.restart();
  await stream.ended;
  const calls = await callsOf(agent.id);
  expect(calls).toMatchObject([{ tool: "current_time", interface: "rest", keyId: null }, { tool: puppet.tool }]);
  expect(stream.events.find(({ type }) => type === "calls").calls).toContainEqual(calls[0]);
  expect((await hub.api("GET", `/calls/totals?agentId=${agent.id}`)).total.calls).toBe(2);
});

test("calls that follow a restore overwrite none of the restored ones", async () => {
  const env = { TOOLYARD_SECRET_KEY: "the secret key that both hubs have" };
  const [source, target] = await Promise.all([TestHub.start({ env }), TestHub.start({ env })]);
  stage.defer(() => Promise.all([source.dispose(), target.dispose()]));
  await source.call("1", "current_time");
  const restored = (await source.api("GET", "/calls")).calls;
  await source.api("GET", "/calls/totals");
  await transfer(source, target);
  await target.call("1", "current_time");
  expect((await target.api("GET", "/calls")).calls).toEqual([expect.anything(), ...restored]);
  expect((await target.api("GET", "/calls/totals")).total.calls).toBe(2);
});

test.each(["limit=0", "outcome=fine", "cursor=x", "from=yesterday", "agent=1"])(
  "?%s is a 400 that names it",
  async (query) => {
    expect(await hub.request("GET", `/calls?${query}`)).toMatchObject({
      code: 400,
      msg: expect.stringContaining(query.split("=")[0]!),
    });
  },
);
