import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ERAS, type Era, textOf } from "../support/clients.ts";
import { FORM, Stage, until } from "./puppet.ts";
import { NS, WireClient } from "./wire-client.ts";

const stage = new Stage();
const { hub } = stage;
beforeAll(() => hub.start());
afterAll(() => stage.close());

async function clientOf(era: Era, ...puppets: { name: string }[]) {
  const agent = await stage.agent(...puppets);
  const client = await WireClient.start(hub, agent.key, era);
  stage.defer(() => client.close());
  return Object.assign(client, { agent });
}

const _meta = { progressToken: "same", [`${NS}logLevel`]: "debug" };
const said = (client: WireClient) => client.heard.map(({ params }) => params.message ?? params.data);

describe.each(ERAS)("two %s agents at once", (era) => {
  test.each([
    ["legacy", "stdio", false],
    ["modern", "stdio", false],
    ["legacy", "http", true],
    ["modern", "http", true],
  ] as const)("on a shared %s server over %s hear only their own calls", async (serverEra, transport, canTell) => {
    const puppet = await stage.puppet({ era: serverEra }, transport);
    const clients = { ann: await clientOf(era, puppet), bob: await clientOf(era, puppet) };
    const calls = Object.entries(clients).map(([name, client]) => {
      const speech = [
        { progress: 1, message: `${name} moves` },
        { log: "error", message: `${name} logs` },
      ];
      const steps = [{ mark: name, gate: "speak" }, ...speech, { mark: `${name} spoke`, gate: "end" }];
      return client.call({ ...puppet.call(...steps), _meta });
    });
    await Promise.all([puppet.reached("ann"), puppet.reached("bob")]);
    puppet.open("speak");
    await Promise.all([puppet.reached("ann spoke"), puppet.reached("bob spoke")]);
    puppet.open("end");
    await Promise.all(calls);
    for (const [name, client] of Object.entries(clients)) {
      expect(said(client)).toEqual(canTell ? [`${name} moves`, `${name} logs`] : [`${name} moves`]);
    }
  });

  test("a shared legacy process's question is declined while another's call is open, though cancelled", async () => {
    const puppet = await stage.puppet({ era: "legacy" });
    const [ann, bob] = [await clientOf(era, puppet), await clientOf(era, puppet)];
    const requestId = ann.startCall(puppet.call({ mark: "ann", gate: "ask" }, FORM, { mark: "asked" }));
    await puppet.reached("ann");
    if (era === "legacy") await ann.notify("notifications/cancelled", { requestId });
    else ann.close();
    await until(() => expect(puppet.got("notifications/cancelled")).toHaveLength(1));

    const call = bob.call(puppet.call({ mark: "bob", gate: "end" }));
    await puppet.reached("bob");
    puppet.open("ask");
    await puppet.reached("asked");
    puppet.open("end");
    expect(textOf((await call).result)).toBe("[]");
    expect(bob.heard).toEqual([]);
    expect(puppet.journal).toContain("cannot tell which caller");
    expect(JSON.stringify(await hub.api("GET", `/mcp/servers/${puppet.id}/logs`))).toContain("per-agent");
  });
});

test.each(ERAS)("a requestState from a %s server serves only its agent, tool and arguments", async (serverEra) => {
  const puppet = await stage.puppet({ era: serverEra });
  const [ann, bob] = [await clientOf("modern", puppet), await clientOf("modern", puppet)];
  const params = { name: puppet.tool, arguments: { steps: [FORM], other: "é" } };
  const { requestState, inputRequests } = (await ann.call(params)).result;
  const repeat = {
    ...params,
    requestState,
    inputResponses: { [Object.keys(inputRequests)[0]!]: { action: "decline" } },
  };
  expect((await bob.call(repeat)).error.code).toBe(-32602);
  expect((await ann.call({ ...repeat, arguments: { steps: [FORM], other: "e" } })).error.code).toBe(-32602);
  expect((await ann.call({ ...repeat, requestState: "1" })).error.code).toBe(-32602);
  const respelled = await ann.call({ ...repeat, arguments: { other: "é", steps: [FORM] } }, (text) =>
    text.replace("é", "\\u00e9"),
  );
  expect(textOf(respelled.result)).toBe('[{"action":"decline"}]');
});

test("only the key that was asked can answer, and only the session that called can cancel", async () => {
  const puppet = await stage.puppet({ era: "legacy" });
  const [ann, bob] = [await clientOf("legacy", puppet), await clientOf("legacy", puppet)];
  const call = ann.call(puppet.call(FORM));
  const { id } = await ann.next("elicitation/create");
  await bob.post({ jsonrpc: "2.0", id, result: { action: "accept" } });
  await bob.notify("notifications/cancelled", { requestId: 2 });
  bob.sessionId = ann.sessionId;
  expect((await bob.notify("notifications/cancelled", { requestId: 2 })).status).toBe(404);
  await ann.post({ jsonrpc: "2.0", id, result: { action: "decline" } });
  expect(textOf((await call).result)).toBe('[{"action":"decline"}]');
});

test("a parked call ends when its key is revoked", async () => {
  const puppet = await stage.puppet({ era: "legacy" });
  const ann = await clientOf("modern", puppet);
  expect((await ann.call(puppet.call(FORM))).result.resultType).toBe("input_required");
  await hub.api("DELETE", `/agents/${ann.agent.id}/keys/${ann.agent.keyId}`);
  await until(() => expect(puppet.got("notifications/cancelled")).toHaveLength(1));
});

test.each(ERAS)("each agent has its own resources on a per-agent %s server", async (era) => {
  const puppet = await stage.puppet({ era }, "stdio", { isolation: "per-agent" });
  const other = await stage.puppet({ era });
  const [ann, bob] = [await clientOf("legacy", puppet, other), await clientOf("legacy", puppet, other)];
  await Promise.all([ann.openStream(), bob.openStream()]);
  const uris = async (client: WireClient) =>
    (await client.request("resources/list")).result.resources.map(({ uri }: any) => uri);
  expect(await uris(ann)).toEqual([puppet.uri, other.uri]);
  expect(puppet.got("start")).toHaveLength(1);

  const uri = "made://by-ann";
  await Promise.all([
    ann.call(puppet.call({ add: "resources", item: { name: "made", uri } })),
    bob.call(puppet.call()),
  ]);
  expect((await ann.request("resources/read", { uri })).result.contents).toHaveLength(1);
  await ann.next("notifications/resources/list_changed");
  expect(await uris(ann)).toEqual([puppet.uri, uri, other.uri]);
  expect(await uris(bob)).toEqual([puppet.uri, other.uri]);
  expect((await bob.request("resources/read", { uri })).error.code).toBe(-32002);
  expect(bob.heard).toEqual([]);
});

test("an agent hears of a list change only if its own list changed", async () => {
  const puppet = await stage.puppet({ era: "modern" });
  const [ann, bob] = [await clientOf("legacy", puppet), await clientOf("legacy")];
  await hub.api("PUT", `/agents/${bob.agent.id}/tools`, [puppet.tool]);
  await Promise.all([ann.openStream(), bob.openStream()]);
  await ann.call(puppet.call({ add: "prompts", item: { name: "new" } }));
  await ann.next("notifications/prompts/list_changed");
  expect((await bob.request("prompts/get", { name: `${puppet.name}__new` })).error.code).toBe(-32602);
  expect((await bob.request("resources/read", { uri: puppet.uri })).error.code).toBe(-32002);
  await hub.api("PUT", `/agents/${bob.agent.id}/tools`, []);
  await bob.next("notifications/tools/list_changed");
  expect([...ann.heard, ...bob.heard]).toEqual([]);
});

test("a key that a lenient server would read as the tool's name is refused", async () => {
  const puppet = await stage.puppet({ era: "legacy" });
  const ann = await clientOf("legacy", puppet);
  for (const extra of [{ Name: "other" }, { argumentſ: {} }, { _META: {} }, { _meta: { ProgressToken: 1 } }]) {
    expect((await ann.call({ ...puppet.call(), ...extra })).error.message).toContain("must be spelled");
  }
  const twice = await ann.call({ ...puppet.call(), _meta: { a: 1 } }, (text) =>
    text.replace('"a":1', '"a":1,"\\u0061":2'),
  );
  expect(twice.error.message).toContain("occurs twice");
  expect(puppet.got("tools/call")).toEqual([]);

  const params = { ref: { type: "ref/prompt", name: `${puppet.name}__greet` }, argument: { name: "who", value: "" } };
  await ann.request("completion/complete", params, (text) => text.replace('"ref":{', '"ref":{"name":"secret",'));
  expect(puppet.journal).toContain('"ref":{"name":"greet","type":"ref/prompt"}');
});
