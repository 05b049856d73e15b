import { describe, expect, onTestFinished, test } from "vitest";
import { FORM, until } from "../gateway/puppet.ts";
import { consentAt } from "../oauth/issuer.ts";
import { setScene } from "../oauth/scene.ts";
import { followEvents, pendingOf } from "../oversight/support.ts";
import { connectClient, ERAS, textOf } from "../support/clients.ts";
import { Cluster } from "./cluster.ts";

const cluster = Cluster.shared();
const { hub } = cluster;
const ANSWER = { action: "accept", content: { name: "Ann" } };

describe.each(ERAS)("the official %s client, through the balancer", (era) => {
  test.each(ERAS)("answers two questions of a %s server, and hears its progress", async (serverEra) => {
    const { puppet, agent } = await cluster.scene(era, { era: serverEra });
    const client = await connectClient(hub, agent.key, era, {
      capabilities: { elicitation: { form: {} } },
      prepare: (fresh) => fresh.setRequestHandler("elicitation/create", async () => ANSWER),
    });
    onTestFinished(() => client.close());
    for (let turn = 0; turn < 4; turn++) {
      const heard: unknown[] = [];
      const params = puppet.call(FORM, FORM, { progress: 1, message: "nearly" }, { mark: "end" });
      const result = await client.callTool(params, { onprogress: ({ message }) => heard.push(message) });
      expect(JSON.parse(textOf(result)).at(-1)).toEqual(ANSWER);
      expect(heard).toContain("nearly");
    }
    expect(puppet.got("mark end")).toHaveLength(4);
  });
});

test("a parked call is resumed on any replica, once", async () => {
  const { home, second, third } = await cluster.roles();
  const { puppet, at } = await cluster.scene("modern");
  const params = puppet.call(FORM, FORM);
  const answering = ({ result }) => ({
    ...params,
    requestState: result.requestState,
    inputResponses: { [Object.keys(result.inputRequests)[0]!]: ANSWER },
  });
  const first = await at(second).call(params);
  const next = await at(third).call(answering(first));
  expect((await at(home).call(answering(first))).error.message).toContain("has been used");
  expect(JSON.parse(textOf((await at(home).call(answering(next))).result))).toEqual([ANSWER, ANSWER]);
  expect(puppet.got("tools/call")).toHaveLength(1);
});

test("a session's log level, cancellation and end hold on every replica", async () => {
  const { home, second, third } = await cluster.roles();
  const { puppet, client, at } = await cluster.scene("legacy");
  const steps = [{ log: "info", message: "early" }, { gate: "go" }, { log: "info" }, { log: "error", message: "late" }];
  const logging = at(second).call(puppet.call(...steps));
  await client.next("notifications/message");
  await at(third).request("logging/setLevel", { level: "error" });
  puppet.open("go");
  await logging;
  expect(client.heard.map(({ params }) => params.data)).toEqual(["late"]);

  const requestId = at(second).startCall(puppet.call({ mark: "held" }, { gate: "never" }));
  await puppet.reached("held");
  await at(third).notify("notifications/cancelled", { requestId });
  await until(() => expect(puppet.got("notifications/cancelled")).toHaveLength(1));

  await at(home).fetch({ method: "DELETE" });
  await until(async () => expect((await at(second).request("ping")).status).toBe(404));
});

test("subscriptions that a session makes on all replicas at once are all kept", async () => {
  const { puppet, client, at } = await cluster.scene("legacy");
  const uris = cluster.replicas.map((_, index) => `${puppet.name}://pages/${index}`);
  await Promise.all(
    cluster.replicas.map((replica, index) => at(replica).request("resources/subscribe", { uri: uris[index] })),
  );
  await client.openStream();
  const updates = uris.map((uri) => ({ announce: "notifications/resources/updated", params: { uri } }));
  await until(async () => {
    await client.call(puppet.call(...updates));
    expect(new Set(client.heard.map(({ params }) => params.uri))).toEqual(new Set(uris));
  });
});

test("a withdrawn question and the end of a visit come from the home", async () => {
  const { second } = await cluster.roles();
  const { puppet, client, at } = await cluster.scene("legacy");
  at(second).startCall(puppet.call({ ...FORM, withdrawAt: "withdraw" }, { gate: "end" }));
  const { id } = await client.next("elicitation/create");
  puppet.open("withdraw");
  expect((await client.next("notifications/cancelled")).params.requestId).toBe(id);
  puppet.open("end");

  const elicitations = [{ mode: "url", url: "https://example.com/pay", message: "Pay", elicitationId: "visit" }];
  const complete = { announce: "notifications/elicitation/complete", params: { elicitationId: "visit" } };
  await client.openStream();
  await client.call(
    puppet.call({ raw: `"error":${JSON.stringify({ code: -32042, message: "", data: { elicitations } })}` }),
  );
  await client.call(puppet.call(complete));
  expect((await client.next(complete.announce)).params).toEqual(complete.params);
});

test("a large call and its result cross between replicas intact", async () => {
  const { second } = await cluster.roles();
  const { puppet, at } = await cluster.scene("modern");
  const text = "工具 é ".repeat(200_000);
  const raw = `"result":${JSON.stringify({ content: [{ type: "text", text }] })}`;
  expect(textOf((await at(second).call(puppet.call({ raw }))).result) === text).toBe(true);
});

test.each(["shared", "per-agent"])("the resources of a %s server are the home's", async (isolation) => {
  const { home, second, third } = await cluster.roles();
  const { puppet, client, at } = await cluster.scene("legacy", { era: "legacy" }, "stdio", { isolation });
  await at(second).openStream();
  await at(home).call(puppet.call());
  const made = { name: "made", uri: `${puppet.name}://made` };
  await at(third).call(puppet.call({ add: "resources", item: made }));
  await client.next("notifications/resources/list_changed");
  for (const replica of cluster.replicas)
    expect((await at(replica).request("resources/list")).result.resources).toContainEqual(made);
});

test("a call that waits on one replica is approved on another", async () => {
  const { home, second, third } = await cluster.roles();
  const { puppet, agent, at } = await cluster.scene("modern");
  await second.api("PUT", `/agents/${agent.id}/tools`, [{ toolName: puppet.tool, approval: true }]);
  const call = at(second).call(puppet.call());
  const { id } = await pendingOf(home, agent.id);
  expect(puppet.got("tools/call")).toEqual([]);
  await third.api("POST", `/approvals/${id}`, { approve: true });
  expect(textOf((await call).result)).toBe("[]");
});

test("an OAuth sign-in ends on another replica, and its token is refreshed once for all", async () => {
  const { home, second, third } = await cluster.roles();
  const { issuer, remote, created, path } = await setScene(hub);
  const agent = await hub.addAgent("signed in", ["*"]);
  const callback = await consentAt((await second.api("POST", `${path}/oauth/start`)).url);
  expect((await fetch(third.url + callback.pathname + callback.search)).status).toBe(200);
  for (const replica of cluster.replicas)
    await until(async () => expect((await replica.api("GET", path)).lastStatus).toBe("connected"));

  await issuer.dropAccessTokens();
  const callers = [home, second, third, home, second, third];
  await Promise.all(callers.map((replica) => replica.call(agent.id, `${created.name}__read`)));
  expect(remote.calls).toBe(6);
  expect(issuer.grants).toEqual(["authorization_code", "refresh_token"]);
  expect(await second.api("POST", `${path}/test`)).toMatchObject({ success: true });
});

test("a console link signs in once, and the session and its end hold everywhere", async () => {
  const { home, second, third } = await cluster.roles();
  const code = (await home.api("POST", "/session/links")).url.split("#code=")[1];
  const session = ({ url }, method: string, cookie = "", body?: string) =>
    fetch(`${url}/api/v1/session`, { method, body, headers: { cookie, "x-toolyard-console": "1" } });
  const cookie = (await session(second, "POST", "", JSON.stringify({ code }))).headers.get("set-cookie")!.split(";")[0];
  expect((await session(third, "POST", "", JSON.stringify({ code }))).status).toBe(401);
  expect((await session(third, "GET", cookie)).status).toBe(200);
  await session(home, "DELETE", cookie);
  expect((await session(second, "GET", cookie)).status).toBe(401);
});

test("subscriptions and logs are the home's, also after it has moved", async () => {
  const { home, second, third } = await cluster.roles();
  const { puppet, client, at } = await cluster.scene("legacy", { era: "legacy" }, "stdio", { isolation: "per-agent" });
  const logs = `/mcp/servers/${puppet.id}/logs`;
  const { events } = await followEvents(third, `?logs=${puppet.id}`);
  const connections = () => JSON.stringify(events).match(/Connected for agent/g)?.length;
  const hearsUpdate = () =>
    until(async () => {
      await at(third).call(puppet.call({ announce: "notifications/resources/updated", params: { uri: puppet.uri } }));
      expect(client.heard.splice(0).map(({ method }) => method)).toContain("notifications/resources/updated");
    });
  await at(second).openStream();
  expect((await at(third).request("resources/subscribe", { uri: puppet.uri })).result).toEqual({});
  await hearsUpdate();
  await until(() => expect(connections()).toBe(1));
  await until(async () => expect(await second.api("GET", logs)).toEqual(await home.api("GET", logs)));

  await home.stop();
  client.heard.length = 0;
  await hearsUpdate();
  await until(async () => expect(await second.api("GET", logs)).toEqual(await third.api("GET", logs)));
});
