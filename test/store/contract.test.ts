import { rmSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { DEFAULT_AGENT_SETTINGS } from "../../src/domain/agent.ts";
import { DEFAULT_PROVIDER_SETTINGS } from "../../src/domain/provider.ts";
import { DEFAULT_SERVER_SETTINGS } from "../../src/domain/server.ts";
import { AdminChangeRows } from "../../src/store/admin-change-rows.ts";
import { AgentRows } from "../../src/store/agent-rows.ts";
import { ApprovalRows } from "../../src/store/approval-rows.ts";
import { CallPruning } from "../../src/store/call-pruning.ts";
import { CallRows } from "../../src/store/call-rows.ts";
import { ConversationRows } from "../../src/store/conversation-rows.ts";
import { Database, timeIn } from "../../src/store/database.ts";
import { ExpiringValues } from "../../src/store/expiring-values.ts";
import { KeyRows } from "../../src/store/key-rows.ts";
import { OAuthRows } from "../../src/store/oauth-rows.ts";
import { openPostgres } from "../../src/store/postgres/postgres-engine.ts";
import { ProviderRows } from "../../src/store/provider-rows.ts";
import { ServerRows } from "../../src/store/server-rows.ts";
import { openSqlite } from "../../src/store/sqlite.ts";
import { TokenRows } from "../../src/store/token-rows.ts";
import { ToolRows } from "../../src/store/tool-rows.ts";
import { Vault } from "../../src/store/vault.ts";
import { scratchFolder } from "../support/hub.ts";
import { Postgres, SETUP_MS } from "../support/postgres.ts";
import { freePort } from "../support/real-servers.ts";

const AWKWARD = `it's "工具" 🙂 \\ %_`;
const TOOL = '{"name":"run","inputSchema":{"type":"object"}}';
const CATALOG = {
  introduction: { era: "legacy", capabilities: {} },
  lists: { tools: [TOOL], prompts: [], resources: [], resourceTemplates: [] },
};
const fiveTimes = <Value>(task: () => Promise<Value>) => Promise.all(Array.from({ length: 5 }, task));

let postgres: Postgres;
beforeAll(async () => {
  postgres = await Postgres.start(await freePort());
}, SETUP_MS);
afterAll(() => postgres.dispose());

describe.each(["SQLite", "PostgreSQL"])("on %s", (kind) => {
  let database: Database;
  beforeEach(async () => {
    const folder = scratchFolder();
    const engine = kind === "SQLite" ? openSqlite(folder) : openPostgres(await postgres.createDatabase());
    database = await Database.open(engine, () => new Vault("a secret key that is long enough to pass"));
    return () => database.close().then(() => rmSync(folder, { recursive: true }));
  });
  const addServer = (name = AWKWARD) =>
    new ServerRows(database).insert({ ...DEFAULT_SERVER_SETTINGS, name }, { builtin: false, managedBy: null });
  const addAgent = () => new AgentRows(database).insert({ ...DEFAULT_AGENT_SETTINGS, name: AWKWARD }, []);

  test("ids are given once, and a transaction that fails leaves nothing", async () => {
    expect((await fiveTimes(() => database.nextId("thing"))).sort()).toEqual(["1", "2", "3", "4", "5"]);
    const failing = database.atomically((inner) => inner.nextId("other").then(() => Promise.reject(new Error("no"))));
    await expect(failing).rejects.toThrow("no");
    expect(await database.hasIssuedId("other")).toBe(false);
  });

  test("servers, their catalogs and their names", async () => {
    const rows = new ServerRows(database);
    const [first, second] = [await addServer(), await addServer("second")];
    const stamp = await rows.catalogs.save(first.id, CATALOG, timeIn(0));
    await rows.catalogs.saveSeenTime(first.id, "later");
    await rows.saveHealth(first.id, { lastStatus: "error", lastError: "a\0b", lastConnectedTime: "then" }, 1);
    expect(await rows.all()).toEqual([
      { record: first, lastConnectedTime: "then", listing: { catalog: CATALOG, seenTime: "later", stamp } },
      { record: second, lastConnectedTime: null },
    ]);
    expect((await rows.all(() => stamp))[0]!.listing).toBeUndefined();

    await rows.names.claim([["tools run", second.id]]);
    await rows.names.claim([["tools run", first.id]]);
    expect(await rows.names.holders()).toEqual(new Map([["tools run", second.id]]));
    await rows.markDeleted(second.id);
    expect([await rows.records(), await rows.names.holders()]).toEqual([[first], new Map()]);
    expect(await rows.deletedPrefixes()).toEqual(new Map([[second.id, "second"]]));
  });

  test("a review begins with the stored tools, and a change is stored once", async () => {
    const [servers, rows, server] = [new ServerRows(database), new ToolRows(database), await addServer()];
    await servers.catalogs.save(server.id, CATALOG, timeIn(0));
    await servers.update(server, { ...server.settings, toolChanges: "review" });
    expect(await rows.accepted()).toEqual(new Map([[server.id, new Map([["run", TOOL]])]]));
    for (const digest of ["a", "a", "b"]) await rows.addChange(server.id, digest, [{ tool: digest }]);
    const page = await rows.changes(server.id, { limit: 1 });
    const next = await rows.changes(server.id, { limit: 5, cursor: page.nextCursor });
    expect([...page.changes, ...next.changes].map(({ tools }) => tools[0]!.tool)).toEqual(["b", "a"]);
    await servers.markDeleted(server.id);
    expect([(await rows.accepted()).size, (await rows.changes(server.id, { limit: 5 })).changes]).toEqual([0, []]);
  });

  test("agents, and the keys that go with them", async () => {
    const [agents, keys] = [new AgentRows(database), new KeyRows(database)];
    const agent = await agents.update({ ...(await addAgent()), bindings: [{ serverId: null, rawName: AWKWARD }] });
    expect(await agents.all()).toEqual([agent]);
    const add = (hash: string) => keys.insert({ agentId: agent.id, hash, name: AWKWARD, expiresAt: null });
    const [kept, revoked] = [await add("a"), await add("b")];
    await keys.delete(revoked.id);
    await keys.saveLastUse([{ id: kept.id, lastUsedAt: "then" }]);
    expect(await keys.all(agent.id)).toEqual([{ ...kept, lastUsedAt: "then" }]);
    await agents.delete(agent.id);
    expect([await agents.all(), await keys.all()]).toEqual([[], []]);
  });

  test("tokens, providers and the log of admin changes", async () => {
    const [tokens, providers, log] = [
      new TokenRows(database),
      new ProviderRows(database),
      new AdminChangeRows(database),
    ];
    const token = await tokens.insert({ name: AWKWARD, role: "viewer" }, "hash");
    const first = await providers.insert(DEFAULT_PROVIDER_SETTINGS);
    const provider = await providers.update({ ...first, settings: { ...first.settings, name: AWKWARD } });
    expect([await tokens.all(), await providers.all()]).toEqual([[token], [provider]]);
    await Promise.all([tokens.delete(token.id), providers.delete(provider.id)]);
    expect([await tokens.all(), await providers.all()]).toEqual([[], []]);
    for (const subject of ["first", AWKWARD]) await log.insert({ subject });
    expect((await log.page({ limit: 5 })).changes.map(({ subject }) => subject)).toEqual([AWKWARD, "first"]);
  });

  test("an expiring value goes to one taker, and to none when it is old", async () => {
    const [values, stale] = [new ExpiringValues(database, "a", 60_000), new ExpiringValues(database, "b", -1)];
    await values.set("key", AWKWARD);
    await stale.set("key", AWKWARD);
    expect([await values.get("key"), await stale.get("key")]).toEqual([AWKWARD, undefined]);
    expect((await fiveTimes(() => values.take("key"))).filter(Boolean)).toEqual([AWKWARD]);
  });

  test("changes to an OAuth record take turns", async () => {
    const [rows, { id }] = [new OAuthRows<number>(database), await addServer()];
    await rows.set(id, 10);
    await fiveTimes(() => rows.change(id, async (count) => count! + 1));
    expect(await rows.get(id)).toBe(15);
    await new ServerRows(database).markDeleted(id);
    await rows.eraseOfDeletedServers();
    expect(await rows.get(id)).toBeUndefined();
  });

  test("an approval counts while it is held, and is decided once", async () => {
    const rows = new ApprovalRows(database);
    const approval = { id: await rows.nextId(), kind: "call", title: AWKWARD, details: "{}" };
    await rows.insert(approval, "holder", timeIn(60_000));
    await rows.releaseAll(timeIn(-60_000));
    expect(await rows.held()).toEqual([]);
    expect(await rows.renew("holder", timeIn(60_000))).toEqual([approval.id]);
    expect(await rows.held()).toEqual([approval]);
    const decision = { state: "denied", decidedBy: AWKWARD, reason: "No." } as const;
    const summaries = await fiveTimes(() => rows.decide(approval.id, decision));
    expect(summaries.filter(Boolean)).toEqual([{ id: "1", kind: "call" }]);
    expect([await rows.decisionOn("1", "holder"), await rows.decisionOn("1", "other")]).toEqual([decision, undefined]);
  });

  test("a conversation takes additions from the one turn that holds it", async () => {
    const [rows, agent] = [new ConversationRows(database), await addAgent()];
    const event = { kind: "user", text: "a\0b", time: timeIn(0) };
    const conversationId = await rows.insert(agent.id, AWKWARD, "first", event);
    const [first, second] = ["first", "second"].map((turnId) => ({ conversationId, turnId }));
    expect([await rows.take(second, null), await rows.add(second, { position: 1, event })]).toEqual([false, false]);
    expect(await rows.add(first, { position: 1, event, wholeText: AWKWARD, endsTurn: true })).toBe(true);
    expect(await rows.take(second, null)).toBe(true);
    expect([await rows.history(conversationId), await rows.wholeText(conversationId, 1)]).toEqual([
      [event, event],
      AWKWARD,
    ]);
    expect(await rows.list({ agentId: agent.id, before: "99999999999", limit: 5 })).toMatchObject([{ title: AWKWARD }]);
    await rows.delete(conversationId);
    expect([await rows.find(conversationId), await rows.history(conversationId)]).toEqual([undefined, []]);
  });

  test("a history holds the data of only the latest images", async () => {
    const [rows, agent] = [new ConversationRows(database), await addAgent()];
    const resultWith = (...data: string[]) => ({
      kind: "result",
      images: data.map((one) => ({ mediaType: "image/png", source: { data: one } })),
      time: timeIn(0),
    });
    const conversationId = await rows.insert(agent.id, "", "turn", resultWith("old"));
    for (const [index, event] of [resultWith("a", "b"), resultWith(), resultWith("c")].entries()) {
      await rows.add({ conversationId, turnId: "turn" }, { position: index + 1, event });
    }
    const dataOf = ({ images }) => images.map(({ source }) => source.data);
    expect((await rows.history(conversationId, 2)).map(dataOf)).toEqual([[""], ["a", "b"], [], ["c"]]);
  });

  test("the call log's rows can be stored twice, found and pruned", async () => {
    const [rows, pruning] = [new CallRows(database), new CallPruning(database)];
    const time = timeIn(0);
    const batch = {
      id: "1",
      start_time: time,
      end_time: time,
      size: 2,
      terms: " a1 ",
      names: "",
      labels: "",
      numbers: "n",
    };
    const totals = { hour: time, agent_id: "1", rollup_id: "1", total: "t", by_tool: "b" };
    for (const calls of [1, 2 ** 32]) {
      await rows.saveBatches([batch]);
      await rows.saveTotals([totals]);
      await rows.savePayloads([rows.sealPayload("1", Date.now(), { text: AWKWARD })]);
      await rows.saveLosses("other", calls);
    }
    const find = (term: string) => rows.batchHeads({ since: 0, until: Date.now(), terms: [term] });
    expect([await find("a1"), await find("a2")]).toEqual([[{ id: "1", end_time: time }], []]);
    expect([(await rows.batchLabels(["1"]))[0]!.size, await rows.batchNumbers(["1"])]).toEqual([
      2,
      new Map([["1", "n"]]),
    ]);
    expect(await rows.hoursWithTotals("2000", "3000")).toEqual([time]);
    expect(await rows.totalsByAgent(time, undefined)).toEqual([{ agent_id: "1", total: "t" }]);
    expect(await rows.totalsByTool(time, "1")).toEqual([{ by_tool: "b" }]);
    expect([await rows.payload("1"), await rows.lossesOfOthers("own", "2000")]).toEqual([{ text: AWKWARD }, 2 ** 32]);

    const prune = async () => [
      await pruning.deleteBatches((await pruning.batchesNewestFirst()).map(({ id }) => id)),
      await pruning.deleteSomePayloads(0, "2000"),
      await pruning.deleteOldestTotals("3000"),
    ];
    expect([await prune(), await prune()]).toEqual([Array(3).fill(true), Array(3).fill(false)]);
  });
});
