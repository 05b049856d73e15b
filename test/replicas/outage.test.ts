import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { until } from "../gateway/puppet.ts";
import { followEvents, pendingOf } from "../oversight/support.ts";
import { textOf } from "../support/clients.ts";
import { Cluster, statusOf } from "./cluster.ts";

const cluster = Cluster.shared();

test("a replica that missed a revocation while it was cut off catches up", async () => {
  const { home, second } = await cluster.roles();
  const { agent, at } = await cluster.scene("modern");
  second.process.kill("SIGSTOP");
  await cluster.postgres.query(
    "select pg_terminate_backend(pid) from pg_stat_activity where application_name like 'toolyard%'",
  );
  await until(() => home.api("DELETE", `/agents/${agent.id}/keys/${agent.keyId}`));
  second.process.kill("SIGCONT");
  await until(async () => expect((await at(second).request("tools/list")).status).toBe(401));
});

test("a report that a returning replica makes while another clears it out is kept", async () => {
  const { home, second, third } = await cluster.roles();
  const { replicas } = await home.api("GET", "/system");
  const { id, name } = replicas.find(({ isHome }) => !isHome);
  const returning = [second, third].find(({ url }) => url.endsWith(`:${name.split(":").at(-1)}`))!;
  const { puppet } = await cluster.scene("modern");
  const slowReport = new pg.Client(cluster.databaseUrl);
  await slowReport.connect();
  onTestFinished(() => slowReport.end());
  const reconnect = await cluster.cutOff(returning);
  onTestFinished(async () => void (await reconnect()));

  // This connection plays the replica, so that its report can be held half done.
  await slowReport.query("begin");
  await slowReport.query("update replicas set server_health = '{}' where id = $1", [id]);
  const removed = home.api("DELETE", `/mcp/servers/${puppet.id}`);
  const busy = (condition: string) =>
    cluster.postgres.query(`select from pg_stat_activity where application_name = 'toolyard' and ${condition}`);
  await until(async () => expect(await busy("wait_event = 'transactionid'")).not.toEqual([]));
  await slowReport.query(`set application_name = 'toolyard replica ${id}'`);
  await slowReport.query("commit");
  await removed;
  await until(async () => expect(await busy("state <> 'idle'")).toEqual([]));

  expect((await slowReport.query("select id from replicas")).rows).toContainEqual({ id });
});

test.each(["waits", "decides"])("an approval arrives though the replica that %s is cut off", async (role) => {
  const { home, second, third } = await cluster.roles();
  const { puppet, agent, at } = await cluster.scene("modern");
  await home.api("PUT", `/agents/${agent.id}/tools`, [{ toolName: puppet.tool, approval: true }]);
  const call = at(second).call(puppet.call());
  const { id } = await pendingOf(third, agent.id);
  const reconnect = await cluster.cutOff(role === "waits" ? second : third);
  await until(() => third.api("POST", `/approvals/${id}`, { approve: true })).finally(reconnect);
  expect(textOf((await call).result)).toBe("[]");
  expect(puppet.got("tools/call")).toHaveLength(1);
});

test("a home that alone is cut off runs no call on its own process", async () => {
  const { home, second } = await cluster.roles();
  const { puppet, at } = await cluster.scene("modern");
  const reconnect = await cluster.cutOff(home);
  const made = { name: "made", uri: `${puppet.name}://made` };
  await until(async () =>
    expect(textOf((await at(second).call(puppet.call({ add: "resources", item: made }))).result)).toBe("[]"),
  );

  const held = at(home).call(puppet.call({ mark: "held" }));
  await at(second).call(puppet.call());
  expect(puppet.got("mark held")).toEqual([]);
  await reconnect();
  expect(textOf((await held).result)).toBe("[]");
  expect((await at(home).request("resources/list")).result.resources).toContainEqual(made);
  expect((await cluster.roles()).home).not.toBe(home);
});

test("without the database, replicas serve for a while, then refuse, and later store what they owe", async () => {
  const { home, second } = await cluster.roles();
  const { puppet, agent, at } = await cluster.scene("modern", { era: "legacy" }, "stdio", { prefixTools: false });
  const remote = await cluster.scene("modern", { era: "legacy" }, "http");
  const { ended } = await followEvents(second);
  const listening = at(second).request("subscriptions/listen", { notifications: { toolsListChanged: true } });
  const { turn } = await cluster.chat(second, { text: "So", breaks: "stall" });
  const guarded = await second.addAgent("guarded", [{ toolName: "current_time", approval: true }]);
  const waiting = second.request("POST", `/agents/${guarded.id}/tools/current_time/call`);
  await pendingOf(second, guarded.id);
  await cluster.postgres.stop();

  // Neither of these can have made a query.
  expect(textOf((await remote.at(second).call(remote.puppet.call())).result)).toBe("[]");
  const steps = [{ add: "tools", item: { name: "novel", inputSchema: { type: "object" } } }];
  expect(textOf(await home.call(agent.id, "run", { steps }))).toBe("[]");
  for (const [method, path, body] of [
    ["POST", "/agents", { name: "late" }],
    ["GET", "/approvals"],
    ["GET", "/system"],
  ])
    expect(await second.request(method, path, body)).toMatchObject({
      code: 503,
      msg: expect.stringContaining("PostgreSQL"),
    });

  await Promise.all([ended, listening]);
  expect((await turn).code).toBe(503);
  expect(await waiting).toMatchObject({ code: 403, msg: expect.stringContaining("PostgreSQL") });
  expect(await statusOf(second)).toBe(503);
  expect(await statusOf(second, "/healthz")).toBe(200);
  expect((await remote.at(second).call(remote.puppet.call())).status).toBe(503);

  await cluster.postgres.resume();
  await until(async () => {
    const tools = await second.api("GET", `/agents/${agent.id}/effective-tools`);
    expect(tools.map(({ name }) => name)).toEqual(["novel", "run"]);
    const claims = await cluster.postgres.query("select * from bare_names", cluster.databaseUrl);
    expect(claims).toContainEqual({ name: "tools novel", server_id: puppet.id });
  });
  expect((await second.api("GET", `/mcp/servers/${puppet.id}/tools/changes`)).changes).toHaveLength(1);
});

test("the last replicas to stop still run the calls that reach them", async () => {
  const { second } = await cluster.roles();
  const { puppet, at } = await cluster.scene("modern");
  const stopped = Promise.all(cluster.replicas.map((replica) => replica.stop()));
  await until(async () => expect(await statusOf(second)).toBe(503));
  expect(textOf((await at(second).call(puppet.call())).result)).toBe("[]");
  expect(await stopped).toEqual([0, 0, 0]);
});
