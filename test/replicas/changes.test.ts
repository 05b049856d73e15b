import { expect, onTestFinished, test } from "vitest";
import { until } from "../gateway/puppet.ts";
import { transfer } from "../store/support.ts";
import { textOf } from "../support/clients.ts";
import { TestHub } from "../support/hub.ts";
import { memoryServer } from "../support/real-servers.ts";
import { Cluster, SECRET_KEY } from "./cluster.ts";

const cluster = Cluster.shared();
const { hub } = cluster;
const everywhere = <Value>(ask: (replica: TestHub) => Promise<Value>) => Promise.all(cluster.replicas.map(ask));
const allGive = (ask: (replica: TestHub) => Promise<unknown>, value: unknown) =>
  until(async () => expect(await everywhere(ask)).toEqual([value, value, value]));
const toolsOf = (agentId: string) => async (replica: TestHub) =>
  (await replica.api("GET", `/agents/${agentId}/effective-tools`)).map(({ name }) => name);
const addTool = (name: string) => ({ add: "tools", item: { name, inputSchema: { type: "object" } } });

test("replicas that start together migrate and seed once", async () => {
  await allGive(async (replica) => (await replica.api("GET", "/agents")).map(({ name }) => name), ["default"]);
  await allGive(async (replica) => (await replica.api("GET", "/mcp/servers")).map(({ name }) => name), ["workspace"]);
  await cluster.roles();
});

test("a replica with another secret key is refused", async () => {
  const stranger = new TestHub({ env: { ...cluster.env, TOOLYARD_SECRET_KEY: `${SECRET_KEY} or another` } });
  onTestFinished(() => stranger.dispose());
  await expect(stranger.start()).rejects.toThrow("The secret key is not the one");
});

test("a server, a binding and a revocation reach every replica, and each shows its own status", async () => {
  const { home, second, third } = await cluster.roles();
  const { puppet, agent, at } = await cluster.scene("modern");
  await allGive(toolsOf(agent.id), [puppet.tool]);
  await until(async () => {
    const { replicas } = await hub.api("GET", `/mcp/servers/${puppet.id}`);
    expect(replicas.map(({ lastStatus }) => lastStatus)).toEqual(["connected", "connected", "connected"]);
  });
  expect(puppet.got("start")).toHaveLength(3);

  await second.api("PUT", `/agents/${agent.id}/tools`, ["current_time"]);
  await allGive(toolsOf(agent.id), ["current_time"]);
  await third.api("DELETE", `/agents/${agent.id}/keys/${agent.keyId}`);
  await until(async () => expect((await at(home).request("tools/list")).status).toBe(401));
});

test("changes that race on different replicas are checked against each other", async () => {
  const replies = await everywhere((replica) => replica.request("POST", "/agents", { name: "racer" }));
  expect(replies.map(({ code }) => code).sort()).toEqual([200, 409, 409]);
});

test("a changed tool is recorded once, held everywhere under review, and accepted everywhere", async () => {
  const { second, third } = await cluster.roles();
  const { puppet, agent } = await cluster.scene("modern");
  const path = `/mcp/servers/${puppet.id}`;
  await second.api("PUT", path, { toolChanges: "review" });
  expect(await everywhere(toolsOf(agent.id))).toEqual(Array(3).fill([puppet.tool]));

  await third.call(agent.id, puppet.tool, { steps: [addTool("novel")] });
  await allGive(async (replica) => (await replica.api("GET", `${path}/tools/pending`)).tools.length, 1);
  await allGive(toolsOf(agent.id), [puppet.tool]);
  await third.api("POST", `${path}/tools/accept`, {});
  await allGive(toolsOf(agent.id), [`${puppet.name}__novel`, puppet.tool]);

  // Its new process lacks the tool, and that is no change to the server that runs on the home.
  await second.stop("SIGKILL");
  await cluster.startReplica(second);
  await until(async () => expect((await second.api("GET", path)).lastStatus).toBe("connected"));
  await allGive(async (replica) => (await replica.api("GET", `${path}/tools/changes`)).changes.length, 1);
  await allGive(toolsOf(agent.id), [`${puppet.name}__novel`, puppet.tool]);
});

test("a bare name has one holder on every replica, and passes on only when that is deleted", async () => {
  const { home, second } = await cluster.roles();
  const older = await cluster.puppet({ era: "legacy" });
  const newer = await cluster.puppet({ era: "legacy" });
  const holder = async (replica: TestHub) =>
    (await replica.api("GET", "/tools/available")).find(({ name }) => name === "run")?.serverId;
  await second.api("PUT", `/mcp/servers/${newer.id}`, { prefixTools: false });
  await home.api("PUT", `/mcp/servers/${older.id}`, { prefixTools: false });
  await allGive(holder, newer.id);
  await second.api("DELETE", `/mcp/servers/${newer.id}`);
  await allGive(holder, older.id);
  await hub.api("DELETE", `/mcp/servers/${older.id}`);
});

test("the memory server gives one answer on every replica", async () => {
  // Each replica has its own file, as if they were on three machines.
  await hub.addServer({ name: "memory", ...memoryServer(`\${MEMORY_FOLDER}/memory.jsonl`) });
  const agent = await hub.addAgent("rememberer", ["memory__*"]);
  for (const replica of cluster.replicas) {
    const entities = [{ name: replica.url, entityType: "replica", observations: [] }];
    await replica.call(agent.id, "memory__create_entities", { entities });
  }
  const graphs = await everywhere(async (replica) => textOf(await replica.call(agent.id, "memory__read_graph")));
  expect(new Set(graphs).size).toBe(1);
  expect(JSON.parse(graphs[0]!).entities).toHaveLength(3);
});

test("a backup moves everything from SQLite to PostgreSQL, and back", async () => {
  const [source, target] = await Promise.all(
    [1, 2].map(() => TestHub.start({ env: { TOOLYARD_SECRET_KEY: SECRET_KEY } })),
  );
  onTestFinished(() => Promise.all([source.dispose(), target.dispose()]).then(() => {}));
  const [older, newer] = [await cluster.prepare({ era: "legacy" }), await cluster.prepare({ era: "legacy" })];
  const { id } = await source.addServer(older.settings);
  await source.addServer({ ...newer.settings, prefixTools: false });
  await source.api("PUT", `/mcp/servers/${id}`, { prefixTools: false, toolChanges: "review" });
  const agent = await source.addAgent("mover", ["*"]);
  await source.call(agent.id, "run");
  const stateOf = async (one: TestHub) => ({
    file: await one.api("GET", "/export"),
    tools: (await one.api("GET", "/tools/available")).map(({ name, serverId }) => [name, serverId]),
    offered: await toolsOf(agent.id)(one),
    keys: (await one.api("GET", `/agents/${agent.id}/keys`)).map((key) => key.id),
    calls: (await one.api("GET", "/calls?tool=run")).calls,
  });
  const state = await stateOf(source);
  expect(state.offered).toEqual(["current_time", older.puppet.tool, "run"]);
  expect(state.calls).toHaveLength(1);

  await transfer(source, hub);
  await allGive(stateOf, state);
  await transfer(hub, target);
  expect(await stateOf(target)).toEqual(state);
  expect((await hub.call(agent.id, "run")).isError).toBeUndefined();
});
